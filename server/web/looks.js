// The presets, sorted by whether they are for the effect that is showing, and which of them is on.

import { derive, Signal, same } from "./signal.js";
import { titleOf } from "./words.js";

/**
 * @import {Follow, Preset, Values} from "./protocol.js"
 * @import {Show} from "./show.js"
 * @typedef {{params: Values, follows?: Record<string, Follow>}} Look
 */

/** A shipped preset's name is an id; a saved one's is as the user typed it. @param {Preset} preset */
export function presetTitle({ name, source }) {
  return source === "shipped" ? titleOf(name) : name;
}

/** @param {{effect: string, name: string}} preset */
export function presetKey({ effect, name }) {
  return `${effect}/${name}`;
}

export class Looks {
  #show;
  /** The show does not list a saved preset's values: they are known once this page has saved or loaded it. */
  #learnt = new Signal(/** @type {Record<string, Look>} */ ({}));

  /** @param {Show} show */
  constructor(show) {
    this.#show = show;
    /** This effect's presets. */
    this.here = derive([show.presets, show.effect], () => this.of(show.effect.value?.id));
    /** What the user has saved for other effects. */
    this.elsewhere = derive([show.presets, show.effect], () =>
      show.presets.value.filter(
        ({ effect, source }) => source === "saved" && effect !== show.effect.value?.id,
      ),
    );
    /** The keys of those whose values are the show's. */
    this.current = derive([this.here, show.values, show.follows, this.#learnt], () =>
      this.here.value.filter((preset) => this.#isOn(preset)).map(presetKey),
    );
  }

  /** An effect's presets. A saved one hides a shipped one of the same name, as it does when loading. @param {string} [id] */
  of(id) {
    const all = this.#show.presets.value.filter(({ effect }) => effect === id);
    return all.filter(
      (each) =>
        each.source === "saved" || !all.some(({ name, source }) => source === "saved" && name === each.name),
    );
  }

  /** One of the presets that are on, if any is. */
  get presetOn() {
    return this.here.value.find((preset) => this.#isOn(preset));
  }

  /** @param {Preset} preset */
  async load({ name, effect }) {
    const state = await this.#show.changeLook("presets.load", { name, effect });
    if (state) this.#learn({ name, effect }, state);
  }

  /** @param {string} name @returns {Promise<boolean>} whether it was saved */
  async save(name) {
    const saved = await this.#show.command("presets.save", { name });
    const state = this.#show.state.value;
    if (saved && state?.effect) this.#learn({ name, effect: state.effect }, state);
    return Boolean(saved);
  }

  /** Marks the buttons of the presets that are on. @param {Element} container */
  mark(container) {
    for (const button of container.querySelectorAll("[data-preset]")) {
      const on = this.current.value.includes(button.getAttribute("data-preset") ?? "");
      button.setAttribute("aria-current", String(on));
    }
  }

  /** @param {{effect: string, name: string}} preset @param {Look} look */
  #learn(preset, { params, follows }) {
    this.#learnt.set({ ...this.#learnt.value, [presetKey(preset)]: { params, follows } });
  }

  /** @param {Preset} preset */
  #isOn(preset) {
    const effect = this.#show.effect.value;
    const look =
      preset.source === "shipped"
        ? effect?.presets.find(({ name }) => name === preset.name)
        : this.#learnt.value[presetKey(preset)];
    if (!effect || !look) return false;
    const { values, follows } = this.#show;
    /** @param {Follow} [follow] */
    const motion = (follow) => [follow?.signal, follow?.amount, follow?.smoothing, follow?.period];
    return effect.params.every(
      ({ id, type, default: usual }) =>
        type === "trigger" ||
        (same(values.value[id], look.params[id] ?? usual) &&
          same(motion(follows.value[id]), motion(look.follows?.[id]))),
    );
  }
}
