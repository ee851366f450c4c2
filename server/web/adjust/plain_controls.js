// The controls for switches, numbers, choices, text and triggers.

import { limits } from "../connection/protocol.js";
import { el } from "../widgets/dom.js";
import { icon } from "../widgets/icons.js";
import { Scale } from "../widgets/scale.js";
import { Slider } from "../widgets/slider.js";
import { numberField } from "../widgets/typed_field.js";
import { menu, radioGroup, toggleSwitch } from "../widgets/widgets.js";
import { byteLength, labelOf } from "../widgets/words.js";

/**
 * @import {Remote} from "../main.js"
 * @import {Binding, Control} from "./param_row.js"
 * @typedef {ConstructorParameters<typeof Scale>[0] & {unit: string}} Quantity
 */

/** More choices than this go in a menu. */
const fewChoices = 9;

/** @param {Binding} binding @returns {Control} */
export function switchControl({ label, change }) {
  const input = toggleSwitch(label, change);
  return { beside: [input], show: (on) => (input.checked = on) };
}

/** @param {{param: Quantity, label: string, change: (value: number) => void, remote: Remote}} binding @returns {Required<Control>} */
export function numberControl({ param, label, change, remote }) {
  const scale = new Scale(param);
  const field = numberField({ label, scale, change, refuse: remote.toasts.fail });
  const slider = new Slider({
    label,
    scale,
    unit: param.unit,
    change: (value) => {
      field.abandon();
      field.show(value);
      change(value);
    },
  });
  // Before the field loses the focus, which would send what was typed.
  slider.element.addEventListener("pointerdown", field.abandon, { capture: true });
  let latest = 0;
  slider.element.addEventListener("release", () => field.show(latest));
  return {
    beside: [
      el(
        "label",
        { class: "quantity" },
        field.element,
        param.unit && el("span", { class: "unit" }, param.unit),
      ),
    ],
    below: [slider.element],
    show(value) {
      latest = value;
      slider.show(value);
      if (!slider.held) field.show(value);
    },
  };
}

/** A number that is no effect's parameter, in a row like theirs. @param {Remote} remote @param {string} label @param {Quantity} param @param {(value: number) => void} change */
export function numberRow(remote, label, param, change) {
  const { beside, below, show } = numberControl({ param, label, change, remote });
  const head = el(
    "div",
    { class: "param-head" },
    el("span", { class: "name" }, label),
    el("span", { class: "beside" }, ...beside),
  );
  return { element: el("li", { class: "param param-float" }, head, ...below), show };
}

/** @param {Binding} binding @returns {Control} */
export function choiceControl({ param, label, change }) {
  const options = (param.choices ?? []).map((id, index) => ({
    id,
    label: labelOf({ id, label: param.choice_labels?.[index] ?? "" }),
  }));
  const few = options.length <= fewChoices;
  const { element, show } = (few ? radioGroup : menu)(label, options, change);
  return { [few ? "below" : "beside"]: [element], show };
}

/** The show follows each letter. A text area, because a text may hold line breaks. @param {Binding} binding @returns {Control} */
export function textControl({ label, change, remote }) {
  const field = el("textarea", { class: "field", rows: 1, "aria-label": label, autocomplete: "off" });
  let latest = "";
  const fit = () => (field.rows = Math.min(5, field.value.split("\n").length));
  /** @param {string} text */
  const show = (text) => {
    latest = text;
    if (field.value !== text) field.value = text;
    field.removeAttribute("aria-invalid");
    fit();
  };
  field.addEventListener("input", () => {
    fit();
    const fits = byteLength(field.value) <= limits.textBytes;
    field.setAttribute("aria-invalid", String(!fits));
    if (fits) change(field.value);
    else remote.toasts.fail(`${label} takes up to ${limits.textBytes.toLocaleString("en")} bytes of text.`);
  });
  field.addEventListener("blur", () => show(latest));
  return { below: [field], show };
}

/** @param {Binding} binding @returns {Control} */
export function triggerControl({ label, change }) {
  const button = el(
    "button",
    { class: "chip", "aria-label": `Go: ${label}`, onclick: () => change(true) },
    icon("bolt"),
    "Go",
  );
  return { beside: [button], show() {} };
}
