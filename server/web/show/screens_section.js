// The screens as they are laid out, and what each of them shows.

import { el, fill } from "../widgets/dom.js";
import { icon } from "../widgets/icons.js";
import { openSheet } from "../widgets/sheet.js";
import { watch } from "../widgets/signal.js";
import { actionRow, inlineForm, rowText, section, textField } from "../widgets/widgets.js";

/**
 * @import {Remote} from "../main.js"
 * @import {Screen} from "../connection/protocol_types.js"
 */

/** @param {Remote} remote @param {Screen} screen */
function chooseOutput({ show }, screen) {
  /** @param {string | null} output */
  const assign = async (output) => {
    const screens = await show.command("screens.assign", { screen: screen.name, output });
    if (!screens) return;
    show.screens.set(screens);
    sheet.close();
  };
  /** @param {string | null} output @param {string} label @param {string} detail */
  const row = (output, label, detail) => {
    const chosen = output === screen.output;
    const onclick = () => assign(output);
    return el(
      "li",
      { class: "row split" },
      el(
        "button",
        { class: "row-button", "aria-pressed": String(chosen), onclick },
        rowText(label, detail),
        chosen && icon("check"),
      ),
    );
  };
  const outputs = show.outputs.value.map(({ name, screens }) => {
    const others = screens.filter((each) => each !== screen.name);
    return row(name, name, others.length > 0 ? `The same as ${others.join(" and ")}` : "On no other screen");
  });
  const field = textField("Name", { placeholder: "A name, such as Door", maxlength: 40 });
  const form = inlineForm(field, "Add", () => assign(field.value.trim() || screen.name));
  const sheet = openSheet(
    `${screen.name} shows`,
    el("ul", { class: "card" }, ...outputs, row(null, "Nothing", "Leave it to the desktop")),
    section("Or a show of its own", form),
  );
}

/** @param {Remote} remote @param {Screen[]} screens */
function layout(remote, screens) {
  const boxes = screens.map(({ place: [x = 0, y = 0, width = 1, height = 1] }) => ({ x, y, width, height }));
  const left = Math.min(...boxes.map(({ x }) => x));
  const top = Math.min(...boxes.map(({ y }) => y));
  const across = Math.max(...boxes.map(({ x, width }) => x + width)) - left;
  const down = Math.max(...boxes.map(({ y, height }) => y + height)) - top;
  const map = el("div", { class: "screen-map" });
  map.style.setProperty("--shape", String(across / down));
  screens.forEach((screen, index) => {
    const { x = 0, y = 0, width = 1, height = 1 } = boxes[index] ?? {};
    const button = el(
      "button",
      { class: screen.output ? "monitor" : "monitor unused", onclick: () => chooseOutput(remote, screen) },
      el("bdi", {}, screen.output ?? "Not in use"),
      el("small", {}, screen.name),
    );
    const shares = {
      x: (x - left) / across,
      y: (y - top) / down,
      width: width / across,
      height: height / down,
    };
    for (const [name, share] of Object.entries(shares))
      button.style.setProperty(`--${name}`, `${100 * share}%`);
    map.append(button);
  });
  return map;
}

/** It is hidden unless there are two screens or more. @param {Remote} remote */
export function screensSection(remote) {
  const { show } = remote;
  const holder = el("div", { class: "screen-room" });
  const identify = actionRow("eye", "Which is which?", "Shows each screen’s name on it.", () =>
    show.command("screens.identify"),
  );
  const element = section("Screens", el("div", { class: "card" }, holder, el("ul", {}, identify)));
  watch([show.screens], () => {
    element.hidden = show.screens.value.length < 2;
    fill(holder, !element.hidden && layout(remote, show.screens.value));
  });
  return element;
}
