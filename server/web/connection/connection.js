// Keeps the page connected: says hello with the first secret that works, and comes back after a loss.

import { Signal } from "../widgets/signal.js";
import { closeCodes, protocolVersion, Refusal } from "./protocol.js";
import { RpcSocket } from "./rpc_socket.js";
import { mayBeOwner, secureUrl } from "./secure_link.js";

/**
 * @import {Candidate, Credentials, Link} from "./credentials.js"
 * @import {Notifications, Results, Session} from "./protocol_types.js"
 * @import {Closure} from "./rpc_socket.js"
 *
 * @typedef {"connecting" | "online" | "lost" | "stopped" | "refused"} Trying the page goes on by itself
 * @typedef {"unpaired" | "insecure" | "spent" | "unknown" | "uninvited" | "revoked" | "removed" | "idle"} Barred the user has to act
 * @typedef {{phase: Trying | Barred, reason?: string, secureUrl?: string}} Status
 */

const firstRetryMs = 250;
const slowestRetryMs = 3000;
const refusedRetryMs = 5000;

export class Connection {
  status = new Signal(/** @type {Status} */ ({ phase: "connecting" }));
  /** Who this is. It outlasts a lost connection, so that the page keeps its shape meanwhile. */
  session = new Signal(/** @type {Session | null} */ (null));
  online = new Signal(false);
  /** The secret that authorises uploads. */
  token = "";
  /** @type {(jpeg: Blob) => void} */
  onPicture = () => {};

  #output = "";
  #credentials;
  #name;
  #visible;
  /** @type {RpcSocket | null} */
  #socket = null;
  /** @type {Map<string, ((params: any) => void)[]>} */
  #handlers = new Map();
  #retryMs = firstRetryMs;
  #retryTimer = 0;
  #attempt = 0;

