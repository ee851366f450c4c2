// The sheet that sets when the display is on.
import { el } from "../widgets/dom.js";
import { icon } from "../widgets/icons.js";
import { confirmed, openEditor, sheetFoot } from "../widgets/sheet.js";
import { Signal, same } from "../widgets/signal.js";
import { dayIds } from "../widgets/times.js";
import { iconButton, saveButton, warning } from "../widgets/widgets.js";
import { timeError, whenFields } from "./rule_editor.js";
import { openingHoursOf, withOpeningHours } from "./week.js";

/**
 * @import {Remote} from "../main.js"
 * @import {Rule} from "../connection/protocol_types.js"
 */

/** @type {Rule} */
const officeHours = { days: dayIds.slice(0, 5), from: "09:00", to: "18:00", power: true };

/** @param {Remote} remote */
export function editOpeningHours({ show, toasts }) {
  const configured = show.schedule.value?.configured ?? [];
  const inForce = () => openingHoursOf([...(show.schedule.value?.rules ?? []), ...configured]);
  const original = inForce();
  /** @type {Set<Signal<Rule>>} */
  const drafts = new Set();
  const read = () => [...drafts].map(({ value }) => value);
  const list = el("div", { class: "stack opening-hours" });
  /** @param {Rule} hours */
  const add = (hours) => {
    const draft = new Signal(hours);
    drafts.add(draft);
    const part = el("div", { class: "stack", role: "group", "aria-label": "Hours" }, ...whenFields(draft));
    const remove = () => {
      drafts.delete(draft);
      part.remove();
    };
    part.querySelector(".summary")?.append(iconButton("trash", "Remove these hours", remove));
    list.append(part);
  };
  for (const hours of original.length > 0 ? original : [officeHours]) add(hours);
  const addOthers = () =>
    add({ ...officeHours, days: dayIds.filter((id) => !read().some(({ days }) => days.includes(id))) });

  const save = async () => {
    const problem = read().map(timeError).find(Boolean);
    if (problem) return toasts.fail(problem);
    const consequence = "They were changed elsewhere while you were editing them.";
    if (
      !same(inForce(), original) &&
      !(await confirmed("Replace the opening hours?", consequence, "Replace with mine"))
    )
      return;
    if (await show.setRules(withOpeningHours(show.schedule.value?.rules ?? [], read()))) sheet.close();
  };
  const sheet = openEditor(
    "Opening hours",
    read,
    el("p", { class: "lead" }, "The display is on at these times, and off at all others."),
    configured.some(({ power }) => power !== undefined) &&
      warning("The config also switches the display, and its rules win over these."),
    list,
    sheetFoot(
      el("button", { class: "button", onclick: addOthers }, icon("plus"), "Other days"),
      saveButton(save),
    ),
  );
}
