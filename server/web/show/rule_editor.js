// The sheet in which a rule of the schedule is made or changed.

import { el, fill, setText } from "../widgets/dom.js";
import { icon } from "../widgets/icons.js";
import { choose, confirmed, openEditor, sheetFoot } from "../widgets/sheet.js";
import { Signal, same, watch } from "../widgets/signal.js";
import { dayIds, dayNames } from "../widgets/times.js";
import {
  controlRow,
  iconButton,
  radioGroup,
  rowText,
  saveButton,
  section,
  toggleSwitch,
  warning,
} from "../widgets/widgets.js";
import { contentTitle } from "./content.js";
import { pickContent } from "./content_picker.js";
import { brightnessRow } from "./display_pane.js";
import { contentOf, displayOffWarning, whenInWords } from "./week.js";

/**
 * @import {Remote} from "../main.js"
 * @import {Rule} from "../connection/protocol_types.js"
 * @typedef {Signal<Rule>} Draft
 */

const noContent = { effect: undefined, preset: undefined, playlist: undefined, scene: undefined };

/** @param {Draft} draft @param {Partial<Rule>} fields */
function change(draft, fields) {
  draft.set({ ...draft.value, ...fields });
}

/** @param {Draft} draft */
function dayPicker(draft) {
  const options = dayNames.map((name, index) => {
    const id = dayIds[index] ?? "";
    const box = el("input", { type: "checkbox", "aria-label": name, checked: draft.value.days.includes(id) });
    box.addEventListener("change", () =>
      change(draft, {
        days: dayIds.filter((each) => (each === id ? box.checked : draft.value.days.includes(each))),
      }),
    );
    return el(
      "label",
      { class: "option" },
      box,
      el("span", { class: "chip", "aria-hidden": "true" }, name.slice(0, 2)),
    );
  });
  return el("div", { class: "days", role: "group", "aria-label": "Days" }, ...options);
}

/** @param {Draft} draft */
export function whenFields(draft) {
  /** @param {"from" | "to"} end @param {string} label */
  const timeField = (end, label) => {
    const input = el("input", { type: "time", class: "field", value: draft.value[end] });
    input.addEventListener("input", () => change(draft, { [end]: input.value }));
    draft.subscribe(() => {
      if (input.value !== draft.value[end]) input.value = draft.value[end];
    });
    return el("label", {}, label, input);
  };
  const summary = el("p", { class: "note", role: "status" });
  watch([draft], () => setText(summary, timeError(draft.value) || whenInWords(draft.value)));
  const times = el("div", { class: "times" }, timeField("from", "From"), timeField("to", "Until"));
  const allDay = el(
    "button",
    { class: "chip", onclick: () => change(draft, { from: "00:00", to: "00:00" }) },
    "All day",
  );
  return [dayPicker(draft), times, el("div", { class: "summary" }, summary, allDay)];
}

/** @param {Rule} rule */
export function timeError({ days, from, to }) {
  if (days.length === 0) return "Pick one day at least.";
  return from && to ? "" : "Give both times.";
}

/** @param {Draft} draft */
function powerRow(draft) {
  const powers = new Map([
    ["usual", undefined],
    ["on", true],
    ["off", false],
  ]);
  const options = [
    { id: "usual", label: "As usual" },
    { id: "on", label: "On" },
    { id: "off", label: "Off" },
  ];
  const choice = radioGroup("Display", options, (id) => change(draft, { power: powers.get(id) }));
  watch([draft], () => choice.show(options.find(({ id }) => powers.get(id) === draft.value.power)?.id));
  return el("li", { class: "row wrapping" }, rowText("Display"), choice.element);
}

/** @param {Remote} remote @param {Draft} draft */
function brightnessRows(remote, draft) {
  let chosen = draft.value.brightness ?? 0.5;
  const level = brightnessRow(remote, (brightness) => {
    chosen = brightness;
    change(draft, { brightness });
  });
  const dims = toggleSwitch("Set the brightness", (on) =>
    change(draft, { brightness: on ? chosen : undefined }),
  );
  watch([draft], () => {
    dims.checked = draft.value.brightness !== undefined;
    level.element.hidden = !dims.checked;
    level.show(chosen);
  });
  return [controlRow("Set the brightness", "", dims), level.element];
}