  /** @param {Credentials} credentials @param {string} name this device's @param {Signal<boolean>} visible */
  constructor(credentials, name, visible) {
    this.#credentials = credentials;
    this.#name = name;
    this.#visible = visible;
    visible.subscribe(() => this.#wake());
    addEventListener("online", () => this.#wake());
    this.on("player.changed", ({ name }) => {
      if (this.session.value) this.session.set({ ...this.session.value, name });
    });
    this.on("session.changed", ({ rights }) => {
      if (this.session.value) this.session.set({ ...this.session.value, rights });
    });
  }

  /** Starts afresh, with the link that the user has just opened if there is one. @param {Link | null} [link] */
  open(link = null) {
    this.#credentials.link = link;
    this.#drop({ phase: "connecting" });
    this.session.set(null);
    this.#connect();
  }

  /** Moves to another of the show's outputs, by saying hello again. @param {string} name empty for the first */
  useOutput(name) {
    this.#output = name;
    if (!this.online.value) return;
    this.#drop({ phase: "connecting" });
    this.#connect();
  }

  /** Whether this browser has an owner's token, whoever it is at present. */
  get isPaired() {
    return this.#credentials.isPaired;
  }

  openAsOwner() {
    this.#credentials.exhausted();
    this.open();
  }

  /** @template {keyof Notifications} N @param {N} method @param {(params: Notifications[N]) => void} handler */
  on(method, handler) {
    this.#handlers.set(method, [...(this.#handlers.get(method) ?? []), handler]);
  }

  /** @template {keyof Results} M @param {M} method @param {object} [params] @returns {Promise<Results[M]>} */
  call(method, params) {
    if (this.#socket && this.online.value) return this.#socket.call(method, params);
    return Promise.reject(new Refusal("the show is not connected"));
  }

  /** @returns {Promise<void>} */
  whenOnline() {
    return new Promise((resolve) => {
      if (this.online.value) return resolve();
      const stop = this.online.subscribe(() => resolve(stop()));
    });
  }

  /** Input is not queued: while there is no connection, it is dropped. @param {string} method @param {object} params */
  notify(method, params) {
    if (this.online.value) this.#socket?.notify(method, params);
  }

  async #connect() {
    this.#retryTimer = 0;
    const candidates = this.#credentials.candidates();
    const attempt = ++this.#attempt;
    const onlyGuest = candidates.length > 0 && candidates.every(({ kind }) => kind === "guest");
    const asOwner = onlyGuest || (await mayBeOwner().catch(() => null));
    if (attempt !== this.#attempt) return;
    if (asOwner === null) {
      this.#retry({ phase: this.status.value.phase === "stopped" ? "stopped" : "lost" });
      return;
    }
    for (const candidate of candidates.filter(({ kind }) => asOwner || kind === "guest")) {
      if (!(await this.#isRefused(candidate))) return;
      this.#credentials.refused(candidate);
    }
    const withheld = asOwner ? undefined : candidates.findLast(({ kind }) => kind !== "guest");
    const phase = withheld ? "insecure" : this.#whyBarred(candidates);
    this.#credentials.exhausted();
    this.#bar(asOwner ? { phase } : { phase, secureUrl: secureUrl(withheld) });
  }

  /** Scripts that came over plain HTTP can be tampered with, so the token does not stay where they can read it. */
  leaveForHttps() {
    this.#credentials.forget("owner");
  }

  /** Says hello, and deals with every outcome but a wrong secret. @param {Candidate} candidate */
  async #isRefused(candidate) {
    const socket = this.#dial();
    const hello = {
      protocol: protocolVersion,
      token: candidate.secret,
      name: this.#name,
      output: this.#output,
    };
    try {
      const welcome = await socket.call("session.hello", hello);
      if (socket === this.#socket) this.#enter(socket, candidate, welcome);
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      socket.close();
      const closure = await socket.closed;
      if (socket !== this.#socket) return false;
      if (error.wrongToken) return true;
      const reason = error.code ? error.message : closure.reason;
      const stopped = this.status.value.phase === "stopped";
      this.#retry(reason ? { phase: "refused", reason } : { phase: stopped ? "stopped" : "lost" });
    }
    return false;
  }

  #dial() {
    const url = new URL("rpc", location.href);
    url.protocol = url.protocol.replace("http", "ws");
    this.#socket = new RpcSocket(url, {
      notice: (method, params) => {
        for (const handler of this.#handlers.get(method) ?? []) handler(params);
      },
      picture: (jpeg) => this.onPicture(jpeg),
    });
    return this.#socket;
  }

  /** @param {RpcSocket} socket @param {Candidate} used @param {Session & {token?: string}} welcome */
  #enter(socket, used, welcome) {
    const { role, player, name, color, rights, version, output } = welcome;
    const { link } = this.#credentials;
    // Other users of this machine can read a command line, so a code from there must not stay usable.
    if (link?.kind === "signin" && used.slot) socket.notify("pair.cancel", { code: link.secret });
    this.#credentials.accepted(used, welcome);
    this.token = welcome.token ?? used.secret;
    this.#retryMs = firstRetryMs;
    this.session.set({ protocol: welcome.protocol, role, player, name, color, rights, version, output });
    this.online.set(true);
    this.status.set({ phase: "online" });
    socket.closed.then((closure) => socket === this.#socket && this.#closed(closure, role));
  }

  /** @param {Closure} closure @param {string} role */
  #closed({ code, reason }, role) {
    if (code === closeCodes.revoked) {
      this.#credentials.revoked(role);
      this.#bar({ phase: role === "owner" ? "revoked" : "removed" });
    } else if (code === closeCodes.idle) {
      this.#bar({ phase: "idle", reason });
    } else {
      this.#retry(code === closeCodes.quitting ? { phase: "stopped" } : { phase: "lost", reason });
    }
  }

  /** @param {Candidate[]} tried @returns {Barred} */
  #whyBarred(tried) {
    const kind = this.#credentials.link?.kind;
    if (kind) return kind === "guest" ? "uninvited" : "spent";
    if (tried.length === 0) return this.#credentials.wasGuest ? "uninvited" : "unpaired";
    return tried.some(({ slot }) => slot === "owner") ? "unknown" : "uninvited";
  }

  /** @param {Status} status */
  #retry(status) {
    this.#drop(status);
    // Jitter spreads out the reconnections of phones that all lost the show at once.
    const delayMs =
      (status.phase === "refused" ? refusedRetryMs : this.#retryMs) * (0.75 + Math.random() / 2);
    this.#retryMs = Math.min(slowestRetryMs, this.#retryMs * 1.5);
    // A hidden page waits until it is visible: a phone in a pocket should not take a guest's place.
    this.#retryTimer = setTimeout(() => this.#visible.value && this.#connect(), delayMs);
  }

  /** @param {Status} status */
  #bar(status) {
    this.#drop(status);
    this.session.set(null);
  }

  /** @param {Status} status */
  #drop(status) {
    clearTimeout(this.#retryTimer);
    this.#retryTimer = 0;
    this.#socket?.close();
    this.#socket = null;
    this.online.set(false);
    this.status.set(status);
  }

  /** After sleep or a change of network, a socket that looks open may be dead, and a wait may be needless. */
  #wake() {
    if (!this.#visible.value) return;
    if (this.online.value) {
      this.#socket?.probe();
    } else if (this.#retryTimer) {
      clearTimeout(this.#retryTimer);
      this.#connect();
    }
  }
}
