// The page's copy of the show, kept in step with it, and the commands that change it.

import { derive, Signal, same } from "../widgets/signal.js";
import { Edits } from "./edits.js";
import { activeFollows, errorCodes, ignoreStaleEdit } from "./protocol.js";

/**
 * @import {Connection} from "./connection.js"
 * @import {Declaration, Refusal, Values} from "./protocol.js"
 * @import {Effect, Follow, Notifications, Player, Results, Right, Rule, State, Value} from "./protocol_types.js"
 *
 * @typedef {{[M in keyof Results]: Results[M] extends State ? M : never}[keyof Results]} StateMethod one that returns the state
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
    this.mayName = may("names");
    /** What the effect shows this player. */
    this.phone = new Signal(/** @type {Player | null} */ (null));
    connection.on("player.changed", (phone) => this.phone.set(phone));

    /** @param {StateMethod} method @param {object} params */
    const change = async (method, params) => this.#take(await connection.call(method, params));
    /** @param {StateMethod} method @param {object} params */
    const changeEffect = (method, params) =>
      change(method, { ...params, for_effect: this.effect.value?.id }).catch(ignoreStaleEdit);
    /** @type {Edits<Value>} */
    this.edits = new Edits((values) => changeEffect("params.set", { values }), report, editGapMs);
    /** @type {Edits<Follow>} by parameter */
    this.followEdits = new Edits(
      (follows) =>
        Promise.all(
          Object.entries(follows).map(([id, follow]) => changeEffect("params.follow", { id, ...follow })),
        ),
      report,
      editGapMs,
    );
    /** @type {Edits<boolean | number>} */
    this.displayEdits = new Edits((fields) => change("display.set", fields), report, editGapMs);
    connection.on("state.changed", (state) => this.#take(state));
    connection.online.subscribe(() => {
      if (connection.online.value) return;
      this.#revision = -1;
      this.phone.set(null);
      this.#discardLookEdits();
      this.displayEdits.discard();
    });

    this.effects = this.#mirror("effects.list", ["effects.changed"], this.maySelect, [], () => ({
      brief: true,
    }));
    this.presets = this.#mirror("presets.list", ["presets.changed", "effects.changed"], this.maySelect, []);
    this.scenes = this.#mirror("scenes.list", ["scenes.changed"], this.isOwner, []);
    /** Whether the owner has the layers open. */
    this.editing = new Signal(false);
    this.scene = this.#mirror("scene.get", ["state.changed"], this.editing, null);
    this.media = this.#mirror("media.list", ["media.changed", "effects.changed"], this.isOwner, []);
    this.devices = this.#mirror("devices.list", ["access.changed"], this.isOwner, []);
    this.guests = this.#mirror("guests.list", ["access.changed"], this.isOwner, null);
    this.playlists = this.#mirror(
      "playlists.list",
      ["playlists.changed", "effects.changed"],
      this.isOwner,
      [],
    );
    this.schedule = this.#mirror("schedule.get", ["schedule.changed", "effects.changed"], this.isOwner, null);
    this.outputs = this.#mirror("outputs.list", ["outputs.changed"], connection.online, []);
    this.screens = this.#mirror("screens.list", ["outputs.changed"], this.isOwner, []);
    this.problems = this.#mirror("problems.list", ["problems.changed"], this.isOwner, []);
    /** For its source and its problem: its levels are not kept fresh. */
    this.audio = this.#mirror("audio.get", ["audio.changed"], this.isOwner, null);
    this.controllers = this.#mirror("controllers.get", ["controllers.changed"], this.isOwner, null);
    this.favourites = this.#mirror("favourites.list", ["playlists.changed"], this.isOwner, []);
    this.stores = this.#mirror("stores.list", ["stores.changed"], this.isOwner, []);
    this.fileTypes = this.#mirror("effects.types", ["effects.changed"], this.isOwner, {
      file_types: [],
      companion_types: [],
      item_types: [],
      media_types: [],
      sound_types: [],
      picture_types: [],
      video_types: [],
    });

    const showing = derive([this.state], () => this.state.value?.effect ?? "");
    showing.subscribe(() => this.#discardLookEdits());
    // Only its own declaration is fetched, since those of a thousand shaders are megabytes.
    const declared = this.#mirror("effects.list", ["effects.changed"], showing, [], () => ({
      id: showing.value,
    }));
    /** The effect that is showing. After a switch it is the one before, until the show has described the new one. @type {Signal<Effect & Declaration | null>} */
    this.effect = derive([declared, showing], () =>
      showing.value ? /** @type {Effect & Declaration | null} */ (declared.value[0] ?? null) : null,
    );
    /** The input that the layers take between them. */
    this.controls = derive(
      [this.state, this.effect],
      () => this.state.value?.controls ?? this.effect.value?.controls ?? null,
    );
    /** The parameters' values, with the user's latest changes. @type {Signal<Values>} */
    this.values = derive([this.state, this.edits], () => ({
      ...this.state.value?.params,
      ...this.edits.unanswered,
    }));
    /** Which signal each parameter follows, with the user's latest changes. @type {Signal<Record<string, Follow>>} */
    this.follows = derive([this.state, this.followEdits], () =>
      activeFollows({ ...this.state.value?.follows, ...this.followEdits.unanswered }),
    );
    /** The display's settings, with the user's latest changes. */
    this.display = derive([this.state, this.displayEdits], () => {
      const { power = true, brightness = 1, flash_limit = false } = this.state.value ?? {};
      return { power, brightness, flash_limit, ...this.displayEdits.unanswered };
    });
    /** Whether the look is anything but the effect's default one. */
    this.adjusted = derive([this.values, this.follows, this.effect], () => {
      const stored = this.effect.value?.params.filter(({ type }) => type !== "trigger") ?? [];
      return stored.some(
        (param) =>
          Object.hasOwn(this.follows.value, param.id) || !same(this.values.value[param.id], param.default),
      );
    });
  }

  /**
   * Does what the user asked for, and tells them if it fails.
   * @template {keyof Results} M
   * @param {M} method @param {object} [params] @returns {Promise<Results[M] | undefined>} undefined after a failure
   */
  async command(method, params) {
    try {
      const result = await this.connection.call(method, params);
      if (result && typeof result === "object" && "revision" in result)
        this.#take(/** @type {State} */ (result));
      return result;
    } catch (error) {
      if (/** @type {Refusal} */ (error).code !== errorCodes.overtaken) this.#report(error);
      return undefined;
    }
  }

  /** A command that replaces every value, so edits that have not been sent are dropped. @param {StateMethod} method @param {object} [params] */
  changeLook(method, params) {
    this.#discardLookEdits();
    return this.command(method, params);
  }

  /**
   * A change to something that another device may have changed meanwhile. Any other failure is reported.
   * @template {keyof Results} M
   * @param {M} method @param {object} params @returns {Promise<Results[M] | "changed" | undefined>} "changed" if it was; undefined after a failure
   */
  async commandIfSame(method, params) {
    try {
      return await this.connection.call(method, params);
    } catch (error) {
      if (/** @type {Refusal} */ (error).code === errorCodes.changed) return "changed";
      this.#report(error);
      return undefined;
    }
  }

  /** @param {Rule[]} rules made from those that this page has @returns {Promise<boolean>} whether the show took them */
  async setRules(rules) {
    const schedule = await this.command("schedule.set", { rules, for_version: this.schedule.value?.version });
    if (schedule) this.schedule.set(schedule);
    return Boolean(schedule);
  }

  /** For requests that the page makes by itself, and makes again after a lost connection. @param {Refusal} refusal */
  reportRefusal = (refusal) => {
    if (refusal.code) this.#report(refusal);
  };

  #discardLookEdits() {
    this.edits.discard();
    this.followEdits.discard();
  }

  /** @param {State} state */
  #take(state) {
    if (state.revision < this.#revision) return;
    this.#revision = state.revision;
    this.state.set(state);
  }

  /**
   * A list that is fetched on connecting, and again when the show says that it has changed.
   * @template {keyof Results} M
   * @template {Results[M] | null} E
   * @param {M} method @param {(keyof Notifications)[]} notices
   * @param {Signal<unknown>} allowed it is also fetched when this changes to anything true
   * @param {E} empty @param {() => object} [params]
   */
  #mirror(method, notices, allowed, empty, params) {
    const { connection } = this;
    const list = new Signal(/** @type {Results[M] | (E & null)} */ (empty));
    let stale = false;
    let fetching = false;
    const refresh = async () => {
      stale = true;
      if (fetching) return;
      fetching = true;
      while (stale && connection.online.value && allowed.value) {
        stale = false;
        await connection.call(method, params?.()).then((result) => list.set(result), this.reportRefusal);
      }
      fetching = false;
    };
    for (const notice of notices) connection.on(notice, refresh);
    for (const source of new Set([connection.online, allowed])) source.subscribe(refresh);
    return list;
  }
}
