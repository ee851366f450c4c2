// The presets, sorted by whether they are for the effect that is showing, and which of them is on.

import { derive, Signal, same } from "./signal.js";

/**
 * @import {Preset, Values} from "./protocol.js"
 * @import {Show} from "./show.js"
 */

/** @param {{effect: string, name: string}} preset */
export function presetKey({ effect, name }) {
  return `${effect}/${name}`;
}

export class Looks {
  #show;
  /** The show does not list a saved preset's values: they are known once this page has saved or loaded it. */
  #learnt = new Signal(/** @type {Record<string, Values>} */ ({}));

  /** @param {Show} show */
  constructor(show) {
    this.#show = show;
    /** This effect's presets. A saved one hides a shipped one of the same name, as it does when loading. */
    this.here = derive([show.presets, show.effect], () => {
      const all = show.presets.value.filter(({ effect }) => effect === show.effect.value?.id);
      return all.filter(
        (each) => !each.shipped || !all.some(({ name, shipped }) => !shipped && name === each.name),
      );
    });
    /** What the user has saved for other effects. */
    this.elsewhere = derive([show.presets, show.effect], () =>
      show.presets.value.filter(({ effect, shipped }) => !shipped && effect !== show.effect.value?.id),
    );
    /** The keys of those whose values are the show's. */
    this.current = derive([this.here, show.values, this.#learnt], () =>
      this.here.value.filter((preset) => this.#isOn(preset)).map(presetKey),
    );
  }

  /** @param {Preset} preset */
  async load({ name, effect }) {
    const state = await this.#show.changeLook("presets.load", { name, effect });
    if (state) this.#learn({ name, effect }, state.params);
  }

  /** @param {string} name @returns {Promise<boolean>} whether it was saved */
  async save(name) {
    const saved = await this.#show.command("presets.save", { name });
    const state = this.#show.state.value;
    if (saved && state?.effect) this.#learn({ name, effect: state.effect }, state.params);
    return Boolean(saved);
  }

  /** Marks the buttons of the presets that are on. @param {Element} container */
  mark(container) {
    for (const button of container.querySelectorAll("[data-preset]")) {
      const on = this.current.value.includes(button.getAttribute("data-preset") ?? "");
      button.setAttribute("aria-current", String(on));
    }
  }

  /** @param {{effect: string, name: string}} preset @param {Values} values */
  #learn(preset, values) {
    this.#learnt.set({ ...this.#learnt.value, [presetKey(preset)]: values });
  }

  /** @param {Preset} preset */
  #isOn(preset) {
    const effect = this.#show.effect.value;
    const values = preset.shipped
      ? effect?.presets.find(({ name }) => name === preset.name)?.params
      : this.#learnt.value[presetKey(preset)];
    if (!effect || !values) return false;
    const now = this.#show.values.value;
    return effect.params.every(
      (param) => param.type === "trigger" || same(now[param.id], values[param.id] ?? param.default),
    );
  }
}
