// The numbers of the show's protocol, and short names for some of its types.

/**
 * @import {Effect, Follow, Param, Rule, Value} from "./protocol_types.js"
 *
 * @typedef {Record<string, Value>} Values
 * @typedef {Param["type"]} ParamType
 * @typedef {Required<Pick<Effect, "author" | "license" | "params" | "controls" | "readouts">>} Declaration
 * @typedef {Pick<Rule, "effect" | "preset" | "playlist" | "scene">} ContentRef
 */

export const protocolVersion = 1;

export const errorCodes = { unauthenticated: -32001, overtaken: -32005, changed: -32006 };

export const closeCodes = { quitting: 1001, revoked: 4002, idle: 4003 };

export const limits = { textBytes: 1024, nameBytes: 400, uploadMebibytes: 256, playlistItems: 500 };

export const soundSignals = /** @type {const} */ (["level", "bass", "mid", "treble", "beat"]);
export const tempoSignals = ["pulse", "phase", "bar"];
export const oscillatorSignals = ["oscillator", "triangle", "saw", "square", "random"];

/** Whether it is a built-in filter, transition or overlay, which lists of things to show leave out. @param {Effect} effect */
export function isOnlyForScenes({ id, role, tags }) {
  return id.startsWith("ig-") && (role !== "generator" || tags.includes("overlay"));
}

/** What the show answered in place of a result. `code` is 0 if it never answered. */
export class Refusal extends Error {
  /** @param {string} message @param {number} [code] @param {{wrong_token?: boolean}} [data] */
  constructor(message, code = 0, data = {}) {
    super(message);
    this.code = code;
    this.wrongToken = code === errorCodes.unauthenticated || data.wrong_token === true;
  }
}

/** Catches the refusal of an edit that arrived after its effect had gone. @param {Refusal} refusal */
export function ignoreStaleEdit(refusal) {
  if (refusal.code !== errorCodes.changed) throw refusal;
}

/** Leaves out the parameters that follow nothing. @param {Record<string, Follow>} follows */
export function activeFollows(follows) {
  return Object.fromEntries(Object.entries(follows).filter(([, { signal }]) => signal !== "none"));
}
