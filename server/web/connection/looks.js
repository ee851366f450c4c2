// The presets, sorted by whether they are for the effect that is showing, and which of them is on.

import { derive } from "../widgets/signal.js";
import { titleOf } from "../widgets/words.js";

/**
 * @import {Preset} from "./protocol_types.js"
 * @import {Show} from "./show.js"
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
    /** The key of the one that is showing, or "". */
    this.current = derive([show.state], () => {
      const { effect, preset } = show.state.value ?? {};
      return effect && preset ? presetKey({ effect, name: preset }) : "";
    });
  }

  /** An effect's presets. A saved one hides a shipped one of the same name, as it does when loading. @param {string} [id] */
  of(id) {
    const all = this.#show.presets.value.filter(({ effect }) => effect === id);
    return all.filter(
      (each) =>
        each.source === "saved" || !all.some(({ name, source }) => source === "saved" && name === each.name),
    );
  }

  /** @param {Preset} preset */
  load({ name, effect }) {
    return this.#show.changeLook("presets.load", { name, effect });
  }

  /**
   * @param {{name: string, version: string}} target @param {number | undefined} look the one that was showing when the user asked
   * @returns {Promise<boolean>} whether it was saved
   */
  async save({ name, version }, look) {
    return Boolean(await this.#show.command("presets.save", { name, for_look: look, for_version: version }));
  }

  /** Marks the button of the preset that is on. @param {Element} container */
  mark(container) {
    for (const button of container.querySelectorAll("[data-preset]"))
      button.setAttribute("aria-current", String(button.getAttribute("data-preset") === this.current.value));
  }
}
