// Shaders that the owner uploads, which the show makes effects of.

import { el } from "./dom.js";
import { icon } from "./icons.js";
import { confirmed } from "./sheet.js";
import { watch } from "./signal.js";
import { hasType } from "./upload.js";
import { filePicker, pictureTypes, takeDrops, uploader } from "./uploader.js";
import { iconButton } from "./widgets.js";

/**
 * @import {Remote} from "./main.js"
 * @import {Effect} from "./protocol.js"
 * @import {Show} from "./show.js"
 */

/** The show tries each upload out before it offers it. */
const trialMs = 30_000;

/** @param {string} name */
function stemOf(name) {
  return name.replace(/\.[^.]*$/, "");
}

/** @param {Show} show @param {string} file */
function effectOf(show, file) {
  return show.effects.value.find((effect) => effect.media && effect.file === file);
}

/**
 * Waits for the show's verdict on a file. The same error as before changes nothing, and so runs out of time.
 * @param {Show} show @param {string} file @param {Effect} [before] @param {AbortSignal} [superseded]
 * @returns {Promise<Effect | undefined>}
 */
function verdictOn(show, file, before, superseded) {
  return new Promise((resolve) => {
    /** @param {Effect} [effect] */
    const end = (effect) => {
      stop();
      clearTimeout(timer);
      resolve(effect);
    };
    const look = () => {
      const effect = effectOf(show, file);
      if (effect && (effect.build !== before?.build || effect.error !== before.error)) end(effect);
    };
    const timer = setTimeout(() => end(), trialMs);
    const stop = show.effects.subscribe(look);
    superseded?.addEventListener("abort", () => end());
    look();
  });
}

/** Sending the one that is showing again is how it is worked on, and needs no question. @param {Show} show @param {File[]} files */
async function mayReplace(show, files) {
  const working = files.flatMap(({ name }) => effectOf(show, name) ?? []).filter(({ error }) => !error);
  const names = working.filter(({ id }) => id !== show.state.value?.effect).map(({ file }) => `“${file}”`);
  const consequence = "Its presets stay, and the old file is kept with .old after its name.";
  return names.length === 0 || confirmed(`Replace ${names.join(", ")}?`, consequence, "Replace");
}

/** @param {Remote} remote @param {(effect: Effect) => void} reveal brings an effect's error into view */
export function shaderUpload({ show, toasts }, reveal) {
  const sender = uploader(show, toasts);
  const kinds = () => show.shaderTypes.value;
  let latest = new AbortController();

  /** @param {File[]} files */
  const take = async (files) => {
    if (files.length === 0 || !(await mayReplace(show, files))) return;
    const main = files.findLast(({ name }) => hasType(name, kinds().file_types))?.name;
    const before = main ? effectOf(show, main) : undefined;
    const sent = await sender.send(files, kinds(), { replace: true });
    if (!sent) return;
    latest.abort();
    latest = new AbortController();
    const { signal } = latest;
    toasts.say(`Uploaded “${main ?? files[0]?.name}”`);
    const effect = main && (await verdictOn(show, main, before, signal));
    if (!effect) return;
    if (effect.error || !effect.available) reveal(effect);
    else if (effect.id !== show.state.value?.effect)
      await show.changeLook("effect.select", { id: effect.id });
  };
  /** @param {File[]} files */
  const attempt = (files) => take(files).catch(toasts.fail);

  const button = el("label", { class: "button add-shader" }, icon("upload"), el("span", {}, "Add a shader"));
  watch([show.shaderTypes, show.isOwner], () => {
    button.hidden = !show.isOwner.value || show.shaderTypes.value.file_types.length === 0;
    button.querySelector("input")?.remove();
    if (!button.hidden) button.prepend(filePicker(kinds(), attempt));
  });
  takeDrops(button, attempt);
  return { button, progress: sender.element };
}

/** Its vertex shader goes with it. Pictures stay, since others may use them. @param {Show} show @param {Pick<Effect, "name" | "file">} effect */
export function deleteShaderButton(show, { name, file = "" }) {
  return iconButton("trash", `Delete ${name}`, async () => {
    const own = show.shaderTypes.value.companion_types.filter((type) => !pictureTypes.includes(type));
    const beside = show.media.value
      .map(({ id }) => id)
      .filter((id) => id !== file && stemOf(id) === stemOf(file) && hasType(id, own));
    const ids = [file, ...beside];
    if (!(await confirmed(`Delete “${name}”?`, `This removes ${ids.join(" and ")} from the show.`, "Delete")))
      return;
    for (const id of ids) await show.command("media.delete", { id });
  });
}
