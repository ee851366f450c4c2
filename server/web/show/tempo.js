// The tempo: its figure, a light for each beat of the bar, and the ways to override it.

import { numberRow } from "../adjust/plain_controls.js";
import { pollWhileSeen } from "../connection/polling.js";
import { el, setText } from "../widgets/dom.js";
import { learnButton } from "../widgets/learn.js";
import { Scale } from "../widgets/scale.js";
import { numberField } from "../widgets/typed_field.js";
import { section } from "../widgets/widgets.js";

/**
 * @import {Remote} from "../main.js"
 * @import {Tempo} from "../connection/protocol_types.js"
 */

const pollMs = 250;
const sourceWords = {
  none: "No tempo yet. Play music, or tap.",
  sound: "From the music",
  midi: "From a MIDI clock",
  manual: "Set by you",
};

/** Between two answers it keeps time by itself. */
function beatLights() {
  const lights = [0, 1, 2, 3].map(() => el("span"));
  const element = el("div", { class: "beat-lights", "aria-hidden": "true" }, ...lights);
  let timer = 0;
  /** @param {Pick<Tempo, "bpm" | "bar" | "strength">} tempo @param {number} [beatsLeft] to go on for with no further answer */
  const show = ({ bpm, bar, strength }, beatsLeft = 4) => {
    clearTimeout(timer);
    const beat = Math.floor(bar * 4) % 4;
    for (const [index, light] of lights.entries())
      light.classList.toggle("lit", strength >= 0.5 && index === beat);
    if (!bpm || beatsLeft === 0) return;
    const next = Math.floor(bar * 4) + 1;
    timer = setTimeout(
      () => show({ bpm, strength, bar: (next % 4) / 4 }, beatsLeft - 1),
      ((next - bar * 4) * 60_000) / bpm,
    );
  };
  return { element, show };
}

/** @param {Remote} remote */
export function tempoSection(remote) {
  const { show } = remote;
  /** @param {`tempo.${"tap" | "set" | "half" | "double" | "downbeat" | "delay"}`} method @param {object} [params] */
  const send = async (method, params) => {
    const tempo = await show.command(method, params);
    if (tempo) take(tempo);
  };
  const bpm = numberField({
    label: "Tempo",
    scale: new Scale({ type: "float", min: 30, max: 300 }),
    change: (value) => send("tempo.set", { bpm: value }),
    refuse: remote.toasts.fail,
  });
  const source = el("small");
  const lights = beatLights();
  const tap = el("button", { class: "tap" }, "Tap");
  // The beat is when the finger lands. A keyboard gives a click with no press before it.
  tap.addEventListener("pointerdown", () => send("tempo.tap"));
  tap.addEventListener("click", ({ detail }) => detail === 0 && send("tempo.tap"));
  /** @param {string} label @param {() => unknown} onclick */
  const chip = (label, onclick) => el("button", { class: "chip", onclick }, label);
  const corrections = [
    chip("Half", () => send("tempo.half")),
    chip("Double", () => send("tempo.double")),
    chip("Start the bar", () => send("tempo.downbeat")),
  ];
  const automatic = chip("Follow the music", () => send("tempo.set", { bpm: 0 }));
  const delay = numberRow(remote, "Screen delay", { type: "int", min: -500, max: 500, unit: "ms" }, (ms) =>
    send("tempo.delay", { ms }),
  );
  /** @param {Tempo} tempo */
  const take = (tempo) => {
    bpm.show(tempo.bpm);
    lights.show(tempo);
    delay.show(tempo.screen_delay);
    setText(source, tempo.bpm && tempo.strength < 0.5 ? "Unsure" : sourceWords[tempo.source]);
    automatic.hidden = tempo.source !== "manual";
    for (const button of corrections) button.disabled = !tempo.bpm;
    if (show.audio.value && show.audio.value.tempo.source !== tempo.source)
      show.audio.set({ ...show.audio.value, tempo });
  };
  const card = el(
    "ul",
    { class: "card" },
    el(
      "li",
      { class: "tempo" },
      el(
        "div",
        { class: "figure" },
        el("label", { class: "quantity" }, bpm.element, el("span", { class: "unit" }, "bpm")),
        source,
        lights.element,
      ),
      el("div", { class: "tapping" }, tap, learnButton(show, { action: "tap" }, "Tap")),
      el("div", { class: "chips" }, ...corrections, automatic),
    ),
    delay.element,
  );
  pollWhileSeen(remote, card, "tempo.get", pollMs, take);
  return section("Tempo", card);
}
