// What the show listens to, its tempo, and its controllers.

import { pollWhileSeen } from "../connection/polling.js";
import { el, fill, listIn } from "../widgets/dom.js";
import { icon } from "../widgets/icons.js";
import { derive, Signal, watch } from "../widgets/signal.js";
import { acceptDrops, dropZone, uploader } from "../widgets/uploader.js";
import { rowText, section, warning, whileBusy } from "../widgets/widgets.js";
import { sentence } from "../widgets/words.js";
import { controllersSection } from "./controllers.js";
import { meter } from "./meter.js";
import { listenTo, sourceIcons } from "./sound_prompts.js";
import { tempoSection } from "./tempo.js";

/**
 * @import {Remote} from "../main.js"
 * @import {Show} from "../connection/show.js"
 * @typedef {{id: string, label: string}} Source
 */

/** Devices come and go. */
const sourcesRefreshMs = 3000;

/** @param {Show} show @param {Source} source */
function sourceRow(show, { id, label }) {
  const button = el(
    "button",
    { class: "row-button", "data-source": id },
    el("span", { class: "emblem quiet" }, icon(sourceIcons.get(id) ?? "wave")),
    rowText(label),
    icon("check"),
  );
  button.addEventListener("click", () => whileBusy(button, listenTo(show, id)));
  return el("li", { class: "row split" }, button);
}

/** @param {Remote} remote */
export function soundPane(remote) {
  const { show } = remote;
  const sources = new Signal(/** @type {Source[]} */ ([]));
  const list = el("ul", { class: "card sources" });
  const render = listIn(list, (/** @type {Source} */ source) => sourceRow(show, source));
  watch([sources, show.audio], () => {
    render(sources.value);
    for (const button of list.querySelectorAll("button"))
      button.ariaCurrent = String(button.getAttribute("data-source") === show.audio.value?.source);
  });
  const trouble = el("div", { role: "status" });
  const problem = derive([show.audio], () => sentence(show.audio.value?.problem ?? ""));
  watch([problem], () => fill(trouble, problem.value && warning(problem.value)));
  const hint = el(
    "p",
    { class: "note" },
    "Any slider on the Adjust screen can follow the sound: tap the wave beside it.",
  );
  const sender = uploader(show, remote.toasts);
  const kinds = () => ({ file_types: show.fileTypes.value.sound_types });
  /** @param {File[]} files */
  const take = async (files) => {
    const id = (await sender.send(files, kinds()))?.ids.at(-1);
    if (!id) return;
    await listenTo(show, id);
    sources.set((await show.command("audio.sources")) ?? sources.value);
  };
  const zone = el("div");
  const detail = "The show moves to it in a loop, and does not play it aloud.";
  watch([show.fileTypes], () => fill(zone, dropZone(kinds(), "Add a sound file", detail, take)));
  acceptDrops(zone, take);
  const element = el(
    "div",
    { class: "pane" },
    el("div", { class: "stack" }, meter(remote), trouble),
    section("Listen to", list, zone, sender.element, hint),
    tempoSection(remote),
    controllersSection(remote),
  );
  pollWhileSeen(remote, element, "audio.sources", sourcesRefreshMs, (all) => sources.set(all));
  return [element];
}
