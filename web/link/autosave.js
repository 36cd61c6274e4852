// Keeping each board in the browser, as RLE, so that it outlives the page and the server. A board that is opened gets
// a record of its own, so the one that it replaces stays among the recent boards.

import { toText } from "./protocol.js";
import { Shelf, isUnedited, newKey } from "./shelf.js";

/** @import { Session } from "./session.js" */
/** @import { Saved } from "./shelf.js" */
/** @typedef {{ boardId: number, revision: number, symmetry: string }} Moment */

/** Holds the key of the tab's board. */
const TAB_KEY = "still-life.tab";
/** While changes keep coming, saving may take this share of the time at most, with this long a rest at most. */
const DUTY = 0.1;
const LONGEST_REST_MS = 2000;
/** When they stop, it starts after this long. */
const PAUSE_MS = 80;
const SEARCH_INTERVAL_MS = 1000;

/** @param {Moment | null} moment */
const stateOf = (moment) => `${moment?.boardId} ${moment?.revision} ${moment?.symmetry}`;

export class Autosave {
  /** The latest board, which is also what mends a lost connection. @type {Saved | null} */
  latest = null;
  /** Null in a browser that keeps nothing. @type {Shelf | null} */
  shelf = null;

  /** The record of each board that this connection has had. @type {Map<number, string>} */
  #keys = new Map();
  /** The state that needs no saving, or null while a board is being restored. @type {string | null} */
  #savedState = null;
  #change = { state: "", time: 0 };
  #savesUnderWay = 0;
  #notBefore = 0;
  #timer = 0;
  #hasWarned = false;
  #session;
  #warn;

  /**
   * @param {Session} session
   * @param {(message: string) => void} warn
   */
  constructor(session, warn) {
    this.#session = session;
    this.#warn = warn;
    session.onUpdate.push(() => this.#saveSoon());
    session.onConnection.push(() => (this.#savedState = null));
    document.addEventListener("visibilitychange", () => this.flush());
    addEventListener("beforeunload", (event) => {
      // The browser's question buys the time to save. What a search is doing can be done again.
      if (this.#isDue && !session.status?.search) event.preventDefault();
      this.flush();
    });
  }

  /** Finds this tab's board or, for a new tab, the newest of any. */
  async load() {
    try {
      const shelf = (this.shelf = await Shelf.open());
      const own = sessionStorage.getItem(TAB_KEY);
      const key = own ?? (await shelf.keys()).at(0);
      const found = key ? await shelf.get(key) : undefined;
      // A duplicated tab inherits the key, and must not write over the original's board.
      const [arrival] = /** @type {PerformanceNavigationTiming[]} */ (performance.getEntriesByType("navigation"));
      const isOwn = own !== null && arrival?.type === "reload";
      this.latest = found ? { ...found, tab: isOwn ? found.tab : newKey(false) } : null;
      sessionStorage.setItem(TAB_KEY, this.latest?.tab ?? "");
      if (this.latest && !isOwn) this.#write(this.latest);
    } catch (error) {
      this.#complain(error);
    }
  }

  /** Saves every change from now on. @param {boolean} isRestored Whether the board is the latest record's. */
  resume(isRestored) {
    const { status } = this.#session;
    this.#keys = new Map(isRestored && status && this.latest ? [[status.boardId, this.latest.tab]] : []);
    this.#savedState = stateOf(status);
  }

  /** Saves what is due, ahead of any command that is sent after this call. */
  async flush() {
    if (this.#isDue) await this.#save();
  }

  get #isDue() {
    return this.#savedState !== null && this.#savedState !== stateOf(this.#session.status);
  }

  #saveSoon() {
    const { status } = this.#session;
    const [now, state] = [performance.now(), stateOf(status)];
    if (state !== this.#change.state) this.#change = { state, time: now };
    clearTimeout(this.#timer);
    if (this.#savesUnderWay > 0 || !this.#isDue) return;
    const inTurn = this.#notBefore + (status?.search ? SEARCH_INTERVAL_MS : 0);
    const atPause = this.#change.time + (status?.search ? SEARCH_INTERVAL_MS : PAUSE_MS);
    this.#timer = setTimeout(() => this.flush(), Math.min(inTurn, atPause) - now);
  }

  async #save() {
    const start = performance.now();
    this.#savesUnderWay++;
    const { file, value } = await this.#session.send("snapshot", null);
    if (file && this.#savedState !== null) {
      const { boardId, isEdited, symmetry } = /** @type {Moment & { isEdited: boolean }} */ (value);
      const earlier = this.#keys.get(boardId);
      const key = earlier && !(isEdited && isUnedited(earlier)) ? earlier : newKey(isEdited);
      this.#keys.set(boardId, key);
      this.latest = { version: 1, tab: key, time: Date.now(), rle: toText(file), symmetry };
      this.#savedState = stateOf(/** @type {Moment} */ (value));
      await this.#write(this.latest, earlier);
    }
    this.#notBefore = start + Math.min((performance.now() - start) / DUTY, LONGEST_REST_MS);
    this.#savesUnderWay--;
    if (file) this.#saveSoon();
  }

  /**
   * @param {Saved} record
   * @param {string} [earlier] The key that the same board had before.
   */
  async #write(record, earlier) {
    if (!this.shelf) return;
    try {
      const isNew = earlier !== record.tab;
      const written = this.shelf.write(record, earlier && isNew ? [earlier] : []);
      sessionStorage.setItem(TAB_KEY, record.tab);
      await written;
      this.#hasWarned = false;
      if (isNew) await this.shelf.prune(record.tab);
    } catch (error) {
      this.#complain(error);
    }
  }

  /** @param {unknown} cause */
  #complain(cause) {
    if (this.#hasWarned) return;
    this.#hasWarned = true;
    this.#warn(`this browser will not keep the board between visits (${cause}); save it as a file`);
  }
}
