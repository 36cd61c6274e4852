// The conversation with the workbench. One request is in flight at a time, and whatever happens meanwhile shares the
// next, so a slow frame delays nothing but itself.

import { MAX_COMMANDS, MAX_FILE_BYTES, pack, unpack } from "./protocol.js";

/** @import { Bytes, Cell, Commands, Order, Result, Status, Update, View } from "./protocol.js" */
/** @import { connect as Connect, Transport } from "./transport.js" */
/** @typedef {Order & { resolve: (result: Result) => void }} Pending */

const RETRY_MS = 500;
const OFFLINE = { error: "the workbench cannot be reached", notes: [] };

export class Session {
  /** @type {Status | null} */
  status = null;
  online = false;
  /** @type {((update: Update) => void)[]} */
  onUpdate = [];
  /** @type {((online: boolean) => void)[]} */
  onConnection = [];
  /** @type {((name: string, argument: unknown) => void)[]} */
  onSuccess = [];

  /** @type {Transport | null} */
  #transport = null;
  /** @type {Pending[]} */
  #waiting = [];
  /** @type {Pending[] | null} */
  #inFlight = null;
  #isStale = false;
  #outlook;

  /** @param {() => { view: View, pointer: Cell | null }} outlook What the page is looking at. */
  constructor(outlook) {
    this.#outlook = outlook;
  }

  /**
   * Connects, and does so again whenever the connection is lost.
   *
   * @param {typeof Connect} connect
   */
  start(connect) {
    this.#transport = connect({
      opened: () => this.#announce(true),
      received: (message) => this.#receive(message),
      closed: () => {
        for (const order of [...(this.#inFlight ?? []), ...this.#waiting.splice(0)]) order.resolve(OFFLINE);
        this.#inFlight = null;
        this.#announce(false);
        setTimeout(() => this.start(connect), RETRY_MS);
      },
    });
  }

  /**
   * Resolves once the command's update has been shown. A failure is a result with an `error`.
   *
   * @template {keyof Commands} Name
   * @param {Name} name
   * @param {Commands[Name]} argument
   * @param {Bytes} [file]
   * @returns {Promise<Result>}
   */
  send(name, argument, file) {
    if (!this.online) return Promise.resolve(OFFLINE);
    if (file && file.length > MAX_FILE_BYTES) return Promise.resolve(tooLarge());
    return new Promise((resolve) => {
      this.#waiting.push({ command: { [name]: argument }, file, resolve });
      this.refresh();
    });
  }

  /** Asks for an update, since the view or the pointer has moved. */
  refresh() {
    this.#isStale = true;
    queueMicrotask(() => this.#flush());
  }

  #flush() {
    if (!this.online || this.#inFlight || !this.#isStale) return;
    // A message carries at most one file.
    const withFile = this.#waiting.findIndex((order) => order.file);
    this.#inFlight = this.#waiting.splice(0, Math.min(withFile + 1 || Infinity, MAX_COMMANDS));
    this.#isStale = this.#waiting.length > 0;
    const { view, pointer } = this.#outlook();
    this.#transport?.send(pack(this.#inFlight, view, pointer));
  }

  /** @param {ArrayBuffer} message */
  #receive(message) {
    const orders = this.#inFlight ?? [];
    this.#inFlight = null;
    try {
      const update = unpack(message);
      this.status = update.status;
      this.onUpdate.forEach((listener) => listener(update));
      orders.forEach(({ command, resolve }, index) => {
        const [[name, argument]] = Object.entries(command);
        if (!update.results[index].error) this.onSuccess.forEach((listener) => listener(name, argument));
        resolve(update.results[index]);
      });
    } catch (error) {
      orders.forEach((order) => order.resolve({ error: /** @type {Error} */ (error).message, notes: [] }));
      reportError(error);
    }
    queueMicrotask(() => this.#flush());
  }

  /** @param {boolean} online */
  #announce(online) {
    this.online = online;
    this.onConnection.forEach((listener) => listener(online));
  }
}

/** @returns {Result} */
export const tooLarge = () => ({ error: `a file may have at most ${MAX_FILE_BYTES >> 20} MB`, notes: [] });
