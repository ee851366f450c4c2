// One item of the media library: its preview, what uses it, and deleting it.
import { downloadMedia } from "../connection/download.js";
import { el, fill } from "../widgets/dom.js";
import { icon } from "../widgets/icons.js";
import { openSheet, sheetFoot } from "../widgets/sheet.js";
import { watch } from "../widgets/signal.js";
import { mayDelete, usesInWords } from "../widgets/uses.js";
import { whileBusy } from "../widgets/widgets.js";
import { sizeInWords, titleOf } from "../widgets/words.js";
import { albumContents } from "./albums.js";

/**
 * @import {MediaItem} from "../connection/protocol_types.js"
 * @import {Remote} from "../main.js"
 * @import {Show} from "../connection/show.js"
 */

/** @param {Show} show @param {MediaItem} item */
export function usesOf(show, { id, used_by }) {
  return show.audio.value?.source === id ? [...used_by, { kind: "sound", name: "" }] : used_by;
}

/** As "Model · 12 kB · with 2 files". @param {MediaItem} item */
export function itemInWords({ kind, bytes, count, companions: { length } }) {
  if (kind === "album") return `Album · ${count} ${count === 1 ? "photo" : "photos"}`;
  const beside = length > 0 && `with ${length} ${length === 1 ? "file" : "files"}`;
  return [kind === "other" ? "File" : titleOf(kind), sizeInWords(bytes), beside].filter(Boolean).join(" · ");
}

/** Asks first, with what uses it at this moment. @param {Show} show @param {string} id */
export async function deleteMedia(show, id) {
  const items = await show.command("media.list");
  const item = items?.find((each) => each.id === id);
  if (item && (await mayDelete(show, id, usesOf(show, item))))
    await show.command("media.delete", { id, for_version: item.version });
}

/** Whether it can be shown by itself. @param {MediaItem} item */
export function isShowable({ kind }) {
  return ["picture", "video", "album", "model"].includes(kind);
}

/** @param {Show} show @param {MediaItem} item @param {HTMLElement} holder @param {string} [file] one of an album's */
function preview(show, { id, kind }, holder, file) {
  fill(holder, el("span", { class: "spinner" }));
  show.connection.call("media.preview", { id, file }).then(
    ({ type, data }) => {
      const src = `data:${kind === "sound" ? "audio" : "image"}/${type};base64,${data}`;
      fill(
        holder,
        kind === "sound"
          ? el("audio", { src, controls: true })
          : el("img", { src, alt: `A preview of ${id}` }),
      );
    },
    () => fill(holder, el("p", { class: "note" }, "There is no preview of this file.")),
  );
  return holder;
}

/** @param {Remote} remote @param {MediaItem} item */
export function openMediaItem(remote, item) {
  const { show } = remote;
  const { id, companions } = item;
  const holder = el("div", { class: "media-preview" });
  const contents = el("div", { class: "stack", hidden: item.kind !== "album" });
  const play = async () => (await show.command("effect.select", { id, alone: true })) && sheet.close();
  const sheet = openSheet(
    id,
    preview(show, item, holder),
    el("p", { class: "lead" }, `${usesInWords(show, usesOf(show, item)) || "Nothing uses it"}.`),
    el(
      "p",
      { class: "note" },
      itemInWords(item) + (companions.length > 0 ? `: ${companions.join(", ")}` : ""),
    ),
    contents,
    sheetFoot(
      el("button", { class: "button", onclick: () => deleteMedia(show, id) }, icon("trash"), "Delete"),
      item.kind !== "album" &&
        el(
          "button",
          { class: "button", onclick: (event) => whileBusy(event.currentTarget, downloadMedia(show, id)) },
          "Download",
        ),
      isShowable(item) && el("button", { class: "button primary", onclick: play }, icon("play"), "Show"),
    ),
  );
  /** @param {string} file */
  const previewFile = (file) => preview(show, item, holder, file).scrollIntoView({ block: "nearest" });
  if (item.kind === "album") fill(contents, ...albumContents(remote, id, previewFile, sheet.closed));
  sheet.closed.then(
    watch([show.media], () => show.media.value.some((each) => each.id === id) || sheet.close()),
  );
}
