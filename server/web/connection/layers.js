// The layers that are showing, with the owner's latest changes, and which of them is being edited.

import { derive, Signal } from "../widgets/signal.js";
import { Edits } from "./edits.js";
import { activeFollows, ignoreStaleEdit } from "./protocol.js";

/**
 * @import {Subject} from "../adjust/subject.js"
 * @import {Filter, Follow, Layer, Value} from "./protocol_types.js"
 * @import {Show} from "./show.js"
 */

const editGapMs = 40;

export class Layers {
  /** The id of the one that is open in the editor, or "". */
  selected = new Signal("");
  #show;
  #report;
  /** @type {Edits<Partial<Layer>>} by layer */
  #updates;

  /** @param {Show} show @param {(error: unknown) => void} report */
  constructor(show, report) {
    this.#show = show;
    this.#report = report;
    this.#updates = new Edits(
      async (all) => {
        for (const [id, fields] of Object.entries(all))
          show.scene.set(await show.connection.call("layers.update", { ...fields, id }));
      },
      report,
      editGapMs,
    );
    /** Bottom first. @type {Signal<Layer[]>} */
    this.all = derive([show.scene, this.#updates], () =>
      (show.scene.value?.layers ?? []).map((layer) => ({ ...layer, ...this.#unanswered(layer.id) })),
    );
  }

  /** @param {string} id */
  find(id) {
    return this.all.value.find((layer) => layer.id === id);
  }

  /** For a change that a finger makes many times a second. @param {string} id @param {Partial<Layer>} fields */
  update(id, fields) {
    this.#updates.set(id, { ...this.#unanswered(id), ...fields });
  }

  /** @param {"layers.update" | "layers.move" | "layers.remove" | "layers.add"} method @param {object} params */
  async change(method, params) {
    const scene = await this.#show.command(method, params);
    if (scene) this.#show.scene.set(scene);
    return scene;
  }

  /** Adds a layer and opens it in the editor. @param {object} layer */
  async add(layer) {
    const before = new Set(this.all.value.map(({ id }) => id));
    const added = (await this.change("layers.add", layer))?.layers.find(({ id }) => !before.has(id));
    if (added) this.selected.set(added.id);
    return Boolean(added);
  }

  /** @param {string} path a layer's id, or "LAYER/FILTER" @returns {Filter | undefined} */
  slot(path) {
    const [id = "", filter] = path.split("/");
    const layer = this.find(id);
    return filter ? layer?.filters.find((each) => each.id === filter) : layer;
  }

  /**
   * The parameters of a layer or a filter. Call its `refresh` whenever `all` changes.
   * @param {string} path @param {string} effect
   * @returns {Promise<Subject & {follows: Signal<Record<string, Follow>>, refresh: () => void}>}
   */
  async subjectOf(path, effect) {
    const { connection, scene } = this.#show;
    const params = (await this.#show.command("effects.list", { id: effect }))?.[0]?.params ?? [];
    /** @param {"params.set" | "params.follow"} method @param {object} fields */
    const send = async (method, fields) => {
      await connection.call(method, { ...fields, layer: path, for_effect: effect }).catch(ignoreStaleEdit);
      scene.set(await connection.call("scene.get"));
    };
    /** @type {Edits<Value>} */
    const edits = new Edits((values) => send("params.set", { values }), this.#report, editGapMs);
    /** @type {Edits<Follow>} */
    const followEdits = new Edits(
      async (follows) => {
        for (const [id, follow] of Object.entries(follows)) await send("params.follow", { id, ...follow });
      },
      this.#report,
      editGapMs,
    );
    const stored = new Signal(this.slot(path));
    const values = derive([stored, edits], () => ({ ...stored.value?.params, ...edits.unanswered }));
    const follows = derive([stored, followEdits], () =>
      activeFollows({ ...stored.value?.follows, ...followEdits.unanswered }),
    );
    return {
      effect,
      layer: path,
      params,
      values,
      follows,
      edits,
      followEdits,
      isOn: () => this.slot(path)?.effect === effect,
      refresh: () => stored.set(this.slot(path)),
    };
  }

  /** @param {string} id */
  #unanswered(id) {
    return new Map(Object.entries(this.#updates.unanswered)).get(id);
  }
}
