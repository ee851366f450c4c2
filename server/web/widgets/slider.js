// A slider that is safe in a scrolling list, and that nothing but the finger moves while it is held.

import { el } from "./dom.js";
import { numberToText } from "./scale.js";

/** @import {Scale} from "./scale.js" */

/** A finger this near the thumb takes hold of it where it is, so that the value does not jump. */
const gripPixels = 24;
/** A finger must go this far sideways before it counts as a drag and not as the start of a scroll. */
const slopPixels = 5;

/** @type {Record<string, number>} hundredths of the slider */
const keySteps = {
  ArrowRight: 1,
  ArrowUp: 1,
  ArrowLeft: -1,
  ArrowDown: -1,
  PageUp: 10,
  PageDown: -10,
  End: 100,
  Home: -100,
};

export class Slider {
  #scale;
  #unit;
  #change;
  #input;
  #track = el("div", { class: "track" }, el("span", { class: "thumb" }));
  #shown = Number.NaN;
  /** The last value given to show(). The thumb returns to it on release. */
  #latest = Number.NaN;
  /** @type {{pointerId: number, startX: number, offset: number, dragging: boolean} | null} */
  #grip = null;

  /** @param {{label: string, scale: Scale, unit?: string, change: (value: number) => void}} options */
  constructor({ label, scale, unit = "", change }) {
    this.#scale = scale;
    this.#unit = unit;
    this.#change = change;
    // The browser's own slider is there, unseen, for the keyboard and for screen readers.
    this.#input = el("input", { type: "range", min: 0, max: 1, step: "any", "aria-label": label });
    this.#input.addEventListener("input", () => this.#nudgeTo(this.#input.valueAsNumber));
    this.#input.addEventListener("keydown", (event) => this.#key(event));
    this.element = el("div", { class: "slider" }, this.#input, this.#track);
    this.element.addEventListener("pointerdown", (event) => this.#press(event));
    this.element.addEventListener("pointermove", (event) => this.#drag(event));
    this.element.addEventListener("pointerup", (event) => this.#tap(event));
    this.element.addEventListener("lostpointercapture", (event) => this.#release(event));
    this.element.addEventListener("mousedown", (event) => {
      event.preventDefault();
      this.#input.focus({ preventScroll: true });
    });
  }

  get held() {
    return this.#grip?.dragging ?? false;
  }

  /** @param {number} value */
  show(value) {
    this.#latest = value;
    if (!this.held) this.#draw(value);
  }

  /** @param {number} value */
  #draw(value) {
    if (value === this.#shown) return;
    this.#shown = value;
    const position = this.#scale.positionOf(value);
    const origin = this.#scale.min < 0 && this.#scale.max > 0 ? this.#scale.positionOf(0) : 0;
    this.#input.value = String(position);
    this.#input.setAttribute("aria-valuetext", `${numberToText(value)} ${this.#unit}`.trim());
    this.element.style.setProperty("--at", String(position));
    this.element.style.setProperty("--origin", String(origin));
  }

  /** @param {number} value */
  #choose(value) {
    if (value === this.#shown) return;
    this.#draw(value);
    this.#latest = value;
    this.#change(value);
  }

  /** A screen reader's step may be too small to reach the next whole number. @param {number} position */
  #nudgeTo(position) {
    const value = this.#scale.valueAt(position);
    const direction = Math.sign(position - this.#scale.positionOf(this.#shown));
    this.#choose(value === this.#shown ? this.#scale.step(value, direction) : value);
  }

  /** @param {KeyboardEvent} event */
  #key(event) {
    const steps = keySteps[event.key];
    if (!steps || event.altKey || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    this.#choose(this.#scale.step(this.#shown, steps));
  }

  /** @param {PointerEvent} event */
  #press(event) {
    if (this.#grip || event.button !== 0) return;
    const { left, width } = this.#track.getBoundingClientRect();
    const offset = event.clientX - (left + width * this.#scale.positionOf(this.#shown));
    const onThumb = Math.abs(offset) < (event.pointerType === "mouse" ? gripPixels / 2 : gripPixels);
    this.#grip = {
      pointerId: event.pointerId,
      startX: event.clientX,
      offset: onThumb ? offset : 0,
      dragging: onThumb,
    };
    this.element.setPointerCapture(event.pointerId);
    if (event.pointerType === "mouse" && !onThumb) this.#follow(event);
  }

  /** @param {PointerEvent} event */
  #drag(event) {
    const grip = this.#grip;
    if (grip?.pointerId !== event.pointerId) return;
    const slop = event.pointerType === "mouse" ? 0 : slopPixels;
    if (this.element.classList.contains("held") || Math.abs(event.clientX - grip.startX) > slop)
      this.#follow(event);
  }

  /** @param {PointerEvent} event */
  #tap(event) {
    if (this.#grip?.pointerId === event.pointerId && !this.#grip.dragging) this.#follow(event);
  }

  /** @param {PointerEvent} event */
  #follow(event) {
    if (!this.#grip) return;
    this.#grip.dragging = true;
    this.element.classList.add("held");
    const { left, width } = this.#track.getBoundingClientRect();
    this.#choose(this.#scale.valueAt((event.clientX - this.#grip.offset - left) / width));
  }

  /** @param {PointerEvent} event */
  #release(event) {
    if (this.#grip?.pointerId !== event.pointerId || event.target !== this.element) return;
    this.#grip = null;
    this.element.classList.remove("held");
    this.#draw(this.#latest);
    this.element.dispatchEvent(new Event("release"));
  }
}
