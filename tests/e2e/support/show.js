// Starts the real program, on a free loopback port, in a home folder of its own.

import { execFile, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdir, mkdtemp, readFile, rm, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { fileURLToPath } from "node:url";
import { promisify } from "node:util";
import { checkerFor } from "./schemas.js";

let checkSchema;

const buildDir = process.env.IDLEGLOW_BUILD_DIR ?? fileURLToPath(new URL("../../../build", import.meta.url));

export const programPath = join(buildDir, "bin/idleglow");

/** Adds the effects `sampler`, `markup` and `fragile`. */
export const withTestEffects = ["--plugin-dir", join(buildDir, "tests/e2e/plugins")];

function environmentFor(home, display) {
  const inherited = Object.entries(process.env).filter(
    ([name]) => !/^(XDG_|QT_|PULSE_|JOURNAL_STREAM$)|DISPLAY$/.test(name),
  );
  return {
    ...Object.fromEntries(inherited),
    HOME: home,
    XDG_RUNTIME_DIR: home,
    XDG_DATA_DIRS: `${join(home, "system")}:/usr/share`,
    PULSE_SERVER: `unix:${join(home, "no-sound-server")}`,
    LC_ALL: "C.UTF-8",
    ...(display && { DISPLAY: display }),
  };
}

class Show {
  /** The link that the program printed. */
  link = "";
  /** As "http://127.0.0.1:40123". */
  origin = "";
  port = 0;
  /** The owner's. */
  token = "";
  /** All that it has written to standard error. */
  log = "";
  #args;
  #process;

  #machine;

  constructor(home, args, display, machine) {
    this.#machine = machine;
    this.home = home;
    this.environment = environmentFor(home, display);
    this.#args = ["run", ...args, ...(display ? [] : ["--headless"])];
  }

  /** A link that lets the owner in any number of times. */
  get ownerLink() {
    return `${this.origin}/#token=${this.token}`;
  }

  /** The words that run `idleglow` on this show's machine. */
  #command(...words) {
    return [...(this.#machine?.enter ?? []), programPath, ...words];
  }

  /** Runs `idleglow` on this show's machine, and gives the JSON that it prints. */
  async json(...words) {
    const [program, ...rest] = this.#command(...words);
    const options = { env: this.environment, cwd: this.home };
    return JSON.parse((await promisify(execFile)(program, rest, options)).stdout);
  }

  /** After stop(), starts it again with the same port and home. */
  async start() {
    const [program, ...words] = this.#command(...this.#args, "--listen", `127.0.0.1:${this.port}`);
    const child = spawn(program, words, {
      env: this.environment,
      stdio: ["ignore", "pipe", "pipe"],
    });
    this.#process = child;
    child.stderr.on("data", (text) => {
      this.log += text;
    });
    this.link = await new Promise((resolve, reject) => {
      let printed = "";
      child.stdout.on("data", (text) => {
        printed += text;
        const link = /https?:\/\/\S+(?=\s)/.exec(printed);
        if (link) resolve(link[0]);
      });
      child.on("error", reject);
      child.on("close", (status) =>
        reject(new Error(`idleglow ended with ${status} and no link: ${this.log}`)),
      );
    });
    this.origin = new URL(this.link).origin;
    this.port = Number(new URL(this.link).port);
    this.token = (await readFile(join(this.home, ".local/state/idleglow/token"), "utf8")).trim();
  }

  /** One request as the owner. An error is thrown, with its JSON-RPC `code`, and so is a result that breaks its schema. */
  async call(method, params = {}) {
    checkSchema ??= checkerFor(await this.#post("rpc.discover", {}));
    const result = await this.#post(method, params);
    checkSchema(method, result);
    return result;
  }

  async #post(method, params) {
    const response = await fetch(`${this.origin}/rpc`, {
      method: "POST",
      headers: { Authorization: `Bearer ${this.token}`, "Content-Type": "application/json" },
      body: JSON.stringify({ jsonrpc: "2.0", id: 1, method, params }),
    });
    const { result, error } = await response.json();
    if (error) throw Object.assign(new Error(`${method}: ${error.message}`), { code: error.code });
    return result;
  }

  /** Writes a file in its home. */
  async write(path, content) {
    await mkdir(dirname(join(this.home, path)), { recursive: true });
    await writeFile(join(this.home, path), content);
  }

  async param(id) {
    return (await this.call("state.get")).params[id];
  }

  async readout(id) {
    return (await this.call("stats.get")).readouts[id];
  }

  async stop(signal = "SIGTERM") {
    const child = this.#process;
    if (!child?.pid || child.exitCode !== null || child.signalCode !== null) return;
    child.kill(signal);
    await once(child, "exit");
  }

  /** Stops it, and removes its home. */
  async close() {
    await this.stop();
    await rm(this.home, { recursive: true, force: true, maxRetries: 3 });
  }
}

/**
 * Resolves once the show listens. The caller ends it with close().
 * @param {string[]} args what follows `idleglow run`
 * @param {{display?: string, files?: object, zone?: string, machine?: object}} options with no X display, it runs headless;
 *   `files` are put in its home first, by path
 */
export async function startShow(args = [], { display, files = {}, zone, machine } = {}) {
  const show = new Show(await mkdtemp(join(tmpdir(), "idleglow-")), args, display, machine);
  if (zone) show.environment.TZ = zone;
  try {
    for (const [path, content] of Object.entries(files)) await show.write(path, content);
    await show.start();
  } catch (error) {
    await show.close();
    throw error;
  }
  return show;
}
