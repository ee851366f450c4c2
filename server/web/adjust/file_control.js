// A file parameter: the file in use, and a sheet in which to pick, upload and delete files.

import { hasType } from "../connection/upload.js";
import { openNewAlbum } from "../show/albums.js";
import { deleteMedia, itemInWords } from "../show/media_item.js";
import { el, listIn, setText } from "../widgets/dom.js";
import { icon } from "../widgets/icons.js";
import { openSheet } from "../widgets/sheet.js";
import { watch } from "../widgets/signal.js";
import { acceptDrops, dropZone, uploader } from "../widgets/uploader.js";
import { iconButton, rowText } from "../widgets/widgets.js";
import { typesInWords } from "../widgets/words.js";

/**
 * @import {Binding, Control} from "./param_row.js"
 */

/** @param {Binding} binding @param {(files: File[]) => void} take */
function uploadButton({ param }, take) {
  const { file_types: types = [], companion_types: companions = [] } = param;
  const beside = companions.length > 0 ? `. Choose its ${typesInWords(companions)} files along with it.` : "";
  return dropZone(param, "Upload a file", typesInWords(types) + beside, take);
}

/** @param {Binding} binding @param {(files: File[]) => void} send */
function openMediaSheet(binding, send) {
  const { param, label, change, remote, subject } = binding;
  const { show } = remote;
  /** @param {string} id */
  const pick = (id) => {
    sheet.close();
    change(id);
  };
  /** @param {File[]} files */
  const take = (files) => {
    sheet.close();
    send(files);
  };
  /** @param {{id: string, detail: string, current: boolean}} item */
  const choiceRow = ({ id, detail, current }) => {
    const text = rowText(id || "None", detail);
    const button = el(
      "button",
      { class: "row-button", "aria-current": `${current}`, onclick: () => pick(id) },
      text,
      icon("check"),
    );
    return el(
      "li",
      { class: "row split" },
      button,
      id && iconButton("trash", `Delete ${id}`, () => deleteMedia(show, id)),
    );
  };

  const choices = el("ul", { class: "card" });
  const renderChoices = listIn(choices, choiceRow);
  const newAlbum = el(
    "button",
    { class: "button", onclick: () => openNewAlbum(remote, pick) },
    icon("plus"),
    "New album",
  );
  const sheet = openSheet(label, param.slides ? newAlbum : uploadButton(binding, take), choices);
  if (!param.slides) acceptDrops(sheet.dialog, take);

  const stop = watch([show.media, show.state, subject.values], () => {
    if (!subject.isOn()) sheet.close();
    const usable = show.media.value.flatMap((item) =>
      (param.slides ? item.kind === "album" : hasType(item.id, param.file_types))
        ? { id: item.id, detail: itemInWords(item) }
        : [],
    );
    const inUse = subject.values.value[param.id];
    renderChoices(
      [{ id: "", detail: "" }, ...usable].map((item) => ({ ...item, current: item.id === inUse })),
    );
  });
  sheet.closed.then(stop);
  show.command("media.list").then((items) => items && show.media.set(items)); // files may have been copied in by hand
}

/** @param {Binding} binding @returns {Control} */
export function fileControl(binding) {
  const { param, change, remote, subject } = binding;
  const { show, toasts } = remote;
  const sender = uploader(show, toasts);
  /** Sends files and then uses the last. It goes on when the sheet has closed. @param {File[]} files */
  const send = async (files) => {
    const { effect } = subject;
    // New companions alone are for the file in use, which is loaded again to find them.
    const alone = !files.some(({ name }) => hasType(name, param.file_types));
    const into = (alone && subject.values.value[param.id]) || undefined;
    const id = (await sender.send(files, param, { effect, param: param.id, into }))?.ids.at(-1);
    if (id && subject.isOn()) change(id);
    else if (id) toasts.say(`“${id}” was uploaded, but another effect is showing now`);
  };
  const name = el("bdi", { class: "text" });
  const button = el(
    "button",
    { class: "field file", onclick: () => openMediaSheet(binding, send) },
    icon("file"),
    name,
    icon("right"),
  );
  if (!param.slides) acceptDrops(button, send);
  return {
    below: [button, sender.element],
    show(id) {
      setText(name, id || "Choose or upload…");
      button.setAttribute("aria-label", `${binding.label}: ${name.textContent}`);
    },
  };
}
