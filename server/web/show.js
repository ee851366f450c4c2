// The page's copy of the show, kept in step with it, and the commands that change it.

import { Edits } from "./edits.js";
import { derive, Signal } from "./signal.js";

/**
 * @import {Connection} from "./connection.js"
 * @import {Device, Effect, MediaItem, Party, Preset, Refusal, Right, State, Values} from "./protocol.js"
 */

/** With the pad's share, this keeps a guest under the show's limit on requests. */
const editGapMs = 25;

export class Show {
  state = new Signal(/** @type {State | null} */ (null));
  #report;
  /** Revisions count only within one connection. */
  #revision = -1;

  /** @param {Connection} connection @param {(error: unknown) => void} report tells the user of a failure */
  constructor(connection, report) {
    this.connection = connection;
    this.#report = report;
    const { session } = connection;

    this.isOwner = derive([session], () => session.value?.role === "owner");
    /** @param {Right} right */
    const may = (right) =>
      derive(
        [session],
        () => session.value?.role === "owner" || (session.value?.rights.includes(right) ?? false),
      );
    this.maySelect = may("select");
    this.mayAdjust = may("params");

    this.edits = new Edits(
      async (values) => this.#take(await connection.call("params.set", { values })),
      report,
      editGapMs,
    );
    connection.on("state.changed", (state) => this.#take(state));
    connection.online.subscribe(() => {
      if (connection.online.value) return;
      this.#revision = -1;
      this.edits.discard();
    });

    /** @type {Signal<Effect[]>} */
    this.effects = this.#mirror("effects.list", "effects.changed", connection.online, []);
    /** @type {Signal<Preset[]>} */
    this.presets = this.#mirror("presets.list", "presets.changed effects.changed", this.maySelect, []);
    /** @type {Signal<MediaItem[]>} */
    this.media = this.#mirror("media.list", "media.changed", this.isOwner, []);
    /** @type {Signal<Device[]>} */
    this.devices = this.#mirror("devices.list", "access.changed", this.isOwner, []);
    /** @type {Signal<Party | null>} */
    this.party = this.#mirror("guests.list", "access.changed", this.isOwner, null);

    derive([this.state], () => this.state.value?.effect).subscribe(() => this.edits.discard());
    /** The effect that is showing. */
    this.effect = derive(
      [this.state, this.effects],
      () => this.effects.value.find(({ id }) => id === this.state.value?.effect) ?? null,
    );
    /** The values to display: the show's, under the user's own latest. @type {Signal<Values>} */
    this.values = derive([this.state, this.edits], () => ({
      ...this.state.value?.params,
      ...this.edits.unanswered,
    }));
  }

  /**
   * Does what the user asked for, and tells them if it fails.
   * @param {string} method @param {object} [params] @returns {Promise<any>} undefined after a failure
   */
  async command(method, params) {
    try {
      const result = await this.connection.call(method, params);
      if (typeof result?.revision === "number") this.#take(result);
      return result;
    } catch (error) {
      this.#report(error);
      return undefined;
    }
  }

  /** A command that replaces every value, after which an edit that was still waiting would be a surprise. @param {string} method @param {object} [params] */
  changeLook(method, params) {
    this.edits.discard();
    return this.command(method, params);
  }

  /** For requests that the page makes by itself, and makes again after a lost connection. @param {Refusal} refusal */
  reportRefusal = (refusal) => {
    if (refusal.code) this.#report(refusal);
  };

  /** @param {State} state */
  #take(state) {
    if (state.revision < this.#revision) return;
    this.#revision = state.revision;
    this.state.set(state);
  }

  /**
   * A list that is fetched on connecting, and again when the show says that it has changed.
   * @template T
   * @param {string} method @param {string} notices separated by spaces @param {Signal<boolean>} allowed @param {T} empty
   */
  #mirror(method, notices, allowed, empty) {
    const { connection } = this;
    const list = new Signal(empty);
    let stale = false;
    let fetching = false;
    const refresh = async () => {
      stale = true;
      if (fetching) return;
      fetching = true;
      while (stale && connection.online.value && allowed.value) {
        stale = false;
        await connection.call(method).then((result) => list.set(result), this.reportRefusal);
      }
      fetching = false;
    };
    for (const notice of notices.split(" ")) connection.on(notice, refresh);
    for (const source of new Set([connection.online, allowed])) source.subscribe(refresh);
    return list;
  }
}
