// The boards that this browser keeps.
//
// Stored records must stay readable for good. Version 1 is `Saved`, in the store "boards" of the IndexedDB database
// "still-life". Older records lack its optional fields.

/**
 * @typedef {object} Saved
 * @property {1} version
 * @property {string} tab The record's key, whose start tells its kind.
 * @property {number} time
 * @property {string} rle
 * @property {string} symmetry
 * @property {import("./protocol.js").StoredDrawing | null} [drawing] What was drawn, if the board is a search's answer.
 * @property {string | null} [piece] Its background, reactions and outputs, as the command writes those.
 * @property {boolean} [isDeleted] It has left the list, and is kept only for a tab that has it open.
 */

/** So many boards of each kind are kept, so that neither browsing nor new tabs ever push work out. */
const KEPT_BOARDS = 64;
/** How the key of each kind of record starts. A copy is what a new tab starts from. */
const PREFIXES = { opened: "unedited-", copy: "copy-", edited: "" };
/** Each tab holds the lock of this name followed by its board's key. */
const OPEN = "still-life.open ";

/** @typedef {keyof typeof PREFIXES} Kind */

/**
 * @template T
 * @param {IDBRequest<T>} request
 * @returns {Promise<T>}
 */
const settled = (request) =>
  new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });

/** Not `randomUUID`, which a site without HTTPS lacks. @param {Kind} kind */
export const newKey = (kind) => PREFIXES[kind] + crypto.getRandomValues(new Uint32Array(4)).join("-");

/** @param {string} key */
export const kindOf = (key) => Object.entries(PREFIXES).find(([, prefix]) => key.startsWith(prefix))?.[0];

/** Tells the other tabs which records have been removed. */
export const removals = new BroadcastChannel("still-life.removals");

/**
 * Tells all tabs that a record is open in this one. A site without HTTPS has no locks, so there a tab learns of its
 * record's removal only afterwards, from `removals`.
 *
 * @param {string} key
 * @returns {() => void} Takes that back.
 */
export function holdOpen(key) {
  let release = () => {};
  const held = new Promise((resolve) => (release = () => resolve(null)));
  navigator.locks?.request(OPEN + key, { mode: "shared" }, () => held).catch(() => {});
  return release;
}

export async function openKeys() {
  const { held = [] } = (await navigator.locks?.query()) ?? {};
  return new Set(held.flatMap(({ name = "" }) => (name.startsWith(OPEN) ? name.slice(OPEN.length) : [])));
}

export class Shelf {
  #database;

  /** @param {IDBDatabase} database */
  constructor(database) {
    this.#database = database;
  }

  /** @param {() => void} lost Called if the browser takes the database away, as when the site's data are cleared. */
  static async open(lost) {
    const opening = indexedDB.open("still-life", 1);
    opening.onupgradeneeded = () =>
      opening.result.createObjectStore("boards", { keyPath: "tab" }).createIndex("time", "time");
    const database = await settled(opening);
    database.onclose = lost;
    return new Shelf(database);
  }

  #store() {
    return this.#database.transaction("boards").objectStore("boards");
  }

  /**
   * All or nothing.
   *
   * @param {(store: IDBObjectStore) => void} change
   * @returns {Promise<unknown>}
   */
  #change(change) {
    return new Promise((resolve, reject) => {
      const transaction = this.#database.transaction("boards", "readwrite");
      transaction.oncomplete = resolve;
      transaction.onabort = () => reject(transaction.error);
      try {
        change(transaction.objectStore("boards"));
      } catch (error) {
        reject(error);
        transaction.abort();
      }
    });
  }

  /** The newest first. */
  async keys() {
    return (await settled(this.#store().index("time").getAllKeys())).map(String).reverse();
  }

  /**
   * @param {string} key
   * @returns {Promise<Saved | undefined>}
   */
  get(key) {
    return settled(this.#store().get(key));
  }

  async newest() {
    for (const key of await this.keys()) {
      const saved = await this.get(key);
      if (saved && !saved.isDeleted) return saved;
    }
    return undefined;
  }

  /**
   * @param {Saved} record
   * @param {string} [obsolete] The key that the same board had before.
   */
  write(record, obsolete) {
    return this.#change((store) => {
      store.put(record);
      if (obsolete) store.delete(obsolete);
      // The page may be about to go.
      store.transaction.commit();
    });
  }

  /**
   * Takes records off the list. One that is open in a tab stays in the store, out of sight, for as long as it is.
   *
   * @param {string[]} keys
   * @param {Set<string>} open
   * @returns {Promise<Saved[]>} The records as they were.
   */
  async remove(keys, open) {
    /** @type {Saved[]} */
    const removed = [];
    await this.#change((store) => {
      for (const reading of keys.map((key) => store.get(key))) {
        reading.onsuccess = () => {
          if (!reading.result) return;
          removed.push(reading.result);
          if (open.has(reading.result.tab)) store.put({ ...reading.result, isDeleted: true });
          else store.delete(reading.result.tab);
        };
      }
    });
    removals.postMessage(keys.filter((key) => !open.has(key)));
    return removed;
  }

  /** Undoes `remove`, except where a tab has stored something newer since. @param {Saved[]} records */
  putBack(records) {
    return this.#change((store) => {
      for (const record of records) {
        const reading = store.get(record.tab);
        reading.onsuccess = () => (reading.result?.isDeleted ?? !reading.result) && store.put(record);
      }
    });
  }

  /** Removes the oldest of each kind, unless they are open. @param {Set<string>} open */
  async prune(open) {
    const keys = await this.keys();
    const old = Object.keys(PREFIXES).flatMap((kind) => keys.filter((key) => kindOf(key) === kind).slice(KEPT_BOARDS));
    const closed = old.filter((key) => !open.has(key));
    if (closed.length > 0) await this.remove(closed, open);
  }
}
