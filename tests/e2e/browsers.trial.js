// The page in Firefox and WebKitGTK, from another machine: `./dev prove browsers`.

import assert from "node:assert/strict";
import { join } from "node:path";
import { after, before, describe, test } from "node:test";
import { setTimeout as pause } from "node:timers/promises";
import { fileURLToPath } from "node:url";
import { startMachine } from "./support/network.js";
import { startShow, withTestEffects } from "./support/show.js";
import { suiteScope } from "./support/suite.js";
import { becomes, eventually } from "./support/waiting.js";
import { firefox, webKit } from "./support/webdriver.js";
import { startXServer } from "./support/x_server.js";

const icon = fileURLToPath(new URL("../../server/web/icon.png", import.meta.url));
const pictures = process.env.IDLEGLOW_PICTURES;
const machine = await startMachine();
after(() => machine.close());

for (const launch of [firefox, webKit]) {
  describe(launch.name, () => {
    const suite = suiteScope();
    let show;
    let page;
    const call = (method, params = {}) => show.json("ctl", "call", method, JSON.stringify(params));
    const keepPicture = async (name) => {
      await pause(1000); // WebKit gives the last frame that it has painted
      await page.screenshot(join(pictures, `${launch.name}-${name}.png`));
    };

    before(async () => {
      const screen = await startXServer(1280, 1000);
      suite.after(() => screen.close());
      show = await startShow(["sampler", "--lan", "--size", "320x180", ...withTestEffects], { machine });
      suite.after(() => show.close());
      page = await launch(suite, screen.display);
      await page.resize(500, 900);
    });

    test("it pairs over HTTPS, and stays paired", async () => {
      const { url } = await show.json("pair", "--json");
      assert.match(url, /^https:/);
      await page.goto(url);
      await page.find("h1", "Sampler");
      await page.goto("about:blank");
      await page.goto(url.split("#")[0]);
      await page.find("[role=tab]", "Share");
      assert.equal((await call("devices.list")).length, 1);
    });

    test("it plays, and shows the preview", async () => {
      const fingers = async () => (await call("stats.get")).readouts.fingers;
      await page.press(".pad", 0, 0);
      await becomes(fingers, "5,5");
      await page.release();
      await becomes(fingers, "");
      const middle = () => [
        ...document.querySelector(".picture").getContext("2d").getImageData(9, 9, 1, 1).data,
      ];
      await eventually(async () => assert.ok((await page.evaluate(middle)).slice(0, 3).some(Boolean)));
      await page.click("[role=tab]", "Effects");
      await page.click("[data-effect=doom-fire]");
      await page.find("h1", "Doom fire");
      await keepPicture("effects");
    });

    test("it uploads a logo, drags it, and saves the scene", async () => {
      await page.click("button", "Layers");
      await page.upload(".screen-layers input[type=file]", icon);
      const place = async () => (await call("scene.get")).layers[1].place;
      const [x] = await eventually(place);
      await page.press(".place-box", -150, 0);
      await page.release();
      await eventually(async () => assert.ok((await place())[0] < x - 0.2));
      await keepPicture("layers");
      await page.type("input", "Scene name", "Bar\uE007");
      await becomes(async () => (await call("state.get")).scene, "Bar");
    });

    test("a guest joins a game over plain HTTP, and gets its controls", async () => {
      await call("scene.set", { layers: [{ effect: "ig-football" }] });
      await page.goto((await show.json("pair", "--json", "--guests")).url);
      await page.find(".player-card");
      await page.find(".game-pad");
      await keepPicture("game");
    });

    test("where it passes for Safari, it stays paired when its storage is erased", async () => {
      const home = (await show.json("pair", "--json")).url.split("#")[0];
      await page.goto(home);
      await page.find("[role=tab]", "Share");
      await page.evaluate(() => localStorage.clear());
      await page.goto("about:blank");
      await page.goto(home);
      await (launch === webKit ? page.find("[role=tab]", "Share") : page.find(".gate h1", "Pair"));
    });
  });
}
