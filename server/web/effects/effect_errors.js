// What is wrong with an effect: why it cannot be shown, or the error in its file.

import { el } from "../widgets/dom.js";
import { errorText } from "../widgets/error_text.js";
import { icon } from "../widgets/icons.js";
import { plainWords } from "../widgets/plain_words.js";
import { whileBusy } from "../widgets/widgets.js";
import { sentence } from "../widgets/words.js";
import { deleteShaderButton } from "./shader_files.js";

/**
 * @import {Alarm} from "../shell/alarm.js"
 * @import {Effect} from "../connection/protocol_types.js"
 * @import {Show} from "../connection/show.js"
 */

const lastGood = "The last good version is kept until you fix it.";

/** @param {Show} show @param {Effect} effect @param {boolean} isOwner whether this is the owner's page */
export function errorCard(show, effect, isOwner) {
  const { id, available, error, file, reason = "" } = effect;
  const name = effect.name || id;
  const retry = el(
    "button",
    { class: "button", "aria-label": `Try again: ${name}` },
    icon("reset"),
    "Try again",
  );
  retry.addEventListener("click", () => whileBusy(retry, show.changeLook("effect.retry", { id })));
  const [title, detail] =
    error && isOwner
      ? [`${file ?? name} has an error`, available && lastGood]
      : [`${name} is unavailable`, !error && sentence(plainWords(reason))];
  return el(
    "li",
    { class: "unavailable", "data-trouble": id, tabindex: -1 },
    icon("warning"),
    el("span", { class: "text" }, el("strong", {}, title), detail && el("small", {}, detail)),
    isOwner && effect.media && !available && deleteShaderButton(show, { name, file }),
    isOwner && error && errorText(error),
    isOwner && effect.set_aside && retry,
  );
}

/** The error in the file of the effect that is showing. @param {Show} show @returns {Alarm | null} */
export function effectAlarm(show) {
  const { error, file = "The effect" } = show.effect.value ?? {};
  if (!show.isOwner.value || !error) return null;
  return {
    summary: error.split("\n")[0] ?? "",
    title: `${file} has an error`,
    listing: error,
    advice: lastGood,
  };
}
