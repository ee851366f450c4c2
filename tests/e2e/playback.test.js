// Playlists, the schedule and the display, from the owner's phone.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFile } from "node:fs/promises";
import { join } from "node:path";
import { before, describe, test } from "node:test";
import {
  button,
  complaint,
  expectPassing,
  fingersOn,
  heading,
  openPane,
  openTab,
  sheet,
  spot,
  visit,
} from "./support/browser.js";
import { programPath, withTestEffects } from "./support/show.js";
import { showAndPhone, suiteScope } from "./support/suite.js";
import { becomes, eventually } from "./support/waiting.js";

const markup = "<img src=x onerror=alert(1)>&amp;";
const config = `
[run]
schedule = ["sun 03:00-03:01 brightness=0.9"]
[playlists.lobby]
items = ["sampler:red-alert@1h", "doom-fire"]
`;
/** Fourteen hours ahead of UTC, and with no need of a time zone database. */
const zone = "SHOW-14";

describe("the programme", () => {
  const suite = suiteScope();
  let browser;
  let show;
  let page;
  before(async () => {
    const files = { ".config/idleglow/config.toml": config };
    ({ browser, show, page } = await showAndPhone(suite, ["sampler", ...withTestEffects], { files, zone }));
  });

  const state = () => show.call("state.get");
  const playlist = async (name) => (await show.call("playlists.list")).find((each) => each.name === name);
  const rules = async () => (await show.call("schedule.get")).rules;
  const ribbon = () => page.getByRole("group", { name: "Playlist", exact: true });
  const save = async () => {
    await button(page, "Save").tap();
    await page.getByRole("dialog").waitFor({ state: "detached" });
  };

  test("a playlist is made of effects, presets and what is showing, in the order that it is dragged into", async () => {
    await show.call("params.set", { values: { level: 33 } });
    await openPane(page, "Playlists");
    await button(page, /^New playlist/).tap();
    await button(page, "Add…").tap();
    const picker = sheet(page, "Add to the playlist");
    await button(picker, "Doom fire").tap();
    await button(picker, "Bouncy ball").tap();
    await picker.getByRole("searchbox").fill("alert");
    await button(picker, "Sampler: Red alert").tap();
    await button(picker, "Done").tap();
    await button(page, "Add what is showing").tap();
    await heading(page, "4 items · 4 min");
    await page.locator(".items img").first().waitFor();

    await button(page, "Remove Bouncy ball").tap();
    const fingers = await fingersOn(page);
    const below = await spot(button(page, "Move Sampler: My look"), 0.5, 0.9);
    await fingers.press(1, await spot(button(page, "Move Doom fire")));
    await fingers.move(1, below);
    await fingers.lift(1);
    await page.locator(".items li:last-child").getByText("Doom fire").waitFor();
    await button(page, "Move Sampler: My look").press("ArrowUp");
    await button(page, /^Doom fire/).tap();
    await page.getByLabel("Shows for: Doom fire").selectOption("10 s");
    await page.getByLabel("Fades in over: Doom fire").selectOption("None");
    await page.getByRole("combobox", { name: "Time for each" }).selectOption("5 min");
    await page.getByRole("combobox", { name: "Wait for players" }).selectOption("30 s");
    await page.getByRole("switch", { name: "Shuffle" }).check();

    await button(page, "Save").tap();
    await complaint(page, "a name first");
    await page.getByLabel("Playlist name").fill("lobby");
    await button(page, "Save").tap();
    await button(sheet(page, "That name is taken"), "Cancel").tap();
    await sheet(page, "That name is taken").waitFor({ state: "detached" });
    await page.keyboard.press("Escape");
    await sheet(page, "Discard your changes?").waitFor();
    await page.keyboard.press("Escape");
    await page.getByLabel("Playlist name").fill(markup);
    await save();
    const { version: _, ...saved } = await playlist(markup);
    assert.deepEqual(saved, {
      broken: [],
      name: markup,
      source: "saved",
      items: [
        { effect: "sampler", preset: "My look" },
        { effect: "sampler", preset: "red-alert" },
        { effect: "doom-fire", duration: 10, fade: 0 },
      ],
      duration: 300,
      fade: 2,
      wait: 30,
      shuffle: true,
    });
    await show.call("params.reset");
    await show.call("playlist.play", { name: markup, index: 0 });
    assert.equal(await show.param("level"), 33);
    await ribbon().getByText(markup).waitFor();
  });

  test("a playlist plays, counts down, skips and stops, and guests see none of it", async (t) => {
    await openPane(page, "Playlists");
    await button(page, /^lobby .* Play$/).tap();
    await ribbon().getByText("1 of 2").waitFor();
    const left = await ribbon().getByRole("timer").textContent();
    await eventually(async () => assert.notEqual(await ribbon().getByRole("timer").textContent(), left));
    await ribbon()
      .getByText(/^59:\d\d left$/)
      .waitFor();

    const guest = await visit(t, browser, (await show.call("guests.invite")).url);
    await show.call("guests.allow", { select: true, params: true });
    await openTab(guest, "Adjust");
    await guest.getByRole("slider", { name: "Level" }).waitFor();
    assert.deepEqual(await guest.getByRole("tab").allTextContents(), [
      "Play",
      "Effects",
      "Adjust",
      "Presets",
    ]);
    assert.equal(await button(guest, /playlist|follow/).count(), 0);

    await button(page, "Next effect").tap();
    await ribbon().getByText("2 of 2").waitFor();
    await button(page, "Previous effect").tap();
    await ribbon().getByText("1 of 2").waitFor();
    await button(page, "Stop the playlist").tap();
    await ribbon().waitFor({ state: "hidden" });
    assert.equal((await state()).playlist, null);
  });

  test("it says when a playlist waits for a player", async () => {
    await show.call("playlists.save", {
      name: "Quick",
      items: ["sampler", "sampler:red-alert"],
      duration: 0.5,
      fade: 0,
    });
    await button(page, /^Quick .* Play$/).tap();
    await eventually(async () => {
      await page.locator(".pad").tap();
      assert.equal(await ribbon().getByRole("timer").textContent(), "Waiting for a player");
    });
    await button(page, /^Quick .* Stop$/).tap();
    await ribbon().waitFor({ state: "hidden" });
  });

  test("the config's playlist is copied, and the copy is renamed with its rules, and deleted", async () => {
    assert.equal(await button(page, /^Edit (lobby|All)/).count(), 0);
    await button(page, "Copy lobby").tap();
    await button(page, "Move Doom fire").tap();
    await button(page, "To the top").tap();
    await page.locator(".items li:first-child").getByText("Doom fire").waitFor();
    await save();
    assert.deepEqual((await playlist("lobby copy")).items, (await playlist("lobby")).items.reverse());

    await show.call("schedule.set", { rules: ["sun 03:00-03:01 playlist=lobby copy"] });
    await button(page, "Edit lobby copy").tap();
    await page.getByLabel("Playlist name").fill("Foyer");
    await button(page, "Save").tap();
    await button(page, "Rename").tap();
    await page.getByText("Saved “Foyer”").waitFor();
    assert.equal(await playlist("lobby copy"), undefined);
    assert.equal((await rules())[0].playlist, "Foyer");
    await button(page, "Edit Foyer").tap();
    await button(page, "Delete").tap();
    await sheet(page, "Delete “Foyer”?").getByText("Used by the schedule").waitFor();
    await button(sheet(page, "Delete “Foyer”?"), "Delete").tap();
    await becomes(() => playlist("Foyer"), undefined);
    await openPane(page, "Schedule");
    await page.getByText(/The playlist .Foyer. was deleted/).waitFor();
    await show.call("schedule.set", { rules: [] });
  });

  test("rules are added, read in words, reordered, edited and deleted, by the show's own clock", async () => {
    await openPane(page, "Schedule");
    await eventually(async () => {
      const there = { weekday: "long", hour: "numeric", minute: "2-digit", timeZone: "Etc/GMT-14" };
      const shown = await page.locator(".glance strong").textContent();
      const recent = [0, 60_000].map((ms) => new Date(Date.now() - ms).toLocaleString("en-US", there));
      assert.ok(recent.join().replace(/\s/g, "").includes(shown.replace(/\s/g, "")), shown);
    });
    await page
      .getByRole("listitem")
      .filter({ hasText: /90% brightness.*Sundays, 3:00/ })
      .waitFor();
    assert.equal(await button(page, /90% brightness/).count(), 0);

    await button(page, /^Off at night/).tap();
    await save();
    await button(page, /^Switch off Every day, 11:00\sPM to 7:00\sAM next day/).waitFor();
    await button(page, /^New rule/).tap();
    await button(page, "Save").tap();
    await complaint(page, "Choose what the rule does.");
    for (const name of ["Monday", "Tuesday", "Wednesday", "Thursday", "Friday"])
      await page.getByRole("checkbox", { name }).uncheck();
    await button(page, "All day").tap();
    await page.getByText("Weekends, all day").waitFor();
    await page.getByLabel("From", { exact: true }).fill("19:30");
    await page.getByLabel("Until").fill("23:00");
    await button(page, /^What to show/).tap();
    await button(page, "lobby Playlist").tap();
    await page.getByRole("switch", { name: "Set the brightness" }).check();
    await save();
    const weekend = { days: ["sat", "sun"], from: "19:30", to: "23:00", brightness: 0.5, playlist: "lobby" };
    assert.deepEqual((await rules())[1], weekend);

    await button(page, "Move Play lobby, 50% brightness").press("ArrowUp");
    await becomes(async () => (await rules())[0], weekend);
    await button(page, /^Switch off/).tap();
    await show.call("schedule.set", { rules: ["mon 01:00-01:01 on", ...(await rules())] });
    await page.locator("#pane-schedule").getByText("Mondays").waitFor();
    await page.getByLabel("Until").fill("06:15");
    await save();
    assert.deepEqual(
      (await rules()).map(({ to }) => to),
      ["01:01", "23:00", "06:15"],
    );
    await button(page, /^Play lobby, 50%/).tap();
    await button(page, "Delete").tap();
    await button(sheet(page, "Delete this rule?"), "Delete").tap();
    await becomes(async () => (await rules()).map(({ to }) => to), ["01:01", "06:15"]);
    await show.call("schedule.set", { rules: [] });
  });

  test("outside its opening hours the show is off, and says so, and a tap wakes it", async () => {
    await becomes(async () => (await state()).power, true);
    const { day } = await show.call("schedule.get");
    const open = ["sun", "mon", "tue"].includes(day)
      ? "Friday"
      : ["wed", "thu"].includes(day)
        ? "Monday"
        : "Wednesday";
    await button(page, /^Opening hours/).tap();
    for (const name of ["Monday", "Tuesday", "Wednesday", "Thursday", "Friday"])
      await page.getByRole("checkbox", { name }).setChecked(name === open);
    await save();
    await page.getByText("Switched off", { exact: true }).waitFor();
    assert.equal(await page.locator(".week .lit").count(), 1);

    await button(page, /^Opening hours/).tap();
    assert.deepEqual(
      await page
        .getByRole("checkbox", { checked: true })
        .evaluateAll((all) => all.map((box) => box.ariaLabel)),
      [open],
    );
    await page.getByLabel("Until").fill("19:00");
    await save();
    assert.deepEqual(
      (await rules()).map(({ to }) => to),
      ["00:00", "19:00"],
    );
    await button(page, /^New rule/).tap();
    await page.getByRole("switch", { name: "Set the brightness" }).check();
    await sheet(page, "New rule").getByText("The display is off for part of this time.").waitFor();
    await button(page, "Switch it on for this rule").tap();
    await sheet(page, "New rule").getByText("The display is off for").waitFor({ state: "hidden" });
    await button(page.getByRole("dialog"), "Close").tap();
    await button(page, "Discard").tap();

    await openTab(page, "Play");
    await button(page, "Switch on").tap();
    await becomes(async () => (await state()).power, true);
    await show.call("schedule.set", { rules: [] });
  });

  test("the display is dimmed by a finger that nothing else moves, limited, and switched off", async () => {
    await openPane(page, "Display");
    const track = page.locator("#pane-display .track");
    const fingers = await fingersOn(page);
    await fingers.press(1, await spot(track, 1));
    await fingers.move(1, await spot(track, 0.4));
    await becomes(async () => (await state()).brightness, 0.4);
    await show.call("display.set", { brightness: 0.8, flash_limit: true });
    await eventually(async () =>
      assert.ok(await page.getByRole("switch", { name: "Limit flashes" }).isChecked()),
    );
    assert.equal(await page.getByLabel("Brightness value").inputValue(), "40");
    await fingers.lift(1);
    await becomes(() => page.getByLabel("Brightness value").inputValue(), "80");

    await page.getByRole("switch", { name: "Limit flashes" }).uncheck();
    await page.getByRole("switch", { name: "Display on" }).uncheck();
    await page.getByText("The show is switched off").waitFor();
    await becomes(() => state().then(({ power, flash_limit }) => [power, flash_limit]), [false, false]);
    await button(page, "Switch on").tap();
  });

  test("a look is kept as the screensaver's, with a warning if the saver would not show it", async () => {
    await show.call("effect.select", { id: "sampler", fade: 0 });
    await button(page, /^Use as screensaver/).tap();
    await page.getByText("The saver will not find this effect").waitFor();
    await show.call("effect.select", { id: "doom-fire", fade: 0 });
    await button(page, /^Use as screensaver/).tap();
    await page.getByText("not your screensaver yet").waitFor();
    execFileSync(programPath, ["saver", "enable", "--desktop", "other"], { env: show.environment });
    await expectPassing(page, "The screensaver will show this", () =>
      button(page, /^Use as screensaver/).tap(),
    );
    assert.equal(await page.getByText("The saver will not find").count(), 0);
    assert.match(await readFile(join(show.home, ".local/state/idleglow/saver.json"), "utf8"), /doom-fire/);
  });

  test("with no wallpaper running, the page says how to start one", async () => {
    await button(page, /^Use as wallpaper/).tap();
    await page.getByText("Start it with idleglow wallpaper enable.").waitFor();
  });
});
