// A show on one machine, with its owner and its guests on another.

import assert from "node:assert/strict";
import { execFile } from "node:child_process";
import { copyFile, readFile, rm } from "node:fs/promises";
import { join } from "node:path";
import { after, before, describe, test } from "node:test";
import { promisify } from "node:util";
import { button, heading, launchBrowser, phone, visit } from "./support/browser.js";
import { startEavesdropper, startMachine } from "./support/network.js";
import { programPath, startShow, withTestEffects } from "./support/show.js";
import { eventually } from "./support/waiting.js";

const run = promisify(execFile);
/** Its user has accepted the show's certificate. */
const trustingPhone = { ...phone, ignoreHTTPSErrors: true };

describe("between two machines", () => {
  let browser;
  let machine;
  before(async () => {
    machine = await startMachine();
    browser = await launchBrowser();
  });
  after(() => {
    machine?.close();
    return browser?.close();
  });

  async function farShow(t, ...flags) {
    const show = await startShow(["sampler", "--lan", ...withTestEffects, ...flags], { machine });
    t.after(() => show.close());
    const options = { env: show.environment, cwd: show.home };
    const link = (...words) => show.json("pair", "--json", ...words);
    /** From this machine. */
    const ctl = (...words) => run(programPath, ["ctl", ...words], options);
    return { show, link, ctl, host: `${machine.address}:${show.port}` };
  }

  const askState = JSON.stringify({ jsonrpc: "2.0", id: 1, method: "state.get" });

  function post(host, token, path = "rpc", body = askState) {
    const headers = { Authorization: `Bearer ${token}`, "X-File-Name": "a.png" };
    return fetch(`http://${host}/${path}`, { method: "POST", headers, body, redirect: "manual" });
  }

  test("ctl pairs over HTTPS, pins the certificate, and refuses another", async (t) => {
    const { show, link, ctl, host } = await farShow(t);
    const { url } = await link();
    assert.match(url, new RegExp(`^https://${host}/\\?fp=[\\w-]{43}#pair=`));
    await assert.rejects(
      ctl("status", "--url", url.replace(/fp=.{4}/, "fp=AAAA")),
      /not the one that was paired with/,
    );
    await ctl("status", "--url", url, "--token-file", "hall");

    const tap = await startEavesdropper(t, machine.address, show.port);
    await show.write("a.png", "bytes");
    assert.equal((await ctl("upload", "a.png", "--url", tap.host, "--token-file", "hall")).stdout, "a.png\n");
    const token = (await readFile(join(show.home, "hall"), "utf8")).trim();
    assert.ok(tap.heard.length > 0 && !tap.heard.includes(token));

    await show.stop();
    await show.start();
    await ctl("status", "--url", host, "--token-file", "hall");
    await show.stop();
    await rm(join(show.home, ".local/state/idleglow/tls.pem"));
    await show.start();
    await assert.rejects(
      ctl("status", "--url", host, "--token-file", "hall"),
      /not the one that was paired with/,
    );
  });

  test("a token with no pin is never sent in the clear, and a link's fingerprint pins it", async (t) => {
    const { show, link, ctl, host } = await farShow(t);
    const tap = await startEavesdropper(t, machine.address, show.port);
    await copyFile(join(show.home, ".local/state/idleglow/token"), join(show.home, "old"));
    await assert.rejects(
      ctl("status", "--url", `http://${tap.host}`, "--token-file", "old"),
      /idleglow pair/,
    );
    assert.ok(!tap.heard.includes(show.token));
    await ctl("status", "--url", (await link()).url.split("#")[0], "--token-file", "old");
    await ctl("status", "--url", host, "--token-file", "old");
  });

  test("the service refuses an owner's token over plain HTTP, and a code that came so is spent", async (t) => {
    const { show, link, ctl, host } = await farShow(t);
    for (const path of ["rpc", "upload"]) assert.equal((await post(host, show.token, path)).status, 403);
    const { url, code } = await link();
    for (const secret of [show.token, code]) {
      await assert.rejects(ctl("status", "--url", `http://${host}/#guest=${secret}`), /must use HTTPS/);
    }
    await assert.rejects(ctl("status", "--url", url), /wrong, used, expired or revoked/);
  });

  test("guests join over plain HTTP with no warning, and the owner's page moves to HTTPS", async (t) => {
    const { show, link, ctl, host } = await farShow(t);
    const invitation = await link("--guests");
    assert.deepEqual([invitation.url.split("#")[0], invitation.warning], [`http://${host}/`, undefined]);
    await heading(await visit(t, browser, invitation.url), "Sampler");
    await ctl("status", "--url", invitation.url, "--token-file", "guest");
    await ctl("status", "--url", host, "--token-file", "guest");

    await heading(await visit(t, browser, (await link()).url, trustingPhone), "Sampler");

    // As a phone that was paired over plain HTTP has it.
    const tap = await startEavesdropper(t, machine.address, show.port);
    const page = await visit(t, browser, `http://${tap.host}/`, trustingPhone);
    await page.evaluate((token) => localStorage.setItem("idleglow:/:owner", token), show.token);
    await page.reload();
    await page.getByRole("link", { name: "Continue over HTTPS" }).click();
    await page.getByRole("tab", { name: "Share" }).waitFor();
    assert.equal(page.url(), `https://${tap.host}/`);
    assert.ok(!tap.heard.includes(show.token));
  });

  test("Safari stays paired when its storage is erased, and other browsers get no cookie", async (t) => {
    const { link, host } = await farShow(t);
    const other = await visit(t, browser, (await link()).url, trustingPhone);
    await heading(other, "Sampler");

    const safari = await visit(t, browser, "about:blank", trustingPhone);
    await safari.addInitScript(() =>
      Object.defineProperty(navigator, "vendor", { value: "Apple Computer, Inc." }),
    );
    await safari.goto((await link()).url);
    const cookie = await eventually(
      async () => (await safari.context().cookies())[0] ?? assert.fail("no cookie"),
    );
    assert.deepEqual(
      [cookie.path, cookie.secure, cookie.httpOnly, cookie.sameSite],
      [`/remembered/${host.split(":")[1]}`, true, true, "Strict"],
    );
    assert.deepEqual(await other.context().cookies(), []);

    await safari.evaluate(() => localStorage.clear());
    await safari.reload();
    await safari.getByRole("tab", { name: "Share" }).waitFor();

    const guest = (await link("--guests")).token;
    assert.equal((await post(host, guest, "remembered/1/token", "")).status, 403);
    const headers = { Cookie: `${cookie.name}=${cookie.value}` };
    assert.equal((await fetch(`http://${host}/rpc`, { method: "POST", headers })).status, 401);
  });

  test("starting a game from the page lets a guest on another machine in", async (t) => {
    const { show, link, host } = await farShow(t);
    const owner = await visit(t, browser, (await link()).url, trustingPhone);
    await button(owner, "Get started").tap();
    await button(owner, /^Start a game/).tap();
    await owner.getByRole("dialog").waitFor({ state: "detached" });
    assert.equal((await show.json("ctl", "call", "guests.list")).corner, "bottom-right");
    const guest = await visit(t, browser, `http://${host}/#guest=${(await link("--guests")).token}`);
    await guest.getByRole("group", { name: "Game pad" }).waitFor();
  });

  test("with tls = false written out, owners use plain HTTP and are warned", async (t) => {
    const { show, link, ctl, host } = await farShow(t, "--tls=false");
    const { url, warning } = await link();
    assert.match(warning, /not encrypted/);
    await ctl("status", "--url", url, "--token-file", "hall");
    assert.equal((await post(host, show.token)).status, 200);
    const tap = await startEavesdropper(t, machine.address, show.port);
    await heading(await visit(t, browser, `http://${tap.host}/#token=${show.token}`), "Sampler");
    assert.ok(tap.heard.includes(show.token));
  });

  test("an explicit --tls redirects guests too", async (t) => {
    const { link, host } = await farShow(t, "--tls");
    const { url, token } = await link("--guests");
    assert.ok(url.startsWith(`https://${host}/`));
    assert.equal((await post(host, token)).headers.get("location"), `https://${host}/`);
  });
});
