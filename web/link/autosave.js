// Keeping each board in the browser, so that it outlives the page and the server.
//
// The rule is that a board on screen is stored, or the browser asks before it goes. So a record counts as stored only
// once it has been written, and one that could not be is tried again until it is. No other part of the page has to
// think of this: the workbench keeps a board that has left the screen until it has been taken from there.

import { toText } from "./protocol.js";
import { Shelf, holdOpen, kindOf, newKey, openKeys, removals } from "./shelf.js";

/** @import { Moment, Snapshot } from "./protocol.js" */
/** @import { Session } from "./session.js" */
/** @import { Saved } from "./shelf.js" */

/** Holds the key of the tab's board. */
const TAB_KEY = "still-life.tab";
/** While changes keep coming, saving may take this share of the time at most, with this long a rest at most. */
const DUTY = 0.1;
const LONGEST_REST_MS = 2000;
/** When they stop, it starts after this long. */
const PAUSE_MS = 80;
const SEARCH_INTERVAL_MS = 1000;
const RETRY_MS = 2000;
/** In a browser that stores nothing, no more boards than this wait in memory. */
const MAX_UNWRITTEN = 64;

export class Autosave {
  /** The tab's board, which is also what mends a lost connection. @type {Saved | null} */
  latest = null;

  /** @type {Shelf | null} */
  #shelf = null;
  /** The key of each of the workbench's records. @type {Map<number, string>} */
  #keys = new Map();
  /** By key, the oldest first. @type {Map<string, { record: Saved, obsolete?: string }>} */
  #unwritten = new Map();
  /** The moment of the last snapshot, or null while no board has been restored. @type {Moment | null} */
  #taken = null;
  /** The key that this tab has told the others of. */
  #held = { key: "", release: () => {} };
  #change = { revision: 0, time: 0 };
  /** The last save that was asked for. They run one after another. */
  #saving = Promise.resolve();
  #savesUnderWay = 0;
  #notBefore = 0;
  #timer = 0;
  #retryTimer = 0;
  #session;
  #showFailure;

  /**
   * @param {Session} session
   * @param {(cause: string | null) => void} showFailure Gets null once all is stored again.
   */
  constructor(session, showFailure) {
    this.#session = session;
    this.#showFailure = showFailure;
    session.onUpdate.push(() => this.#saveSoon());
    session.onConnection.push(() => (this.#taken = null));
    removals.onmessage = ({ data }) => data.includes(this.latest?.tab) && this.#storeAgain(true);
    document.addEventListener("visibilitychange", () => this.flush());
    addEventListener("beforeunload", (event) => {
      // The browser's question buys the time to save.
      if (!this.isSafe) event.preventDefault();
      this.flush();
    });
  }

  /** Whether the page can go with nothing lost. What a search under way has done, it can do again. */
  get isSafe() {
    const { status } = this.#session;
    const isOnlySearch = status?.search && status.edits === this.#taken?.edits;
    return this.#unwritten.size === 0 && (!this.#isDue || Boolean(isOnlySearch));
  }

  get #isDue() {
    return this.#taken !== null && this.#taken.revision !== this.#session.status?.revision;
  }

  /** Fails in a browser that keeps nothing. */
  async shelf() {
    return (this.#shelf ??= await Shelf.open(() => {
      this.#shelf = null;
      this.#storeAgain(false);
    }));
  }

  /** The keys of the boards that are on screen, in this tab or another. */
  async openKeys() {
    return (await openKeys()).add(this.latest?.tab ?? "");
  }

  /** Finds this tab's board or, for a new tab, the newest of any. */
  async load() {
    try {
      const shelf = await this.shelf();
      const own = sessionStorage.getItem(TAB_KEY);
      const found = await (own === null ? shelf.newest() : shelf.get(own));
      // A duplicated tab inherits the key, and must not write over the original's board.
      const [arrival] = /** @type {PerformanceNavigationTiming[]} */ (performance.getEntriesByType("navigation"));
      const isOwn = own !== null && arrival?.type === "reload";
      this.latest = found ? { ...found, tab: isOwn ? found.tab : newKey("copy") } : null;
      if (this.latest && !isOwn) this.#unwritten.set(this.latest.tab, { record: this.latest });
      await this.#write();
    } catch (error) {
      this.#showFailure(String(error));
    }
  }

