// What a playlist's item or a schedule's rule shows: its name and its picture.

import { el } from "../widgets/dom.js";
import { icon } from "../widgets/icons.js";
import { titleOf } from "../widgets/words.js";

/**
 * @import {Remote} from "../main.js"
 * @import {ContentRef} from "../connection/protocol.js"
 * @import {Playlist, SavedScene} from "../connection/protocol_types.js"
 * @import {Show} from "../connection/show.js"
 */

/** A shipped one's name is an id; any other's is as the user typed it. @param {Show} show @param {string} name */
export function playlistTitle(show, name) {
  if (name.startsWith("tag:")) return titleOf(name.slice(4));
  const shipped = show.playlists.value.some((each) => each.name === name && each.source === "shipped");
  return shipped ? titleOf(name) : name;
}

/** A preset may be named without its effect. @param {Show} show @param {ContentRef} content */
function resolve(show, content) {
  const presets = show.presets.value.filter(
    ({ name, effect }) => name === content.preset && effect === (content.effect ?? effect),
  );
  const id =
    content.effect ??
    presets[0]?.effect ??
    show.scenes.value.find(({ name }) => name === content.scene)?.effects[0];
  return {
    effect:
      show.effects.value.find((each) => each.id === id) ??
      show.effects.value.find((each) => each.id === `ig-${id}`),
    shipped: presets.length > 0 && presets.every(({ source }) => source === "shipped"),
  };
}

/** As "Doom fire: Embers". @param {Show} show @param {ContentRef} content */
export function contentTitle(show, content) {
  if (content.playlist) return playlistTitle(show, content.playlist);
  if (content.scene) return content.scene;
  const { effect, shipped } = resolve(show, content);
  const preset = shipped ? titleOf(content.preset ?? "") : content.preset;
  return [effect?.name || content.effect, preset].filter(Boolean).join(": ");
}

/** A small picture of the effect or the media item. @param {Remote} remote @param {ContentRef} content */
export function contentPicture({ show, thumbnails }, content) {
  const { effect } = resolve(show, content);
  const file = !effect && show.media.value.find(({ id }) => id === content.effect);
  const picture = el(
    "span",
    { class: "thumbnail small" },
    icon(file ? (file.kind === "video" ? "play" : "picture") : effect?.available ? "effects" : "warning"),
  );
  if (effect?.available) thumbnails.fill(picture, effect);
  if (file) thumbnails.fill(picture, file);
  return picture;
}

/** The pictures of the first few, stacked. @param {Remote} remote @param {ContentRef[]} contents */
function pile(remote, contents) {
  return el("span", { class: "pile" }, ...contents.slice(0, 3).map((each) => contentPicture(remote, each)));
}

/** @param {Remote} remote @param {Playlist} playlist */
export function playlistPicture(remote, { items }) {
  return pile(remote, items);
}

/** @param {Remote} remote @param {SavedScene} scene */
export function scenePicture(remote, { effects }) {
  const layers = effects.map((effect) => ({ effect }));
  return pile(remote, layers);
}
