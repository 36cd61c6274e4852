// Starting the real server and a real browser, and using the page as a person does.

import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { readFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import path from "node:path";
import { createInterface } from "node:readline";
import { installDriver } from "./inside.js";

const TARGET = process.env.CARGO_TARGET_DIR ?? path.join(import.meta.dirname, "../../target");
export const SCRATCH = mkdtempSync(path.join(tmpdir(), "still-life-"));
process.on("exit", () => rmSync(SCRATCH, { recursive: true }));

/** Runs `still-life ui`, as built by `cargo build`. */
export async function startServer({ port = 0, args = [], profile = "debug" } = {}) {
  const binary = process.env.STILL_LIFE ?? path.join(TARGET, profile, "still-life");
  const child = spawn(binary, ["ui", "--no-open", "--port", port, ...args], { stdio: ["ignore", "pipe", "ignore"] });
  const exit = once(child, "exit");
  const failure = exit.then(([code]) => Promise.reject(new Error(`${binary} ended with ${code}`)));
  const [url] = await Promise.race([once(createInterface(child.stdout), "line"), failure]);
  return { url, port: new URL(url).port, stop: () => (child.kill(), exit) };
}

export function findProgram(name, variable) {
  const onPath = process.env.PATH.split(path.delimiter).map((folder) => path.join(folder, name));
  const found = process.env[variable] ?? onPath.find(existsSync);
  if (!found) throw new Error(`${name} is not on the PATH; install it, or name a browser in ${variable}`);
  return found;
}

export async function startBrowser(args = []) {
  const { chromium } = await import("playwright-core");
  // The same engine as `chromium`, without the browser's own pages, which cost more than most tests.
  const executablePath = findProgram("chromium-headless-shell", "CHROMIUM");
  return chromium.launch({ executablePath, args: ["--disable-gpu", "--disable-quic", ...args] });
}

/** As source code, a pattern that finds this text. */
const patternFor = (text = "") =>
  String(text instanceof RegExp ? text : new RegExp(text.replace(/[.*+?^${}()|[\]\\]/g, "\\$&")));

/** A real file, whose type the browser then guesses from its name as it does for a user. */
export function onDisk(name, content) {
  const file = path.join(mkdtempSync(path.join(SCRATCH, "file-")), name);
  writeFileSync(file, content);
  return file;
}

/** Each deed ends when the page has answered it, so that no test depends on how quickly the next one follows. */
export class Tab {
  /** Script errors and breaches of the content security policy. */
  problems = [];

  static async open(context, url) {
    const tab = new this();
    tab.page = await context.newPage();
    tab.page.on("pageerror", (error) => tab.problems.push(error.stack));
    tab.page.on(
      "console",
      (message) => /Security Policy|Trusted/.test(message.text()) && tab.problems.push(message.text()),
    );
    await tab.prepare(installDriver);
    await tab.page.goto(url);
    await tab.ready();
    return tab;
  }

  /** Has a script run in each document, before its own. */
  prepare(script) {
    return this.page.addInitScript(script);
  }

  async ready() {
    await this.shows("[data-connection=ready]");
    await this.page.evaluate(async () => {
      await window.driver.attach();
      await window.autosave.flush();
      await window.driver.settle();
    });
  }

  /** Waits until all that has been done is answered and drawn. */
  settle() {
    return this.page.evaluate(() => window.driver.settle());
  }

  /** A search gets no more time while this is true of the status, so that it cannot end before the test stops it. */
  holdWhen(isTrue) {
    return this.page.evaluate(`window.driver.holdWhen(${isTrue})`);
  }

  /** Where the middle of a cell is in the window. */
  place([x, y]) {
    return this.page.evaluate(
      (cell) => {
        const [{ x, y }, box] = [window.app.camera.pixelOf(cell), window.app.canvas.getBoundingClientRect()];
        return [box.left + x / devicePixelRatio, box.top + y / devicePixelRatio];
      },
      { x: x + 0.5, y: y + 0.5 },
    );
  }

  async click(...cells) {
    for (const cell of cells) {
      await this.page.mouse.click(...(await this.place(cell)));
      await this.settle();
    }
  }

  async drag(from, to) {
    await this.page.mouse.move(...(await this.place(from)));
    await this.page.mouse.down();
    await this.page.mouse.move(...(await this.place(to)), { steps: 3 });
    await this.page.mouse.up();
    await this.settle();
  }

  async press(...chords) {
    for (const chord of chords) {
      await this.strike(chord);
      await this.settle();
    }
  }

  strike(chord) {
    return this.page.keyboard.press(chord);
  }

  /** Clicks the first of these controls that is in sight, and has this text if one is given. */
  async tap(selector, text) {
    do {
      const middle = await this.page.evaluate(`window.driver.aim(${JSON.stringify(selector)}, ${patternFor(text)})`);
      await this.clickAt(middle);
    } while (!(await this.page.evaluate(() => window.driver.settle().then(window.driver.hasHit))));
  }

  clickAt([x, y]) {
    return this.page.mouse.click(x, y);
  }

  /** Clicks the button whose name starts so. */
  button(name) {
    return this.tap(null, new RegExp(`^${name}`));
  }

  async resize(width, height = width) {
    await this.tap("[popovertarget=board-panel]");
    await this.fill("#width", String(width));
    await this.fill("#height", String(height));
    await this.button("Resize");
  }

  async paste(text) {
    await this.page.evaluate((text) => navigator.clipboard.writeText(text), text);
    await this.press("Control+v");
  }

  clipboard() {
    return this.page.evaluate(() => navigator.clipboard.readText());
  }

  async pick(name, content) {
    await this.page.setInputFiles("#picker", onDisk(name, content));
  }

  async drop(name, content) {
    const data = { items: [], files: [onDisk(name, content)], dragOperationsMask: 1 };
    const input = await this.page.context().newCDPSession(this.page);
    for (const type of ["dragEnter", "dragOver", "drop"]) {
      await input.send("Input.dispatchDragEvent", { type, x: 300, y: 300, data });
    }
  }

  /** The name and the text of the file that `deed` saves. */
  async download(deed) {
    const [download] = await Promise.all([this.page.waitForEvent("download"), deed()]);
    return [download.suggestedFilename(), await readFile(await download.path(), "utf8")];
  }

  /** Text, files or both, as a drop from another program brings them. */
  dropAll({ text, files }) {
    const contents = Object.entries(files).map(([name, content]) => [name, [...Buffer.from(content)]]);
    return this.page.evaluate(
      ([text, files]) => {
        const dataTransfer = new DataTransfer();
        if (text) dataTransfer.setData("text/plain", text);
        for (const [name, bytes] of files) dataTransfer.items.add(new File([Uint8Array.from(bytes)], name));
        document.body.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true, cancelable: true }));
      },
      [text, contents],
    );
  }

  /** Gives a field, a slider or a list of options a value. */
  fill(selector, value) {
    const enter = ([selector, value]) => window.driver.enter(selector, value).then(window.driver.settle);
    return this.page.evaluate(enter, [selector, String(value)]);
  }

  isVisible(selector) {
    return this.page.evaluate((selector) => document.querySelector(selector)?.checkVisibility() ?? false, selector);
  }

  /** Waits for something to be true in the page. */
  until(isTrue, argument) {
    return this.page.evaluate(`window.driver.until(() => (${isTrue})(${JSON.stringify(argument)})).then(() => {})`);
  }

  /** Waits until the page would let itself be left without asking. */
  async stored() {
    await this.settle();
    await this.until(() => window.autosave.isSafe);
  }

  asksBeforeLeaving() {
    return this.page.evaluate(() => !dispatchEvent(new Event("beforeunload", { cancelable: true })));
  }

  async reload() {
    await this.stored();
    await this.page.reload();
    await this.ready();
  }

  status() {
    return this.page.evaluate(() => window.app.session.status);
  }

  /** Puts a record among the autosaves, as an earlier visit would have. */
  store(...records) {
    return this.page.evaluate(
      (records) =>
        new Promise((resolve) => {
          indexedDB.open("still-life", 1).onsuccess = ({ target }) => {
            const transaction = target.result.transaction("boards", "readwrite");
            records.forEach((record) => transaction.objectStore("boards").put(record));
            transaction.oncomplete = () => resolve();
          };
        }),
      records,
    );
  }

  /** Opens Recent boards, and returns the lines of each entry. */
  async recent() {
    await this.press("b");
    await this.until(() => document.querySelector("#recent-list").ariaBusy === "false");
    return this.page.evaluate(() =>
      [...document.querySelectorAll("#recent-list li > :first-child")].map((entry) =>
        [...entry.children].slice(1).map((line) => line.textContent),
      ),
    );
  }

  /** Draws a live cell and a fixed dead one, waits for the autosave, and returns what is to be seen. */
  async drawAndAutosave(x) {
    await this.click([x, 2]);
    await this.page.mouse.click(...(await this.place([x, 5])), { button: "right" });
    await this.page.mouse.move(0, 0);
    await this.stored();
    return this.look();
  }

  text(selector) {
    return this.page.evaluate((selector) => document.querySelector(selector).textContent, selector);
  }

  /** One property of each of these elements. */
  all(selector, property) {
    const read = ([selector, property]) => [...document.querySelectorAll(selector)].map((part) => part[property]);
    return this.page.evaluate(read, [selector, property]);
  }

  /** Waits for an element to be in sight, and to contain some text if that is given. */
  shows(selector, text) {
    return this.page.evaluate(`window.driver.shows(${JSON.stringify(selector)}, ${patternFor(text)})`);
  }

  /**
   * Reads cells off the canvas's pixels. Each list is in reading order, as "x,y". The area defaults to the board with
   * its border.
   */
  async look(area) {
    await this.settle();
    return this.page.evaluate(async (area) => {
      await new Promise(requestAnimationFrame);
      const { canvas, camera, session } = window.app;
      const palette = (await import("./board/sprites.js")).readPalette();
      const { x, y, width, height } = area ?? (await import("./board/areas.js")).grown(session.status.board, 1);
      const { data } = canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height);
      const [pixels, colours] = [new Uint32Array(data.buffer), {}];
      const seen = {
        alive: [],
        fixed: [],
        crosses: [],
        better: [],
        worse: [],
        same: [],
        fault: [],
        added: [],
        removed: [],
        differing: [],
        dropped: [],
        rotor: [],
        lane: [],
        greenPixels: {},
      };
      for (let index = 0; index < width * height; index++) {
        const cell = { x: x + (index % width), y: y + Math.floor(index / width) };
        const [corner, name] = [camera.pixelOf(cell), `${cell.x},${cell.y}`];
        const tally = new Map();
        for (let row = corner.y; row < corner.y + camera.size; row++) {
          for (let column = corner.x; column < corner.x + camera.size; column++) {
            const rgb = pixels[row * canvas.width + column];
            if (rgb !== undefined) tally.set(rgb & 0xffffff, (tally.get(rgb & 0xffffff) ?? 0) + 1);
          }
        }
        const count = (colour) => {
          const [r, g, b] = (colours[colour] ??= palette[colour].match(/\d+/g).map(Number));
          // The tolerance sees through the tint of a selection.
          const tolerance = colour === "cell" ? 12 : 1;
          let found = 0;
          for (const [rgb, times] of tally) {
            const off = Math.max(
              Math.abs((rgb & 255) - r),
              Math.abs(((rgb >> 8) & 255) - g),
              Math.abs((rgb >> 16) - b),
            );
            if (off <= tolerance) found += times;
          }
          return found;
        };
        if (count("cell") + count("fixed") + count("added") > camera.size ** 2 / 5) seen.alive.push(name);
        if (count("differing") > camera.size ** 2 / 5) seen.differing.push(name);
        if (count("fixed") > 3) seen.fixed.push(name);
        if (count("violation") > 3) seen.crosses.push(name);
        if (count("worse") > 7) seen.worse.push(name);
        for (const kind of ["better", "same", "fault", "added", "removed"]) if (count(kind) > 2) seen[kind].push(name);
        for (const tint of ["dropped", "rotor", "lane"]) if (count(`${tint}-fill`) > 2) seen[tint].push(name);
        if (count("better") > 2) seen.greenPixels[name] = count("better");
      }
      return seen;
    }, area);
  }
}
