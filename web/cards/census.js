// The census card: what the board leaves, what random soups leave, and a soup that leaves a given object.

import { grown, union } from "../board/areas.js";
import { all, element, input, setText } from "../controls/dom.js";
import { newSeed } from "../controls/runner.js";
import { capitalised, count, figure, ruleName } from "../controls/words.js";
import { drawRings } from "./overlays.js";
import { Results } from "./tiles.js";

/** @import { App } from "../app.js" */
/** @import { Summary } from "../controls/words.js" */
/** @import { Status } from "../link/protocol.js" */
/** @import { CardHost } from "./host.js" */
/** @import { CensusCommand, CensusView, Leavings, ObjectTile, SoupSearch } from "./protocol.js" */

const VIEWS = {
  leaves: ["What does this leave?", "Runs the board or the selection until it has settled, and lists its objects."],
  soups: ["Run random soups", "Counts the objects that random soups leave in this rule, the rarest first."],
  find: ["Find a soup that makes this", "Looks for random soups that leave the one object on the board or selected."],
};
const UNSETTLED = {
  explodes: "It explodes, so there is nothing to count.",
  spreads: "Something spreads too far to be followed.",
  churns: "It has not settled, and was given up.",
  unknown: "It was stopped before it had settled.",
};

/** @param {ObjectTile} tile */
const nameOf = ({ name, apgcode }) => (name ? capitalised(name) : (apgcode ?? "Unnamed"));

/** @param {Leavings} leavings */
function leavingsVerdict({ fate, generation, objects, kinds, isSelected, detail }) {
  const subject = isSelected ? "The selection, by itself," : "This board";
  const after = `after ${count(generation, "generation")}`;
  if (fate === null) return `Running${detail ? `: ${detail}` : ""}…`;
  if (fate === "grows") return `${subject} grows for ever. Not counting any trail, it has ${count(objects, "object")}.`;
  if (fate !== "settles") return `${UNSETTLED[fate]} It was run to generation ${figure(generation)}.`;
  if (objects === 0) return `${subject} dies out ${after}.`;
  return `${subject} settles ${after} into ${count(objects, "object")} of ${count(kinds, "kind")}. Click one to mark it.`;
}

/**
 * @param {SoupSearch} search
 * @param {string} rule
 */
function soupVerdict(
  { symmetry, hasGivenUp, soups, objects, unsettled, tiles, sought, builtIn, detail, isOver },
  rule,
) {
  const terms = `${ruleName(rule)}, symmetry ${symmetry}`;
  if (hasGivenUp) return `In ${terms}, most soups explode or never settle, so there is nothing to count.`;
  if (!sought) {
    const left = unsettled > 0 ? ` ${figure(unsettled)} did not settle.` : "";
    const found = `${count(objects, "object")} of ${count(tiles, "kind")}`;
    return `${count(soups, "soup")} in ${terms}: ${found}.${left} Click one to open a soup that leaves it.`;
  }
  const rarity = sought.oneIn
    ? ` It is 1 in ${figure(sought.oneIn)} of the objects that soups leave.`
    : builtIn
      ? ` None of the ${figure(builtIn)} soups of the built-in census leaves it, so this may take very long.`
      : "";
  const tried = isOver || !detail ? "" : ` ${tiles > 0 ? "Looking for more" : "So far"}: ${detail}.`;
  return `Soups in ${terms} that leave ${sought.name ?? "it"}.${rarity}${tiles > 0 ? " Click one to open it." : ""}${tried}`;
}

export class CensusCard {
  name = /** @type {const} */ ("census");
  hidesScene = true;
  actions = {
    "census-leaves": async () => {
      await this.#host.open(this.name);
      await this.#start("leaves");
    },
    "census-soups": async () => {
      await this.#host.open(this.name);
      await this.#send({ view: "soups" });
    },
    "census-find": async () => {
      await this.#host.open(this.name);
      await this.#start("find");
    },
  };

  /** The last soup that was opened. @type {string | null} */
  #opened = null;
  #app;
  #host;
  #results;

