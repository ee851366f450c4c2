// axe's checks, on every screen and sheet.

import assert from "node:assert/strict";
import { after, before, describe, test } from "node:test";
import axe from "axe-core";
import {
  button,
  complaint,
  desktop,
  heading,
  launchBrowser,
  openPane,
  openTab,
  phone,
  phoneOnItsSide,
  visit,
} from "./support/browser.js";
import { startShow, withTestEffects } from "./support/show.js";

/** Also checks that nothing sticks out sideways. */
async function audit(page, screen) {
  if (!(await page.evaluate(() => "axe" in window))) await page.evaluate(axe.source);
  const faults = await page.evaluate(async () => {
    const { violations } = await axe.run({
      preload: false,
      resultTypes: ["violations"],
      rules: { "target-size": { enabled: true } },
    });
    const wide = [...document.querySelectorAll(".gate, .panel .screen, .sheet-body")].filter(
      (part) => part.scrollWidth > part.clientWidth,
    );
    return [
      ...violations.flatMap(({ id, nodes }) =>
        nodes.map((node) => `${id}: ${node.html}: ${node.failureSummary}`),
      ),
      ...wide.map((part) => `too wide: ${part.className}`),
    ];
  });
  assert.ok(faults.length === 0, `${screen}:\n${faults.join("\n")}`);
}

async function auditSheet(page, opener) {
  await button(page, opener).click();
  await page.getByRole("dialog").last().waitFor();
  await audit(page, `the sheet of ${opener}`);
  await page.keyboard.press("Escape");
}

describe("accessibility", () => {
  let browser;
  let show;
  before(async () => {
    [browser, show] = await Promise.all([launchBrowser(), startShow(["sampler", ...withTestEffects])]);
    await show.call("presets.save", { name: "Mine" });
    await show.call("params.set", { values: { level: 50 } });
  });
  after(() => Promise.all([browser?.close(), show?.close()]));

  test("every screen passes on a phone", async (t) => {
    const guest = await visit(t, browser, (await show.call("guests.invite")).url, phoneOnItsSide);
    await heading(guest, "Sampler");
    await audit(guest, "a guest's pad");

    const page = await visit(t, browser, show.origin);
    await button(page, "Connect").tap();
    await complaint(page, "Paste");
    await audit(page, "pairing, with an error");
    await button(page, "Dismiss").tap();
    await page.goto(show.link);
    await heading(page, "Sampler");
    for (const screen of ["Play", "Effects", "Presets", "Adjust"]) {
      await openTab(page, screen);
      if (screen === "Adjust") await button(page, "Pick Colour").tap();
      await audit(page, screen);
    }
    for (const opener of [/^Model/, "Reset all"]) await auditSheet(page, opener);
    await openTab(page, "Share");
    for (const opener of [/^Invite/, /^Print an/, /^Pair a/]) await auditSheet(page, opener);
    await audit(page, "Share");
  });

  test("the show's panes, their editors and a follow pass on a narrow phone", async (t) => {
    await show.call("playlists.save", { name: "Hall", items: ["sampler:Mine@1h", "sampler"] });
    await show.call("playlist.play", { name: "Hall" });
    await show.call("params.follow", { id: "level", signal: "bass" });
    await show.call("schedule.set", { rules: ["sat 10:00-12:00 on playlist=Hall brightness=0.5"] });
    const page = await visit(t, browser, show.ownerLink, { ...phone, viewport: { width: 360, height: 720 } });
    await openTab(page, "Adjust");
    await button(page, "Level follows Bass").tap();
    await audit(page, "a follow");
    await openPane(page, "Playlists");
    await audit(page, "Playlists");
    await button(page, "Edit Hall").tap();
    await button(page, /^Sampler: Mine/).tap();
    await audit(page, "a playlist's editor");
    await auditSheet(page, "Add…");
    await page.keyboard.press("Escape");
    await openTab(page, "Schedule");
    await audit(page, "Schedule");
    await auditSheet(page, /^Switch on, play Hall/);
    await openTab(page, "Sound");
    await button(page, "Microphone").waitFor();
    await audit(page, "Sound");
    await openTab(page, "Display");
    await page.getByRole("switch", { name: "Display on" }).uncheck();
    await audit(page, "Display, switched off");
    await button(page, "Switch on").tap();
  });

  test("the desktop passes, connected or not, and its tabs answer the keyboard", async (t) => {
    const page = await visit(t, browser, show.ownerLink, desktop);
    await heading(page, "Sampler");
    await audit(page, "the desktop");
    await page.getByRole("tab", { name: "Adjust" }).press("ArrowRight");
    await page.getByRole("tabpanel", { name: "Presets" }).waitFor();
    await show.stop();
    await page.getByText("The show has stopped. Waiting").waitFor();
    await audit(page, "the desktop, waiting for the show");
  });
});
