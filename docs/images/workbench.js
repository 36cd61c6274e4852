// Remakes workbench.png, the README's screenshot: `npm run screenshot`.

import path from "node:path";
import { Tab, startBrowser, startServer } from "../../tests/browser/driver.js";

/** A pond between two lines, all fixed. */
const BOARD = "#CXRLE Pos=0,0\nx = 36, y = 22, rule = LifeHistory\n4$13.10C5$17.2C$16.C2DC$16.C2DC$17.2C5$13.10C!";
/** The search is paused once it is down to this many violations. */
const VIOLATIONS_LEFT = 8;

const [server, browser] = await Promise.all([startServer(), startBrowser()]);
try {
  const context = await browser.newContext({ viewport: { width: 1280, height: 780 }, deviceScaleFactor: 1.5 });
  await context.addInitScript(() => (Math.random = () => 0.25));
  const tab = await Tab.open(context, server.url);
  await tab.page.setInputFiles("#picker", { name: "life.rle", mimeType: "text/plain", buffer: Buffer.from(BOARD) });
  await tab.shows("#size", "36 × 22");
  await tab.tap("[popovertarget=board-panel]");
  await tab.fill("#symmetry", "D2|");
  await tab.press("Escape");
  await tab.button("Settings of Stabilize");
  await tab.tap("#methods label", "Classic");
  await tab.fill("#search-speed", "5");
  await tab.page.evaluate((left) => {
    const { session, runner } = window.app;
    session.onUpdate.push(({ status }) => status.search && status.violations <= left && runner.pause());
  }, VIOLATIONS_LEFT);
  await tab.button("Randomize");
  await tab.button("Stabilize");
  await tab.shows("#stabilize", "Resume");
  // A slip of the hand, for the hints to offer a way back.
  await tab.click([4, 10]);
  await tab.page.mouse.move(0, 0);
  await tab.settle();
  await tab.page.screenshot({ path: path.join(import.meta.dirname, "workbench.png") });
} finally {
  await Promise.all([server.stop(), browser.close()]);
}
