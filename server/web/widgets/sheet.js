// A dialog that rises from the bottom of a phone, and floats in the middle of a desktop.

import { el, uniqueId } from "./dom.js";
import { same } from "./signal.js";
import { iconButton, inlineForm, textField } from "./widgets.js";

/** @import {Child} from "./dom.js" */

const dismissPixels = 80;

/** @param {HTMLElement} handle @param {HTMLElement} card @param {() => void} close */
function closeOnSwipe(handle, card, close) {
  let startY = 0;
  let pulled = 0;
  handle.addEventListener("pointerdown", (event) => {
    if (event.pointerType === "mouse" || (event.target instanceof Element && event.target.closest("button")))
      return;
    handle.setPointerCapture(event.pointerId);
    startY = event.clientY;
  });
  handle.addEventListener("pointermove", (event) => {
    if (!handle.hasPointerCapture(event.pointerId)) return;
    pulled = Math.max(0, event.clientY - startY);
    card.style.translate = `0 ${pulled}px`;
  });
  handle.addEventListener("lostpointercapture", () => {
    if (pulled > dismissPixels) close();
    pulled = 0;
    card.style.translate = "";
  });
}

/** Whatever dismisses it fires the dialog's `cancel`, which a listener may prevent. @param {string} title @param {Child[]} content */
export function openSheet(title, ...content) {
  const id = uniqueId();
  const dialog = el("dialog", { class: "sheet", "aria-labelledby": id });
  const close = () => dialog.close();
  const dismiss = () => dialog.dispatchEvent(new Event("cancel", { cancelable: true })) && close();
  const head = el(
    "div",
    { class: "sheet-head" },
    el("h2", { id }, title),
    iconButton("close", "Close", dismiss),
  );
  const card = el(
    "div",
    { class: "sheet-card", tabindex: -1, autofocus: true },
    head,
    el("div", { class: "sheet-body" }, ...content),
  );
  dialog.append(card);
  // A drag that merely ends outside the card, as when selecting a link's text, does not close it.
  let pressedOutside = false;
  dialog.addEventListener("pointerdown", (event) => (pressedOutside = event.target === dialog));
  dialog.addEventListener("click", (event) => pressedOutside && event.target === dialog && dismiss());
  closeOnSwipe(head, card, dismiss);
  // Left to the browser, Escape on a sheet that Escape opened would close the one under it too.
  dialog.addEventListener("keydown", (event) => {
    if (event.key !== "Escape" || event.isComposing) return;
    event.preventDefault();
    dismiss();
  });
  /** @type {Promise<void>} */
  const closed = new Promise((resolve) => dialog.addEventListener("close", () => resolve(dialog.remove())));
  document.body.append(dialog);
  dialog.showModal();
  return { dialog, close, closed };
}

/** A sheet that asks before it drops changes. @param {string} title @param {() => unknown} read gives what it holds @param {Child[]} content */
export function openEditor(title, read, ...content) {
  const sheet = openSheet(title, ...content);
  const start = structuredClone(read());
  sheet.dialog.addEventListener("cancel", async (event) => {
    if (same(read(), start) || !event.cancelable) return;
    event.preventDefault();
    if (await confirmed("Discard your changes?", "They have not been saved.", "Discard")) sheet.close();
  });
  return sheet;
}

/** Stays in view at the bottom of a sheet that scrolls. @param {Child[]} children */
export function sheetFoot(...children) {
  return el("div", { class: "buttons sheet-foot" }, ...children);
}

export function closeSheets() {
  for (const dialog of document.querySelectorAll("dialog")) dialog.close();
}

/**
 * @param {string} question @param {string} explanation
 * @param {Record<string, "danger" | "primary" | "">} answers each with its button's style
 * @returns {Promise<string>} the answer, or "" for Cancel
 */
export async function choose(question, explanation, answers) {
  let chosen = "";
  /** @param {string} label @param {string} style @param {string} answer */
  const button = (label, style, answer) => {
    const onclick = () => {
      chosen = answer;
      sheet.close();
    };
    return el("button", { class: `button ${style}`, onclick }, label);
  };
  const buttons = Object.entries(answers).map(([label, style]) => button(label, style, label));
  const sheet = openSheet(
    question,
    el("p", { class: "lead" }, explanation),
    el(
      "div",
      { class: buttons.length > 1 ? "buttons stacked" : "buttons" },
      button("Cancel", "", ""),
      ...buttons,
    ),
  );
  await sheet.closed;
  return chosen;
}

/** Asks before something is lost. @param {string} question @param {string} consequence @param {string} verb */
export async function confirmed(question, consequence, verb) {
  return (await choose(question, consequence, { [verb]: "danger" })) === verb;
}

/** @param {string} name the present one @returns {Promise<string>} the new one, or "" if it is to stay */
export async function askNewName(name) {
  let given = "";
  const field = textField("Name", { value: name });
  const form = inlineForm(field, "Rename", () => {
    given = field.value.trim();
    sheet.close();
  });
  const sheet = openSheet(`Rename “${name}”`, form);
  field.select();
  await sheet.closed;
  return given === name ? "" : given;
}