  /**
   * @param {App} app
   * @param {CardHost} host
   */
  constructor(app, host) {
    this.#app = app;
    this.#host = host;
    this.#results = new Results("census", host, () => this.#send({ pause: Boolean(app.session.status?.isBusy) }));
    for (const button of all("[data-census-view]")) {
      button.onclick = () => this.#send({ view: /** @type {CensusView} */ (button.dataset.censusView) });
    }
    element("census-start").onclick = () => this.#status && this.#start(this.#status.view);
    app.painter.overlays.push((pen, palette) => {
      const rings = app.session.status?.hasScene && this.#status?.leavings?.rings;
      if (rings) drawRings(pen, palette, app.camera, rings);
    });
  }

  get #status() {
    return this.#app.session.status?.census;
  }

  /** @param {CensusCommand} command */
  #send(command) {
    return this.#app.command("census", command);
  }

  /** @param {CensusView} view */
  async #start(view) {
    this.#app.runner.halt();
    this.#app.canvas.focus();
    await this.#send({ start: { view, symmetry: input("census-symmetry").value || "C1", seed: newSeed() } });
    this.#host.listMore(true);
  }

  pause() {
    return this.#send({ pause: true });
  }

  /** @param {number} kind */
  async #mark(kind) {
    this.#app.runner.halt();
    await this.#send({ mark: kind });
    const rings = this.#status?.leavings?.rings ?? [];
    if (rings.length > 0) this.#app.framing.bringIntoView(grown(rings.reduce(union), 8));
  }

  /** @param {string} id */
  #open(id) {
    this.#app.runner.halt();
    this.#app.canvas.focus();
    this.#opened = id;
    return this.#send({ open_soup: id.split(" ")[0] });
  }

  /** @param {ObjectTile[]} objects */
  list(objects) {
    const view = this.#status?.view;
    const tiles = objects.map((tile, number) => {
      const rarity = tile.oneIn ? `1 in ${figure(tile.oneIn)}` : "";
      if (view === "find")
        return { ...tile, id: `${tile.sample}`, name: "Soup", note: `${tile.sample}`, hint: `${tile.sample}` };
      // One soup may be the sample of several objects.
      const id = view === "leaves" ? String(number) : `${tile.sample} ${tile.apgcode}`;
      const hint = [tile.apgcode, rarity && `${rarity} objects in the built-in census`].filter(Boolean).join(": ");
      return { ...tile, id, name: nameOf(tile), good: `× ${figure(tile.count)}`, note: rarity, hint };
    });
    this.#results.list(tiles, (id) => (view === "leaves" ? this.#mark(Number(id)) : this.#open(id)));
  }

  /**
   * @param {Status} status
   * @returns {Summary | null}
   */
  describe({ census, hasScene }) {
    if (!hasScene || !census?.leavings) return null;
    const { generation, objects } = census.leavings;
    const detail = `${count(objects, "object")} in generation ${figure(generation)}. Esc or ✕ brings the board back.`;
    return { mood: "playing", headline: "What it leaves", detail };
  }

  /** @param {Status} status */
  show({ census, isBusy, rule, hasScene }) {
    if (!census) return;
    const { view, symmetries, leavings, soups } = census;
    if (hasScene) this.#app.grab = (cell) => (this.#send({ mark_at: cell }), null);
    element("census-card").ariaBusy = String(isBusy);
    all("[data-census-view]").forEach((button) => (button.ariaPressed = String(button.dataset.censusView === view)));
    const chooser = element("census-symmetry");
    if (chooser.childElementCount === 0) chooser.append(...symmetries.map((name) => new Option(name)));
    chooser.hidden = view === "leaves";
    const [deed, purpose] = VIEWS[view];
    setText("census-start", deed);
    element("census-start").className = leavings || soups ? "plain" : "primary";
    setText("census-verdict", leavings ? leavingsVerdict(leavings) : soups ? soupVerdict(soups, rule) : purpose);
    const search = leavings
      ? { tiles: leavings.kinds, isFinished: leavings.fate !== null }
      : soups && { tiles: soups.tiles, isFinished: soups.isOver };
    this.#results.show(search, isBusy, leavings ? (hasScene ? leavings.marked : null) : this.#opened);
  }
}
