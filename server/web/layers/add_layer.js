// The ways to add a layer: a logo, a message, a clock, or any effect.

import { limits } from "../connection/protocol.js";
import { contentPicture } from "../show/content.js";
import { el, fill } from "../widgets/dom.js";
import { icon } from "../widgets/icons.js";
import { openSheet } from "../widgets/sheet.js";
import { watch } from "../widgets/signal.js";
import { acceptDrops, filePicker, uploader } from "../widgets/uploader.js";
import {
  controlRow,
  inlineForm,
  rowText,
  searchField,
  textField,
  toggleSwitch,
  whileBusy,
} from "../widgets/widgets.js";
import { byteLength } from "../widgets/words.js";

/**
 * @import {Remote} from "../main.js"
 * @import {Effect} from "../connection/protocol_types.js"
 * @import {IconName} from "../widgets/icons.js"
 */

/** @param {Remote} remote @param {string} title @param {(effect: Effect) => boolean} fits @param {(effect: Effect) => void} take */
export function pickEffect(remote, title, fits, take) {
  const rows = remote.show.effects.value
    .filter((effect) => effect.available && fits(effect))
    .map((effect) => {
      const onclick = () => {
        sheet.close();
        take(effect);
      };
      return el(
        "li",
        {},
        el(
          "button",
          { class: "row-button", onclick },
          contentPicture(remote, { effect: effect.id }),
          rowText(effect.name || effect.id, effect.description),
        ),
      );
    });
  const search = searchField("Search", (wanted) => {
    for (const row of rows) row.hidden = !row.textContent.toLowerCase().includes(wanted);
  });
  const sheet = openSheet(title, search, el("ul", { class: "card choices" }, ...rows));
  sheet.dialog.classList.add("tall", "single");
}

/** A box of the picture's own shape, in the top right corner. @param {File} file @param {number[]} screen its width and height */
async function logoPlace(file, [screenWidth = 16, screenHeight = 9]) {
  const { width: across, height: down } = await createImageBitmap(file).catch(() => ({
    width: 1,
    height: 1,
  }));
  const short = Math.min(screenWidth, screenHeight);
  const scale = Math.min((0.45 * short) / across, (0.22 * short) / down);
  const [width, height] = [
    Math.max(0.01, (across * scale) / screenWidth),
    Math.max(0.01, (down * scale) / screenHeight),
  ];
  return [1 - width - (0.05 * short) / screenWidth, (0.05 * short) / screenHeight, width, height];
}

/** @param {Remote} remote */
function askForMessage({ layers, toasts }) {
  const field = textField("Message", { placeholder: "Happy hour until seven" });
  const ticker = toggleSwitch("Scroll it", () => {});
  /** @param {HTMLElement} button */
  const add = async (button) => {
    const text = field.value.trim();
    if (!text) return field.focus();
    if (byteLength(text) > limits.textBytes) return toasts.fail("That message is too long.");
    // The banner leaves room for the guests' code in either corner.
    const look = ticker.checked
      ? { preset: "news", place: [0, 0.88, 1, 0.12], params: { text, size: 80 } }
      : { preset: "banner", place: [0.19, 0.72, 0.62, 0.22], params: { text } };
    if (
      !button.ariaBusy &&
      (await whileBusy(button, layers.add({ effect: "ig-text", ...look, pinned: true })))
    )
      sheet.close();
  };
  const sheet = openSheet(
    "Add a message",
    inlineForm(field, "Add", add),
    el("ul", { class: "card" }, controlRow("Scroll it", "Along the bottom, for a long message.", ticker)),
  );
  field.focus();
}

/** @param {Remote} remote @param {Effect} effect */
async function addEffect({ show, layers }, effect) {
  // One that cannot drop its background would hide all that is below it.
  const params = (await show.command("effects.list", { id: effect.id }))?.[0]?.params ?? [];
  const clears = params.some(({ id, type }) => id === "transparent" && type === "bool");
  const covers = effect.role === "generator" && !clears && !effect.tags.includes("overlay");
  layers.add({
    effect: effect.id,
    params: clears ? { transparent: true } : {},
    blend: covers ? "screen" : "normal",
  });
}

/** @param {Remote} remote */
export function addButtons(remote) {
  const { show, layers, toasts } = remote;
  const sender = uploader(show, toasts);
  const kinds = () => ({ file_types: show.fileTypes.value.picture_types });
  /** @param {File[]} files */
  const addLogo = async ([picture]) => {
    if (!picture) return;
    const added = await sender.send([picture], kinds(), { effect: "ig-picture", param: "file" });
    const file = added?.ids.at(-1);
    if (!file) return;
    const place = await logoPlace(picture, show.state.value?.size ?? []);
    layers.add({ effect: "ig-picture", params: { file }, place, pinned: true });
  };
  const logo = el("label", { class: "adder" });
  watch([show.fileTypes], () =>
    fill(logo, filePicker(kinds(), addLogo), icon("picture"), "Put my logo on it"),
  );
  acceptDrops(logo, addLogo);
  /** @param {IconName} name @param {string} label @param {() => unknown} onclick */
  const adder = (name, label, onclick) => el("button", { class: "adder", onclick }, icon(name), label);
  const addClock = () => layers.add({ effect: "ig-clock", place: [0.02, 0.03, 0.3, 0.26], pinned: true });
  const pick = () =>
    pickEffect(
      remote,
      "Add an effect",
      ({ role }) => role !== "transition",
      (effect) => addEffect(remote, effect),
    );
  return [
    el(
      "div",
      { class: "adders" },
      logo,
      adder("letters", "Add a message", () => askForMessage(remote)),
      adder("clock", "Add a clock", addClock),
      adder("plus", "Add an effect", pick),
    ),
    sender.element,
  ];
}
