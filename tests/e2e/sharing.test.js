// Pairing, guests, and coming back after the connection or the show has gone.

import assert from "node:assert/strict";
import { after, before, describe, test } from "node:test";
import {
  button,
  complaint,
  confirm,
  expectPassing,
  fingersOn,
  heading,
  launchBrowser,
  openTab,
  previewHue,
  spot,
  visit,
} from "./support/browser.js";
import { startProxy } from "./support/proxy.js";
import { startShow, withTestEffects } from "./support/show.js";
import { becomes } from "./support/waiting.js";

/** Opens one of the sheets that hold a code, and returns its link. */
async function linkFrom(owner, action) {
  await openTab(owner, "Share");
  await button(owner, new RegExp(`^${action}`)).click();
  await owner.getByRole("img", { name: "QR code" }).waitFor();
  return owner.getByLabel("Link", { exact: true }).inputValue();
}

// Two at a time, since one of them spends most of its time in silence.
describe("sharing", { concurrency: 2 }, () => {
  let browser;
  before(async () => {
    browser = await launchBrowser();
  });
  after(() => browser?.close());

  async function sampler(t, ...flags) {
    const show = await startShow(["sampler", ...withTestEffects, ...flags]);
    t.after(() => show.close());
    return show;
  }

  test("a connection that dies in silence is noticed and replaced", async (t) => {
    const show = await sampler(t);
    const proxy = await startProxy(t, show);
    const page = await visit(t, browser, `${proxy.url}#token=${show.token}`);
    await becomes(() => previewHue(page), "blue");
    await expectPassing(page, "Connection lost. Reconnecting…", () => {
      proxy.stall();
      return show.call("params.set", { values: { color: "#ff0000" } });
    });
    await becomes(() => previewHue(page), "red");
  });

  test("a code pairs one device once, leaves the address bar, and the device can be revoked", async (t) => {
    const show = await sampler(t);
    const names = async () => (await show.call("devices.list")).map(({ name }) => name);
    const owner = await visit(t, browser, show.ownerLink);
    const link = await linkFrom(owner, "Pair a device");
    const phone = await expectPassing(owner, "Paired Chrome on Android", () => visit(t, browser, link));
    await heading(phone, "Sampler");
    assert.equal(phone.url(), `${show.origin}/`);

    const unused = (await show.call("pair.start")).url;
    await phone.goto(unused);
    await becomes(() => phone.sent.filter(({ method }) => method === "session.hello").length, 2);
    await phone.reload();
    await heading(phone, "Sampler");
    assert.deepEqual(await names(), ["Chrome on Android"]);

    await button(owner, "Revoke Chrome on Android").click();
    await confirm(owner, "Revoke");
    await heading(phone, "This device was revoked");
    await phone.reload();
    await heading(phone, "Pair this device");
    assert.ok(await phone.getByText("idleglow pair").isHidden(), "a guest may be reading this");
    await phone.getByText("This is my show").tap();
    await phone.getByText("idleglow pair").waitFor();

    const paste = async (text) => {
      await phone.getByLabel("Link or token").fill(text);
      await button(phone, "Connect").tap();
    };
    await paste("not a link");
    await complaint(phone, "Paste the whole link");
    await paste(link);
    await heading(phone, "That code does not work");
    await paste(unused);
    await heading(phone, "Sampler");
  });

  test("guests land on the pad in their colour, get what the owner allows, and can be removed", async (t) => {
    const show = await sampler(t);
    const owner = await visit(t, browser, show.ownerLink);
    const link = await linkFrom(owner, "Invite guests");
    await button(owner, "Close").click();
    const guest = await visit(t, browser, link);
    await becomes(() => previewHue(guest), "blue");
    const [{ color }] = (await show.call("guests.list")).guests;
    const channels = color.match(/\w\w/g).map((digits) => Number.parseInt(digits, 16));
    const frame = await guest.locator(".pad").evaluate((pad) => getComputedStyle(pad).boxShadow);
    assert.ok(frame.startsWith(`rgb(${channels.join(", ")})`), frame);
    assert.equal(await guest.getByRole("tab").count(), 0);
    assert.equal(await button(guest, /Pause|Next effect|Ring/).count(), 0);
    const fingers = await fingersOn(guest);
    await fingers.press(1, await spot(guest.locator(".pad"), 0.3, 0.6));
    await becomes(() => show.readout("fingers"), "3,6");
    await fingers.lift(1);

    const tabs = () => guest.getByRole("tab").allInnerTexts();
    await owner.getByRole("switch", { name: "Adjust settings" }).click();
    await becomes(tabs, ["Play", "Adjust"]);
    await openTab(guest, "Adjust");
    await guest.getByRole("switch", { name: "Lit" }).check();
    await becomes(() => show.param("lit"), true);
    assert.equal(await button(guest, /^Model/).count(), 0);
    await owner.getByRole("switch", { name: "Choose effects" }).click();
    await owner.getByRole("switch", { name: "Adjust settings" }).click();
    await becomes(tabs, ["Play", "Effects", "Presets"]);
    await button(guest, "Red alert").tap();
    await becomes(() => previewHue(guest), "red");

    await owner.getByRole("radio", { name: "Bottom right" }).click();
    await becomes(async () => (await show.call("guests.list")).corner, "bottom-right");

    await button(owner, /^Remove guest/).click();
    await heading(guest, "Thanks for playing");
    await guest.goto((await show.call("guests.invite")).url);
    await button(owner, "Remove all guests").click();
    await confirm(owner, "Remove all");
    await heading(guest, "Thanks for playing");
    await guest.goto(link);
    await heading(guest, "That invitation has ended");
  });

  test("a guest who has dropped out can be removed while nobody is connected", async (t) => {
    const show = await sampler(t);
    const guest = await visit(t, browser, (await show.call("guests.invite")).url);
    await heading(guest, "Sampler");
    await guest.goto("about:blank");
    const owner = await visit(t, browser, show.ownerLink);
    await openTab(owner, "Share");
    await owner.getByText("No guest is connected").waitFor();
    const { url } = await show.call("guests.invite");
    await button(owner, "Remove all guests").click();
    await confirm(owner, "Remove all");
    await becomes(async () => (await show.call("guests.invite")).url === url, false);
    await guest.goto(show.origin);
    await heading(guest, "That invitation has ended");
  });

  test("a guest who joined again in another tab is told so, and can join again", async (t) => {
    const show = await sampler(t);
    const guest = await visit(t, browser, (await show.call("guests.invite")).url);
    await heading(guest, "Sampler");
    await (await guest.context().newPage()).goto(show.origin);
    await guest.getByText("You joined again elsewhere").waitFor();
    await guest.bringToFront();
    await button(guest, "Join again").tap();
    await heading(guest, "Sampler");
  });

  test("a code's sheet offers no dead code after a restart, and devices and posters can be named", async (t) => {
    const show = await sampler(t);
    const owner = await visit(t, browser, show.ownerLink);
    const dead = await linkFrom(owner, "Pair a device");
    await show.stop();
    await owner.getByText("A new code comes when it is back").waitFor();
    await expectPassing(owner, "Connected again", () => show.start());
    const link = await owner.getByLabel("Link", { exact: true }).inputValue();
    assert.notEqual(link, dead);
    await heading(await visit(t, browser, link), "Sampler");

    await show.call("guests.invite", { printable: true });
    await show.call("guests.invite", { printable: true });
    await button(owner, "Rename Printed invitation 2").tap();
    await owner.getByLabel("Name", { exact: true }).fill("By the door");
    await confirm(owner, "Rename");
    await button(owner, "Revoke By the door").waitFor();
  });

  test("an owner can try the guests' link, and is still the owner in another tab", async (t) => {
    const show = await sampler(t);
    const page = await visit(t, browser, show.link);
    await heading(page, "Sampler");
    await page.goto((await show.call("guests.invite")).url);
    await page.getByText(/^You are \w+ \w+$/).waitFor();
    await page.reload();
    await page.getByText(/^You are \w+ \w+$/).waitFor();
    const other = await page.context().newPage();
    await other.goto(show.origin);
    await other.getByRole("tab", { name: "Share" }).waitFor();
    await page.bringToFront();
    await button(page, "Back to your own remote").tap();
    await page.getByRole("tab", { name: "Share" }).waitFor();
  });

  test("a guest who is removed while out of reach does not come back", async (t) => {
    const show = await sampler(t);
    const proxy = await startProxy(t, show);
    const { token } = await show.call("guests.invite", { printable: true });
    const guest = await visit(t, browser, `${proxy.url}#guest=${token}`);
    await heading(guest, "Sampler");
    proxy.stall();
    await show.call("guests.remove");
    await show.stop();
    await show.start();
    await guest.reload();
    await heading(guest, "That invitation has ended");
  });

  test("a dead token does not hold up a good code, even from a throttled address", async (t) => {
    const show = await sampler(t);
    const page = await visit(t, browser, show.origin);
    await page.evaluate(() => localStorage.setItem("idleglow:/:owner", "dead"));
    const guess = () => fetch(`${show.origin}/rpc`, { method: "POST", body: "{}" });
    while ((await guess()).status !== 429);
    await page.goto((await show.call("pair.start")).url);
    await heading(page, "Sampler");
    assert.equal(page.sent.filter(({ method }) => method === "session.hello").length, 2);
  });

  test("the owner is told of an error in the config until it is put right", async (t) => {
    const show = await sampler(t);
    const owner = await visit(t, browser, show.ownerLink);
    await show.write(".config/idleglow/config.toml", "[run]\ntls = True\n");
    await button(owner, "The config has an error").tap();
    await owner.getByRole("dialog").getByText("config.toml, line 2:").waitFor();
    await show.write(".config/idleglow/config.toml", "[run]\n");
    await button(owner, "The config has an error").waitFor({ state: "detached" });
  });

  test("after a restart, the owner and a guest with a printed invitation come back by themselves", async (t) => {
    const show = await sampler(t);
    const owner = await visit(t, browser, show.link);
    const guest = await visit(t, browser, await linkFrom(owner, "Print an invitation"));
    await owner.emulateMedia({ media: "print" });
    assert.match(
      await owner.locator("body").innerText(),
      /^Play with this screen\s+Join[^\n]*\s+Printed invitation$/,
    );
    await owner.emulateMedia({ media: null });
    await button(owner, "Close").tap();
    await heading(guest, "Sampler");
    for (let level = 1; level < 20; ++level) await show.call("params.set", { values: { level } });

    await show.stop();
    for (const page of [owner, guest]) await page.getByText("The show has stopped. Waiting for it").waitFor();
    await button(owner, "Pause").tap();
    await complaint(owner, "The show is not connected.");
    await show.start();
    await owner.getByText("The show has stopped. Waiting for it").waitFor({ state: "hidden" });
    assert.equal(await owner.getByText("Connected again").count(), 0, "it must not replace the failure");
    await show.call("effect.select", { id: "fragile", fade: 0 });
    for (const page of [owner, guest]) await heading(page, "Fragile");
  });
});
