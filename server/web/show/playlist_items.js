// The items of a playlist that is being edited.

import { limits } from "../connection/protocol.js";
import { el, fill, listIn, setText } from "../widgets/dom.js";
import { moved, reorderHandle } from "../widgets/reorder.js";
import { Notifier } from "../widgets/signal.js";
import { durationInWords } from "../widgets/times.js";
import { iconButton, menu, rowText, withWarning } from "../widgets/widgets.js";
import { contentPicture, contentTitle } from "./content.js";

/**
 * @import {Remote} from "../main.js"
 * @import {Broken, PlaylistItem} from "../connection/protocol_types.js"
 */

const minutes = [1, 1.5, 2, 3, 4, 5, 10, 15, 20, 30, 45, 60, 120, 240, 480, 720, 1440];
const times = {
  duration: [3, 5, 10, 15, 20, 25, 30, 40, 45, ...minutes.map((count) => count * 60)],
  fade: [0, 0.5, 1, 2, 3, 5, 8, 10, 15, 30, 60],
  wait: [0, 15, 30, 60, 120, 300, 600, 1800, 3600],
};

/**
 * A menu of round times, and of the present one if it is not among them.
 * @param {keyof typeof times} kind @param {string} label @param {number | undefined} seconds
 * @param {(seconds: number | undefined) => void} change @param {string} [unset] the words for having none
 */
export function timeMenu(kind, label, seconds, change, unset) {
  const all = [...new Set([...times[kind], seconds ?? []].flat())].sort((a, b) => a - b);
  const options = all.map((each) => ({ id: String(each), label: each ? durationInWords(each) : "None" }));
  if (unset) options.unshift({ id: "", label: unset });
  const { element, show } = menu(label, options, (id) => change(id ? Number(id) : undefined));
  show(String(seconds ?? ""));
  return element;
}

/** @param {string} label @param {number | undefined} beats @param {(beats: number | undefined) => void} change */
export function barsMenu(label, beats, change) {
  const all = [...new Set([4, 8, 16, 32, 64, 128, 256, beats ?? 4])].sort((a, b) => a - b);
  const options = all.map((each) => ({
    id: String(each),
    label: each % 4 ? `${each} beats` : each === 4 ? "1 bar" : `${each / 4} bars`,
  }));
  const { element, show } = menu(label, [{ id: "", label: "The same time" }, ...options], (id) =>
    change(Number(id) || undefined),
  );
  show(String(beats ?? ""));
  return element;
}

/**
 * @param {Remote} remote @param {"transition" | "filter"} wanted @param {string} label @param {string | undefined} chosen
 * @param {(id: string | undefined) => void} change @param {string} unset the words for having none
 */
export function roleMenu({ show }, wanted, label, chosen, change, unset) {
  const ids = show.effects.value.flatMap(({ id, role }) => (role === wanted ? id : []));
  const options = [...new Set([...ids, chosen ?? []].flat())].map((id) => ({
    id,
    label: contentTitle(show, { effect: id }),
  }));
  const choice = menu(label, [{ id: "", label: unset }, ...options], (id) => change(id || undefined));
  choice.show(chosen ?? "");
  return choice.element;
}

/** It notifies when an item, or their order, changes. */
export class PlaylistItems extends Notifier {
  element = el("ol", { class: "card items", "aria-label": "Items" });
  #remote;
  #broken;
  /** @type {PlaylistItem[]} every item ever added, so that its index here is a stable key */
  #made = [];
  /** @type {number[]} */
  #order = [];
  #render = listIn(this.element, (/** @type {number} */ key) => this.#row(key));

  /** @param {Remote} remote @param {PlaylistItem[]} items @param {Broken[]} broken those of them that name nothing */
  constructor(remote, items, broken) {
    super();
    this.#remote = remote;
    this.#broken = broken;
    this.#made = structuredClone(items);
    this.#arrange([...items.keys()]);
  }

  get value() {
    return this.#order.flatMap((key) => this.#made[key] ?? []);
  }

  /** @param {PlaylistItem} item @returns {boolean} whether there was room */
  add(item) {
    const room = this.#order.length < limits.playlistItems;
    if (room) this.#arrange([...this.#order, this.#made.push({ ...item }) - 1]);
    else this.#remote.toasts.fail(`A playlist holds ${limits.playlistItems} items at most.`);
    return room;
  }

  /** @param {number[]} order */
  #arrange(order) {
    this.#order = order;
    this.#render(order);
    this.notify();
  }

  /** @param {number} key */
  #row(key) {
    const item = this.#made[key] ?? {};
    const title = contentTitle(this.#remote.show, item);
    const timing = el("small");
    const describe = () => {
      const { duration, fade, beats } = item;
      const fading = fade ? `${durationInWords(fade)} fade` : fade === 0 && "no fade";
      setText(
        timing,
        [beats ? `${beats} beats` : duration && durationInWords(duration), fading]
          .filter(Boolean)
          .join(" · "),
      );
    };
    /** @param {"duration" | "fade"} kind @param {string} label */
    const setting = (kind, label) => {
      /** @param {number | undefined} seconds */
      const change = (seconds) => {
        item[kind] = seconds;
        if (kind === "duration") item.beats = undefined;
        describe();
        this.notify();
      };
      return el("label", {}, label, timeMenu(kind, `${label}: ${title}`, item[kind], change, "As usual"));
    };
    /** @param {"transition" | "filter"} role @param {string} label @param {string} unset */
    const effectSetting = (role, label, unset) => {
      /** @param {string | undefined} id */
      const change = (id) => {
        item[role] = id;
        this.notify();
      };
      return el(
        "label",
        {},
        label,
        roleMenu(this.#remote, role, `${label}: ${title}`, item[role], change, unset),
      );
    };
    const details = el("div", { class: "item-times", hidden: true });
    const toggle = () => {
      details.hidden = !details.hidden;
      opener.setAttribute("aria-expanded", String(!details.hidden));
      if (!details.hidden)
        fill(
          details,
          setting("duration", "Shows for"),
          setting("fade", "Fades in over"),
          effectSetting("transition", "Transition", "As usual"),
          !item.scene && effectSetting("filter", "Filter", "None"),
        );
    };
    const text = rowText(title);
    text.append(timing);
    withWarning(text, this.#broken.find(({ index }) => index === key)?.reason);
    const opener = el(
      "button",
      { type: "button", class: "row-button", "aria-expanded": "false", onclick: toggle },
      contentPicture(this.#remote, item),
      text,
    );
    const remove = iconButton("close", `Remove ${title}`, () => {
      (row.nextElementSibling ?? row.previousElementSibling)?.querySelector("button")?.focus();
      this.#arrange(this.#order.filter((each) => each !== key));
    });
    const handle = reorderHandle(title, (from, to) => this.#arrange(moved(this.#order, from, to)));
    const row = el("li", {}, el("div", { class: "row split" }, handle, opener, remove), details);
    describe();
    return row;
  }
}
