// The sheet in which a playlist is made or changed. Nothing reaches the show until it is saved.

import { el, setText } from "../widgets/dom.js";
import { icon } from "../widgets/icons.js";
import { freeName, resolveNameClash } from "../widgets/names.js";
import { choose, openEditor, sheetFoot } from "../widgets/sheet.js";
import { watch } from "../widgets/signal.js";
import { durationInWords } from "../widgets/times.js";
import { mayDelete } from "../widgets/uses.js";
import { controlRow, saveButton, section, textField, toggleSwitch, whileBusy } from "../widgets/widgets.js";
import { pickItems } from "./content_picker.js";
import { barsMenu, PlaylistItems, roleMenu, timeMenu } from "./playlist_items.js";

/**
 * @import {Remote} from "../main.js"
 * @import {Playlist} from "../connection/protocol_types.js"
 * @import {Show} from "../connection/show.js"
 * @typedef {Omit<Playlist, "source" | "version" | "broken">} Draft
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
  const { effect, look, scene } = show.state.value ?? {};
  if (scene && show.scenes.value.some(({ name }) => name === scene)) return void items.add({ scene });
  if (!effect) return toasts.fail("No effect is showing.");
  let preset = show.state.value?.preset ?? undefined;
  if (!preset && show.adjusted.value) {
    preset = freeName("My look", looks.here.value);
    if (!(await looks.save({ name: preset, version: "" }, look))) return;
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

/** @param {Remote} remote @param {Draft} draft @param {() => void} changed */
function settings(remote, draft, changed) {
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
    controlRow(
      "With a tempo",
      "Used instead while the music has a beat.",
      barsMenu("With a tempo", draft.beats, (beats) => (draft.beats = beats)),
    ),
    timeRow("fade", "Fade", ""),
    controlRow(
      "Transition",
      "",
      roleMenu(
        remote,
        "transition",
        "Transition",
        draft.transition,
        (id) => (draft.transition = id),
        "Cross-fade",
      ),
    ),
    timeRow("wait", "Wait for players", "The most extra time while someone is playing."),
    controlRow("Shuffle", "", shuffle),
  );
}

/** @param {Show} show @param {Draft} draft @returns {Promise<string | undefined>} its name, if it was saved */
async function saveAsNew(show, draft) {
  const target = await resolveNameClash(draft.name, show.playlists.value, "playlist");
  const saved =
    target &&
    (await show.command("playlists.save", { ...draft, name: target.name, for_version: target.version }));
  return saved ? target.name : undefined;
}

/** @param {Show} show @param {Draft} draft @param {Playlist} original @returns {Promise<string | undefined>} its name, if it was saved */
async function saveOver(show, draft, original) {
  const { name, version } = original;
  const result = await show.commandIfSame("playlists.save", { ...draft, name, for_version: version });
  if (result !== "changed") return result && name;
  const theirs = show.playlists.value.find((each) => each.name === name && each.source === "saved");
  const answer = await choose(
    `“${name}” was ${theirs ? "changed" : "deleted or renamed"} elsewhere`,
    "That happened while you were editing it.",
    theirs ? { "Keep both": "primary", "Replace with mine": "danger" } : { "Save mine anyway": "primary" },
  );
  if (theirs && answer === "Replace with mine") return saveOver(show, draft, theirs);
  return answer ? saveAsNew(show, { ...draft, name: freeName(draft.name, show.playlists.value) }) : undefined;
}

/** @param {Show} show @param {Draft} draft @param {Playlist} [original] @returns {Promise<string | undefined>} its name, if it was saved */
async function save(show, draft, original) {
  if (!original) return saveAsNew(show, draft);
  if (draft.name === original.name) return saveOver(show, draft, original);
  const answer = await choose(
    `Rename “${original.name}”?`,
    `Or keep it as it is, and save this one as “${draft.name}”.`,
    { "Save as a copy": "", Rename: "primary" },
  );
  if (answer !== "Rename") return answer ? saveAsNew(show, draft) : undefined;
  const others = show.playlists.value.filter(({ name }) => name !== original.name);
  const target = await resolveNameClash(draft.name, others, "playlist", { mayReplace: false });
  const saved = target && (await saveOver(show, draft, original));
  if (!target || saved !== original.name) return saved ?? undefined;
  return (await show.command("playlists.rename", { name: saved, to: target.name })) && target.name;
}

/** @param {Show} show @param {Playlist} playlist @param {() => void} deleted */
function deleteButton(show, { name, version }, deleted) {
  const remove = async () => {
    if (!(await mayDelete(show, name, await show.command("uses.list", { playlist: name })))) return;
    if (await show.command("playlists.delete", { name, for_version: version })) deleted();
  };
  return el("button", { class: "button", onclick: remove }, icon("trash"), "Delete");
}

/** @param {Remote} remote @param {Draft} start @param {Playlist} [original] as the show has it, unless this is a new one */
export function editPlaylist(remote, start, original) {
  const { duration, beats, fade, transition, wait, shuffle } = start;
  const draft = { ...blankPlaylist, duration, beats, fade, transition, wait, shuffle };
  const items = new PlaylistItems(remote, start.items, original?.broken ?? []);
  const name = textField("Playlist name", { value: start.name, placeholder: "Name this playlist" });
  name.addEventListener("keyup", ({ key }) => key === "Enter" && name.blur()); // puts the phone's keyboard away
  const read = () => ({ ...draft, name: name.value.trim(), items: items.value });

  const heading = el("h2");
  const empty = el("p", { class: "note" }, "Add effects, photos or scenes, and the show takes them in turn.");
  watch([items], () => {
    empty.hidden = items.value.length > 0;
    setText(heading, empty.hidden ? lengthInWords(read()) : "Items");
  });

  const finish = async () => {
    if (!read().name) {
      remote.toasts.fail("Give the playlist a name first.");
      name.focus();
    } else if (items.value.length === 0) remote.toasts.fail("Add an effect or a preset first.");
    else {
      const saved = await save(remote.show, read(), original);
      if (!saved) return;
      remote.toasts.say(`Saved “${saved}”`);
      sheet.close();
    }
  };
  const sheet = openEditor(
    original ? "Edit playlist" : "New playlist",
    read,
    name,
    el("div", { class: "section" }, heading, items.element, empty, addButtons(remote, items)),
    section(
      "How it plays",
      settings(remote, draft, () => items.notify()),
    ),
    sheetFoot(original && deleteButton(remote.show, original, () => sheet.close()), saveButton(finish)),
  );
}
