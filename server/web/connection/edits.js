// The user's changes to settings, on their way to the show.

import { Notifier } from "../widgets/signal.js";

/** @template Value @typedef {{values: Record<string, Value>, alone: boolean}} Batch */

/**
 * One request is in flight at a time, and the latest values follow it. Until the show has answered,
 * the user's own value is the one to display, so an echo of an older one never moves a control back.
 * @template Value
 */
export class Edits extends Notifier {
  #send;
  #report;
  #gapMs;
  #busy = false;
  /** @type {Batch<Value> | undefined} */
  #inFlight;
  /** @type {Batch<Value>[]} */
  #queue = [];

  /**
   * @param {(values: Record<string, Value>) => Promise<unknown>} send resolves once the show's answer has been taken in
   * @param {(error: unknown) => void} report
   * @param {number} gapMs the least time from one request to the next
   */
  constructor(send, report, gapMs) {
    super();
    this.#send = send;
    this.#report = report;
    this.#gapMs = gapMs;
  }

  /**
   * @param {string} id @param {Value} value
   * @param {{alone?: boolean, also?: Record<string, Value>}} [options] `alone` is for a trigger, each press of
   *   which counts, and for a file, whose failure must not take other values with it but those in `also`
   */
  set(id, value, { alone = false, also = {} } = {}) {
    const last = this.#queue.at(-1);
    const batch = last && !last.alone && !alone ? last : { values: {}, alone };
    if (batch !== last) this.#queue.push(batch);
    batch.values = { ...batch.values, ...also, [id]: value };

    this.#drain();
    this.notify();
  }

  /** The values that the show has not yet answered. @returns {Record<string, Value>} */
  get unanswered() {
    return Object.assign({}, this.#inFlight?.values, ...this.#queue.map((batch) => batch.values));
  }

  /** Forgets what has not been sent, since it was meant for a look that has gone. */
  discard() {
    this.#queue = [];
    this.notify();
  }

  async #drain() {
    if (this.#busy) return;
    this.#busy = true;
    for (let batch = this.#queue.shift(); batch; batch = this.#queue.shift()) {
      this.#inFlight = batch;
      const gap = new Promise((resolve) => setTimeout(resolve, this.#gapMs));
      await this.#send(batch.values).catch(this.#report);
      this.#inFlight = undefined;
      this.notify();

      await gap;
    }
    this.#busy = false;
  }
}
