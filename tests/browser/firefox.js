// The system's Firefox, over WebDriver BiDi. Playwright needs commands that Debian's Firefox lacks, so Puppeteer
// drives it, through as much of a tab as the tests that run in both browsers use.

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
    defaultViewport: { width: 1280, height: 800 },
    extraPrefsFirefox: {
      // Firefox has no permission for the clipboard that a test could grant.
      "dom.events.testing.asyncClipboard": true,
      "browser.download.folderList": 2,
      "browser.download.dir": DOWNLOADS,
      "browser.download.alwaysOpenPanel": false,
    },
  });
  return { newContext: () => browser.createBrowserContext(), close: () => browser.close() };
}

class FirefoxTab extends Tab {
  async press(...chords) {
    for (const keys of chords.map((chord) => chord.replace("Space", " ").split("+"))) {
      for (const key of keys) await this.page.keyboard.down(key);
      for (const key of keys.reverse()) await this.page.keyboard.up(key);
    }
    await this.settle();
  }

  async button(name) {
    const isIt = (name) =>
      [...document.querySelectorAll("button")].find(
        (button) =>
          button.checkVisibility() && (button.ariaLabel || button.textContent.trim() || button.title).startsWith(name),
      );
    await (await this.page.waitForFunction(isIt, {}, name)).click();
    await this.settle();
  }

  shows(selector, text) {
    const has = (selector, text) => document.querySelector(selector)?.textContent.includes(text);
    return this.page.waitForFunction(has, {}, selector, text);
  }

  async fill(selector, text) {
    await this.page.$eval(selector, (field) => (field.focus(), field.select()));
    await this.page.keyboard.type(text);
  }

  async choose(selector, value) {
    await this.page.select(selector, value);
    await this.settle();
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
