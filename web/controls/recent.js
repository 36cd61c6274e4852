// The dialog of the boards that this browser has kept, each to open or to delete.

import { penFor } from "../board/sprites.js";
import { toBytes } from "../link/protocol.js";
import { create, dialog, element, icon, setText } from "./dom.js";
import { report } from "./notices.js";
import { ago, count, ruleName } from "./words.js";

/** @import { App } from "../app.js" */
/** @import { Autosave } from "../link/autosave.js" */
/** @import { Preview } from "../link/protocol.js" */
/** @import { Saved } from "../link/shelf.js" */
/** @import { Files } from "./files.js" */

/** The side of a thumbnail's canvas, and the most of it that one cell may take. */
const PIXELS = 192;
const MAX_CELL_PIXELS = 24;

export class Recent {
  #app;
  #files;
  #autosave;
  /** Counts the listings, so that one can tell that it has been replaced. */
  #epoch = 0;

  /**
   * @param {App} app
   * @param {Files} files
   * @param {Autosave} autosave
   */
  constructor(app, files, autosave) {
    this.#app = app;
    this.#files = files;
    this.#autosave = autosave;
  }

  async show() {
    const [list, epoch] = [element("recent-list"), ++this.#epoch];
    list.replaceChildren();
    list.ariaBusy = "true";
    dialog("recent").showModal();
    await this.#autosave.flush();
    const { shelf } = this.#autosave;
    setText("recent-empty", shelf ? "Boards that you draw or open will be here." : "This browser keeps no boards.");
    /** A board that is in several records, as when a new tab has started from it, is listed once. */
    const listed = /** @type {Map<string, string[]>} */ (new Map());
    for (const key of (await shelf?.keys()) ?? []) {
      const saved = await shelf?.get(key);
      if (!saved || listed.get(saved.rle)?.push(key)) continue;
      const keys = [key];
      listed.set(saved.rle, keys);
      const { value } = await this.#app.session.send("preview", null, toBytes(saved.rle));
      if (epoch !== this.#epoch || !dialog("recent").open) return;
      const preview = /** @type {Preview | undefined} */ (value);
      if (preview?.thumbnail.width) list.append(this.#row(saved, preview, keys));
    }
    list.ariaBusy = "false";
  }

  /**
   * @param {Saved} saved
   * @param {Preview} preview
   * @param {string[]} keys
   */
  #row({ rle, symmetry, time }, preview, keys) {
    const [row, open, remove] = ["li", "button", "button"].map((tag) => document.createElement(tag));
    const name = preview.name ?? (preview.isPhoto ? "Mosaic" : "Untitled");
    const when = Object.assign(create("small", ago(time)), { title: new Date(time).toLocaleString() });
    const facts = create("small", `${ruleName(preview.rule)} · ${count(preview.population, "cell")}`);
    open.append(thumbnail(preview), create("b", name), facts, when);
    open.onclick = async () => {
      dialog("recent").close();
      this.#app.canvas.focus();
      const [result] = await Promise.all([
        this.#files.open("file", toBytes(rle)),
        this.#app.session.send("symmetry", symmetry),
      ]);
      report(result);
    };
    remove.append(icon("delete"));
    remove.title = `Delete ${name}`;
    remove.onclick = async ({ detail }) => {
      // The second half of a double click would delete the board that has moved up.
      if (detail > 1) return;
      await this.#autosave.shelf?.write(null, keys);
      const neighbour = row.nextElementSibling ?? row.previousElementSibling;
      (neighbour ?? dialog("recent")).querySelector("button")?.focus();
      row.remove();
    };
    row.append(open, remove);
    return row;
  }
}

/** @param {Preview} preview */
function thumbnail({ thumbnail: { width, height, shades }, isPhoto }) {
  const canvas = Object.assign(document.createElement("canvas"), { width: PIXELS, height: PIXELS });
  const size = Math.min(MAX_CELL_PIXELS, Math.floor(PIXELS / Math.max(width, height)));
  const [pen, side] = [penFor(canvas), size - Math.floor(size / 8)];
  const [left, top] = [width, height].map((length) => Math.floor((PIXELS - length * size) / 2));
  canvas.classList.toggle("photo", isPhoto);
  // The colours of a canvas's style are known only once it is in the page.
  requestAnimationFrame(() => {
    pen.fillStyle = getComputedStyle(canvas).color;
    shades.forEach((shade, at) => {
      pen.globalAlpha = shade / 255;
      pen.fillRect(left + (at % width) * size, top + Math.floor(at / width) * size, side, side);
    });
  });
  return canvas;
}
