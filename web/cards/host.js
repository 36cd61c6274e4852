// What every card needs of the page: to be on show, to have its job kept going, and its listing kept fresh.

import { hideCard, isShown, showCard } from "../controls/cards.js";
import { all } from "../controls/dom.js";

/** @import { App } from "../app.js" */
/** @import { Actions } from "../controls/actions.js" */
/** @import { Summary } from "../controls/words.js" */
/** @import { Commands, Status } from "../link/protocol.js" */

/**
 * @typedef {object} Card
 * @property {keyof Commands} name In the workbench's deck. Its section is `#NAME-card`, and the action NAME opens it.
 * @property {(status: Status) => void} show Called at each update, whether or not the card is open.
 * @property {(listing: any) => void} [list] Takes what the card has found, whenever that has changed.
 * @property {(status: Status) => Summary | null} [describe] The lines above the board, while it is open.
 * @property {() => unknown} [pause] What Esc does while its job runs. Without this, Esc closes it.
 * @property {boolean} [hidesScene] Esc first takes away what it shows in the board's place.
 * @property {Actions} [actions] Those of its buttons and keys.
 */

const FIRST_LISTED = 48;
const MOST_LISTED = 2000;
/** A listing is long, so while it keeps changing it is fetched no more often than this. */
const LISTING_MS = 80;

export class CardHost {
  /** @type {Card[]} */
  #cards;
  #most = FIRST_LISTED;
  /** The `listing` of the status for which one was last fetched. @type {number | null} */
  #listed = null;
  #isWorking = false;
  #isListing = false;
  #app;

  /**
   * @param {App} app
   * @param {(new (app: App, host: CardHost) => Card)[]} kinds
   */
  constructor(app, kinds) {
    this.#app = app;
    this.#cards = kinds.map((Kind) => new Kind(app, this));
    app.session.onUpdate.push(({ status }) => this.#show(status));
    app.session.onConnection.push(() => (this.#listed = null));
  }

  /** The card that is open in the workbench, unless that is the searches'. */
  get card() {
    return this.#cards.find(({ name }) => name === this.#app.session.status?.card);
  }

  /**
   * The actions of all cards, and those of the page's that mean more while one is open.
   *
   * @param {Actions} usual
   * @returns {Actions}
   */
  actions(usual) {
    const { session } = this.#app;
    /** The open card comes back with the next update. @param {() => unknown} action */
    const andRefresh = (action) => () => {
      action();
      session.refresh();
    };
    const escape = () => {
      const [{ status }, { card }] = [session, this];
      if (!card || !isShown(card.name) || status?.play || status?.selection) return andRefresh(usual.escape)();
      if (status?.hasScene && card.hidesScene) return this.#app.command("stop", null);
      return status?.isBusy && card.pause ? card.pause() : this.close();
    };
    return Object.assign(
      {
        escape,
        "close-job": () => this.close(),
        "close-card": andRefresh(usual["close-card"]),
        "search-card": andRefresh(usual["search-card"]),
      },
      ...this.#cards.map(({ name, actions }) => ({ [name]: () => this.open(name), ...actions })),
    );
  }

  /** @param {keyof Commands} name */
  async open(name) {
    const { session, runner } = this.#app;
    runner.halt();
    if (session.status?.card !== name) await this.#app.command(name, "open");
    if (session.status?.card === name) showCard(name);
  }

  close() {
    if (this.#app.session.status?.hasScene) this.#app.runner.pause();
    return this.#app.command("close_card", null);
  }

  /** @param {boolean} [afresh] Goes back to the first few. */
  listMore(afresh = false) {
    this.#most = afresh ? FIRST_LISTED : Math.min(MOST_LISTED, 2 * this.#most);
    this.#listed = null;
    this.#app.session.refresh();
  }

  /** @param {number} shown */
  canListMore = (shown) => shown === this.#most && shown < MOST_LISTED;

  /** @param {Status} status */
  #show(status) {
    const { card } = this;
    for (const { name } of this.#cards) if (name !== card?.name) hideCard(name);
    // Play's card or Stabilize's settings may take their turn while the board is in sight.
    if (card && (status.hasScene || all(".card").every(({ hidden }) => hidden))) showCard(card.name);
    document.body.toggleAttribute("data-scene", status.hasScene);
    this.#app.grab = null;
    this.#cards.forEach((each) => each.show(status));
    this.#work();
    this.#list();
  }

  async #work() {
    if (this.#isWorking) return;
    this.#isWorking = true;
    const { session } = this.#app;
    while (session.online && session.status?.isBusy) await this.#app.command("work", 0);
    this.#isWorking = false;
  }

  async #list() {
    if (this.#isListing) return;
    this.#isListing = true;
    const { session } = this.#app;
    while (session.online && this.card && session.status?.listing !== this.#listed) {
      const { card } = this;
      this.#listed = session.status?.listing ?? null;
      const { value } = await session.send("listing", this.#most);
      if (card === this.card) card.list?.(value);
      session.refresh();
      if (session.status?.isBusy) await new Promise((resolve) => setTimeout(resolve, LISTING_MS));
    }
    this.#isListing = false;
  }
}
