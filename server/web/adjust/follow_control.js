// Makes a number move by itself, with the sound, the tempo, an oscillator or a controller.

import { oscillatorSignals, soundSignals, tempoSignals } from "../connection/protocol.js";
import { listeningOffer, needsSound } from "../show/sound_prompts.js";
import { el, setText } from "../widgets/dom.js";
import { icon } from "../widgets/icons.js";
import { controllerInWords } from "../widgets/learn.js";
import { controlRow, menu, radioGroup } from "../widgets/widgets.js";
import { titleOf } from "../widgets/words.js";
import { numberRow } from "./plain_controls.js";

/**
 * @import {Remote} from "../main.js"
 * @import {Follow} from "../connection/protocol_types.js"
 * @import {Subject} from "./subject.js"
 */

/** @type {Follow} */
const defaultFollow = { signal: "none", amount: 0.5, smoothing: 0.1, period: 10 };

const lengths = {
  0: "No",
  1: "1 beat",
  2: "2 beats",
  4: "1 bar",
  8: "2 bars",
  16: "4 bars",
  32: "8 bars",
  64: "16 bars",
};

/** @param {string} signal */
function signalInWords(signal) {
  return signal === "none" ? "Nothing" : signal.includes(".") ? controllerInWords(signal) : titleOf(signal);
}

/** @param {Remote} remote @param {string} label the parameter's @param {(fields: Partial<Follow>) => void} change */
function followPanel(remote, label, change) {
  const controllers = remote.show.controllers.value?.signals.slice(0, 8) ?? [];
  const options = ["none", ...soundSignals, ...tempoSignals, "oscillator", ...controllers].map((id) => ({
    id,
    label: signalInWords(id),
  }));
  const signals = radioGroup(`${label} follows`, options, (signal) => {
    change({ signal });
    signals.element.closest(".param")?.scrollIntoView({ block: "nearest" });
  });
  const offer = listeningOffer(remote.show);
  const amount = numberRow(remote, "Amount", { type: "int", min: -100, max: 100, unit: "%" }, (percent) =>
    change({ amount: percent / 100 }),
  );
  const smoothing = numberRow(
    remote,
    "Smoothing",
    { type: "float", min: 0, max: 10, unit: "s", power: 3 },
    (seconds) => change({ smoothing: seconds }),
  );
  const period = numberRow(
    remote,
    "Period",
    { type: "float", min: 0.5, max: 3600, unit: "s", logarithmic: true },
    (seconds) => change({ period: seconds }),
  );
  const shapes = oscillatorSignals.map((id) => ({ id, label: id === "oscillator" ? "Sine" : titleOf(id) }));
  const shape = menu(`${label}'s shape`, shapes, (signal) => change({ signal }));
  const locks = Object.entries(lengths).map(([id, words]) => ({ id, label: words }));
  const lock = menu(`${label}'s length in beats`, locks, (beats) => change({ beats: Number(beats) }));
  const oscillatorRows = [
    period.element,
    controlRow("Shape", "", shape.element),
    controlRow("Lock to the tempo", "", lock.element),
  ];
  const sliders = el("ul", {}, amount.element, smoothing.element, ...oscillatorRows);
  return {
    parts: [el("p", { class: "help" }, "Moves from its value with"), signals.element, offer.element, sliders],
    /** @param {Follow} follow */
    show(follow) {
      const oscillates = oscillatorSignals.includes(follow.signal);
      signals.show(oscillates ? "oscillator" : follow.signal);
      offer.update(needsSound(remote.show, follow.signal));
      shape.show(follow.signal);
      lock.show(String(follow.beats ?? 0));
      sliders.hidden = follow.signal === "none";
      for (const row of oscillatorRows) row.hidden = !oscillates;
      amount.show(Math.round(follow.amount * 100));
      smoothing.show(follow.smoothing);
      period.show(follow.period);
    },
  };
}

/** Its panel is built when it is first opened, since a shader may have scores of numbers. @param {Remote} remote @param {Subject} subject @param {string} id @param {string} label */
export function followControl(remote, subject, id, label) {
  let follow = defaultFollow;
  /** @type {ReturnType<typeof followPanel> | undefined} */
  let built;
  /** @param {Partial<Follow>} fields */
  const change = (fields) => {
    if (subject.isOn()) subject.followEdits.set(id, { ...follow, ...fields });
  };
  const panel = el("div", {
    class: "follow-panel",
    role: "group",
    "aria-label": `How ${label} moves`,
    hidden: true,
  });
  const toggle = () => {
    if (!built) {
      built = followPanel(remote, label, change);
      panel.append(...built.parts);
    }
    built.show(follow);
    panel.hidden = !panel.hidden;
    button.ariaExpanded = String(!panel.hidden);
    panel.parentElement?.scrollIntoView({ block: "nearest" });
  };
  const caption = el("span");
  const button = el(
    "button",
    { class: "follow", "aria-expanded": "false", onclick: toggle },
    icon("wave"),
    caption,
  );
  return {
    button,
    panel,
    /** The amount and the times are kept while it follows nothing. @param {Follow} [now] */
    show(now) {
      follow = now ?? { ...follow, signal: "none" };
      setText(caption, now ? signalInWords(now.signal) : "");
      button.title = button.ariaLabel = now
        ? `${label} follows ${signalInWords(now.signal)}`
        : `Make ${label} follow`;
      button.classList.toggle("on", Boolean(now));
      panel.parentElement?.style.setProperty("--reach", String(now?.amount ?? 0));
      built?.show(follow);
    },
  };
}
