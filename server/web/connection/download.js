// Saves files from the show on this device.

import { el } from "../widgets/dom.js";

/** @import {Show} from "./show.js" */

/** @param {string} base64 */
function decode(base64) {
  return Uint8Array.from(atob(base64), (letter) => letter.charCodeAt(0));
}

/** @param {string} name @param {string} type @param {BlobPart[]} parts */
function saveFile(name, type, parts) {
  const href = URL.createObjectURL(new Blob(parts, { type }));
  el("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/** @param {Show} show */
export async function downloadScreenshot(show) {
  const shot = await show.command("screenshot.get");
  if (shot) saveFile(`${show.state.value?.effect ?? "idleglow"}.png`, "image/png", [decode(shot.png)]);
}

/** @param {Show} show @param {string} id */
export async function downloadMedia(show, id) {
  /** @type {Uint8Array<ArrayBuffer>[]} */
  const parts = [];
  for (let offset = 0, total = 1; offset < total; ) {
    const part = await show.command("media.read", { id, offset });
    if (!part) return;
    const bytes = decode(part.data);
    parts.push(bytes);
    offset += bytes.length;
    total = bytes.length > 0 ? part.bytes : 0;
  }
  saveFile(id, id.endsWith(".mp4") ? "video/mp4" : "application/octet-stream", parts);
}
