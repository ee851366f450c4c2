// A field in which a value is typed, and taken when the user has finished.

import { numberFromText, numberToText } from "./scale.js";
import { textField } from "./widgets.js";

/** @import {Scale} from "./scale.js" */

/**
 * The show's changes wait while the user is typing. Escape abandons what was typed.
 * @param {string} label @param {(text: string) => void} take
 */
export function typedField(label, take) {
  const element = textField(label, { class: "value", autocapitalize: "off", spellcheck: "false" });
  let latest = "";
  let typing = false;
  const fit = () => element.style.setProperty("--letters", String(element.value.length));
  /** @param {string} text */
  const show = (text) => {
    latest = text;
    if (typing || element.value === text) return;
    element.value = text;
    fit();
  };
  /** @param {boolean} keep */
  const finish = (keep) => {
    const typed = typing;
    typing = false;
    if (typed && keep) take(element.value);
    show(latest);
  };
  element.addEventListener("input", () => {
    typing = true;
    fit();
  });
  element.addEventListener("focus", () => element.select());
  element.addEventListener("blur", () => finish(true));
  element.addEventListener("keydown", ({ key }) => {
    if (key !== "Enter" && key !== "Escape") return;
    finish(key === "Enter");
    if (matchMedia("(pointer: coarse)").matches) element.blur(); // puts the phone's keyboard away
  });
  /** For a later change by another control, which what was typed must not undo. */
  const abandon = () => finish(false);
  return { element, show, abandon };
}

/** @param {{label: string, scale: Scale, change: (value: number) => void, refuse: (words: string) => void}} options */
export function numberField({ label, scale, change, refuse }) {
  const field = typedField(`${label} value`, (text) => {
    const value = numberFromText(text, scale);
    if (scale.accepts(value)) change(value);
    else refuse(`${label} takes ${scale}.`);
  });
  // An iPhone's number pads have no minus sign.
  if (scale.min >= 0) field.element.inputMode = scale.whole ? "numeric" : "decimal";
  field.element.addEventListener("keydown", (event) => {
    const value = numberFromText(field.element.value, scale);
    if ((event.key !== "ArrowUp" && event.key !== "ArrowDown") || !scale.accepts(value)) return;
    event.preventDefault();
    change(scale.step(value, event.key === "ArrowUp" ? 1 : -1));
  });
  return { ...field, show: (/** @type {number} */ value) => field.show(numberToText(value)) };
}
