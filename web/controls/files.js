// Patterns in and out: files, the clipboard, links and plain text.

import { MAX_FILE_BYTES, toBytes, toText } from "../link/protocol.js";
import { tooLarge } from "../link/session.js";
import { dialog, element, input, isTyping, setText } from "./dom.js";
import { notify, report } from "./notices.js";
import { isDark } from "./theme.js";
import { capitalised, count } from "./words.js";

/** @import { App } from "../app.js" */
/** @import { Autosave } from "../link/autosave.js" */
/** @import { Mosaic } from "../cards/mosaic.js" */
/** @import { Bytes, Commands, Source, StoredDrawing } from "../link/protocol.js" */

/** A text field with more than this is too slow to be of use. */
const MAX_TEXT_LENGTH = 2 << 20;
const MEDIA_TYPES = { rle: "application/x-life", json: "application/json", png: "image/png", svg: "image/svg+xml" };

/** A new board is smaller on a phone, so that a finger can hit a cell. */
export function blankBoard() {
  const side = Math.min(innerWidth, innerHeight) < 600 ? 16 : 24;
  return { blank: { width: side, height: side } };
}

export class Files {
  #app;
  #autosave;
  #mosaic;
  /** What Edit as text last began with. @type {string | null} */
  #shownText = null;

  /**
   * @param {App} app
   * @param {Autosave} autosave
   * @param {Mosaic} mosaic Takes the files that are pictures.
   */
  constructor(app, autosave, mosaic) {
    this.#mosaic = mosaic;
    this.#app = app;
    this.#autosave = autosave;
    addEventListener("hashchange", () => this.openAddress());
    input("picker").addEventListener("change", async () => {
      await this.#openFiles([...(input("picker").files ?? [])]);
      input("picker").value = "";
    });
    element("text-form").addEventListener("submit", (event) => {
      event.preventDefault();
      this.#openText();
    });
    this.#watchClipboard();
    this.#watchDrops();
  }

  /**
   * @param {Source} source
   * @param {Bytes} [file]
   * @param {{ symmetry?: string, drawing?: StoredDrawing | null, piece?: string | null }} [extras] What the board has besides its cells.
   */
  open(source, file, { symmetry, drawing, piece } = {}) {
    return this.#app.session.send("open", { source, symmetry, drawing, piece }, file);
  }

  async newBoard() {
    report(await this.open(blankBoard()));
  }

