// The dialog of the boards that this browser has kept, each to open or to delete.

import { penFor } from "../board/sprites.js";
import { toBytes } from "../link/protocol.js";
import { create, dialog, element, icon, setText } from "./dom.js";
import { report } from "./notices.js";
import { ago, count, ruleName } from "./words.js";

/** @import { App } from "../app.js" */
/** @import { Autosave } from "../link/autosave.js" */
/** @import { Preview } from "../link/protocol.js" */
/** @import { Saved, Shelf } from "../link/shelf.js" */
/** @import { Files } from "./files.js" */
/** @typedef {{ saved: Saved, keys: string[] }} Entry A board, with the keys of all the records that hold it. */

/** The side of a thumbnail's canvas, and the most of it that one cell may take. */
const PIXELS = 192;
const MAX_CELL_PIXELS = 24;
const OFFLINE = "The workbench cannot be reached, so these cannot be opened just now. A click saves one as a file.";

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
    app.session.onConnection.push((online) => online && dialog("recent").open && this.show());
  }

  async show() {
    const [list, epoch] = [element("recent-list"), ++this.#epoch];
    list.replaceChildren();
    list.ariaBusy = "true";
    if (!dialog("recent").open) dialog("recent").showModal();
    setText("recent-note", "");
    setText("recent-empty", "Boards that you draw or open will be here.");
    await this.#autosave.flush();
    try {
      const [shelf, open] = await Promise.all([this.#autosave.shelf(), this.#autosave.openKeys()]);
      for (const entry of await entriesOf(shelf, open)) {
        const { value } = await this.#app.session.send("preview", null, toBytes(entry.saved.rle));
        if (epoch !== this.#epoch || !dialog("recent").open) return;
        const preview = /** @type {Preview | undefined} */ (value);
        if (preview ? preview.thumbnail.width === 0 : /^[\d$]*!/m.test(entry.saved.rle)) continue;
        list.append(this.#row(entry, preview, open));
        setText("recent-note", this.#app.session.online ? "" : OFFLINE);
      }
    } catch {
      setText("recent-empty", "This browser keeps no boards.");
    }
    list.ariaBusy = "false";
  }

  /**
   * @param {Entry} entry
   * @param {Preview | undefined} preview There is none without the workbench.
   * @param {Set<string>} open
   */
  #row({ saved, keys }, preview, open) {
    const [row, opener, remover] = ["li", "button", "button"].map((tag) => document.createElement(tag));
    const { rle, time } = saved;
    const name = preview?.name ?? /^#N (.{1,200})/m.exec(rle)?.[1] ?? (preview?.isPhoto ? "Mosaic" : "Untitled");
    const facts = preview
      ? `${ruleName(preview.rule)} · ${count(preview.population, "cell")}`
      : (/^x = (\d+), y = (\d+)/m.exec(rle)?.slice(1).join(" × ") ?? "");
    const when = Object.assign(create("small", ago(time)), { title: new Date(time).toLocaleString() });
    if (keys.some((key) => open.has(key))) {
      const isHere = keys.includes(this.#autosave.latest?.tab ?? "");
      when.replaceChildren(create("mark", isHere ? "Open here" : "Open in another tab"));
    }
    opener.append(thumbnail(preview), create("b", name), create("small", facts), when);
    opener.onclick = async () => {
      if (!this.#app.session.online) return this.#files.download(rle, "rle", name);
      dialog("recent").close();
      this.#app.canvas.focus();
      report(await this.#files.open("file", toBytes(rle), saved));
    };

    remover.append(icon("delete"));
    remover.title = `Delete ${name}`;
    const undoer = Object.assign(create("button", "Undo"), { className: "plain", ariaLabel: `Undo deleting ${name}` });
    /** @type {Saved[]} */
    let removed = [];
    // Each button takes the other's place, so the second half of a double click does nothing.
    remover.onclick = async ({ detail }) => {
      if (detail > 1) return;
      removed = await (await this.#autosave.shelf()).remove(keys, await this.#autosave.openKeys());
      row.replaceChildren(create("p", `Deleted ${name}`), undoer);
      undoer.focus();
    };
    undoer.onclick = async ({ detail }) => {
      if (detail > 1) return;
      await (await this.#autosave.shelf()).putBack(removed);
      row.replaceChildren(opener, remover);
      opener.focus();
    };
    row.append(opener, remover);
    return row;
  }
}

/**
 * A board that is in several records, as when a new tab has started from it, is listed once. Records that were deleted
 * while they were open go for good once they no longer are.
 *
 * @param {Shelf} shelf
 * @param {Set<string>} open
 */
async function entriesOf(shelf, open) {
  /** @type {Map<string, Entry>} */
  const entries = new Map();
  for (const key of await shelf.keys()) {
    const saved = await shelf.get(key);
    if (saved?.isDeleted && !open.has(key)) await shelf.remove([key], open);
    if (!saved || saved.isDeleted) continue;
    const entry = entries.get(saved.rle) ?? { saved, keys: [] };
    entry.keys.push(key);
    entries.set(saved.rle, entry);
  }
  return entries.values();
}

/** @param {Preview | undefined} preview */
function thumbnail(preview) {
  const canvas = Object.assign(document.createElement("canvas"), { width: PIXELS, height: PIXELS });
  if (!preview) return canvas;
  const { width, height, shades } = preview.thumbnail;
  const size = Math.min(MAX_CELL_PIXELS, Math.floor(PIXELS / Math.max(width, height)));
  const [pen, side] = [penFor(canvas), size - Math.floor(size / 8)];
  const [left, top] = [width, height].map((length) => Math.floor((PIXELS - length * size) / 2));
  canvas.classList.toggle("photo", preview.isPhoto);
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
