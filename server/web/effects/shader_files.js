// Shaders that the owner uploads, which the show makes effects of.

import { deleteMedia } from "../show/media_item.js";
import { el } from "../widgets/dom.js";
import { icon } from "../widgets/icons.js";
import { confirmed } from "../widgets/sheet.js";
import { watch } from "../widgets/signal.js";
import { acceptDrops, filePicker, uploader } from "../widgets/uploader.js";
import { iconButton } from "../widgets/widgets.js";

/**
 * @import {Remote} from "../main.js"
 * @import {Effect} from "../connection/protocol_types.js"
 * @import {Show} from "../connection/show.js"
 */

/** Asks before a working shader is replaced, unless it is showing: that is how one is edited. @param {Show} show @param {File[]} files */
export async function mayReplaceShaders(show, files) {
  const working = show.effects.value.filter(
    ({ media, file, error }) => media && !error && files.some(({ name }) => name === file),
  );
  const names = working.filter(({ id }) => id !== show.state.value?.effect).map(({ file }) => `“${file}”`);
  const consequence = "Its presets stay, and the old file is kept with .old after its name.";
  return names.length === 0 || confirmed(`Replace ${names.join(", ")}?`, consequence, "Replace");
}

/** @param {Remote} remote */
export function shaderUpload({ show, toasts }) {
  const sender = uploader(show, toasts);
  const kinds = () => show.fileTypes.value;
  /** @param {File[]} files */
  const take = async (files) => {
    const added = (await mayReplaceShaders(show, files)) && (await sender.send(files, kinds()));
    if (!added) return;
    toasts.say(`Uploaded “${added.ids[0]}”`);
    const items = await show.command("media.list");
    const id = items?.find((item) => item.effect && added.ids.includes(item.id))?.effect;
    if (id && id !== show.state.value?.effect) await show.changeLook("effect.select", { id });
  };
  const button = el("label", { class: "button add-shader" }, icon("upload"), el("span", {}, "Add a shader"));
  watch([show.fileTypes, show.isOwner], () => {
    button.hidden = !show.isOwner.value || show.fileTypes.value.file_types.length === 0;
    button.querySelector("input")?.remove();
    if (!button.hidden) button.prepend(filePicker(kinds(), take));
  });
  acceptDrops(button, take);
  return { button, progress: sender.element };
}

/** @param {Show} show @param {Pick<Effect, "name" | "file">} effect */
export function deleteShaderButton(show, { name, file = "" }) {
  return iconButton("trash", `Delete ${name}`, () => deleteMedia(show, file));
}
