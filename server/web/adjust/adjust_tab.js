// The parameters of the effect that is showing, in their groups.

import { el, fill, setText } from "../widgets/dom.js";
import { icon } from "../widgets/icons.js";
import { confirmed } from "../widgets/sheet.js";
import { derive, watch } from "../widgets/signal.js";
import { paramRow } from "./param_row.js";
import { readouts } from "./readouts.js";
import { mainSubject } from "./subject.js";

/** @import {Remote} from "../main.js" */

/** @param {string} name @param {HTMLElement[]} rows */
function group(name, rows) {
  const list = el("ul", { class: "card" }, ...rows);
  return name
    ? el(
        "details",
        { class: "section", open: true },
        el("summary", {}, el("h2", {}, name), icon("down")),
        list,
      )
    : list;
}

/** @param {Remote} remote */
function resetButton({ show }) {
  const reset = async () => {
    const look = show.state.value?.look;
    const consequence = `Every setting of ${show.effect.value?.name} goes back to its default. Saved presets stay.`;
    if (await confirmed("Reset all settings?", consequence, "Reset"))
      show.changeLook("params.reset", { for_look: look });
  };
  const button = el("button", { class: "button", onclick: reset }, icon("reset"), "Reset all");
  watch([show.adjusted, show.effect, show.isOwner], () => {
    const stored = show.effect.value?.params.filter(({ type }) => type !== "trigger") ?? [];
    button.hidden = !show.isOwner.value || stored.length === 0;
    button.disabled = !show.adjusted.value;
  });
  return button;
}

/** @param {Remote} remote */
function clearStoreButton({ show }) {
  const clear = async () => {
    const { id, name } = show.effect.value ?? {};
    if (
      await confirmed(
        "Clear its records?",
        `${name} forgets its high scores, and anything else that it has kept.`,
        "Clear",
      )
    )
      show.command("stores.clear", { effect: id });
  };
  const button = el("button", { class: "button", onclick: clear }, icon("trash"), "Clear records");
  watch(
    [show.stores, show.effect],
    () => (button.hidden = !show.stores.value.includes(show.effect.value?.id ?? "")),
  );
  return button;
}

/** @param {Remote} remote */
function credit({ show }) {
  const note = el("p", { class: "note centred" });
  watch([show.effect], () => {
    const { author, license } = show.effect.value ?? {};
    setText(note, [author && `By ${author}`, license].filter(Boolean).join(" · "));
  });
  return note;
}

/** @param {Remote} remote */
export function adjustTab(remote) {
  const { show } = remote;
  const groups = el("div", { class: "stack" });
  /** @type {ReturnType<typeof paramRow>[]} */
  let rows = [];
  const showValues = () => {
    if (show.effect.value?.id !== show.state.value?.effect) return;
    for (const row of rows) row.show(show.values.value[row.param.id] ?? row.param.default);
  };

  const showFollows = () => {
    const follows = new Map(Object.entries(show.follows.value));
    for (const { param, follow } of rows) follow?.show(follows.get(param.id));
  };

  const warnings = derive([show.state], () => Object.entries(show.state.value?.warnings ?? {}));
  const showWarnings = () => {
    for (const row of rows) row.showWarnings(new Map(warnings.value).get(row.param.id) ?? []);
  };
  warnings.subscribe(showWarnings);
  const declared = derive([show.effect, show.isOwner], () => ({
    isOwner: show.isOwner.value,
    effect: show.effect.value?.id,
    params: show.effect.value?.params.filter(({ type }) => type !== "file" || show.isOwner.value) ?? [],
  }));
  watch([declared], () => {
    rows = declared.value.params.map((param) => paramRow(remote, mainSubject(show), param));
    const names = [...new Set(rows.map(({ param }) => param.group))];
    fill(
      groups,
      ...names.map((name) =>
        group(
          name,
          rows.flatMap(({ param, element }) => (param.group === name ? element : [])),
        ),
      ),
      rows.length === 0 && el("p", { class: "note centred" }, "This effect has nothing to adjust."),
    );
    showValues();
    showFollows();
    showWarnings();
    groups.parentElement?.scrollTo(0, 0);
  });
  show.values.subscribe(showValues);
  watch([show.follows, show.audio], showFollows);
  return [groups, resetButton(remote), clearStoreButton(remote), readouts(remote), credit(remote)];
}
