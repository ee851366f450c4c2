// What is wrong with an effect: why it cannot be shown, or the error in its file.

import { el, fill, setText } from "./dom.js";
import { icon } from "./icons.js";
import { deleteShaderButton } from "./shader_files.js";
import { openSheet } from "./sheet.js";
import { derive, watch } from "./signal.js";
import { whileBusy } from "./widgets.js";
import { sentence } from "./words.js";

/**
 * @import {Remote} from "./main.js"
 * @import {Effect} from "./protocol.js"
 * @import {Show} from "./show.js"
 */

const lastGood = "The last good version is kept until you mend it.";

/** A compiler's words, line for line, with the places that they name picked out. @param {string} error */
function errorText(error) {
  const lines = error.split("\n").map((line) => {
    const [, place, rest] = /^(\S[^:]*:\d+(?::\d+)?:)?(.*)$/s.exec(line) ?? [];
    return el("span", {}, place && el("b", {}, place), `${rest}\n`);
  });
  return el("pre", { class: "error-text" }, ...lines);
}

/** @param {Show} show @param {Effect} effect @param {boolean} owned whether this is the owner's page */
export function troubleCard(show, effect, owned) {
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
    error && owned
      ? [`${file ?? name} has an error`, available && lastGood]
      : [`${name} is unavailable`, !error && sentence(reason)];
  return el(
    "li",
    { class: "unavailable", "data-trouble": id, tabindex: -1 },
    icon("warning"),
    el("span", { class: "text" }, el("strong", {}, title), detail && el("small", {}, detail)),
    owned && effect.media && !available && deleteShaderButton(show, { name, file }),
    owned && error && errorText(error),
    owned && effect.set_aside && retry,
  );
}

/** Says, on every screen, that the file of the effect that is showing has an error. @param {Remote} remote */
export function errorRibbon({ show }) {
  const error = derive(
    [show.effect, show.isOwner],
    () => (show.isOwner.value && show.effect.value?.error) || "",
  );
  const explain = () => {
    const listing = el("div");
    const title = `${show.effect.value?.file ?? "The effect"} has an error`;
    const sheet = openSheet(title, listing, el("p", { class: "lead" }, lastGood));
    sheet.dialog.classList.add("wide");
    sheet.closed.then(
      watch([error], () => (error.value ? fill(listing, errorText(error.value)) : sheet.close())),
    );
  };
  const words = el("bdi");
  const button = el(
    "button",
    { class: "ribbon broken", onclick: explain },
    icon("warning"),
    words,
    icon("right"),
  );
  const element = el("div", { class: "alarm", role: "status" });
  watch([error], () => {
    setText(words, error.value.split("\n")[0] ?? "");
    fill(element, error.value && button);
  });
  return element;
}
