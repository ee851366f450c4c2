// The sheet in which a playlist is made or changed. Nothing reaches the show until it is saved.

import { pickItems } from "./billing_picker.js";
import { el, setText } from "./dom.js";
import { icon } from "./icons.js";
import { PlaylistItems, timeMenu } from "./playlist_items.js";
import { confirmed, openEditor, sheetFoot } from "./sheet.js";
import { same, watch } from "./signal.js";
import { durationInWords } from "./times.js";
import { controlRow, section, toggleSwitch, whileBusy } from "./widgets.js";
import { freeName } from "./words.js";

/**
 * @import {Remote} from "./main.js"
 * @import {Playlist} from "./protocol.js"
 * @import {Show} from "./show.js"
 * @typedef {Omit<Playlist, "source">} Draft
 */

/** @type {Draft} */
export const blankPlaylist = { name: "", items: [], duration: 60, fade: 2, wait: 120, shuffle: false };

/** As "5 items · 10 min". @param {Pick<Playlist, "items" | "duration">} playlist */
export function lengthInWords({ items, duration }) {
  const seconds = items.reduce((sum, item) => sum + (item.duration ?? duration), 0);
  const rounded = seconds < 600 ? seconds : Math.round(seconds / 60) * 60;
  return `${items.length} ${items.length === 1 ? "item" : "items"} · ${durationInWords(rounded)}`;
}

/** An item has no values of its own, so a look that is no preset becomes one. @param {Remote} remote @param {PlaylistItems} items */
async function addShowing({ show, looks, toasts }, items) {
  const effect = show.effect.value?.id;
  if (!effect) return toasts.fail("No effect is showing.");
  let preset = looks.presetOn?.name;
  if (!preset && show.adjusted.value) {
    preset = freeName("My look", looks.here.value);
    if (!(await looks.save(preset))) return;
    toasts.say(`Kept as the preset “${preset}”`);
  }
  items.add({ effect, preset });
}

/** @param {Remote} remote @param {PlaylistItems} items */
function addButtons(remote, items) {
  const pick = () => pickItems(remote, (item) => items.add(item));
  const showing = el("button", { class: "button" }, icon("screen"), "Add what is showing");
  showing.addEventListener("click", () => showing.ariaBusy || whileBusy(showing, addShowing(remote, items)));
  return el(
    "div",
    { class: "buttons snug" },
    el("button", { class: "button", onclick: pick }, icon("plus"), "Add…"),
    showing,
  );
}

/** @param {Draft} draft @param {() => void} changed */
function settings(draft, changed) {
  /** @param {"duration" | "fade" | "wait"} kind @param {string} label @param {string} detail */
  const timeRow = (kind, label, detail) => {
    const choice = timeMenu(kind, label, draft[kind], (seconds = 0) => {
      draft[kind] = seconds;
      changed();
    });
    return controlRow(label, detail, choice);
  };
  const shuffle = toggleSwitch("Shuffle", (on) => (draft.shuffle = on));
  shuffle.checked = draft.shuffle;
  return el(
    "ul",
    { class: "card" },
    timeRow("duration", "Time for each", "Tap an item to give it its own."),
    timeRow("fade", "Fade", ""),
    timeRow("wait", "Wait for players", "The most extra time while someone is playing."),
    controlRow("Shuffle", "", shuffle),
  );
}

/** What played or was scheduled under the old name goes on under the new. @param {Show} show @param {string} old @param {string} name */
async function retire(show, old, name) {
  const rules = show.schedule.value?.rules ?? [];
  const renamed = rules.map((rule) => (rule.playlist === old ? { ...rule, playlist: name } : rule));
  if (!same(rules, renamed) && !(await show.setRules(renamed))) return;
  if (show.state.value?.playlist?.name === old) await show.changeLook("playlist.play", { name });
  await show.command("playlists.delete", { name: old });
}

/** @param {Remote} remote @param {Draft} draft @param {string} [savedAs] @returns {Promise<boolean>} whether it was saved */
async function save({ show, toasts }, draft, savedAs) {
  const { name } = draft;
  const taken = show.playlists.value.some((each) => each.name === name && each.source !== "config");
  const consequence = "There is a playlist of that name already.";
  if (taken && name !== savedAs && !(await confirmed(`Replace “${name}”?`, consequence, "Replace")))
    return false;
  if (!(await show.command("playlists.save", draft))) return false;
  if (savedAs && savedAs !== name) await retire(show, savedAs, name);
  toasts.say(`Saved “${name}”`);
  return true;
}

/** @param {Show} show @param {string} name @param {() => void} deleted */
function deleteButton(show, name, deleted) {
  const remove = async () => {
    const scheduled = show.schedule.value?.rules.some(({ playlist }) => playlist === name);
    const consequence = `${scheduled ? "The schedule plays it. " : ""}This cannot be undone.`;
    if (!(await confirmed(`Delete “${name}”?`, consequence, "Delete"))) return;
    if (await show.command("playlists.delete", { name })) deleted();
  };
  return el("button", { class: "button", onclick: remove }, icon("trash"), "Delete");
}

/** @param {Remote} remote @param {Draft} start @param {string} [savedAs] the name under which the show has it */
export function editPlaylist(remote, start, savedAs) {
  const { duration, fade, wait, shuffle } = start;
  const draft = { ...blankPlaylist, duration, fade, wait, shuffle };
  const items = new PlaylistItems(remote, start.items);
  const name = el("input", {
    type: "text",
    class: "field",
    value: start.name,
    placeholder: "Name this playlist",
    "aria-label": "Playlist name",
    autocomplete: "off",
    enterkeyhint: "done",
  });
  name.addEventListener("keyup", ({ key }) => key === "Enter" && name.blur()); // puts the phone's keyboard away
  const read = () => ({ ...draft, name: name.value.trim(), items: items.value });

  const heading = el("h2");
  const empty = el("p", { class: "note" }, "Add effects and presets, and the show takes them in turn.");
  watch([items], () => {
    empty.hidden = items.value.length > 0;
    setText(heading, empty.hidden ? lengthInWords(read()) : "Items");
  });

  const finish = async () => {
    if (!read().name) {
      remote.toasts.fail("Give the playlist a name first.");
      name.focus();
    } else if (items.value.length === 0) remote.toasts.fail("Add an effect or a preset first.");
    else if (await save(remote, read(), savedAs)) sheet.close();
  };
  const saveButton = el("button", { class: "button primary" }, "Save");
  saveButton.addEventListener("click", () => saveButton.ariaBusy || whileBusy(saveButton, finish()));
  const sheet = openEditor(
    savedAs ? "Edit playlist" : "New playlist",
    read,
    name,
    el("div", { class: "section" }, heading, items.element, empty, addButtons(remote, items)),
    section(
      "How it plays",
      settings(draft, () => items.notify()),
    ),
    sheetFoot(savedAs && deleteButton(remote.show, savedAs, () => sheet.close()), saveButton),
  );
}
