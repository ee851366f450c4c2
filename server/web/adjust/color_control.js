// A colour: its swatch and hex code, which open into a picker. The browser's own has no opacity.

import { colorFromText, colorOf, tintOf } from "../widgets/color.js";
import { el, uniqueId } from "../widgets/dom.js";
import { Scale } from "../widgets/scale.js";
import { Slider } from "../widgets/slider.js";
import { typedField } from "../widgets/typed_field.js";
import { titleOf } from "../widgets/words.js";

/**
 * @import {Tint} from "../widgets/color.js"
 * @import {Binding, Control} from "./param_row.js"
 */

const palette = {
  red: "#ff453a",
  orange: "#ff9f1a",
  yellow: "#ffe033",
  green: "#32d74b",
  turquoise: "#2ee6d6",
  blue: "#2f7bff",
  purple: "#a855f7",
  pink: "#ff5fb0",
  white: "#ffffff",
  black: "#000000",
};

/** @type {{part: keyof Tint, stops: number[]}[]} each slider, and where its track's colours are sampled */
const parts = [
  { part: "hue", stops: [0, 60, 120, 180, 240, 300, 360] },
  { part: "saturation", stops: [0, 100] },
  { part: "brightness", stops: [0, 100] },
  { part: "opacity", stops: [0, 100] },
];

/** The colour that a slider would give at `value`. @param {Tint} tint @param {keyof Tint} part @param {number} value */
function colorAlong(tint, part, value) {
  const vivid = part === "hue" ? { saturation: 85, brightness: 100 } : {};
  return colorOf({ ...tint, ...vivid, opacity: 100, [part]: value });
}

/** @param {Binding} binding @returns {Control} */
export function colorControl({ label, change, remote }) {
  // The sliders' own numbers are kept, since a grey has no hue to come back to.
  let tint = tintOf("#000000");
  let latest = "#000000";

  const sliders = parts.map(({ part, stops }) => {
    const slider = new Slider({
      label: `${label} ${part}`,
      scale: new Scale({ min: 0, max: stops.at(-1), type: "int" }),
      unit: part === "hue" ? "degrees" : "%",
      change: (value) => {
        tint = { ...tint, [part]: value };
        draw();
        change(colorOf(tint));
      },
    });
    slider.element.classList.add("gradient");
    slider.element.addEventListener("release", () => show(latest));
    return { part, stops, slider };
  });

  const field = typedField(`${label} hex code`, (text) => {
    const color = colorFromText(text);
    if (color) change(color);
    else remote.toasts.fail(`${label} takes a colour as #rrggbb or #rrggbbaa.`);
  });
  const swatches = Object.entries(palette).map(([name, color]) => {
    const button = el("button", {
      class: "swatch",
      "aria-label": titleOf(name),
      onclick: () => change(color),
    });
    button.style.setProperty("--color", color);
    return button;
  });
  const picker = el(
    "div",
    { class: "picker", id: uniqueId(), hidden: true },
    el("div", { class: "swatches" }, ...swatches),
    ...sliders.flatMap(({ part, slider }) => [
      el("span", { "aria-hidden": "true" }, titleOf(part)),
      slider.element,
    ]),
  );
  const opener = el("button", {
    class: "swatch",
    "aria-label": `Pick ${label}`,
    "aria-expanded": "false",
    "aria-controls": picker.id,
  });
  opener.addEventListener("click", () => {
    picker.hidden = !picker.hidden;
    opener.setAttribute("aria-expanded", String(!picker.hidden));
    picker.scrollIntoView({ block: "nearest" });
  });

  const draw = () => {
    opener.style.setProperty("--color", colorOf(tint));
    field.show(colorOf(tint));
    for (const { part, stops, slider } of sliders) {
      slider.show(Math.round(tint[part]));
      slider.element.style.setProperty("--stops", stops.map((stop) => colorAlong(tint, part, stop)).join());
    }
  };
  /** @param {string} color */
  const show = (color) => {
    latest = color;
    if (sliders.some(({ slider }) => slider.held)) return;
    if (color !== colorOf(tint)) tint = tintOf(color);
    draw();
  };
  picker.addEventListener("pointerdown", field.abandon, { capture: true });
  return { beside: [el("label", { class: "quantity hex" }, field.element), opener], below: [picker], show };
}
