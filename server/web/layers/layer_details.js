// What opens under a layer's row: how it lies on the others, its filters, and its effect's parameters.

import { followControl } from "../adjust/follow_control.js";
import { paramRow } from "../adjust/param_row.js";
import { numberRow } from "../adjust/plain_controls.js";
import { contentPicture, contentTitle } from "../show/content.js";
import { el, fill, listIn } from "../widgets/dom.js";
import { icon } from "../widgets/icons.js";
import { learnButton } from "../widgets/learn.js";
import { moved, reorderHandle } from "../widgets/reorder.js";
import { controlRow, iconButton, menu, rowText, toggleSwitch, withWarning } from "../widgets/widgets.js";
import { titleOf } from "../widgets/words.js";
import { pickEffect } from "./add_layer.js";
import { isWhole, wholeScreen } from "./places.js";

/**
 * @import {Remote} from "../main.js"
 * @import {Layer} from "../connection/protocol_types.js"
 * @typedef {{element: HTMLElement, update: () => void}} Part
 */

const blends = ["normal", "add", "screen", "multiply", "lighten", "difference"].map((id) => ({
  id,
  label: titleOf(id),
}));

/** What the show says of a layer or a filter. @param {Remote} remote @param {string} path */
export function stateOf({ show }, path) {
  const [id, filter] = path.split("/");
  const layer = show.state.value?.layers.find((each) => each.id === id);
  return filter ? layer?.filters.find((each) => each.id === filter) : layer;
}

/** @param {Remote} remote @param {string} path @param {string} effect @returns {Promise<Part & {subject: Awaited<ReturnType<Remote["layers"]["subjectOf"]>>}>} */
async function paramList(remote, path, effect) {
  const subject = await remote.layers.subjectOf(path, effect);
  const rows = subject.params.map((param) => paramRow(remote, subject, param));
  const showValues = () => {
    const follows = new Map(Object.entries(subject.follows.value));
    const warnings = new Map(Object.entries(stateOf(remote, path)?.warnings ?? {}));
    for (const { param, show, follow, showWarnings } of rows) {
      show(subject.values.value[param.id] ?? param.default);
      follow?.show(follows.get(param.id));
      showWarnings(warnings.get(param.id) ?? []);
    }
  };
  subject.values.subscribe(showValues);
  subject.follows.subscribe(showValues);
  const update = () => {
    subject.refresh();
    showValues();
  };
  update();
  return { element: el("ul", { class: "card" }, ...rows.map(({ element }) => element)), update, subject };
}

/** @param {Remote} remote @param {string} id the layer's @returns {Part} */
function filterList(remote, id) {
  const { layers, show } = remote;
  const filters = () => layers.find(id)?.filters ?? [];
  /** @param {object[]} wanted */
  const setFilters = (wanted) => layers.change("layers.update", { id, filters: wanted });
  /** @type {Map<string, Part>} */
  const opened = new Map();

  /** @param {{filter: string, effect: string, leftOut: boolean}} entry */
  const row = ({ filter, effect, leftOut }) => {
    const title = contentTitle(show, { effect });
    const holder = el("div", { class: "filter-params", hidden: true });
    const toggle = async () => {
      holder.hidden = !holder.hidden;
      opener.ariaExpanded = String(!holder.hidden);
      if (holder.hidden || leftOut) return;
      const part = await paramList(remote, `${id}/${filter}`, effect);
      opened.set(filter, part);
      fill(holder, part.element);
    };
    const opener = el(
      "button",
      { class: "row-button", "aria-expanded": "false", onclick: toggle },
      contentPicture(remote, { effect }),
      withWarning(rowText(title, "Filter"), leftOut && "Left out"),
    );
    const handle = reorderHandle(title, (from, to) => setFilters(moved(filters(), from, to)));
    const remove = iconButton("close", `Remove ${title}`, () =>
      setFilters(filters().filter((each) => each.id !== filter)),
    );
    return el("li", {}, el("div", { class: "row split" }, handle, opener, remove), holder);
  };
  const element = el("ol", { class: "card items", "aria-label": "Filters" });
  const render = listIn(element, row);
  const update = () => {
    render(
      filters().map(({ id: filter, effect }) => ({
        filter,
        effect,
        leftOut: stateOf(remote, `${id}/${filter}`)?.effect === null,
      })),
    );
    for (const part of opened.values()) part.update();
  };
  return { element, update };
}