  /** Opens the board that the address carries, and then drops it from there, so that a reload keeps later edits. */
  async openAddress() {
    const fragment = location.hash.slice(1);
    if (!this.#app.session.online || !/^(board=|given$)/.test(fragment)) return;
    history.replaceState(null, "", location.pathname + location.search);
    if (fragment !== "given") return void report(await this.open("file", toBytes(`#${fragment}`)));
    const response = await fetch("given");
    if (response.ok) report(await this.open("file", new Uint8Array(await response.arrayBuffer())));
  }

  /**
   * Works without a connection too, from the autosave.
   *
   * @param {boolean} [plain] Without the fixed marks.
   */
  async save(plain = false) {
    const file =
      this.#app.session.online || plain
        ? (await this.#app.command("export", { shown: { plain } })).file
        : this.#autosave.latest?.rle;
    if (file) this.download(file, "rle");
  }

  async savePiece() {
    const { file } = await this.#app.command("export", "piece");
    if (file) this.download(file, "json");
  }

  /** @param {"png" | "svg"} format */
  async savePicture(format) {
    const dark = isDark() || Boolean(this.#app.session.status?.isPhoto);
    const { file } = await this.#app.command("export", { [format]: { dark } });
    if (file) this.download(file, format);
  }

  /**
   * @param {Bytes | string} file
   * @param {keyof typeof MEDIA_TYPES} extension
   * @param {string | null} [name]
   */
  download(file, extension, name = this.#app.session.status?.name) {
    const stem = name?.replace(/[^\p{L}\p{N}]+/gu, "-").slice(0, 60) || "still-life";
    const href = URL.createObjectURL(new Blob([file], { type: MEDIA_TYPES[extension] }));
    Object.assign(document.createElement("a"), { href, download: `${stem}.${extension}` }).click();
    setTimeout(() => URL.revokeObjectURL(href), 60_000);
  }

  /** @param {boolean} [plain] Without the fixed marks. */
  copy(plain = false) {
    return this.#toClipboard({ selection: { plain } });
  }

  async cut() {
    const copied = await this.copy();
    // Erasing takes the copy's notices away.
    if (copied && !(await this.#app.command("erase", null)).error) report(copied);
  }

  copyApgcode() {
    return this.#toClipboard("apgcode", "apgcode");
  }

  copyLink() {
    return this.#toClipboard("link", "link", `${location.origin}${location.pathname}#`);
  }

  /** For the menu. The keys need no permission, since they bring the text along. */
  async paste() {
    try {
      report(await this.#pasteText(await navigator.clipboard.readText()));
    } catch {
      notify("the browser keeps the clipboard to itself; press Ctrl+V, or use Edit as text", "error");
    }
  }

  async editAsText() {
    const { file, notes } = await this.#app.session.send("export", { shown: { plain: false } });
    const isShown = file && file.length <= MAX_TEXT_LENGTH;
    const text = isShown ? toText(file) : "";
    // What was typed and never opened is still there, for as long as the board is the same.
    if (text !== this.#shownText || !input("text").value.trim()) input("text").value = this.#shownText = text;
    setText("text-readers", notes.length > 0 ? `${capitalised(notes[0])}.` : "Golly and LifeViewer read this RLE.");
    setText("text-error", isShown ? "" : "This board cannot be shown here, but you can open another.");
    dialog("text-dialog").showModal();
    input("text").select();
  }

  async #openText() {
    const symmetry = this.#app.session.status?.symmetry;
    const result = await this.open("text", toBytes(input("text").value), { symmetry });
    if (result.error) return setText("text-error", capitalised(result.error));
    this.#shownText = null;
    dialog("text-dialog").close();
    report(result);
  }

  /**
   * @param {Commands["export"]} what
   * @param {string} [noun] By default, whichever of the selection and the board it has turned out to be.
   * @param {string} [prefix]
   */
  async #toClipboard(what, noun, prefix = "") {
    const result = this.#app.command("export", what);
    const text = result.then(({ file }) =>
      file ? new Blob([prefix, file], { type: "text/plain" }) : Promise.reject(),
    );
    try {
      // Safari allows this only during the key press or click, so the text follows as a promise.
      await Promise.all([text, navigator.clipboard.write([new ClipboardItem({ "text/plain": text })])]);
      notify(`${noun ?? (this.#app.session.status?.selection ? "selection" : "board")} copied`);
      return await result;
    } catch {
      if (!(await result).error) notify("the browser keeps the clipboard to itself; use Edit as text", "error");
      return null;
    }
  }

  /** @param {string} text */
  async #pasteText(text) {
    const { painter, camera, session } = this.#app;
    const result = await session.send("paste", { centre: painter.cursor ?? camera.middle }, toBytes(text));
    if (!result.error && session.status?.selection) this.#app.borrowSelectTool();
    return result;
  }

  /** @param {File} file */
  async #openFile(file) {
    let result = tooLarge();
    try {
      if (file.size <= MAX_FILE_BYTES) {
        const bytes = new Uint8Array(await file.arrayBuffer());
        result = await this.open("file", bytes);
        if (result.value === "picture") result = await this.#mosaic.usePicture(bytes);
      }
    } catch {
      result.error = "this cannot be read as a file";
    }
    return { ...result, error: result.error && `cannot open ${file.name}: ${result.error}` };
  }

  /** Each takes the last one's place, and so all are among the recent boards. @param {File[]} files */
  async #openFiles(files) {
    const results = [];
    for (const file of files) results.push({ name: file.name, ...(await this.#openFile(file)) });
    const opened = results.filter(({ error }) => !error);
    const errors = results.flatMap(({ error }) => error ?? []);
    report({ error: errors.join("; "), notes: opened.at(-1)?.notes ?? [] });
    if (opened.length < 2) return;
    const others = `${count(opened.length - 1, "other file")} ${opened.length > 2 ? "are" : "is"}`;
    notify(`this is ${opened.at(-1)?.name}; ${others} in Recent boards, under File`);
  }

  /**
   * What is copied from a web page often has a picture beside the pattern's text, and a copied file has its name as
   * text. So the text counts if it holds a pattern, and otherwise the files do.
   *
   * @param {DataTransfer} transfer
   */
  async #receive(transfer) {
    const [text, files] = [transfer.getData("text/plain"), [...transfer.files]];
    if (text || files.length === 0) {
      const result = await this.#pasteText(text);
      const isNoPattern = result.error && (!text.trim().includes("\n") || result.error.includes("no pattern here"));
      if (!isNoPattern || files.length === 0) return void report(result);
    }
    await this.#openFiles(files);
  }

  #watchClipboard() {
    document.addEventListener("paste", (event) => {
      if (isTyping(event) || !event.clipboardData) return;
      event.preventDefault();
      this.#receive(event.clipboardData);
    });
  }

  #watchDrops() {
    addEventListener("dragover", (event) => {
      if (isTyping(event) && !event.dataTransfer?.types.includes("Files")) return;
      event.preventDefault();
      element("drop").hidden = false;
    });
    addEventListener("dragleave", () => (element("drop").hidden = true));
    addEventListener("drop", (event) => {
      element("drop").hidden = true;
      if (!event.dataTransfer || (event.dataTransfer.files.length === 0 && isTyping(event))) return;
      event.preventDefault();
      this.#receive(event.dataTransfer);
    });
  }
}
