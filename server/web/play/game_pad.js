// Buttons for the keys that the effect declares. With a mouse, they double as the keyboard's legend.

import { el, fill } from "../widgets/dom.js";
import { icon } from "../widgets/icons.js";
import { derive, watch } from "../widgets/signal.js";
import { keyCap } from "../widgets/words.js";

/**
 * @import {Remote} from "../main.js"
 * @import {Player} from "./player.js"
 * @import {Key} from "../connection/protocol_types.js"
 */

const directions = /** @type {const} */ (["left", "right", "up", "down"]);
const tapMs = 120;

/**
 * Shares the keys out between the thumbs. Up without down, as in a game with a jump, goes to the right
 * thumb, so that it can be pressed while steering.
 * @param {Key[]} keys
 */
export function arrangeKeys(keys) {
  const arrows = directions.flatMap((direction) => keys.find(({ pad }) => pad === direction) ?? []);
  const vertical = arrows.filter(({ pad }) => pad === "up" || pad === "down");
  const steering = vertical.length === 1 ? arrows.filter((key) => !vertical.includes(key)) : arrows;
  const actions = keys.filter((key) => key.pad !== "none" && !steering.includes(key));
  const onPad = [...steering, ...actions];
  const keyboardOnly = keys.filter(
    (key, index) =>
      key.pad === "none" &&
      ![...onPad, ...keys.slice(0, index)].some(({ label }) => label && label === key.label),
  );
  return { steering, actions, keyboardOnly, cross: vertical.length === 2 };
}

/** @param {Key} key @param {Key[]} keys all of the effect's, some of which may do the same */
function keyButton(key, keys) {
  const alike = keys.filter(
    (each) => each === key || (each.pad === "none" && each.label && each.label === key.label),
  );
  const direction = directions.find((each) => each === key.pad);
  const label = key.label || keyCap(key.code);
  return el(
    "button",
    {
      class: `key key-${key.pad}`,
      "data-code": key.code,
      "data-alike": alike.map(({ code }) => code).join(" "),
    },
    direction && icon(direction),
    el("span", { class: "caps" }, ...alike.map(({ code }) => el("kbd", {}, keyCap(code)))),
    el("span", { class: "key-label" }, label),
  );
}

/** @param {EventTarget | null} target */
function codeOf(target) {
  return target instanceof Element
    ? (target.closest(".key")?.getAttribute("data-code") ?? undefined)
    : undefined;
}

/** A thumb holds whichever key is under it, so it can roll from one to the next. @param {HTMLElement} pad @param {Player} player */
export function listenToPresses(pad, player) {
  pad.addEventListener("pointerdown", (event) => {
    if (event.button !== 0 || !codeOf(event.target)) return;
    pad.setPointerCapture(event.pointerId);
    player.holdKey(`thumb ${event.pointerId}`, codeOf(event.target));
  });
  pad.addEventListener("pointermove", ({ pointerId, clientX, clientY }) => {
    const code = pad.hasPointerCapture(pointerId) && codeOf(document.elementFromPoint(clientX, clientY));
    if (code) player.holdKey(`thumb ${pointerId}`, code);
  });
  pad.addEventListener("lostpointercapture", ({ pointerId }) => player.holdKey(`thumb ${pointerId}`));
  pad.addEventListener("contextmenu", (event) => event.preventDefault());
  // A screen reader, or Enter on a focused button, gives a click with no press before it.
  pad.addEventListener("click", (event) => {
    const code = event.detail === 0 && codeOf(event.target);
    if (!code) return;
    player.holdKey(`tap ${code}`, code);
    setTimeout(() => player.holdKey(`tap ${code}`), tapMs);
  });
}

/** @param {HTMLElement} pad @param {Player} player */
export function markHeld(pad, player) {
  player.subscribe(() => {
    for (const button of pad.querySelectorAll("button")) {
      const codes = button.getAttribute("data-alike")?.split(" ") ?? [];
      button.classList.toggle(
        "held",
        codes.some((code) => player.holdsKey(code)),
      );
    }
  });
}

/** @param {Remote} remote */
export function gamePad({ show, player }) {
  const pad = el("div", { class: "game-pad", role: "group", "aria-label": "Game pad" });
  listenToPresses(pad, player);

  const declared = derive([show.controls], () => show.controls.value?.keys ?? []);
  watch([declared], () => {
    const keys = declared.value;
    const { steering, actions, keyboardOnly, cross } = arrangeKeys(keys);
    /** @param {string} name @param {Key[]} members */
    const cluster = (name, members) =>
      members.length > 0 && el("div", { class: name }, ...members.map((key) => keyButton(key, keys)));
    fill(
      pad,
      cluster(cross ? "steering cross" : "steering", steering),
      cluster(actions.length > 2 ? "actions many" : "actions", actions),
      cluster("keyboard-only", keyboardOnly),
    );
    pad.hidden = keys.length === 0;
  });

  markHeld(pad, player);
  return pad;
}
