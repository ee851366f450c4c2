// Albums: making one from many photos, and adding to it or taking from it.

import { el, fill, listIn } from "../widgets/dom.js";
import { icon } from "../widgets/icons.js";
import { confirmed, openSheet } from "../widgets/sheet.js";
import { watch } from "../widgets/signal.js";
import { acceptDrops, dropZone, uploader } from "../widgets/uploader.js";
import { iconButton, rowText, textField } from "../widgets/widgets.js";

/**
 * @import {Remote} from "../main.js"
 * @import {Show} from "../connection/show.js"
 */

const filesShown = 100;

/** @param {Show} show */
function slideKinds(show) {
  const { picture_types: pictures, video_types: videos } = show.fileTypes.value;
  return { file_types: [...pictures, ...videos], slides: true };
}

/** @param {Remote} remote @param {() => string} name @param {(id: string) => void} added */
function photoUpload({ show, toasts }, name, added) {
  const sender = uploader(show, toasts);
  /** @param {File[]} files */
  const take = async (files) => {
    const album = name();
    if (!(await sender.send(files, slideKinds(show), { album }))) return;
    toasts.say(`Added ${files.length} to “${album}”`);
    added(album);
  };
  const element = el(
    "div",
    { class: "stack" },
    dropZone(slideKinds(show), "Add photos", "Choose as many pictures and clips as you like.", take),
    sender.element,
  );
  acceptDrops(element, take);
  return element;
}

/** @param {Remote} remote @param {(id: string) => void} made */
export function openNewAlbum(remote, made) {
  let free = "Photos";
  for (let number = 2; remote.show.media.value.some(({ id }) => id === free); number++)
    free = `Photos ${number}`;
  const name = textField("Name of the album", { value: free });
  const sheet = openSheet(
    "New album",
    name,
    photoUpload(
      remote,
      () => name.value.trim() || free,
      (id) => {
        sheet.close();
        made(id);
      },
    ),
  );
}

/** Its files, and a way to add more. @param {Remote} remote @param {string} id @param {(file: string) => void} preview @param {Promise<void>} closed */
export function albumContents(remote, id, preview, closed) {
  const { show } = remote;
  /** @param {string} file */
  const remove = async (file) => {
    if (await confirmed(`Delete “${file}”?`, "It is taken out of the album for good.", "Delete"))
      show.command("album.remove", { id, file });
  };
  const list = el("ul", { class: "card" });
  const renderRows = listIn(list, (/** @type {string} */ file) =>
    el(
      "li",
      { class: "row split" },
      el("button", { class: "row-button", onclick: () => preview(file) }, rowText(file), icon("eye")),
      iconButton("trash", `Delete ${file}`, () => remove(file)),
    ),
  );
  const more = el("div");
  let shown = filesShown;
  const refresh = async () => {
    const files = await show.connection.call("album.list", { id }).catch(() => []);
    renderRows(files.slice(0, shown));
    const onclick = () => {
      shown += filesShown;
      refresh();
    };
    fill(more, files.length > shown && el("button", { class: "button", onclick }, "Show more"));
  };
  closed.then(watch([show.media], refresh));
  return [photoUpload(remote, () => id, refresh), list, more];
}
