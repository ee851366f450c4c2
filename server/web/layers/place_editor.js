// The box over the preview by which a layer is dragged, pinched or stretched into place.

import { el, placeIn } from "../widgets/dom.js";
import { watch } from "../widgets/signal.js";
import { holds, isWhole, movedPlace, stretchedPlace, wholeScreen } from "./places.js";

/**
 * @import {Remote} from "../main.js"
 * @typedef {{x: number, y: number}} Point
 */

/** @type {Record<string, [number, number, number]>} across, down and scale */
const keyMoves = {
  ArrowLeft: [-0.02, 0, 1],
  ArrowRight: [0.02, 0, 1],
  ArrowUp: [0, -0.02, 1],
  ArrowDown: [0, 0.02, 1],
  "+": [0, 0, 1.1],
  "-": [0, 0, 1 / 1.1],
};

/** The middle of one or two fingers, and how far apart they are. @param {Point[]} fingers @param {number} aspect */
function gripOf([first = { x: 0, y: 0 }, second = first], aspect) {
  return {
    x: (first.x + second.x) / 2,
    y: (first.y + second.y) / 2,
    span: Math.hypot((first.x - second.x) * aspect, first.y - second.y) || 1,
  };
}

/** @param {HTMLElement} area @param {Remote} remote */
function listenToGestures(area, { layers }) {
  /** @type {Map<number, Point>} */
  const fingers = new Map();
  const grip = () => gripOf([...fingers.values()], area.clientWidth / area.clientHeight);
  let start = { id: "", place: wholeScreen, corner: "", ...gripOf([], 1) };
  /** Whenever a finger comes or goes, so that the box does not jump. */
  const begin = (corner = "") => {
    const id = layers.selected.value;
    start = { id, place: layers.find(id)?.place ?? wholeScreen, corner, ...grip() };
  };
  area.addEventListener("pointerdown", (event) => {
    const point = placeIn(area, event);
    const corner =
      (fingers.size === 0 && event.target instanceof Element && event.target.getAttribute("data-corner")) ||
      "";
    if (fingers.size === 0 && !corner) {
      const touched = layers.all.value.filter(
        ({ place, visible }) => visible && !isWhole(place) && holds(place, point),
      );
      const picked = touched.find(({ id }) => id === layers.selected.value) ?? touched.at(-1);
      if (picked) layers.selected.set(picked.id);
    }
    area.setPointerCapture(event.pointerId);
    fingers.set(event.pointerId, point);
    begin(corner);
  });
  area.addEventListener("pointermove", (event) => {
    if (!fingers.has(event.pointerId) || !layers.find(start.id)) return;
    fingers.set(event.pointerId, placeIn(area, event));
    const now = grip();
    const [across, down] = [now.x - start.x, now.y - start.y];
    layers.update(start.id, {
      place: start.corner
        ? stretchedPlace(start.place, start.corner, across, down)
        : movedPlace(start.place, across, down, now.span / start.span),
    });
  });
  area.addEventListener("lostpointercapture", ({ pointerId }) => {
    fingers.delete(pointerId);
    begin();
  });
}

/** @param {Remote} remote */
export function placeEditor(remote) {
  const { show, layers } = remote;
  const corners = ["top-left", "top-right", "bottom-left", "bottom-right"].map((corner) =>
    el("span", { "data-corner": corner }),
  );
  const box = el(
    "div",
    {
      class: "place-box",
      tabindex: 0,
      role: "group",
      "aria-label": "The layer's place: move it with the arrows, and size it with + and -",
    },
    ...corners,
  );
  const area = el("div", { class: "place-editor" }, box);
  listenToGestures(area, remote);
  box.addEventListener("keydown", (event) => {
    const [move, layer] = [keyMoves[event.key], layers.find(layers.selected.value)];
    if (!move || !layer) return;
    event.preventDefault();
    layers.update(layer.id, { place: movedPlace(layer.place, ...move) });
  });
  watch([show.editing, layers.all, layers.selected], () => {
    const layer = layers.find(layers.selected.value);
    area.hidden = !show.editing.value;
    box.hidden = !layer;
    const [left, top, width, height] = (layer?.place ?? wholeScreen).map((share) => `${share * 100}%`);
    Object.assign(box.style, { left, top, width, height });
  });
  return area;
}
