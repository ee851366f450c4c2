// Giving a screen a show of its own from a phone.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { test } from "node:test";
import { button, heading, launchBrowser, openPane, openTab, sheet, visit } from "./support/browser.js";
import { startShow } from "./support/show.js";
import { becomes } from "./support/waiting.js";
import { startXServer } from "./support/x_server.js";

test("a screen gets its own show, which the page then controls, and gives it back", async (t) => {
  const [browser, xServer] = await Promise.all([launchBrowser(), startXServer(800, 400)]);
  const plug = (...words) => execFileSync("xrandr", ["-display", xServer.display, "--setmonitor", ...words]);
  plug("HDMI-1", "480/100x270/100+0+60", "screen");
  plug("DP-2", "300/100x400/100+500+0", "none");
  const show = await startShow(["doom-fire", "--kiosk", "--screen", "HDMI-1", "--fps", "20"], xServer);
  t.after(async () => {
    await show.close();
    await Promise.all([browser.close(), xServer.close()]);
  });
  const effects = async () =>
    (await show.call("outputs.list")).map(({ name, effect }) => `${name} ${effect}`);
  const page = await visit(t, browser, show.link);
  const picker = page.getByRole("radiogroup", { name: "Output" });
  await openPane(page, "Display");
  assert.equal(await picker.isVisible(), false);

  await button(page, /Not in use/).click();
  await sheet(page, "DP-2 shows").getByRole("textbox").fill("Door <b>");
  await button(page, "Add").click();
  await picker.getByRole("radio", { name: "Door <b>" }).check();
  await openTab(page, "Effects");
  await button(page, /^Bouncy ball/).click();
  await becomes(effects, ["main doom-fire", "Door <b> bouncy-ball"]);
  await page.reload();
  await heading(page, "Bouncy ball");

  await show.call("effect.select", { id: "football", output: "Door <b>" });
  const guest = await visit(t, browser, (await show.call("guests.invite")).url);
  await heading(guest, "Football");
  await guest.close();

  await openPane(page, "Display");
  await button(page, /Which is which/).click();
  await button(page, /DP-2/).click();
  await button(sheet(page, "DP-2 shows"), /^main/).click();
  await becomes(effects, ["main doom-fire"]);
  await heading(page, "Doom fire");
  await picker.waitFor({ state: "hidden" });
});
