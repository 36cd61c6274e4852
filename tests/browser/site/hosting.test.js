// What a static site must see to by itself.

import assert from "node:assert/strict";
import { Tab, startBrowser } from "../driver.js";
import { startSite } from "../hosts.js";
import { scenario } from "../suite.js";

scenario("the page holds itself to its security policy", async (tab) => {
  const ran = await tab.page.evaluate(() => {
    try {
      document.body.append(Object.assign(document.createElement("script"), { text: "window.ran = true" }));
    } catch {
      // A refusal may or may not throw.
    }
    return window.ran;
  });
  await tab.settle();
  assert.equal(ran, undefined);
  assert.notDeepEqual(tab.problems.splice(0), []);
});

scenario("a worker that fails is replaced, and the board returns", async (tab) => {
  await tab.click([3, 3], [4, 3], [5, 3]);
  await tab.page.mouse.move(0, 0);
  await tab.stored();
  const drawn = await tab.look();
  const [worker] = tab.page.workers();
  const replaced = tab.page.waitForEvent("worker");
  const ended = worker.waitForEvent("close");
  await worker.evaluate(() => void queueMicrotask(() => reportError(new Error("a trap"))));
  await Promise.all([replaced, ended]);
  await tab.ready();
  assert.deepEqual([await tab.look(), tab.page.workers().length], [drawn, 1]);
  assert.ok(tab.problems.splice(0).every((problem) => problem.includes("a trap")));
});

scenario("a module that cannot be loaded is reported, and tried again", async (tab) => {
  const missing = ["link/workbench.wasm"];
  const site = await startSite({ missing });
  try {
    await tab.page.goto(site.url);
    await tab.shows("#offline", "could not be loaded");
    missing.pop();
    await tab.ready();
    assert.ok(await tab.page.isHidden("#offline"));
    assert.ok(tab.problems.splice(0).every((problem) => problem.includes("404")));
  } finally {
    site.stop();
  }
});

scenario("it works without HTTPS, under a name other than localhost", async ({ page }) => {
  const browser = await startBrowser(["--host-resolver-rules=MAP site.test 127.0.0.1", "--no-proxy-server"]);
  try {
    const tab = await Tab.open(await browser.newContext(), page.url().replace("127.0.0.1", "site.test"));
    assert.equal(await tab.page.evaluate(() => isSecureContext), false);
    await tab.click([3, 3], [4, 3], [3, 4], [4, 4]);
    assert.deepEqual([await tab.text("#headline"), tab.problems], ["Still life", []]);
  } finally {
    await browser.close();
  }
});
