// A file parameter: the file in use, and a sheet in which to pick, upload and delete files.

import { el, listIn, setText } from "./dom.js";
import { icon } from "./icons.js";
import { confirmed, openSheet } from "./sheet.js";
import { watch } from "./signal.js";
import { hasType } from "./upload.js";
import { filePicker, takeDrops, uploader } from "./uploader.js";
import { iconButton, rowText, section } from "./widgets.js";
import { sizeInWords, typesInWords } from "./words.js";

/**
 * @import {Binding, Control} from "./param_row.js"
 * @import {MediaItem} from "./protocol.js"
 */

/** @param {Binding} binding @param {(files: File[]) => void} take */
function uploadButton({ param }, take) {
  const { file_types: types = [], companion_types: companions = [] } = param;
  const beside = companions.length > 0 ? `. Choose its ${typesInWords(companions)} files along with it.` : "";
  return el(
    "label",
    { class: "drop-zone" },
    filePicker(param, take),
    icon("upload"),
    rowText("Upload a file", typesInWords(types) + beside),
  );
}

/** @param {Binding} binding @param {(files: File[]) => void} send */
function openMediaSheet(binding, send) {
  const { param, label, change, remote } = binding;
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
  /** @param {string} id */
  const removeButton = (id) =>
    iconButton("trash", `Delete ${id}`, async () => {
      const consequence = "It leaves the show's media folder, and presets that use it go without it.";
      if (await confirmed(`Delete “${id}”?`, consequence, "Delete")) show.command("media.delete", { id });
    });
  /** @param {MediaItem & {current: boolean}} item */
  const choiceRow = ({ id, bytes, current }) => {
    const text = id ? rowText(id, sizeInWords(bytes)) : rowText("None");
    const button = el(
      "button",
      { class: "row-button", "aria-current": `${current}`, onclick: () => pick(id) },
      text,
      icon("check"),
    );
    return el("li", { class: "row split" }, button, id && removeButton(id));
  };

  const [choices, companions] = [el("ul", { class: "card" }), el("ul", { class: "card" })];
  const renderChoices = listIn(choices, choiceRow);
  const renderCompanions = listIn(companions, (/** @type {MediaItem} */ { id, bytes }) =>
    el("li", { class: "row" }, rowText(id, sizeInWords(bytes)), removeButton(id)),
  );
  const companionSection = section("Files that go with them", companions);
  const sheet = openSheet(label, uploadButton(binding, take), choices, companionSection);
  takeDrops(sheet.dialog, take);

  const effect = show.state.value?.effect;
  const stop = watch([show.media, show.state], () => {
    if (show.state.value?.effect !== effect) sheet.close();
    const usable = show.media.value.filter(({ id }) => hasType(id, param.file_types));
    const rest = show.media.value.filter(
      (item) => !usable.includes(item) && hasType(item.id, param.companion_types),
    );
    const inUse = show.state.value?.params[param.id];
    renderChoices([{ id: "", bytes: 0 }, ...usable].map((item) => ({ ...item, current: item.id === inUse })));
    renderCompanions(rest);
    companionSection.hidden = rest.length === 0;
  });
  sheet.closed.then(stop);
  show.command("media.list").then((items) => items && show.media.set(items)); // files may have been copied in by hand
}

/** @param {Binding} binding @returns {Control} */
export function fileControl(binding) {
  const { param, change, remote } = binding;
  const { show, toasts } = remote;
  const sender = uploader(show, toasts);
  /** Sends files and then uses the last. It goes on when the sheet has closed. @param {File[]} files */
  const send = async (files) => {
    const effect = show.state.value?.effect;
    const sent = await sender.send(files, param);
    if (!sent) return;
    // New companions alone are for the file in use, which is loaded again to find them.
    const id = sent.id ?? show.values.value[param.id];
    if (id && show.state.value?.effect === effect) change(id);
    else toasts.say("Uploaded");
  };
  const name = el("bdi", { class: "text" });
  const button = el(
    "button",
    { class: "field file", onclick: () => openMediaSheet(binding, send) },
    icon("file"),
    name,
    icon("right"),
  );
  takeDrops(button, send);
  return {
    below: [button, sender.element],
    show(id) {
      setText(name, id || "Choose or upload…");
      button.setAttribute("aria-label", `${binding.label}: ${name.textContent}`);
    },
  };
}
