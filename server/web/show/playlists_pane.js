// The playlists: the owner's own, the config's, and those that come with the show.

import { pollWhileSeen } from "../connection/polling.js";
import { limits } from "../connection/protocol.js";
import { el, listIn } from "../widgets/dom.js";
import { icon } from "../widgets/icons.js";
import { learnButton } from "../widgets/learn.js";
import { freeName } from "../widgets/names.js";
import { derive, watch } from "../widgets/signal.js";
import { actionRow, iconButton, rowText, section, whileBusy, withWarning } from "../widgets/widgets.js";
import { playlistPicture, playlistTitle } from "./content.js";
import { blankPlaylist, editPlaylist, lengthInWords } from "./playlist_editor.js";

/**
 * @import {Remote} from "../main.js"
 * @import {Playlist} from "../connection/protocol_types.js"
 */

/** The config, and the files of saved playlists, may be edited by hand. */
const refreshMs = 15_000;

/** @param {Remote} remote @param {Playlist} playlist */
function playlistRow(remote, playlist) {
  const { show } = remote;
  const { name, source, shuffle, broken } = playlist;
  const title = playlistTitle(show, name);
  const button = el(
    "button",
    { class: "row-button", "data-playlist": name },
    playlistPicture(remote, playlist),
    withWarning(
      rowText(title, lengthInWords(playlist) + (shuffle ? " · shuffled" : "")),
      broken.length > 0 && `${broken.length} ${broken.length === 1 ? "item is" : "items are"} missing`,
    ),
    el("span", { class: "emblem round", role: "img" }, icon("play"), icon("stop")),
  );
  button.addEventListener("click", () => {
    const playing = show.state.value?.playlist?.name === name;
    whileBusy(button, playing ? show.command("playlist.stop") : show.changeLook("playlist.play", { name }));
  });
  const copy = () => {
    const items = playlist.items
      .filter((_, index) => !broken.some((each) => each.index === index))
      .slice(0, limits.playlistItems);
    editPlaylist(remote, { ...playlist, items, name: freeName(`${title} copy`, show.playlists.value) });
    if (items.length < playlist.items.length)
      remote.toasts.say(`The copy has ${items.length} of its ${playlist.items.length} items`);
  };
  return el(
    "li",
    { class: "row split" },
    button,
    learnButton(show, { action: "playlist", name }, title),
    source === "saved" &&
      iconButton("pencil", `Edit ${title}`, () => editPlaylist(remote, playlist, playlist)),
    iconButton("copy", `Copy ${title}`, copy),
  );
}

/** @param {Remote} remote @param {Playlist["source"]} source */
function playlistCard(remote, source) {
  const { show } = remote;
  const list = el("ul", { class: "card playlists" });
  const render = listIn(list, (/** @type {{playlist: Playlist}} */ { playlist }) =>
    playlistRow(remote, playlist),
  );
  const playing = derive([show.state], () => show.state.value?.playlist?.name);
  watch([show.playlists, show.effects, show.presets, show.media, playing], () => {
    // A row's pictures are drawn from the other lists, which may come later. `known` rebuilds it then.
    const known = [show.effects.value.length, show.presets.value.length, show.media.value.length];
    render(
      show.playlists.value.flatMap((playlist) => (playlist.source === source ? { playlist, known } : [])),
    );
    for (const button of list.querySelectorAll("[data-playlist]")) {
      const on = button.getAttribute("data-playlist") === playing.value;
      button.setAttribute("aria-current", String(on));
      button.querySelector(".emblem")?.setAttribute("aria-label", on ? "Stop" : "Play");
    }
  });
  return list;
}

/** @param {Remote} remote */
export function playlistsPane(remote) {
  const make = actionRow("plus", "New playlist", "Effects, photos and scenes that take turns.", async () =>
    editPlaylist(remote, blankPlaylist),
  );
  const own = el("div", { class: "stack" }, playlistCard(remote, "saved"), el("ul", { class: "card" }, make));
  pollWhileSeen(remote, own, "playlists.list", refreshMs, (list) => remote.show.playlists.set(list));
  return [
    own,
    section("From the config", playlistCard(remote, "config")),
    section("Built in", playlistCard(remote, "shipped")),
  ];
}
