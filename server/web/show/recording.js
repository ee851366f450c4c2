// Saves a few seconds of the live show as a video.

import { downloadMedia } from "../connection/download.js";
import { pollWhileSeen } from "../connection/polling.js";
import { el, setText } from "../widgets/dom.js";
import { icon } from "../widgets/icons.js";
import { openSheet } from "../widgets/sheet.js";
import { actionRow, controlRow, toggleSwitch } from "../widgets/widgets.js";

/**
 * @import {Remote} from "../main.js"
 * @import {Recording} from "../connection/protocol_types.js"
 */

/** @param {Remote} remote */
function openRecording(remote) {
  const { show, toasts } = remote;
  /** @param {"next" | "last"} which */
  const save = async (which) => {
    const saved = await show.command("recording.save", { which, sound: sound.checked });
    if (!saved) return;
    toasts.say(`Saved “${saved.id}” in Media`);
    await downloadMedia(show, saved.id);
  };
  const next = el(
    "button",
    { class: "button primary", onclick: () => save("next") },
    icon("camera"),
    "Record 20 seconds",
  );
  const last = el(
    "button",
    { class: "button", onclick: () => save("last") },
    icon("reset"),
    "Save the last 20 seconds",
  );
  const status = el("p", { class: "note centred", role: "status" });
  /** @param {Recording | undefined} recording */
  const render = (recording) => {
    if (!recording) return;
    const { keeping, remaining } = recording;
    keep.checked = keeping;
    if (keeping) sound.checked = recording.sound;
    next.disabled = remaining !== null;
    last.disabled = remaining !== null || !keeping;
    setText(status, remaining === null ? "" : remaining > 0 ? `Recording: ${remaining} s left` : "Saving…");
  };
  const keepAsSet = () =>
    show.command("recording.keep", { on: keep.checked, sound: sound.checked }).then(render);
  const keep = toggleSwitch("Keep the last 20 seconds", keepAsSet);
  const sound = toggleSwitch("With sound", () => keep.checked && keepAsSet());
  const buttons = el("div", { class: "buttons stacked" }, next, last);
  openSheet(
    "Record a clip",
    el(
      "ul",
      { class: "card" },
      controlRow("With sound", "What the show hears, which may be the room.", sound),
      controlRow("Keep the last 20 seconds", "So that you can save a moment after it has happened.", keep),
    ),
    buttons,
    status,
  );
  pollWhileSeen(remote, buttons, "recording.get", 500, render);
}

/** @param {Remote} remote */
export function recordRow(remote) {
  return actionRow("camera", "Record a clip", "Twenty seconds of the live show, as a video.", async () =>
    openRecording(remote),
  );
}
