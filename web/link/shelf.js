// The boards that this browser keeps.
//
// Stored records must stay readable for good. Version 1 is `{ version, tab, time, rle, symmetry }`, in the store
// "boards" of the IndexedDB database "still-life". `tab` is the record's key.

/** @typedef {{ version: 1, tab: string, time: number, rle: string, symmetry: string }} Saved */

/** So many edited boards are kept, and so many others, so that browsing never pushes work out. */
const KEPT_BOARDS = 64;
/** Starts the key of a board that has only been opened. */
const UNEDITED = "unedited-";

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

/** Not `randomUUID`, which a site without HTTPS lacks. @param {boolean} isEdited */
export const newKey = (isEdited) => (isEdited ? "" : UNEDITED) + crypto.getRandomValues(new Uint32Array(4)).join("-");

/** @param {string} key */
export const isUnedited = (key) => key.startsWith(UNEDITED);

export class Shelf {
  #database;

  /** @param {IDBDatabase} database */
  constructor(database) {
    this.#database = database;
  }

  static async open() {
    const opening = indexedDB.open("still-life", 1);
    opening.onupgradeneeded = () =>
      opening.result.createObjectStore("boards", { keyPath: "tab" }).createIndex("time", "time");
    return new Shelf(await settled(opening));
  }

  /** @param {IDBTransactionMode} [mode] */
  #store(mode) {
    return this.#database.transaction("boards", mode).objectStore("boards");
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

  /**
   * Stores a record and deletes others, all or nothing.
   *
   * @param {Saved | null} record
   * @param {string[]} [obsolete]
   * @returns {Promise<unknown>}
   */
  write(record, obsolete = []) {
    return new Promise((resolve, reject) => {
      const store = this.#store("readwrite");
      const { transaction } = store;
      transaction.oncomplete = resolve;
      transaction.onabort = () => reject(transaction.error);
      obsolete.forEach((key) => store.delete(key));
      if (record) store.put(record);
      transaction.commit();
    });
  }

  /** @param {string} spared */
  async prune(spared) {
    const keys = await this.keys();
    const kinds = [keys.filter(isUnedited), keys.filter((key) => !isUnedited(key))];
    const old = kinds.flatMap((kind) => kind.slice(KEPT_BOARDS)).filter((key) => key !== spared);
    if (old.length > 0) await this.write(null, old);
  }
}
