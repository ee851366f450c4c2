// Takes files from a picker or a drop, and sends them under a progress bar.

import { checkUpload, upload } from "../connection/upload.js";
import { el, setText } from "./dom.js";
import { errorText } from "./error_text.js";
import { icon } from "./icons.js";
import { openSheet } from "./sheet.js";
import { iconButton, progressBar, rowText } from "./widgets.js";
import { sizeInWords } from "./words.js";

/**
 * @import {Param} from "../connection/protocol_types.js"
 * @import {Show} from "../connection/show.js"
 * @import {Toasts} from "./toasts.js"
 * @typedef {Pick<Param, "file_types" | "companion_types" | "slides">} Kinds
 */

/** @param {Show} show @param {Toasts} toasts */
export function uploader(show, toasts) {
  const caption = el("span", { class: "text" });
  const amount = el("small");
  const bar = progressBar("Upload");
  let cancel = new AbortController();
  const stop = iconButton("close", "Cancel the upload", () => cancel.abort());
  const element = el("div", { class: "upload", hidden: true }, caption, amount, stop, bar.element);

  /** @param {File[]} files @param {string} batch @param {() => Promise<unknown>} [afterEach] */
  const sendAll = async (files, batch, afterEach) => {
    const total = files.reduce((sum, { size }) => sum + size, 0);
    let sent = 0;
    /** @param {number} bytes */
    const progress = (bytes) => {
      bar.show((sent + bytes) / (total || 1));
      setText(amount, `${sizeInWords(sent + bytes)} of ${sizeInWords(total)}`);
    };
    for (const file of files) {
      setText(caption, file.name);
      progress(0);
      element.hidden = false;
      element.scrollIntoView({ block: "nearest" });
      await upload(file, { token: show.connection.token, batch, signal: cancel.signal, progress });
      sent += file.size;
      await afterEach?.();
    }
    setText(amount, "Checking…");
    bar.show(null);
  };

  /** A compiler's errors need room, and time to be read. @param {unknown} error */
  const refuse = (error) => {
    if (!(error instanceof Error && /^[^\n"]+:\d+:/.test(error.message))) return toasts.fail(error);
    const outcome = el("p", { class: "lead" }, "Nothing was added, and any earlier version stays.");
    openSheet("That file has an error", errorText(error.message), outcome).dialog.classList.add("wide");
  };

  /**
   * The show checks the files, and adds all of them or none.
   * An album instead keeps each as it arrives, so that a lost connection loses little.
   * @param {File[]} files @param {Kinds} kinds @param {{album?: string} & Record<string, unknown>} [params] more for `media.add`
   * @returns {Promise<{ids: string[], warnings: string[]} | undefined>} undefined after a failure
   */
  const send = async (files, kinds, params) => {
    if (files.length === 0) return;
    if (!element.hidden) return void toasts.fail("Wait for the upload under way, or cancel it.");
    toasts.clear(); // what was wrong with the last file is not about this one
    cancel = new AbortController();
    try {
      checkUpload(files, kinds);
      const batch = crypto.getRandomValues(new Uint32Array(3)).join("-");
      const id = params?.album;
      if (id) {
        await sendAll(files, batch, async () => {
          await show.connection.whenOnline();
          await show.connection.call("album.add", { id, batch });
        });
        return { ids: [id], warnings: [] };
      }
      await sendAll(files, batch);
      await show.connection.whenOnline(); // a phone may drop the socket while its file picker is open
      stop.hidden = true;
      return await show.connection.call("media.add", { batch, ...params });
    } catch (error) {
      if (!cancel.signal.aborted) refuse(error);
    } finally {
      element.hidden = true;
      stop.hidden = false;
    }
  };
  return { element, send };
}

/** @param {HTMLElement} zone @param {(files: File[]) => void} take */
export function acceptDrops(zone, take) {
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
export function filePicker(
  { file_types: types = [], companion_types: companions = [], slides = false },
  take,
) {
  const all = [...types, ...companions];
  // Phones grey out every file whose extension they do not know, models among them.
  const fromCamera = [types.includes("jpg") && "image/*", types.includes("mp4") && "video/*"]
    .filter(Boolean)
    .join();
  const onPhone = companions.length > 0 ? "" : fromCamera;
  const input = el("input", {
    type: "file",
    multiple: companions.length > 0 || slides,
    accept:
      (matchMedia("(pointer: coarse)").matches ? onPhone : all.map((type) => `.${type}`).join()) || false,
  });
  input.addEventListener("change", () => {
    take([...(input.files ?? [])]);
    input.value = ""; // or choosing the same file again, once it is edited, would be no change
  });
  return input;
}

/** A large button that opens the picker. @param {Kinds} kinds @param {string} label @param {string} detail @param {(files: File[]) => void} take */
export function dropZone(kinds, label, detail, take) {
  return el("label", { class: "drop-zone" }, filePicker(kinds, take), icon("upload"), rowText(label, detail));
}