/** @param {Remote} remote @param {string} id @param {string} title */
function layerButtons(remote, id, title) {
  const { layers } = remote;
  const addFilter = () =>
    pickEffect(
      remote,
      "Add a filter",
      ({ role }) => role === "filter",
      (effect) =>
        layers.change("layers.update", {
          id,
          filters: [...(layers.find(id)?.filters ?? []), { effect: effect.id }],
        }),
    );
  const filler = el(
    "button",
    {
      class: "chip",
      "aria-label": "Fill the screen",
      onclick: () => layers.update(id, { place: wholeScreen }),
    },
    icon("screen"),
    "Fill",
  );
  const remove = el(
    "button",
    { class: "chip", "aria-label": `Remove ${title}`, onclick: () => layers.change("layers.remove", { id }) },
    icon("trash"),
    "Remove",
  );
  const update = () => {
    filler.hidden = isWhole(layers.find(id)?.place ?? wholeScreen);
    remove.hidden = layers.all.value.length < 2;
  };
  return {
    element: el(
      "div",
      { class: "chips" },
      el("button", { class: "chip", onclick: addFilter }, icon("plus"), "Add a filter"),
      filler,
      remove,
    ),
    update,
  };
}

/** @param {Remote} remote @param {string} id @returns {Part & {opacity: HTMLElement}} */
function styleRows(remote, id) {
  const { layers } = remote;
  const opacity = numberRow(remote, "Opacity", { type: "int", min: 0, max: 100, unit: "%" }, (percent) =>
    layers.update(id, { opacity: percent / 100 }),
  );
  opacity.element
    .querySelector(".beside")
    ?.prepend(learnButton(remote.show, { action: "opacity", layer: id }, "Opacity"));
  const blend = menu("Blend", blends, (chosen) =>
    layers.update(id, { blend: /** @type {Layer["blend"]} */ (chosen) }),
  );
  const pinned = toggleSwitch("Keep on top", (on) => layers.update(id, { pinned: on }));
  const update = () => {
    const layer = layers.find(id);
    opacity.show(Math.round((layer?.opacity ?? 1) * 100));
    blend.show(layer?.blend ?? "normal");
    pinned.checked = layer?.pinned ?? false;
  };
  const element = el(
    "ul",
    { class: "card" },
    opacity.element,
    controlRow("Blend", "", blend.element),
    controlRow("Keep on top", "It stays when the playlist or the scene changes.", pinned),
  );
  return { element, update, opacity: opacity.element };
}

/** @param {Remote} remote @param {{id: string, effect: string, leftOut: boolean}} layer @returns {Part} */
export function layerDetails(remote, { id, effect, leftOut }) {
  const style = styleRows(remote, id);
  /** @type {Part[]} */
  const parts = [
    layerButtons(remote, id, contentTitle(remote.show, { effect })),
    filterList(remote, id),
    style,
  ];
  const element = el("div", { class: "layer-details stack" }, ...parts.map((part) => part.element));
  const update = () => {
    for (const part of parts) part.update();
  };
  const addParams = async () => {
    const params = await paramList(remote, id, effect);
    const { subject } = params;
    const key = subject.params.some((param) => param.id === "opacity") ? "layer.opacity" : "opacity";
    const follow = followControl(remote, subject, key, "Opacity");
    style.opacity.querySelector(".beside")?.prepend(follow.button);
    style.opacity.append(follow.panel);
    const showFollow = () => follow.show(subject.follows.value[key]);
    subject.follows.subscribe(showFollow);
    showFollow();
    parts.push(params);
    element.append(params.element);
    // A message is opened mostly to change its words, so they come first.
    const words = effect === "ig-text" && params.element.querySelector("[data-param=text]");
    if (words) element.prepend(el("ul", { class: "card" }, words));
  };
  if (!leftOut) addParams();
  update();
  return { element, update };
}
