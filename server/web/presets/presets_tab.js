// Saves, loads, renames and deletes presets.

import { presetTitle } from "../connection/looks.js";
import { el, listIn } from "../widgets/dom.js";
import { learnButton } from "../widgets/learn.js";
import { resolveNameClash, saveForm } from "../widgets/names.js";
import { askNewName } from "../widgets/sheet.js";
import { watch } from "../widgets/signal.js";
import { starButton } from "../widgets/star.js";
import { mayDelete } from "../widgets/uses.js";
import { iconButton, section } from "../widgets/widgets.js";
import { presetButton } from "./preset_button.js";

/**
 * @import {Remote} from "../main.js"
 * @import {Preset} from "../connection/protocol_types.js"
 */

/** @param {Remote} remote */
function presetForm({ show, looks, toasts }) {
  const form = saveForm({ kind: "preset", placeholder: "Name this look", toasts }, async (name) => {
    const look = show.state.value?.look;
    const target = await resolveNameClash(name, looks.here.value, "preset");
    if (target && (await looks.save(target, look))) return target.name;
  });
  watch([show.isOwner, show.effect], () => {
    form.hidden = !show.isOwner.value || !show.effect.value;
  });
  return form;
}

/** @param {Remote} remote @param {Preset & {detail?: string, deletable: boolean}} preset */
function savedRow({ show, looks }, preset) {
  const { name, effect, version } = preset;
  const remove = async () => {
    if (await mayDelete(show, name, await show.command("uses.list", { effect, preset: name })))
      show.command("presets.delete", { name, effect, for_version: version });
  };
  const rename = async () => {
    const wanted = await askNewName(name);
    const others = looks.of(effect).filter((each) => each.name !== name);
    const target = wanted && (await resolveNameClash(wanted, others, "preset", { mayReplace: false }));
    if (target) show.command("presets.rename", { name, to: target.name, effect, for_version: version });
  };
  return el(
    "li",
    { class: "row split" },
    presetButton(looks, preset, "row-button", preset.detail),
    learnButton(show, { action: "preset", effect, name }, name),
    starButton(show, { effect, preset: name }, name),
    preset.deletable && iconButton("pencil", `Rename ${name}`, rename),
    preset.deletable && iconButton("trash", `Delete ${name}`, remove),
  );
}

/** @param {Remote} remote */
export function presetsTab(remote) {
  const { show, looks } = remote;
  const savedList = el("ul", { class: "card" });
  const otherList = el("ul", { class: "card" });
  const shippedGrid = el("div", { class: "tiles" });
  const none = el("p", { class: "note" });
  const saved = section("Saved", presetForm(remote), savedList, none);
  const shipped = section("Built in", shippedGrid);
  const others = section("Saved for other effects", otherList);

  const row = savedRow.bind(null, remote);
  const [renderSaved, renderOthers] = [listIn(savedList, row), listIn(otherList, row)];
  const renderShipped = listIn(shippedGrid, (/** @type {Preset} */ preset) =>
    el(
      "div",
      { class: "tile-holder" },
      presetButton(looks, preset, "tile"),
      learnButton(show, { action: "preset", effect: preset.effect, name: preset.name }, presetTitle(preset)),
      starButton(show, { effect: preset.effect, preset: preset.name }, presetTitle(preset)),
    ),
  );
  /** @param {string} id */
  const effectName = (id) => show.effects.value.find((effect) => effect.id === id)?.name ?? id;

  watch([looks.here, looks.elsewhere, looks.current, show.isOwner, show.effects], () => {
    const deletable = show.isOwner.value;
    const own = looks.here.value.filter((preset) => preset.source === "saved");
    renderSaved(own.map((preset) => ({ ...preset, deletable })));
    renderShipped(looks.here.value.filter((preset) => preset.source === "shipped"));
    renderOthers(
      looks.elsewhere.value.map((preset) => ({ ...preset, deletable, detail: effectName(preset.effect) })),
    );
    none.textContent = deletable
      ? "Save the effect as it looks now, and one tap brings it back."
      : "This effect has no presets.";
    none.hidden = own.length > 0;
    shipped.hidden = own.length === looks.here.value.length;
    saved.hidden = !deletable && own.length === 0 && !shipped.hidden;
    others.hidden = looks.elsewhere.value.length === 0;
    for (const list of [savedList, shippedGrid]) looks.mark(list);
  });
  return [saved, shipped, others];
}
