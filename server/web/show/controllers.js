// MIDI controllers and OSC: what is connected, and what is bound.

import { el, fill, listIn, setText } from "../widgets/dom.js";
import { controllerInWords, learnButton } from "../widgets/learn.js";
import { watch } from "../widgets/signal.js";
import { controlRow, iconButton, rowText, section, toggleSwitch, warning } from "../widgets/widgets.js";
import { titleOf } from "../widgets/words.js";
import { contentTitle } from "./content.js";

/**
 * @import {Remote} from "../main.js"
 * @import {Binding, ControlTarget} from "../connection/protocol_types.js"
 * @import {Show} from "../connection/show.js"
 */

/** Actions whose Learn button is here, since it has no place elsewhere on the page. */
const actions = new Map([
  ["next", "Next"],
  ["previous", "Previous"],
  ["surprise", "Surprise me"],
  ["downbeat", "Start the bar"],
]);

/** @param {Show} show @param {ControlTarget} target */
function targetInWords(show, { action, effect, name = "", layer }) {
  if (action === "param") return `${contentTitle(show, { effect })}: ${titleOf(name)}`;
  if (action === "opacity") return `Opacity of ${layer}`;
  return effect
    ? contentTitle(show, { effect, preset: name })
    : name || (actions.get(action) ?? titleOf(action));
}

/** @param {Show} show @param {Binding} binding */
function bindingRow(show, { signal, target, kind }) {
  const title = targetInWords(show, target);
  const detail = [controllerInWords(signal), kind.endsWith("encoder") && "endless", target.output];
  return el(
    "li",
    { class: "row" },
    rowText(title, detail.filter(Boolean).join(" · ")),
    iconButton("trash", `Forget ${title}`, () => show.command("controllers.forget", target)),
  );
}

/** @param {Remote} remote */
export function controllersSection({ show }) {
  const midi = toggleSwitch("MIDI controllers", (on) => show.command("controllers.midi", { on }));
  const midiRow = controlRow("MIDI controllers", "…", midi);
  const trouble = el("div", { role: "status" });
  const hint = el("p", { class: "note" });
  const free = el(
    "ul",
    { class: "card" },
    ...[...actions].map(([action, title]) =>
      el("li", { class: "row" }, rowText(title), learnButton(show, { action }, title)),
    ),
  );
  const list = el("ul", { class: "card", "aria-label": "Bindings" });
  const render = listIn(list, (/** @type {Binding} */ binding) => bindingRow(show, binding));
  watch([show.controllers], () => {
    if (!show.controllers.value) return;
    const { midi: on, ports, problem, osc, bindings } = show.controllers.value;
    midi.checked = on;
    setText(
      midiRow.querySelector("small") ?? midiRow,
      on ? ports.join(", ") || "None is plugged in." : "Play the show from knobs and pads.",
    );
    fill(trouble, problem && warning(problem));
    free.hidden = hint.hidden = !on && !osc;
    setText(
      hint,
      `${osc ? `OSC listens on ${osc}. ` : ""}Tap “Learn” beside any control, and then move a knob or hit a pad.`,
    );
    render(bindings);
  });
  return section("Controllers", el("ul", { class: "card" }, midiRow), trouble, hint, free, list);
}
