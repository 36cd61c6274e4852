// What both tools need of the page: their card on show, their job kept going, and their listing kept fresh.

import { hideCard, showCard } from "../controls/cards.js";
import { all } from "../controls/dom.js";

/** @import { App } from "../app.js" */
/** @import { Status } from "../link/protocol.js" */
/** @import { Listing } from "./protocol.js" */

const TOOLS = /** @type {const} */ (["weld", "catalysts"]);
const FIRST_TILES = 48;
const MAX_TILES = 2000;
/** A listing is long, so while it keeps changing it is fetched no more often than this. */
const LISTING_MS = 80;

/** @param {Status | null} status */
export const openTool = (status) => TOOLS.find((tool) => status?.[tool]);

/** @param {Status | null} status */
const isBusy = (status) => status?.weld?.fitting?.isBusy || status?.catalysts?.gallery?.isBusy;

export class ToolHost {
  /** @type {((listing: Listing) => void)[]} */
  onListing = [];
  #tiles = FIRST_TILES;
  /** The `listing` of the status for which one was last fetched. @type {number | null} */
  #listed = null;
  #isWorking = false;
  #isListing = false;
  #app;

  /** @param {App} app */
  constructor(app) {
    this.#app = app;
    app.session.onUpdate.push(({ status }) => this.#show(status));
    app.session.onConnection.push(() => (this.#listed = null));
  }

  /** @param {boolean} [afresh] Goes back to the first few. */
  listMore(afresh = false) {
    this.#tiles = afresh ? FIRST_TILES : Math.min(MAX_TILES, 2 * this.#tiles);
    this.#listed = null;
    this.#app.session.refresh();
  }

  /** @param {number} shown */
  canListMore = (shown) => shown === this.#tiles && shown < MAX_TILES;

  /** @param {Status} status */
  #show(status) {
    const tool = openTool(status);
    TOOLS.filter((other) => other !== tool).forEach(hideCard);
    // Another card may take its turn while the board is in sight.
    if (tool && (status.hasScene || all(".card").every((card) => card.hidden))) showCard(tool);
    document.body.toggleAttribute("data-scene", status.hasScene);
    if (!tool) this.#app.grab = null;
    this.#work();
    this.#list();
  }

  async #work() {
    if (this.#isWorking) return;
    this.#isWorking = true;
    const { session } = this.#app;
    while (session.online && isBusy(session.status)) await this.#app.command("tool_work", null);
    this.#isWorking = false;
  }

  async #list() {
    if (this.#isListing) return;
    this.#isListing = true;
    const { session } = this.#app;
    while (session.online && openTool(session.status) && session.status?.listing !== this.#listed) {
      this.#listed = session.status?.listing ?? null;
      const { value } = await session.send("tool_listing", this.#tiles);
      this.onListing.forEach((listener) => listener(/** @type {Listing} */ (value ?? {})));
      if (isBusy(session.status)) await new Promise((resolve) => setTimeout(resolve, LISTING_MS));
    }
    this.#isListing = false;
  }
}
