// Small pictures of effects and media. Each costs the show a runner, so they are fetched one at a time, and only for cards in view.

import { el } from "../widgets/dom.js";

/**
 * @import {Effect, MediaItem} from "./protocol_types.js"
 * @import {Show} from "./show.js"
 * @typedef {Effect | MediaItem} Source
 */

/** @param {Source} source @returns {source is MediaItem} */
function isMedia(source) {
  return "used_by" in source;
}

/** It changes whenever the picture may have. @param {Source} source */
function keyOf(source) {
  return isMedia(source) ? `media ${source.id} ${source.version}` : `effect ${source.id} ${source.build}`;
}

/** @param {string} url */
function pictureAt(url) {
  return el("img", { src: url, alt: "", draggable: "false", loading: "lazy" });
}

export class Thumbnails {
  #show;
  #fetching = false;
  /** @type {Map<string, string>} data URLs, by key */
  #known = new Map();
  /** @type {WeakMap<Element, Source>} */
  #sources = new WeakMap();
  /** @type {Set<Element>} */
  #inView = new Set();
  #observer = new IntersectionObserver((entries) => {
    for (const { target, isIntersecting } of entries) {
      if (isIntersecting) this.#inView.add(target);
      else this.#inView.delete(target);
    }
    this.#fetch();
  });

  /** @param {Show} show */
  constructor(show) {
    this.#show = show;
    show.connection.online.subscribe(() => this.#fetch());
  }

  /** Puts the picture in `holder`, once that is seen. @param {Element} holder @param {Source} source */
  fill(holder, source) {
    const url = this.#known.get(keyOf(source));
    if (url) return holder.prepend(pictureAt(url));
    this.#sources.set(holder, source);
    holder.classList.add("waiting");
    this.#observer.observe(holder);
  }

  async #fetch() {
    if (this.#fetching) return;
    this.#fetching = true;
    while (this.#show.connection.online.value && this.#show.maySelect.value) {
      const [holder] = this.#inView;
      const source = holder && this.#sources.get(holder);
      if (!holder || !source) break;
      const url = await this.#urlOf(source);
      if (!url && !this.#show.connection.online.value) break;
      // A card whose picture failed keeps its icon: choosing the effect tells what is wrong with it.
      if (url) holder.prepend(pictureAt(url));
      holder.classList.remove("waiting");
      this.#observer.unobserve(holder);
      this.#inView.delete(holder);
    }
    this.#fetching = false;
  }

  /** @param {Source} source */
  async #urlOf(source) {
    const key = keyOf(source);
    if (!this.#known.has(key)) {
      const url = await this.#request(source).catch(() => null);
      if (url) this.#known.set(key, url);
    }
    return this.#known.get(key);
  }

  /** @param {Source} source */
  async #request(source) {
    const { connection } = this.#show;
    if (isMedia(source)) {
      const { type, data } = await connection.call("media.preview", { id: source.id });
      return `data:image/${type};base64,${data}`;
    }
    const { jpeg } = await connection.call("effect.thumbnail", { id: source.id });
    return `data:image/jpeg;base64,${jpeg}`;
  }
}
