// One parameter: its name, its help, a way back to its default, and the control for its type.

import { el, fill, uniqueId } from "../widgets/dom.js";
import { learnButton } from "../widgets/learn.js";
import { plainWords } from "../widgets/plain_words.js";
import { same } from "../widgets/signal.js";
import { iconButton, warning } from "../widgets/widgets.js";
import { labelOf } from "../widgets/words.js";
import { colorControl } from "./color_control.js";
import { activating, conditionInWords, isActive } from "./conditions.js";
import { fileControl } from "./file_control.js";
import { followControl } from "./follow_control.js";
import { optionsControl } from "./options_control.js";
import {
  choiceControl,
  numberControl,
  switchControl,
  textControl,
  triggerControl,
} from "./plain_controls.js";
import { pointControl } from "./point_control.js";

/**
 * @import {Remote} from "../main.js"
 * @import {Subject} from "./subject.js"
 * @import {ParamType} from "../connection/protocol.js"
 * @import {Param, Value} from "../connection/protocol_types.js"
 *
 * @typedef {object} Binding what a control is made from
 * @property {Param} param
 * @property {string} label
 * @property {(value: Value) => void} change
 * @property {Remote} remote
 * @property {Subject} subject
 *
 * @typedef {object} Control
 * @property {Node[]} [beside] what goes on the line of the name
 * @property {Node[]} [below]
 * @property {(value: any) => void} show is given a value of the parameter's type
 */

/** @type {Record<ParamType, (binding: Binding) => Control>} */
const controls = {
  bool: switchControl,
  int: numberControl,
  float: numberControl,
  choice: choiceControl,
  color: colorControl,
  text: textControl,
  point: pointControl,
  file: fileControl,
  trigger: triggerControl,
};

/** @param {Remote} remote @param {Subject} subject @param {Param} param */
export function paramRow(remote, subject, param) {
  const label = labelOf(param);
  const alone = param.type === "file" || param.type === "trigger";
  const { edits, values } = subject;
  /** A half-typed value must not reach the next effect's parameter of the same id. @param {Value} value */
  const change = (value) => {
    const also = value === param.default ? {} : activating(param, values.value);
    if (subject.isOn()) edits.set(param.id, value, { alone, also });
  };
  const control = (param.options_folder ? optionsControl : controls[param.type])({
    param,
    label,
    change,
    remote,
    subject,
  });
  const numeric = param.type === "int" || param.type === "float";
  const follow =
    numeric && remote.show.isOwner.value ? followControl(remote, subject, param.id, label) : undefined;

  const learn =
    !["text", "point", "file"].includes(param.type) &&
    learnButton(
      remote.show,
      { action: "param", effect: subject.effect, name: param.id, layer: subject.layer },
      label,
    );
  const reset = iconButton("reset", `Reset ${label}`, () => {
    // The button is about to vanish, and would take the keyboard's place in the list with it.
    element.focus({ preventScroll: true });
    change(param.default);
  });
  reset.classList.add("reset");
  const help = param.help && el("p", { class: "help", id: uniqueId() }, param.help);
  const condition = el("p", { class: "condition", hidden: true }, conditionInWords(param, subject.params));
  const flaws = el("div", { class: "flaws", role: "status" });
  const element = el(
    "li",
    { class: `param param-${param.type}`, "data-param": param.id, tabindex: -1 },
    el(
      "div",
      { class: "param-head" },
      el("span", { class: "name" }, label),
      reset,
      el("span", { class: "beside" }, learn, follow?.button, ...(control.beside ?? [])),
    ),
    help,
    condition,
    ...(control.below ?? []),
    flaws,
    follow?.panel,
  );
  if (help) {
    const main = element.querySelector("[role=radiogroup], input[type=range]:not(.picker *)");
    (main ?? element.querySelector("input, select, textarea, button:not(.reset, .learn)"))?.setAttribute(
      "aria-describedby",
      help.id,
    );
  }

  /** @type {Value | undefined} */
  let shown;
  /** @param {Value} value */
  const show = (value) => {
    condition.hidden = isActive(param, values.value);
    element.classList.toggle("inactive", !condition.hidden);
    if (same(value, shown)) return;
    shown = value;
    reset.hidden = param.type === "trigger" || same(value, param.default);
    control.show(value);
  };
  show(param.default);
  /** @param {string[]} lines */
  const showWarnings = (lines) => fill(flaws, ...lines.map((line) => warning(plainWords(line))));
  return { element, param, show, showWarnings, follow };
}
