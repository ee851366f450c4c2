// Binds a knob or a pad to a control. The buttons show only while MIDI or OSC is on.

import { el, setText } from "./dom.js";
import { watch } from "./signal.js";

/**
 * @import {ControlTarget} from "../connection/protocol_types.js"
 * @import {Show} from "../connection/show.js"
 */

/** @param {ControlTarget | null | undefined} target */
function keyOf(target) {
  return target && JSON.stringify([target.action, target.effect, target.name, target.layer, target.output]);
}

/** "midi.1.cc.7" as "CC 7", with its channel unless that is the first. @param {string} signal */
export function controllerInWords(signal) {
  if (signal.startsWith("osc.")) return signal.slice(4);
  const [, channel, kind = "", number = ""] = signal.split(".");
  const name = kind === "cc" ? "CC" : kind.charAt(0).toUpperCase() + kind.slice(1);
  return `${name} ${number}`.trim() + (channel === "1" ? "" : `, channel ${channel}`);
}

/** @param {Show} show @param {HTMLElement} button */
function update(show, button) {
  const key = button.getAttribute("data-learn");
  const { midi, osc, learning, bindings } = show.controllers.value ?? {};
  const bound = bindings?.find(({ target }) => keyOf(target) === key);
  button.hidden = !show.isOwner.value || !(midi || osc);
  button.ariaPressed = String(keyOf(learning) === key);
  button.classList.toggle("bound", Boolean(bound));
  setText(button, keyOf(learning) === key ? "Move it…" : bound ? controllerInWords(bound.signal) : "Learn");
}

/** @param {Show} show @param {ControlTarget} control @param {string} title */
export function learnButton(show, control, title) {
  const output = show.outputs.value.length > 1 ? show.connection.session.value?.output : undefined;
  const target = { ...control, output };
  const onclick = () =>
    button.ariaPressed === "true"
      ? show.command("controllers.cancel")
      : show.command("controllers.learn", target);
  const button = el("button", {
    class: "learn",
    "data-learn": keyOf(target) ?? "",
    "aria-label": `Learn: ${title}`,
    onclick,
  });
  update(show, button);
  return button;
}

/** Buttons come and go with their lists, so one listener serves them all. @param {Show} show */
export function syncLearnButtons(show) {
  watch([show.controllers, show.isOwner], () => {
    for (const button of document.querySelectorAll("button"))
      if (button.hasAttribute("data-learn")) update(show, button);
  });
}
