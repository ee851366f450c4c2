// What a playlist's item or a schedule's rule shows: its name and its picture.

import { el } from "./dom.js";
import { icon } from "./icons.js";
import { titleOf } from "./words.js";

/**
 * @import {Remote} from "./main.js"
 * @import {Billing, Playlist} from "./protocol.js"
 * @import {Show} from "./show.js"
 */

/** A shipped one's name is an id; any other's is as the user typed it. @param {Show} show @param {string} name */
export function playlistTitle(show, name) {
  const shipped = show.playlists.value.some((each) => each.name === name && each.source === "shipped");
  return shipped ? titleOf(name) : name;
}

/** A preset may be named without its effect. @param {Show} show @param {Billing} billing */
function resolve(show, billing) {
  const presets = show.presets.value.filter(
    ({ name, effect }) => name === billing.preset && effect === (billing.effect ?? effect),
  );
  const id = billing.effect ?? presets[0]?.effect;
  return {
    effect: show.effects.value.find((each) => each.id === id),
    shipped: presets.length > 0 && presets.every(({ source }) => source === "shipped"),
  };
}

/** As "Doom fire: Embers". @param {Show} show @param {Billing} billing */
export function billingTitle(show, billing) {
  if (billing.playlist) return playlistTitle(show, billing.playlist);
  const { effect, shipped } = resolve(show, billing);
  const preset = shipped ? titleOf(billing.preset ?? "") : billing.preset;
  return [effect?.name || billing.effect, preset].filter(Boolean).join(": ");
}

/** A small picture of the effect. @param {Remote} remote @param {Billing} billing */
export function billingPicture({ show, thumbnails }, billing) {
  const { effect } = resolve(show, billing);
  const picture = el("span", { class: "thumbnail small" }, icon(effect?.available ? "effects" : "warning"));
  if (effect?.available) thumbnails.fill(picture, effect);
  return picture;
}

/** The pictures of its first effects, as a pile. @param {Remote} remote @param {Playlist} playlist */
export function playlistPicture(remote, { items }) {
  const pictures = items.slice(0, 3).map((item) => billingPicture(remote, item));
  return el("span", { class: "pile" }, ...pictures);
}
