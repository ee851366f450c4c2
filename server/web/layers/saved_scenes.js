// Saving the layers as a scene, and the list of scenes.

import { scenePicture } from "../show/content.js";
import { el, listIn } from "../widgets/dom.js";
import { icon } from "../widgets/icons.js";
import { learnButton } from "../widgets/learn.js";
import { resolveNameClash, saveForm } from "../widgets/names.js";
import { askNewName } from "../widgets/sheet.js";
import { watch } from "../widgets/signal.js";
import { mayDelete } from "../widgets/uses.js";
import { iconButton, rowText, section, whileBusy } from "../widgets/widgets.js";

/**
 * @import {Remote} from "../main.js"
 * @import {SavedScene} from "../connection/protocol_types.js"
 */

/** @param {Remote} remote */
function sceneForm({ show, toasts }) {
  return saveForm({ kind: "scene", placeholder: "Name this scene", toasts }, async (name) => {
    const target = await resolveNameClash(name, show.scenes.value, "scene");
    if (target && (await show.command("scenes.save", { name: target.name, for_version: target.version })))
      return target.name;
  });
}

/** @param {Remote} remote @param {SavedScene} scene */
function sceneRow(remote, scene) {
  const { show } = remote;
  const { name, version } = scene;
  const load = el(
    "button",
    { class: "row-button", "data-scene": name },
    scenePicture(remote, scene),
    rowText(name, version ? "" : "Built in"),
    icon("check"),
  );
  load.addEventListener("click", () => whileBusy(load, show.changeLook("scenes.load", { name })));
  const rename = async () => {
    const wanted = await askNewName(name);
    const others = show.scenes.value.filter((each) => each.name !== name);
    const target = wanted && (await resolveNameClash(wanted, others, "scene", { mayReplace: false }));
    if (target) show.command("scenes.rename", { name, to: target.name, for_version: version });
  };
  const remove = async () => {
    if (await mayDelete(show, name, await show.command("uses.list", { scene: name })))
      show.command("scenes.delete", { name, for_version: version });
  };
  return el(
    "li",
    { class: "row split" },
    load,
    learnButton(show, { action: "scene", name }, name),
    version && iconButton("pencil", `Rename ${name}`, rename),
    version && iconButton("trash", `Delete ${name}`, remove),
  );
}

/** @param {Remote} remote */
export function savedScenes(remote) {
  const { show } = remote;
  const list = el("ul", { class: "card", "aria-label": "Scenes" });
  const render = listIn(list, (/** @type {{scene: SavedScene}} */ { scene }) => sceneRow(remote, scene));
  watch([show.scenes, show.effects, show.state], () => {
    render(show.scenes.value.map((scene) => ({ scene, known: show.effects.value.length })));
    for (const button of list.querySelectorAll("[data-scene]"))
      button.ariaCurrent = String(button.getAttribute("data-scene") === show.state.value?.scene);
  });
  return section("Scenes", sceneForm(remote), list);
}