/** @param {Remote} remote @param {Draft} draft */
function contentRow(remote, draft) {
  const pick = () => pickContent(remote, (content) => change(draft, { ...noContent, ...content }));
  const title = el("small");
  const text = rowText("What to show");
  text.append(title);
  const arrow = icon("right");
  const button = el("button", { class: "row-button", onclick: pick }, text, arrow);
  const clear = iconButton("close", "Show the usual", () => {
    change(draft, noContent);
    button.focus();
  });
  watch([draft], () => {
    const content = contentOf(draft.value);
    setText(title, content ? contentTitle(remote.show, content) : "As usual");
    clear.hidden = !content;
    arrow.toggleAttribute("hidden", Boolean(content));
  });
  return el("li", { class: "row split" }, button, clear);
}

/** @param {Draft} draft @param {() => Rule[]} all the whole schedule, with the draft in it */
function displayOffNotice(draft, all) {
  const element = el("div", { class: "stack", role: "status" });
  const switchOn = el(
    "button",
    { class: "button", onclick: () => change(draft, { power: true }) },
    icon("power"),
    "Switch it on for this rule",
  );
  watch([draft], () => {
    const words = timeError(draft.value) ? "" : displayOffWarning(all(), draft.value);
    const overruled = draft.value.power ? " A lower rule, or one in the config, switches it off." : "";
    fill(element, words && warning(words + overruled), words && !overruled && switchOn);
    element.hidden = !words;
  });
  return element;
}

/**
 * Another device may change the schedule meanwhile, so the rule is found again by what it says.
 * @param {Remote} remote @param {string} title @param {Rule} start @param {number} [index] its place, if the show has it
 */
export function editRule(remote, title, start, index) {
  const { show, toasts } = remote;
  const draft = new Signal(start);
  /** @returns {number} its place now, or -1 */
  const place = () => {
    const rules = show.schedule.value?.rules ?? [];
    if (index === undefined) return -1;
    return same(rules[index], start) ? index : rules.findIndex((rule) => same(rule, start));
  };
  /** @param {Rule[]} replacement */
  const replaced = (...replacement) => {
    const rules = show.schedule.value?.rules ?? [];
    return rules.toSpliced(place() < 0 ? rules.length : place(), 1, ...replacement);
  };
  const isGone = () => index !== undefined && place() < 0;
  const remove = async () => {
    if (!(await confirmed("Delete this rule?", `${whenInWords(start)}. This cannot be undone.`, "Delete")))
      return;
    if (isGone()) toasts.fail("This rule was changed or deleted elsewhere, so nothing was deleted.");
    else if (await show.setRules(replaced())) sheet.close();
  };
  const save = async () => {
    const { power, brightness } = draft.value;
    const idle = power === undefined && brightness === undefined && !contentOf(draft.value);
    const problem = timeError(draft.value) || (idle && "Choose what the rule does.");
    if (problem) return toasts.fail(problem);
    const explanation = "That happened while you were editing it.";
    if (
      isGone() &&
      !(await choose("This rule was changed or deleted elsewhere", explanation, {
        "Add mine as well": "primary",
      }))
    )
      return;
    if (await show.setRules(replaced(draft.value))) sheet.close();
  };
  const actions = el(
    "ul",
    { class: "card" },
    powerRow(draft),
    contentRow(remote, draft),
    ...brightnessRows(remote, draft),
  );
  const sheet = openEditor(
    title,
    () => draft.value,
    section("When", ...whenFields(draft)),
    section("What happens", actions),
    displayOffNotice(draft, () => [...replaced(draft.value), ...(show.schedule.value?.configured ?? [])]),
    sheetFoot(
      index !== undefined && el("button", { class: "button", onclick: remove }, icon("trash"), "Delete"),
      saveButton(save),
    ),
  );
}
