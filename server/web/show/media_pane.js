// The media library: every picture, model, shader and sound that has been uploaded.

import { pollWhileSeen } from "../connection/polling.js";
import { mayReplaceShaders } from "../effects/shader_files.js";
import { el, fill, listIn } from "../widgets/dom.js";
import { icon } from "../widgets/icons.js";
import { plainWords } from "../widgets/plain_words.js";
import { watch } from "../widgets/signal.js";
import { acceptDrops, dropZone, uploader } from "../widgets/uploader.js";
import { usesInWords } from "../widgets/uses.js";
import { actionRow, iconButton, rowText, searchField, withWarning } from "../widgets/widgets.js";
import { sentence } from "../widgets/words.js";
import { openNewAlbum } from "./albums.js";
import { deleteMedia, itemInWords, openMediaItem, usesOf } from "./media_item.js";
import { recordRow } from "./recording.js";

/**
 * @import {IconName} from "../widgets/icons.js"
 * @import {Remote} from "../main.js"
 * @import {MediaItem} from "../connection/protocol_types.js"
 * @typedef {{item: MediaItem, uses: string, broken: boolean}} Entry
 */

/** What uses an item changes with every preset and playlist, and files may be copied in by hand. */
const refreshMs = 5000;
const fewItems = 12;

/** @type {Record<string, IconName>} */
const kindIcons = {
  picture: "picture",
  album: "layers",
  video: "play",
  model: "cube",
  shader: "effects",
  sound: "wave",
};

/** @param {Remote} remote @param {Entry} entry */
function mediaRow(remote, { item, uses, broken }) {
  const { show } = remote;
  const text = rowText(item.id, itemInWords(item));
  text.append(el("small", {}, uses || "Not used"));
  const button = el(
    "button",
    { class: "row-button", onclick: () => openMediaItem(remote, item) },
    el("span", { class: "emblem quiet" }, icon(kindIcons[item.kind] ?? "file")),
    withWarning(text, broken && "It has an error: see Effects"),
  );
  return el(
    "li",
    { class: "row split" },
    button,
    iconButton("trash", `Delete ${item.id}`, () => deleteMedia(show, item.id)),
  );
}

/** @param {Remote} remote */
export function mediaPane(remote) {
  const { show, toasts } = remote;
  const sender = uploader(show, toasts);
  const kinds = () => ({
    file_types: show.fileTypes.value.media_types,
    companion_types: show.fileTypes.value.media_types,
  });
  /** @param {File[]} files */
  const take = async (files) => {
    const added = (await mayReplaceShaders(show, files)) && (await sender.send(files, kinds()));
    if (!added) return;
    const news = `Added ${added.ids.map((id) => `“${id}”`).join(", ")}`;
    if (added.warnings.length === 0) toasts.say(news);
    else
      toasts.fail(
        [`${news}, with a flaw.`, ...added.warnings.map((line) => sentence(plainWords(line)))].join(" "),
      );
  };
  const zone = el("div");
  const detail =
    "Pictures, videos, models, shaders and sounds. Choose a model along with its materials and textures.";
  watch([show.fileTypes], () => fill(zone, dropZone(kinds(), "Upload files", detail, take)));

  let typed = "";
  const search = searchField("Search the media", (text) => {
    typed = text;
    render();
  });
  const list = el("ul", { class: "card" });
  const renderRows = listIn(list, (/** @type {Entry} */ entry) => mediaRow(remote, entry));
  const empty = el("p", { class: "note centred" });
  const render = () => {
    const items = show.media.value.filter(({ id }) => !id.endsWith(".old"));
    search.hidden = items.length <= fewItems;
    const found = items.filter(({ id }) => search.hidden || id.toLowerCase().includes(typed));
    const broken = new Set(show.effects.value.flatMap(({ id, error }) => (error ? id : [])));
    renderRows(
      found.map((item) => ({
        item,
        uses: usesInWords(show, usesOf(show, item)),
        broken: broken.has(item.effect ?? ""),
      })),
    );
    empty.hidden = found.length > 0;
    empty.textContent = items.length > 0 ? "Nothing matches that." : "Nothing has been uploaded yet.";
  };
  watch([show.media, show.audio, show.effects], render);
  const newAlbum = actionRow("layers", "New album", "Many photos at once, for the slideshow.", async () =>
    openNewAlbum(remote, () => {}),
  );
  const element = el(
    "div",
    { class: "stack" },
    zone,
    sender.element,
    el("ul", { class: "card" }, newAlbum, recordRow(remote)),
    search,
    list,
    empty,
  );
  acceptDrops(element, take);
  pollWhileSeen(remote, element, "media.list", refreshMs, (items) => show.media.set(items));
  return [element];
}
