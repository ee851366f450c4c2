// A file parameter: the file in use, and a sheet in which to pick, upload and delete files.

import { el, listIn, setText } from "./dom.js";
import { icon } from "./icons.js";
import { confirmed, openSheet } from "./sheet.js";
import { watch } from "./signal.js";
import { hasType, planUpload, upload } from "./upload.js";
import { iconButton, progressBar, rowText, section } from "./widgets.js";
import { sizeInWords, typesInWords } from "./words.js";

/**
 * @import {Binding, Control} from "./param_row.js"
 * @import {MediaItem} from "./protocol.js"
 */

const pictureTypes = ["png", "jpg", "jpeg"];

/** Sends files and then uses the last, under a progress bar. It goes on when the sheet has closed. @param {Binding} binding */
function uploader({ param, change, remote: { show, toasts } }) {
  const caption = el("span", { class: "text" });
  const amount = el("small");
  const bar = progressBar("Upload");
  let cancel = new AbortController();
  const stop = iconButton("close", "Cancel the upload", () => cancel.abort());
  const element = el("div", { class: "upload", hidden: true }, caption, amount, stop, bar.element);

  /** @param {File[]} files @returns {Promise<string | undefined>} the id of the file to use */
  const sendAll = async (files) => {
    const total = files.reduce((sum, { size }) => sum + size, 0);
    let sent = 0;
    let chosen;
    /** @param {number} bytes */
    const progress = (bytes) => {
      bar.show((sent + bytes) / (total || 1));
      setText(amount, `${sizeInWords(sent + bytes)} of ${sizeInWords(total)}`);
    };
    for (const { file, companion } of planUpload(files, param)) {
      setText(caption, file.name);
      progress(0);
      element.hidden = false;
      element.scrollIntoView({ block: "nearest" });
      const id = await upload(file, {
        token: show.connection.token,
        replace: companion,
        signal: cancel.signal,
        progress,
      });
      sent += file.size;
      if (!companion) chosen = id;
    }
    return chosen;
  };

  /** @param {File[]} files */
  const send = async (files) => {
    if (files.length === 0) return;
    if (!element.hidden) return toasts.fail("Wait for the upload under way, or cancel it.");
    cancel = new AbortController();
    const effect = show.state.value?.effect;
    try {
      // New companions alone are for the file in use, which is loaded again to find them.
      const id = (await sendAll(files)) ?? show.values.value[param.id];
      await show.connection.whenOnline(); // a phone may drop the socket while its file picker is open
      if (id && show.state.value?.effect === effect) change(id);
      else toasts.say("Uploaded");
    } catch (error) {
      if (!cancel.signal.aborted) toasts.fail(error);
    }
    element.hidden = true;
  };
  return { element, send };
}

/** @param {HTMLElement} zone @param {(files: File[]) => void} take */
function takeDrops(zone, take) {
  zone.addEventListener("dragover", (event) => {
    event.preventDefault();
    zone.classList.add("dropping");
  });
  zone.addEventListener("dragleave", () => zone.classList.remove("dropping"));
  zone.addEventListener("drop", (event) => {
    event.preventDefault();
    zone.classList.remove("dropping");
    take([...(event.dataTransfer?.files ?? [])]);
  });
}

/** @param {Binding} binding @param {(files: File[]) => void} take */
function uploadButton({ param: { file_types: types = [], companion_types: companions = [] } }, take) {
  const all = [...types, ...companions];
  // Phones grey out every file whose extension they do not know, models among them.
  const filter = all.every((type) => pictureTypes.includes(type)) || !matchMedia("(pointer: coarse)").matches;
  const input = el("input", {
    type: "file",
    multiple: companions.length > 0,
    accept: filter && all.map((type) => `.${type}`).join(),
  });
  input.addEventListener("change", () => take([...(input.files ?? [])]));
  const beside = companions.length > 0 ? `. Choose its ${typesInWords(companions)} files along with it.` : "";
  return el(
    "label",
    { class: "drop-zone" },
    input,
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
  const { element: progress, send } = uploader(binding);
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
    below: [button, progress],
    show(id) {
      setText(name, id || "Choose or upload…");
      button.setAttribute("aria-label", `${binding.label}: ${name.textContent}`);
    },
  };
}
