// A point: a plane to drag it on, and a field for each coordinate, which is also the keyboard's way.

import { el, placeIn } from "../widgets/dom.js";
import { Scale } from "../widgets/scale.js";
import { numberField } from "../widgets/typed_field.js";

/** @import {Binding, Control} from "./param_row.js" */

/** @param {Binding} binding @returns {Control} */
export function pointControl({ param, label, change, remote }) {
  const scale = new Scale(param);
  const refuse = remote.toasts.fail;
  /** @type {[number, number]} */
  let latest = [0, 0];
  /** @type {number | null} */
  let holder = null;

  const xField = numberField({ label: `${label} x`, scale, refuse, change: (x) => change([x, latest[1]]) });
  const yField = numberField({ label: `${label} y`, scale, refuse, change: (y) => change([latest[0], y]) });
  const plane = el("div", { class: "plane" }, el("span", { class: "thumb" }));

  /** From the top of the plane, and back. @param {number} share */
  const upright = (share) => (param.y_up ? 1 - share : share);
  /** @param {[number, number]} point */
  const draw = ([x, y]) => {
    xField.show(x);
    yField.show(y);
    plane.style.setProperty("--x", String(scale.positionOf(x)));
    plane.style.setProperty("--y", String(upright(scale.positionOf(y))));
  };
  /** @param {PointerEvent} event */
  const follow = (event) => {
    if (event.pointerId !== holder) return;
    const { x, y } = placeIn(plane, event);
    /** @type {[number, number]} */
    const point = [scale.valueAt(x), scale.valueAt(upright(y))];
    draw(point);
    change(point);
  };
  plane.addEventListener("pointerdown", (event) => {
    if (holder !== null || event.button !== 0) return;
    xField.abandon();
    yField.abandon();
    holder = event.pointerId;
    plane.setPointerCapture(holder);
    follow(event);
  });
  plane.addEventListener("pointermove", follow);
  plane.addEventListener("lostpointercapture", (event) => {
    if (event.pointerId !== holder) return;
    holder = null;
    draw(latest);
  });

  /** @param {string} axis @param {HTMLElement} field */
  const coordinate = (axis, field) =>
    el(
      "label",
      { class: "quantity" },
      el("span", { class: "unit" }, axis),
      field,
      param.unit && el("span", { class: "unit" }, param.unit),
    );
  return {
    below: [
      el(
        "div",
        { class: "point" },
        plane,
        el("div", {}, coordinate("x", xField.element), coordinate("y", yField.element)),
      ),
    ],
    show(point) {
      latest = point;
      if (holder === null) draw(point);
    },
  };
}
