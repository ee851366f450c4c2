// A show and its owner's phone, which the tests of one suite share.

import assert from "node:assert/strict";
import { after } from "node:test";
import { launchBrowser, visit } from "./browser.js";
import { startShow } from "./show.js";

/** Stands in for a test where something is to last as long as the suite. Call it within `describe`. */
export function suiteScope() {
  const cleanups = [];
  after(async () => {
    const failures = [];
    for (const cleanup of cleanups) await Promise.resolve(cleanup()).catch((error) => failures.push(error));
    assert.deepEqual(failures, []);
  });
  return { after: (cleanup) => cleanups.unshift(cleanup) };
}

/** `args` and `options` are as for startShow. */
export async function showAndPhone(suite, args, options) {
  const browser = await launchBrowser();
  suite.after(() => browser.close());
  const show = await startShow(args, options);
  suite.after(() => show.close());
  return { browser, show, page: await visit(suite, browser, show.ownerLink) };
}
