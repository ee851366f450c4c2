// The display: whether it is on, how bright it is, its screens, and what the screensaver and the wallpaper show.

import { numberRow } from "../adjust/plain_controls.js";
import { el, fill } from "../widgets/dom.js";
import { learnButton } from "../widgets/learn.js";
import { watch } from "../widgets/signal.js";
import { actionRow, controlRow, section, toggleSwitch, warningWithCommands } from "../widgets/widgets.js";
import { screensSection } from "./screens_section.js";

/**
 * @import {Remote} from "../main.js"
 * @import {Show} from "../connection/show.js"
 */

/** It takes and gives 0 to 1. @param {Remote} remote @param {(brightness: number) => void} change */
export function brightnessRow(remote, change) {
  const row = numberRow(remote, "Brightness", { type: "int", min: 0, max: 100, unit: "%" }, (percent) =>
    change(percent / 100),
  );
  return { ...row, show: (/** @type {number} */ brightness) => row.show(Math.round(brightness * 100)) };
}

/** @param {Show} show @param {"power" | "flash_limit"} id @param {string} label @param {string} detail */
function switchRow(show, id, label, detail) {
  const input = toggleSwitch(label, (on) => show.displayEdits.set(id, on));
  watch([show.display], () => (input.checked = show.display.value[id]));
  return controlRow(label, detail, input);
}

/** @param {Remote} remote */
function saverSection({ show, toasts }) {
  const caveat = el("div", { role: "status" });
  /** @param {"saver.use" | "wallpaper.use"} method @param {string} what */
  const use = async (method, what) => {
    const result = await show.command(method);
    fill(caveat, result?.warning && warningWithCommands(result.warning));
    if (result?.warning) caveat.scrollIntoView({ block: "nearest" });
    else if (result) toasts.say(`The ${what} will show this`);
  };
  const rows = [
    actionRow("screen", "Use as screensaver", "Keep the look or the playlist that is on now.", () =>
      use("saver.use", "screensaver"),
    ),
    actionRow("picture", "Use as wallpaper", "Show it behind the desktop’s windows.", () =>
      use("wallpaper.use", "wallpaper"),
    ),
  ];
  return section("On the desktop", el("ul", { class: "card" }, ...rows), caveat);
}

/** @param {Remote} remote */
export function displayPane(remote) {
  const { show } = remote;
  const brightness = brightnessRow(remote, (value) => show.displayEdits.set("brightness", value));
  brightness.element
    .querySelector(".beside")
    ?.prepend(learnButton(show, { action: "brightness" }, "Brightness"));
  watch([show.display], () => brightness.show(show.display.value.brightness));
  const flashes =
    "Holds effects to three flashes a second. It lowers the risk to people who are sensitive to them, but is no guarantee.";
  return [
    el(
      "ul",
      { class: "card" },
      switchRow(show, "power", "Display on", "Until the schedule next says otherwise."),
      brightness.element,
      switchRow(show, "flash_limit", "Limit flashes", flashes),
    ),
    screensSection(remote),
    saverSection(remote),
  ];
}
