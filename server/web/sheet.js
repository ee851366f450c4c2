// A dialog that rises from the bottom of a phone, and floats in the middle of a desktop.

import { el, uniqueId } from "./dom.js";
import { same } from "./signal.js";
import { iconButton } from "./widgets.js";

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

/** Asks before something is lost. @param {string} question @param {string} consequence @param {string} verb */
export async function confirmed(question, consequence, verb) {
  let agreed = false;
  const agree = () => {
    agreed = true;
    sheet.close();
  };
  const sheet = openSheet(
    question,
    el("p", { class: "lead" }, consequence),
    el(
      "div",
      { class: "buttons" },
      el("button", { class: "button", onclick: () => sheet.close() }, "Cancel"),
      el("button", { class: "button danger", onclick: agree }, verb),
    ),
  );
  await sheet.closed;
  return agreed;
}
