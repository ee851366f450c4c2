// Takes files from a picker or a drop, and sends them under a progress bar.

import { el, setText } from "./dom.js";
import { planUpload, upload } from "./upload.js";
import { iconButton, progressBar } from "./widgets.js";
import { sizeInWords } from "./words.js";

/**
 * @import {Param} from "./protocol.js"
 * @import {Show} from "./show.js"
 * @import {Toasts} from "./toasts.js"
 * @typedef {Pick<Param, "file_types" | "companion_types">} Kinds
 */

export const pictureTypes = ["png", "jpg", "jpeg"];

/** @param {Show} show @param {Toasts} toasts */
export function uploader(show, toasts) {
  const caption = el("span", { class: "text" });
  const amount = el("small");
  const bar = progressBar("Upload");
  let cancel = new AbortController();
  const stop = iconButton("close", "Cancel the upload", () => cancel.abort());
  const element = el("div", { class: "upload", hidden: true }, caption, amount, stop, bar.element);

  /** @param {File[]} files @param {Kinds} kinds @param {boolean} replace */
  const sendAll = async (files, kinds, replace) => {
    const total = files.reduce((sum, { size }) => sum + size, 0);
    let sent = 0;
    let chosen;
    /** @param {number} bytes */
    const progress = (bytes) => {
      bar.show((sent + bytes) / (total || 1));
      setText(amount, `${sizeInWords(sent + bytes)} of ${sizeInWords(total)}`);
    };
    for (const { file, companion } of planUpload(files, kinds)) {
      setText(caption, file.name);
      progress(0);
      element.hidden = false;
      element.scrollIntoView({ block: "nearest" });
      const id = await upload(file, {
        token: show.connection.token,
        replace: replace || companion,
        signal: cancel.signal,
        progress,
      });
      sent += file.size;
      if (!companion) chosen = id;
    }
    return chosen;
  };

  /**
   * @param {File[]} files @param {Kinds} kinds @param {{replace?: boolean}} [options] companions always replace
   * @returns {Promise<{id?: string} | undefined>} with the id of the last that is no companion; undefined after a failure
   */
  const send = async (files, kinds, { replace = false } = {}) => {
    if (files.length === 0) return;
    if (!element.hidden) return void toasts.fail("Wait for the upload under way, or cancel it.");
    toasts.clear(); // what was wrong with the last file is not about this one
    cancel = new AbortController();
    try {
      const id = await sendAll(files, kinds, replace);
      await show.connection.whenOnline(); // a phone may drop the socket while its file picker is open
      return { id };
    } catch (error) {
      if (!cancel.signal.aborted) toasts.fail(error);
    } finally {
      element.hidden = true;
    }
  };
  return { element, send };
}

/** @param {HTMLElement} zone @param {(files: File[]) => void} take */
export function takeDrops(zone, take) {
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

/** @param {Kinds} kinds @param {(files: File[]) => void} take */
export function filePicker({ file_types: types = [], companion_types: companions = [] }, take) {
  const all = [...types, ...companions];
  // Phones grey out every file whose extension they do not know, models among them.
  const filter = all.every((type) => pictureTypes.includes(type)) || !matchMedia("(pointer: coarse)").matches;
  const input = el("input", {
    type: "file",
    multiple: companions.length > 0,
    accept: filter && all.map((type) => `.${type}`).join(),
  });
  input.addEventListener("change", () => {
    take([...(input.files ?? [])]);
    input.value = ""; // or choosing the same file again, once it is edited, would be no change
  });
  return input;
}
