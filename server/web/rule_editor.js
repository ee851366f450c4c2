// The sheets in which a rule of the schedule is made or changed.

import { billingTitle } from "./billing.js";
import { pickBilling } from "./billing_picker.js";
import { brightnessRow } from "./display_pane.js";
import { el, setText } from "./dom.js";
import { icon } from "./icons.js";
import { confirmed, openEditor, sheetFoot } from "./sheet.js";
import { Signal, same, watch } from "./signal.js";
import { dayIds, dayNames } from "./times.js";
import { billingOf, whenInWords, withOpeningHours } from "./week.js";
import { controlRow, iconButton, radioGroup, rowText, section, toggleSwitch, whileBusy } from "./widgets.js";

/**
 * @import {Remote} from "./main.js"
 * @import {Rule} from "./protocol.js"
 * @typedef {Signal<Rule>} Draft
 */

const noBilling = { effect: undefined, preset: undefined, playlist: undefined };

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
function whenFields(draft) {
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
  watch([draft], () => setText(summary, lackOfTime(draft.value) || whenInWords(draft.value)));
  const times = el("div", { class: "times" }, timeField("from", "From"), timeField("to", "Until"));
  const allDay = el(
    "button",
    { class: "chip", onclick: () => change(draft, { from: "00:00", to: "00:00" }) },
    "All day",
  );
  return [dayPicker(draft), times, el("div", { class: "summary" }, summary, allDay)];
}

/** @param {Rule} rule */
function lackOfTime({ days, from, to }) {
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
  choice.show(options.find(({ id }) => powers.get(id) === draft.value.power)?.id);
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
function billingRow(remote, draft) {
  const pick = () => pickBilling(remote, (billing) => change(draft, { ...noBilling, ...billing }));
  const title = el("small");
  const text = rowText("What to show");
  text.append(title);
  const arrow = icon("right");
  const button = el("button", { class: "row-button", onclick: pick }, text, arrow);
  const clear = iconButton("close", "Show the usual", () => {
    change(draft, noBilling);
    button.focus();
  });
  watch([draft], () => {
    const billing = billingOf(draft.value);
    setText(title, billing ? billingTitle(remote.show, billing) : "As usual");
    clear.hidden = !billing;
    arrow.toggleAttribute("hidden", Boolean(billing));
  });
  return el("li", { class: "row split" }, button, clear);
}

/** @param {Remote} remote @param {Draft} draft @param {(rules: Rule[]) => Rule[]} apply @param {() => void} saved */
function saveButton({ show, toasts }, draft, apply, saved) {
  const save = async () => {
    const { power, brightness } = draft.value;
    const idle = power === undefined && brightness === undefined && !billingOf(draft.value);
    const problem = lackOfTime(draft.value) || (idle && "Choose what the rule does.");
    if (problem) toasts.fail(problem);
    else if (await show.setRules(apply(show.schedule.value?.rules ?? []))) saved();
  };
  const button = el("button", { class: "button primary" }, "Save");
  button.addEventListener("click", () => button.ariaBusy || whileBusy(button, save()));
  return button;
}

/**
 * Another device may change the schedule meanwhile, so the rule is found again by what it says.
 * @param {Remote} remote @param {string} title @param {Rule} start @param {number} [index] its place, if the show has it
 */
export function editRule(remote, title, start, index) {
  const { show } = remote;
  const draft = new Signal(start);
  /** @param {Rule[]} rules @param {Rule[]} replacement */
  const replaced = (rules, ...replacement) => {
    if (index === undefined) return [...rules, ...replacement];
    const at = same(rules[index], start) ? index : rules.findIndex((rule) => same(rule, start));
    return rules.toSpliced(at < 0 ? rules.length : at, 1, ...replacement);
  };
  const remove = async () => {
    if (!(await confirmed("Delete this rule?", `${whenInWords(start)}. This cannot be undone.`, "Delete")))
      return;
    if (await show.setRules(replaced(show.schedule.value?.rules ?? []))) sheet.close();
  };
  const deeds = el(
    "ul",
    { class: "card" },
    powerRow(draft),
    billingRow(remote, draft),
    ...brightnessRows(remote, draft),
  );
  const sheet = openEditor(
    title,
    () => draft.value,
    section("When", ...whenFields(draft)),
    section("What happens", deeds),
    sheetFoot(
      index !== undefined && el("button", { class: "button", onclick: remove }, icon("trash"), "Delete"),
      saveButton(
        remote,
        draft,
        (rules) => replaced(rules, draft.value),
        () => sheet.close(),
      ),
    ),
  );
}

/** @param {Remote} remote */
export function editOpeningHours(remote) {
  /** @type {Draft} */
  const draft = new Signal(
    /** @type {Rule} */ ({ days: dayIds.slice(0, 5), from: "09:00", to: "18:00", power: true }),
  );
  const sheet = openEditor(
    "Opening hours",
    () => draft.value,
    el(
      "p",
      { class: "lead" },
      "The display is on at these times, and off at all others. Add more for days that differ.",
    ),
    el("div", { class: "stack" }, ...whenFields(draft)),
    sheetFoot(
      saveButton(
        remote,
        draft,
        (rules) => withOpeningHours(rules, draft.value),
        () => sheet.close(),
      ),
    ),
  );
}
