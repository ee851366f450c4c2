// Fingers, keys, the mouse and tilt reach the effect, and nothing stays held.

import assert from "node:assert/strict";
import { after, before, describe, test } from "node:test";
import {
  button,
  desktop,
  fingersOn,
  heading,
  launchBrowser,
  phoneOnItsSide,
  previewHue,
  setHidden,
  spot,
  visit,
} from "./support/browser.js";
import { startShow, withTestEffects } from "./support/show.js";
import { becomes } from "./support/waiting.js";

describe("playing", () => {
  let browser;
  let show;
  before(async () => {
    [browser, show] = await Promise.all([launchBrowser(), startShow(["sampler", ...withTestEffects])]);
  });
  after(() => Promise.all([browser?.close(), show?.close()]));

  const felt = (id, expected) => becomes(() => show.readout(id), expected);

  async function join(t, device) {
    const page = await visit(t, browser, show.ownerLink, device);
    await heading(page, "Sampler");
    return page;
  }

  test("on a phone, the picture takes several fingers, the pad two thumbs, and the phone its tilt", async (t) => {
    const page = await join(t);
    const pad = page.locator(".pad");
    const fingers = await fingersOn(page);
    await fingers.press(1, await spot(pad, 0.2, 0.3));
    await fingers.press(2, await spot(pad, 0.8, 0.7));
    await felt("fingers", "2,3 8,7");
    await fingers.move(1, await spot(pad, 0.4, 1.2));
    await felt("fingers", "4,10 8,7");
    await fingers.lift(2);
    await felt("fingers", "4,10");
    await fingers.lift(1);
    await felt("fingers", "");

    assert.equal(await button(page, "Quiet").count(), 0, "a key for keyboards only is not on the pad");
    await fingers.press(1, await spot(button(page, "Left")));
    await fingers.press(2, await spot(button(page, "Fire")));
    await felt("keys", "KeyA Space");
    await fingers.move(1, await spot(button(page, "Up")));
    await felt("keys", "KeyW Space");
    await fingers.lift(1);
    await fingers.lift(2);
    await felt("keys", "");

    const sensors = await page.context().newCDPSession(page);
    await sensors.send("DeviceOrientation.setDeviceOrientationOverride", { alpha: 0, beta: 0, gamma: 30 });
    await button(page, "Tilt").tap();
    await felt("tilt", "5,0");
    await button(page, "Tilt").tap();
    await felt("tilt", "0,10");
  });

  test("on a desktop, both mouse buttons, the wheel and the keyboard work, but not while typing", async (t) => {
    const page = await join(t, desktop);
    const { x, y } = await spot(page.locator(".pad"), 0.6, 0.4);
    await page.mouse.move(x, y);
    await page.mouse.down({ button: "right" });
    await felt("fingers", "6,4s");
    await page.mouse.down();
    await felt("fingers", "6,4 6,4s");
    await page.mouse.up({ button: "right" });
    await felt("fingers", "6,4");
    await page.mouse.up();
    await felt("fingers", "");
    await page.mouse.wheel(0, -200);
    await felt("wheel", 2);
    await page.locator(".readouts").scrollIntoViewIfNeeded();
    await page.locator(".readouts div", { hasText: "Wheel" }).getByText("2", { exact: true }).waitFor();

    await button(page.locator(".prompt"), "Ring").click();
    await page.keyboard.down("Space");
    await page.keyboard.down("KeyQ");
    await felt("keys", "KeyQ Space");
    await page.keyboard.up("Space");
    await page.keyboard.up("KeyQ");
    await felt("keys", "");

    const keysSent = () => page.sent.filter(({ method }) => method === "input.key").length;
    await page.getByLabel("Caption", { exact: true }).fill("");
    await page.keyboard.type("was a");
    await becomes(() => show.param("caption"), "was a");
    assert.equal(keysSent(), 4);
    assert.equal(await show.readout("rings"), 1, "Space did not press the button that the mouse had used");
  });

  test("a phone that sleeps lets go and stops its preview, while another player keeps their key", async (t) => {
    const [sleeper, other] = await Promise.all([join(t, phoneOnItsSide), join(t)]);
    await becomes(() => previewHue(sleeper), "blue");
    await other.keyboard.down("KeyD");
    const fingers = await fingersOn(sleeper);
    await fingers.press(1, await spot(button(sleeper, "Left")));
    await fingers.press(2, await spot(sleeper.locator(".pad")));
    await felt("keys", "KeyA KeyD");
    await felt("fingers", "5,5");

    await setHidden(sleeper, true);
    await felt("keys", "KeyD");
    await felt("fingers", "");
    await becomes(
      () => sleeper.sent.findLast(({ method }) => method.startsWith("preview.")).method,
      "preview.stop",
    );
    await show.call("params.set", { values: { color: "#00ff00" } });
    await becomes(() => previewHue(other), "green");
    assert.equal(await previewHue(sleeper), "blue");
    await setHidden(sleeper, false);
    await becomes(() => previewHue(sleeper), "green");

    await other.evaluate(() => dispatchEvent(new Event("blur")));
    await felt("keys", "");
  });
});
