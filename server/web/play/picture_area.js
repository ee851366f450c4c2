// The live picture as a pad for fingers and the mouse, with what the show is busy doing laid over it.

import { placeEditor } from "../layers/place_editor.js";
import { silenceBadge } from "../show/sound_prompts.js";
import { el, placeIn, setText } from "../widgets/dom.js";
import { icon } from "../widgets/icons.js";
import { watch } from "../widgets/signal.js";
import { progressBar } from "../widgets/widgets.js";
import { titleOf } from "../widgets/words.js";
import { offSign } from "./off_sign.js";
import { preview } from "./preview.js";

/** @import {Remote} from "../main.js" */

/** A wheel's notch, in each of a WheelEvent's units: pixels, lines and pages. */
const notchSizes = [100, 3, 1];

/** @param {HTMLElement} pad @param {Remote} remote */
export function listenToFingers(pad, { show, player }) {
  /** @type {Map<string, HTMLElement>} */
  const marks = new Map();
  player.subscribe(() => {
    for (const [holder, mark] of marks) {
      if (player.holdsFinger(holder)) continue;
      mark.remove();
      marks.delete(holder);
    }
  });

  // A mouse's second button makes no pointerdown of its own, so each event is read for its buttons.
  /** @param {PointerEvent} event */
  const follow = (event) => {
    const place = placeIn(pad, event);
    for (const secondary of [false, true]) {
      const holder = `${event.pointerId} ${secondary}`;
      const down = (event.buttons & (secondary ? 2 : 1)) !== 0;
      const changed = event.type === "pointerdown" || event.button === (secondary ? 2 : 0);
      if (!down) {
        player.lift(holder);
      } else if (player.holdsFinger(holder)) {
        player.move(holder, place);
      } else if (changed && pad.hasPointerCapture(event.pointerId)) {
        player.press(holder, place, secondary);
        marks.set(holder, pad.appendChild(el("span", { class: "finger" })));
      }
      marks.get(holder)?.style.setProperty("inset", `${place.y * 100}% auto auto ${place.x * 100}%`);
    }
  };
  pad.addEventListener("pointerdown", (event) => {
    if (!show.controls.value?.pointer) return;
    pad.setPointerCapture(event.pointerId);
    follow(event);
  });
  pad.addEventListener("pointermove", follow);
  pad.addEventListener("lostpointercapture", ({ pointerId }) => {
    for (const secondary of [false, true]) player.lift(`${pointerId} ${secondary}`);
  });
  pad.addEventListener("contextmenu", (event) => event.preventDefault());
}

/** @param {HTMLElement} pad @param {Remote} remote */
function listenToWheel(pad, { show, player }) {
  /** @param {WheelEvent} event */
  const turn = (event) => {
    if (!show.controls.value?.wheel) return;
    event.preventDefault();
    player.turnWheel(-event.deltaY / (notchSizes[event.deltaMode] ?? 1));
  };
  pad.addEventListener("wheel", turn, { passive: false });
}

/** @param {Remote} remote */
export function pictureArea(remote) {
  const { show } = remote;
  const { picture, glow } = preview(remote);
  const paused = el("span", { class: "badge paused" }, icon("pause"), "Paused");
  const task = el("span");
  const bar = progressBar("Loading");
  const loading = el("div", { class: "loading" }, task, bar.element);
  const pad = el("div", { class: "pad" }, picture, paused, loading);
  const element = el(
    "div",
    { class: "picture-area" },
    el("div", { class: "frame" }, glow, pad, placeEditor(remote), silenceBadge(remote), offSign(remote)),
  );
  listenToFingers(pad, remote);
  listenToWheel(pad, remote);

  watch([show.state, show.controls], () => {
    const state = show.state.value;
    const [width = 16, height = 9] = state?.size ?? [];
    element.style.setProperty("--aspect", String(width / height || 1));
    pad.classList.toggle("touchable", show.controls.value?.pointer ?? false);
    paused.hidden = !state?.paused;
    loading.hidden = !state?.progress;
    if (!state?.progress) return;
    const { what, fraction } = state.progress;
    setText(task, what ? what.replace(/^./, titleOf) : "Loading");
    bar.show(fraction);
  });
  return element;
}
