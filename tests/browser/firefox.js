// The system's Firefox, over WebDriver BiDi. Playwright needs commands that Debian's Firefox lacks, so Puppeteer
// drives it. The tests that run in both browsers use only what the two have in common.

import { on } from "node:events";
import { mkdtempSync, readFileSync, readdirSync, watch } from "node:fs";
import path from "node:path";
import { launch } from "puppeteer-core";
import { SCRATCH, Tab, findProgram, onDisk } from "./driver.js";

const DOWNLOADS = mkdtempSync(path.join(SCRATCH, "downloads-"));

export async function startBrowser() {
  const browser = await launch({
    browser: "firefox",
    executablePath: findProgram("firefox-esr", "FIREFOX"),
    defaultViewport: null,
    networkEnabled: false,
    extraPrefsFirefox: {
      // Firefox has no permission for the clipboard that a test could grant.
      "dom.events.testing.asyncClipboard": true,
      // A process that is started ahead of need is mostly thrown away with its profile.
      "dom.ipc.processPrelaunch.enabled": false,
      "browser.download.folderList": 2,
      "browser.download.dir": DOWNLOADS,
      "browser.download.alwaysOpenPanel": false,
    },
  });
  async function newContext({ viewport }) {
    const context = await browser.createBrowserContext();
    async function newPage() {
      const page = await context.newPage();
      await page.setViewport(viewport);
      return page;
    }
    return { newPage, close: () => context.close() };
  }
  return { newContext, close: () => browser.close() };
}

class FirefoxTab extends Tab {
  prepare(script) {
    return this.page.evaluateOnNewDocument(script);
  }

  async strike(chord) {
    const keys = chord.replace("Space", " ").split("+");
    for (const key of keys) await this.page.keyboard.down(key);
    for (const key of keys.reverse()) await this.page.keyboard.up(key);
  }

  /** Firefox takes two quick clicks for a double one, unless the pointer has moved between them. */
  async clickAt([x, y]) {
    await this.page.mouse.move(x + 1, y);
    await this.page.mouse.click(x, y);
  }

  async pick(name, content) {
    await (await this.page.$("#picker")).uploadFile(onDisk(name, content));
  }

  async download(deed) {
    const watcher = watch(DOWNLOADS);
    const changes = on(watcher, "change");
    await deed();
    for (;;) {
      await changes.next();
      const name = readdirSync(DOWNLOADS).find((name) => !name.endsWith(".part"));
      const text = name && readFileSync(path.join(DOWNLOADS, name), "utf8");
      if (!text) continue;
      watcher.close();
      return [name, text];
    }
  }
}

export { FirefoxTab as Tab };
