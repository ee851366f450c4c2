// Small pieces that several screens are made of.

import { el, uniqueId } from "./dom.js";
import { icon } from "./icons.js";
import { withCurlyQuotes, withoutCommands } from "./plain_words.js";
import { sentence } from "./words.js";

/**
 * @import {Attributes, Child} from "./dom.js"
 * @import {IconName} from "./icons.js"
 */

/** @param {IconName} name @param {string} label @param {() => unknown} onclick */
export function iconButton(name, label, onclick) {
  return el(
    "button",
    { type: "button", class: "icon-button", "aria-label": label, title: label, onclick },
    icon(name),
  );
}

/** @param {string} title @param {Child[]} children */
export function section(title, ...children) {
  return el("div", { class: "section" }, el("h2", {}, title), ...children);
}

/** A row's name over its explanation. @param {string} name @param {string} [detail] */
export function rowText(name, detail) {
  return el("span", { class: "text" }, el("bdi", {}, name), detail && el("small", {}, detail));
}

/** Adds a line to a row's text, if something is wrong. @param {HTMLElement} text @param {string | false | undefined} flaw */
export function withWarning(text, flaw) {
  if (flaw) text.append(el("small", { class: "flaw" }, icon("warning"), withCurlyQuotes(flaw)));
  return text;
}

/** A whole row that does something. @param {IconName} name @param {string} label @param {string} detail @param {() => Promise<unknown>} action */
export function actionRow(name, label, detail, action) {
  const button = el(
    "button",
    { class: "row-button" },
    el("span", { class: "emblem" }, icon(name)),
    rowText(label, detail),
  );
  button.addEventListener("click", () => button.hasAttribute("aria-busy") || whileBusy(button, action()));
  return el("li", { class: "row split" }, button);
}

/** A row whose whole width works its switch or menu. @param {string} label @param {string} detail @param {HTMLElement} control */
export function controlRow(label, detail, control) {
  return el("li", {}, el("label", { class: "row" }, rowText(label, detail), control));
}

/** @param {string} label @param {Attributes} [attributes] */
export function textField(label, attributes) {
  const usual = {
    type: "text",
    class: "field",
    "aria-label": label,
    autocomplete: "off",
    enterkeyhint: "done",
  };
  return el("input", { ...usual, ...attributes });
}

/** A field with its button beside it. @param {HTMLElement} field @param {string} verb @param {(button: HTMLElement) => unknown} submit */
export function inlineForm(field, verb, submit) {
  const button = el("button", { class: "button primary" }, verb);
  /** @param {SubmitEvent} event */
  const onsubmit = (event) => {
    event.preventDefault();
    submit(button);
  };
  return el("form", { class: "inline-form", onsubmit }, field, button);
}

/** @param {string} label @param {(wanted: string) => void} search is given the text in lower case */
export function searchField(label, search) {
  const input = el("input", { type: "search", class: "field", placeholder: "Search", "aria-label": label });
  input.addEventListener("input", () => search(input.value.trim().toLowerCase()));
  return input;
}

/** It ignores presses while it is saving. @param {() => Promise<unknown>} save */
export function saveButton(save) {
  const button = el("button", { class: "button primary" }, "Save");
  button.addEventListener("click", () => button.ariaBusy || whileBusy(button, save()));
  return button;
}

/** Marks an element as busy until the work is done. @template T @param {Element} element @param {Promise<T>} work */
export function whileBusy(element, work) {
  element.setAttribute("aria-busy", "true");
  return work.finally(() => element.removeAttribute("aria-busy"));
}

/** @param {string} label @param {(on: boolean) => void} change */
export function toggleSwitch(label, change) {
  const input = el("input", { type: "checkbox", role: "switch", class: "switch", "aria-label": label });
  input.addEventListener("change", () => change(input.checked));
  return input;
}

/**
 * One choice among a few, all in view.
 * @param {string} label @param {{id: string, label: string}[]} options @param {(id: string) => void} choose
 */
export function radioGroup(label, options, choose) {
  const name = uniqueId();
  const element = el(
    "div",
    { class: "chips", role: "radiogroup", "aria-label": label },
    ...options.map((option) =>
      el(
        "label",
        { class: "option", "data-option": option.id },
        el("input", { type: "radio", name, value: option.id, onchange: () => choose(option.id) }),
        el("span", { class: "chip" }, el("span", { class: "text" }, option.label)),
      ),
    ),
  );
  /** @param {unknown} id */
  const show = (id) => {
    for (const input of element.querySelectorAll("input")) input.checked = input.value === id;
  };
  return { element, show };
}

/**
 * One choice among many.
 * @param {string} label @param {{id: string, label: string}[]} options @param {(id: string) => void} choose
 */
export function menu(label, options, choose) {
  const select = el(
    "select",
    { "aria-label": label },
    ...options.map((option) => el("option", { value: option.id }, option.label)),
  );
  select.addEventListener("change", () => choose(select.value));
  return {
    element: el("span", { class: "menu" }, select, icon("down")),
    show: (/** @type {string} */ id) => (select.value = id),
  };
}

/** @param {string} label */
export function progressBar(label) {
  const element = el("div", { class: "progress", role: "progressbar", "aria-label": label });
  /** @param {number | null} fraction null when the end is unknown */
  const show = (fraction) => {
    if (fraction === null) element.removeAttribute("aria-valuenow");
    else element.setAttribute("aria-valuenow", String(Math.round(fraction * 100)));
    element.style.setProperty("--done", String(fraction ?? 0));
  };
  return { element, show };
}

/** It leaves out advice that needs a terminal. @param {string} text */
export function warning(text) {
  return warningWithCommands(withoutCommands(text));
}

/** What is between backticks is shown as code. @param {string} text */
export function warningWithCommands(text) {
  const parts = sentence(text)
    .split("`")
    .map((part, index) => (index % 2 ? el("code", {}, part) : part));
  return el("p", { class: "warning" }, icon("warning"), el("span", {}, ...parts));
}
