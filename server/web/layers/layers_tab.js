// The editor of the scene: its layers from the top down, and the saved scenes.

import { contentPicture, contentTitle } from "../show/content.js";
import { el, fill, listIn } from "../widgets/dom.js";
import { icon } from "../widgets/icons.js";
import { reorderHandle } from "../widgets/reorder.js";
import { watch } from "../widgets/signal.js";
import { iconButton, rowText, section, withWarning } from "../widgets/widgets.js";
import { titleOf } from "../widgets/words.js";
import { addButtons } from "./add_layer.js";
import { layerDetails, stateOf } from "./layer_details.js";
import { savedScenes } from "./saved_scenes.js";

/**
 * @import {Remote} from "../main.js"
 * @import {Layer} from "../connection/protocol_types.js"
 * @import {Part} from "./layer_details.js"
 * @typedef {{id: string, effect: string, leftOut: boolean}} Entry
 */

/** Its message or its file tells it from others of its kind. @param {Remote} remote @param {Layer} layer */
function layerText({ show }, { effect, params, filters, opacity, blend, pinned }) {
  const kind = contentTitle(show, { effect });
  const own = effect === "ig-text" ? params.text : effect === "ig-picture" ? params.file : "";
  const notes = [
    own && kind,
    ...filters.map((filter) => contentTitle(show, filter)),
    opacity < 1 && `${Math.round(opacity * 100)}%`,
    blend !== "normal" && titleOf(blend),
    pinned && "On top",
  ];
  return rowText(String(own || kind), notes.filter(Boolean).join(" · "));
}

/** @param {Remote} remote @param {Entry} entry @returns {Part} */
function layerRow(remote, entry) {
  const { layers, show } = remote;
  const { id, effect, leftOut } = entry;
  const title = contentTitle(show, { effect });
  const text = el("span", { class: "text" });
  const toggle = () => layers.selected.set(layers.selected.value === id ? "" : id);
  const opener = el(
    "button",
    { class: "row-button", onclick: toggle },
    contentPicture(remote, { effect }),
    text,
  );
  const eye = iconButton("eye", `Show ${title}`, () =>
    layers.update(id, { visible: !layers.find(id)?.visible }),
  );
  const handle = reorderHandle(title, (_, to) =>
    layers.change("layers.move", { id, index: layers.all.value.length - 1 - to }),
  );
  const element = el(
    "li",
    { class: "layer", "data-layer": id },
    el("div", { class: "row split" }, handle, opener, eye),
  );
  /** @type {Part | undefined} */
  let details;
  const update = () => {
    const layer = layers.find(id);
    if (!layer) return;
    const words = withWarning(layerText(remote, layer), leftOut && "Left out");
    if (text.textContent !== words.textContent) fill(text, ...words.childNodes);
    if (eye.ariaPressed !== String(layer.visible)) fill(eye, icon(layer.visible ? "eye" : "hidden"));
    eye.ariaPressed = String(layer.visible);
    element.classList.toggle("unseen", !layer.visible);
    const open = layers.selected.value === id;
    opener.ariaExpanded = String(open);
    if (open && !details) {
      details = layerDetails(remote, entry);
      element.append(details.element);
    } else if (!open) {
      details?.element.remove();
      details = undefined;
    }
    details?.update();
  };
  return { element, update };
}

/** @param {Remote} remote */
export function layersTab(remote) {
  const { show, layers } = remote;
  const list = el("ol", { class: "card items layers", "aria-label": "Layers" });
  /** @type {WeakMap<Element, Part>} */
  const rows = new WeakMap();
  const render = listIn(list, (/** @type {Entry} */ entry) => {
    const row = layerRow(remote, entry);
    rows.set(row.element, row);
    return row.element;
  });
  watch([layers.all, layers.selected, show.state, show.effects, show.editing], () => {
    if (!show.editing.value) return;
    render(
      layers.all.value.toReversed().map(({ id, effect }) => ({
        id,
        effect,
        leftOut: stateOf(remote, id)?.effect === null,
        known: show.effects.value.length,
      })),
    );
    for (const element of list.children) rows.get(element)?.update();
  });
  const hint = el("p", { class: "note" }, "Drag or pinch a layer on the picture to place it.");
  watch([layers.all], () => (hint.hidden = layers.all.value.length < 2));
  return [...addButtons(remote), section("Layers", list, hint), savedScenes(remote)];
}
