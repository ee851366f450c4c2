// Moving and scaling a layer's box, which always stays on the screen.

import { clamp } from "../widgets/scale.js";

/** @typedef {number[]} Place x, y, width and height, from 0 to 1 */

export const wholeScreen = [0, 0, 1, 1];
const smallestSide = 0.04;
/** A box whose middle is this near the screen's is put there. */
const snapReach = 0.012;

/** @param {Place} place */
export function isWhole([, , width, height]) {
  return width === 1 && height === 1;
}

/** @param {Place} place @param {{x: number, y: number}} point */
export function holds([x = 0, y = 0, width = 1, height = 1], point) {
  return point.x >= x && point.x <= x + width && point.y >= y && point.y <= y + height;
}

/** @param {number} start @param {number} length */
function snapOnScreen(start, length) {
  const middle = (1 - length) / 2;
  return Math.abs(start - middle) < snapReach ? middle : clamp(start, 0, 1 - length);
}

/** @param {Place} place */
const rounded = (place) => place.map((each) => Math.round(each * 10000) / 10000);

/** Scales it about its middle, keeping its shape, and moves it. @param {Place} place @param {number} across @param {number} down */
export function movedPlace([x = 0, y = 0, width = 1, height = 1], across, down, scale = 1) {
  const factor = clamp(
    scale,
    Math.min(1, smallestSide / Math.min(width, height)),
    1 / Math.max(width, height),
  );
  const [newWidth, newHeight] = [width * factor, height * factor];
  return rounded([
    snapOnScreen(x + across + (width - newWidth) / 2, newWidth),
    snapOnScreen(y + down + (height - newHeight) / 2, newHeight),
    newWidth,
    newHeight,
  ]);
}

/** Moves one corner. @param {Place} place @param {string} corner as "top-left" @param {number} across @param {number} down */
export function stretchedPlace([x = 0, y = 0, width = 1, height = 1], corner, across, down) {
  /** @param {number} start @param {number} length @param {boolean} first @param {number} by */
  const side = (start, length, first, by) => {
    const least = Math.min(smallestSide, length);
    const from = first ? clamp(start + by, 0, start + length - least) : start;
    const to = first ? start + length : clamp(start + length + by, start + least, 1);
    return { from, length: to - from };
  };
  const [h, v] = [
    side(x, width, corner.endsWith("left"), across),
    side(y, height, corner.startsWith("top"), down),
  ];
  return rounded([h.from, v.from, h.length, v.length]);
}
