// Tells the owner, on every screen, of something to put right.

import { effectAlarm } from "../effects/effect_errors.js";
import { el, fill, setText } from "../widgets/dom.js";
import { errorText } from "../widgets/error_text.js";
import { icon } from "../widgets/icons.js";
import { openSheet } from "../widgets/sheet.js";
import { derive, watch } from "../widgets/signal.js";
import { sentence } from "../widgets/words.js";

/**
 * @import {Remote} from "../main.js"
 * @import {Problem} from "../connection/protocol_types.js"
 * @typedef {{summary: string, title: string, listing: string, advice: string}} Alarm
 */

/** The last line of its details is the advice. @param {Problem} problem @returns {Alarm} */
function problemAlarm({ title, details }) {
  const lines = details.split("\n");
  return { summary: title, title, advice: sentence(lines.pop() ?? ""), listing: lines.join("\n") };
}

/** @param {Remote} remote */
export function alarmRibbon({ show }) {
  const alarm = derive([show.effect, show.problems, show.isOwner], () => {
    const [problem] = show.isOwner.value ? show.problems.value : [];
    return effectAlarm(show) ?? (problem ? problemAlarm(problem) : null);
  });
  const explain = () => {
    if (!alarm.value) return;
    const { title, advice } = alarm.value;
    const listing = el("div");
    const sheet = openSheet(title, listing, el("p", { class: "lead" }, advice));
    sheet.dialog.classList.add("wide");
    sheet.closed.then(
      watch([alarm], () =>
        alarm.value?.title === title ? fill(listing, errorText(alarm.value.listing)) : sheet.close(),
      ),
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
  watch([alarm], () => {
    setText(words, alarm.value?.summary ?? "");
    fill(element, alarm.value && button);
  });
  return element;
}