  /** Saves every change from now on. @param {boolean} isRestored Whether the board is the latest record's. */
  resume(isRestored) {
    const { status } = this.#session;
    // A board's first record has the board's id.
    this.#keys = new Map(isRestored && status && this.latest ? [[status.boardId, this.latest.tab]] : []);
    this.#taken = status;
  }

  /** Resolves once all that was due has been stored, or has failed to be. */
  flush() {
    this.#savesUnderWay++;
    return (this.#saving = this.#saving
      .then(() => this.#save())
      .finally(() => {
        this.#savesUnderWay--;
        this.#saveSoon();
      }));
  }

  #saveSoon() {
    const { status, online } = this.#session;
    const now = performance.now();
    if (status && status.revision !== this.#change.revision) this.#change = { revision: status.revision, time: now };
    clearTimeout(this.#timer);
    if (this.#savesUnderWay > 0 || !this.#isDue || !online) return;
    const isOnlySearch = status?.search && status.edits === this.#taken?.edits;
    const inTurn = this.#notBefore + (isOnlySearch ? SEARCH_INTERVAL_MS : 0);
    const atPause = this.#change.time + (isOnlySearch ? SEARCH_INTERVAL_MS : PAUSE_MS);
    this.#timer = setTimeout(() => this.flush(), Math.min(inTurn, atPause) - now);
  }

  async #save() {
    const start = performance.now();
    for (let hasMore = this.#isDue; hasMore;) {
      const { file, value } = await this.#session.send("snapshot", null);
      if (!file || this.#taken === null) break;
      const snapshot = /** @type {Snapshot} */ (value);
      this.#take(snapshot, toText(file));
      hasMore = snapshot.moment === null;
    }
    if (this.#unwritten.size === 0) return;
    await this.#write();
    this.#notBefore = start + Math.min((performance.now() - start) / DUTY, LONGEST_REST_MS);
  }

  /**
   * @param {Snapshot} snapshot
   * @param {string} rle
   */
  #take({ record: number, isEdited, symmetry, drawing, piece, moment }, rle) {
    const earlier = this.#keys.get(number);
    const keepsKey = earlier && (kindOf(earlier) === "edited" || !isEdited);
    const key = keepsKey ? earlier : newKey(isEdited ? "edited" : "opened");
    const obsolete = this.#unwritten.get(earlier ?? "")?.obsolete ?? (keepsKey ? undefined : earlier);
    // The list is in order of time, so no two records of a tab may share one.
    const time = Math.max(Date.now(), (this.latest?.time ?? 0) + 1);
    this.latest = { version: 1, tab: key, time, rle, symmetry, drawing, piece };
    this.#keys.set(number, key);
    this.#unwritten.delete(earlier ?? "");
    this.#unwritten.set(key, { record: this.latest, obsolete });
    if (this.#unwritten.size > MAX_UNWRITTEN) this.#unwritten.delete([...this.#unwritten.keys()][0]);
    if (moment) this.#taken = moment;
  }

  /** The tab's record has been taken from the store. @param {boolean} isDeleted */
  #storeAgain(isDeleted) {
    if (!this.latest || this.#unwritten.has(this.latest.tab)) return;
    this.#unwritten.set(this.latest.tab, { record: { ...this.latest, isDeleted } });
    this.flush();
  }

  async #write() {
    clearTimeout(this.#retryTimer);
    const key = this.latest?.tab ?? "";
    const isNew = key !== this.#held.key;
    if (isNew) {
      this.#held.release();
      this.#held = { key, release: holdOpen(key) };
    }
    try {
      const shelf = await this.shelf();
      // The board on screen goes first, so that a full store that refuses an older one does not hold it up.
      for (const { record, obsolete } of [...this.#unwritten.values()].reverse()) {
        await shelf.write(record, obsolete);
        if (record.tab === key) sessionStorage.setItem(TAB_KEY, key);
        this.#unwritten.delete(record.tab);
      }
      sessionStorage.setItem(TAB_KEY, key);
      this.#showFailure(null);
      if (isNew) await shelf.prune(await this.openKeys());
    } catch (error) {
      this.#showFailure(String(error));
      this.#retryTimer = setTimeout(() => this.flush(), RETRY_MS);
    }
  }
}
