// A sheet in which to choose among the media, the effects, their presets, the scenes, and perhaps the playlists.

import { presetTitle } from "../connection/looks.js";
import { isOnlyForScenes } from "../connection/protocol.js";
import { el, setText } from "../widgets/dom.js";
import { icon } from "../widgets/icons.js";
import { openSheet, sheetFoot } from "../widgets/sheet.js";
import { rowText, searchField } from "../widgets/widgets.js";
import { contentPicture, contentTitle, playlistPicture, playlistTitle, scenePicture } from "./content.js";
import { isShowable, itemInWords } from "./media_item.js";

/**
 * @import {Remote} from "../main.js"
 * @import {ContentRef} from "../connection/protocol.js"
 * @import {Effect, Playlist} from "../connection/protocol_types.js"
 * @typedef {(content: ContentRef, event: Event) => void} Take
 */

/** @param {Remote} remote @param {Playlist[]} playlists @param {Take} take */
function choices(remote, playlists, take) {
  const { show, looks } = remote;
  /** @param {ContentRef} content @param {Element} picture @param {Element} text */
  const row = (content, picture, text) =>
    el(
      "li",
      {},
      el("button", { class: "row-button", onclick: take.bind(null, content) }, picture, text, icon("plus")),
    );
  /** @param {Effect} effect */
  const effectRow = ({ id, name }) => {
    const chips = looks.of(id).map((preset) => {
      const content = { effect: id, preset: preset.name };
      return el(
        "button",
        { class: "chip", "aria-label": contentTitle(show, content), onclick: take.bind(null, content) },
        el("bdi", { class: "text" }, presetTitle(preset)),
      );
    });
    const element = row({ effect: id }, contentPicture(remote, { effect: id }), rowText(name || id));
    if (chips.length > 0) element.append(el("div", { class: "chips" }, ...chips));
    return element;
  };
  const rows = [
    ...playlists.map((playlist) =>
      row(
        { playlist: playlist.name },
        playlistPicture(remote, playlist),
        rowText(playlistTitle(show, playlist.name), "Playlist"),
      ),
    ),
    ...show.media.value
      .filter(isShowable)
      .map((item) =>
        row(
          { effect: item.id },
          contentPicture(remote, { effect: item.id }),
          rowText(item.id, itemInWords(item)),
        ),
      ),
    ...show.effects.value
      .filter((effect) => effect.available && (!isOnlyForScenes(effect) || effect.id === "ig-clock"))
      .map(effectRow),
    ...show.scenes.value.map((scene) =>
      row({ scene: scene.name }, scenePicture(remote, scene), rowText(scene.name, "Scene")),
    ),
  ];
  const nothing = el("p", { class: "note", role: "status" });
  const search = searchField("Search the effects and presets", (wanted) => {
    for (const row of rows) row.hidden = !row.textContent.toLowerCase().includes(wanted);
    setText(nothing, rows.every(({ hidden }) => hidden) ? "Nothing matches that." : "");
  });
  return [search, el("ul", { class: "card choices" }, ...rows), nothing];
}

/** The first choice closes it. @param {Remote} remote @param {(content: ContentRef) => void} take */
export function pickContent(remote, take) {
  const sheet = openSheet(
    "What to show",
    ...choices(remote, remote.show.playlists.value, (content) => {
      sheet.close();
      take(content);
    }),
  );
  sheet.dialog.classList.add("tall", "single");
}

/** It stays open for more. @param {Remote} remote @param {(content: ContentRef) => boolean} add says whether there was room */
export function pickItems(remote, add) {
  let added = 0;
  const count = el("p", { class: "note", role: "status" }, "Tap all that you want to add.");
  /** @type {Take} */
  const take = (content, { currentTarget: button }) => {
    if (!(button instanceof Element) || !add(content)) return;
    button.setAttribute("data-added", String(Number(button.getAttribute("data-added")) + 1));
    setText(count, `${++added} added`);
  };
  const done = el("button", { class: "button primary", onclick: () => sheet.close() }, "Done");
  const sheet = openSheet("Add to the playlist", ...choices(remote, [], take), sheetFoot(count, done));
  sheet.dialog.classList.add("tall");
}
