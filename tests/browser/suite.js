// One server and one browser for all the tests of a process, and a fresh profile for each test.

import assert from "node:assert/strict";
import { after, test } from "node:test";
import { startHost } from "./hosts.js";

const { Tab, startBrowser } = await import(
  process.env.WORKBENCH_BROWSER === "firefox" ? "./firefox.js" : "./driver.js"
);

/** Frames are drawn in software, and 60 a second would keep a core busy. */
const FRAME_MS = 66;

const [server, browser] = await Promise.all([startHost(), startBrowser()]);
after(() => Promise.all([server.stop(), browser.close()]));

/** Runs `steps` with an open tab and a way to open more. Any script error fails the test. `prepare` runs in each page before its scripts. */
export function scenario(name, steps, { prepare, ...settings } = {}) {
  test(name, { timeout: 300_000 }, async () => {
    const permissions = ["clipboard-read", "clipboard-write"];
    const context = await browser.newContext({ viewport: { width: 1280, height: 800 }, permissions, ...settings });
    if (prepare) await context.addInitScript(prepare);
    const tabs = [];
    async function open(url = server.url) {
      const tab = await Tab.open(context, url);
      tabs.push(tab);
      await tab.page.evaluate((milliseconds) => window.driver.spaceFrames(milliseconds), FRAME_MS);
      return tab;
    }
    try {
      await steps(await open(), open);
      assert.deepEqual(
        tabs.flatMap((tab) => tab.problems),
        [],
      );
    } finally {
      await context.close();
    }
  });
}

/** The names "x,y" of a cell and its neighbours. */
export function block(name) {
  const [x, y] = name.split(",").map(Number);
  return [-1, 0, 1].flatMap((dy) => [-1, 0, 1].map((dx) => `${x + dx},${y + dy}`));
}

/** The cells that a generation of Life changes, worked out here so that the page is held to something else. */
export function violations(alive) {
  return [...new Set(alive.flatMap(block))].filter((cell) => {
    const inBlock = block(cell).filter((other) => alive.includes(other)).length;
    return alive.includes(cell) ? inBlock !== 3 && inBlock !== 4 : inBlock === 3;
  });
}
