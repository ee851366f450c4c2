// The pad that an effect has laid out for this player: sticks, buttons, a touch area and tilt.

import { el, fill } from "../widgets/dom.js";
import { derive, watch } from "../widgets/signal.js";
import { listenToPresses, markHeld } from "./game_pad.js";
import { listenToFingers } from "./picture_area.js";

/**
 * @import {Remote} from "../main.js"
 * @import {Player} from "./player.js"
 * @import {PadControl} from "../connection/protocol_types.js"
 */

/** A thumb this far from the middle, as a share of the ring's radius, pushes the stick all the way. */
const fullPush = 0.65;

/** A thumb anywhere in its box works it. @param {Player} player @param {number} id @param {string} label */
function stick(player, id, label) {
  const ring = el("span", { class: "ring" }, el("span", { class: "knob" }));
  const element = el("div", { class: "stick", role: "img", "aria-label": label || "Stick" }, ring);
  /** @param {{x: number, y: number}} [place] */
  const push = (place) => {
    player.pushStick(id, place);
    ring.style.setProperty("--x", String(place?.x ?? 0));
    ring.style.setProperty("--y", String(place?.y ?? 0));
    element.classList.toggle("held", Boolean(place));
  };
  /** @param {PointerEvent} event */
  const follow = (event) => {
    if (!element.hasPointerCapture(event.pointerId)) return;
    const box = ring.getBoundingClientRect();
    const radius = box.width / 2;
    const [x, y] = [event.clientX - box.left - radius, event.clientY - box.top - radius];
    const length = Math.max(Math.hypot(x, y), radius * fullPush);
    push({ x: Math.round((100 * x) / length) / 100, y: Math.round((100 * y) / length) / 100 });
  };
  element.addEventListener("pointerdown", (event) => {
    element.setPointerCapture(event.pointerId);
    follow(event);
  });
  element.addEventListener("pointermove", follow);
  element.addEventListener("lostpointercapture", () => push());
  return element;
}

/** @param {Remote} remote @param {HTMLElement} tiltSwitch the page's Tilt button, which the pad's tilt control clicks */
export function laidOutPad(remote, tiltSwitch) {
  const { show, player } = remote;
  const pad = el("div", { class: "laid-out-pad", role: "group", "aria-label": "Game pad" });
  const touchArea = el("div", { class: "touch-area" });
  listenToPresses(pad, player);
  markHeld(pad, player);
  listenToFingers(touchArea, remote);
  /** @param {PadControl} control @param {number} stickId */
  const build = ({ kind, code, label }, stickId) => {
    if (kind === "stick") return stick(player, stickId, label);
    if (kind === "button")
      return el("button", { class: "key", "data-code": code, "data-alike": code }, el("bdi", {}, label));
    if (kind === "tilt")
      return el("button", { class: "key", onclick: () => tiltSwitch.click() }, label || "Tilt");
    touchArea.setAttribute("data-label", label || "Touch here");
    return touchArea;
  };
  const controls = derive([show.phone], () => show.phone.value?.pad ?? []);
  watch([controls], () => {
    if (pad.hasChildNodes()) player.releaseAll();
    let sticks = 0;
    const boxes = controls.value.map((control) => {
      const [left, top, width, height] = control.box.map((share) => `${share * 100}%`);
      const box = el("div", { class: "control" }, build(control, control.kind === "stick" ? sticks++ : 0));
      Object.assign(box.style, { left, top, width, height });
      if (control.color) box.style.setProperty("--player", control.color);
      return box;
    });
    fill(pad, ...boxes);
    pad.hidden = boxes.length === 0;
  });
  return pad;
}
