// A gallery of small pictures. A tile stays the same element as others arrive, so it keeps its focus and a press on it.

import { create, element, input, setText } from "../controls/dom.js";

/** @import { CardHost } from "./host.js" */
/** @typedef {{ cells: number[][], active: number[][] }} Picture */

/**
 * @typedef {object} TileLabel
 * @property {string} id What a click on it gives.
 * @property {string} name
 * @property {string} [note]
 * @property {string} [good] A line in green.
 * @property {string} [bad] A line in red, which also makes the picture pale.
 * @property {string} [hint]
 */

const SVG = "http://www.w3.org/2000/svg";
/** The least side of a picture, in cells, so that small things look small. */
const LEAST_SIDE = 8;
const PRESS_POLL_MS = 50;

/** @param {Picture} picture */
function draw({ cells, active }) {
  const picture = document.createElementNS(SVG, "svg");
  if (cells.length + active.length === 0) return picture;
  const spans = [0, 1].map((axis) => {
    const along = [...cells, ...active].map((cell) => cell[axis]);
    return [Math.min(...along), Math.max(...along)];
  });
  const side = Math.max(LEAST_SIDE, ...spans.map(([low, high]) => high - low + 1));
  // Relative to the picture's corner, since SVG has too few digits for cells that lie far out.
  const [left, top] = spans.map(([low, high]) => (low + high - side) / 2);
  picture.setAttribute("viewBox", `0 0 ${side} ${side}`);
  for (const layer of [cells, active]) {
    const path = picture.appendChild(document.createElementNS(SVG, "path"));
    path.setAttribute("d", layer.map(([x, y]) => `M${x - left} ${y - top}h0`).join(""));
  }
  return picture;
}

/**
 * @param {HTMLElement} list
 * @param {(Picture & TileLabel)[]} tiles
 * @param {(id: string) => unknown} choose
 */
export function showTiles(list, tiles, choose) {
  const old = new Map([...list.querySelectorAll("button")].map((button) => [button.value, button]));
  const buttons = tiles.map((tile) => {
    const key = `${tile.id} ${tile.name} ${tile.cells}`;
    const button = old.get(key) ?? Object.assign(document.createElement("button"), { type: "button", value: key });
    if (!old.delete(key)) button.append(draw(tile), ...["b", "ins", "small", "em"].map((tag) => create(tag, "")));
    [tile.name, tile.good, tile.note, tile.bad].forEach((text = "", at) => {
      if (button.children[at + 1].textContent !== text) button.children[at + 1].textContent = text;
    });
    button.dataset.tile = tile.id;
    button.title = tile.hint ?? "";
    button.onclick = () => choose(tile.id);
    return button;
  });
  old.forEach((button) => button.remove());
  buttons.forEach((button, at) => list.children[at] === button || list.insertBefore(button, list.children[at] ?? null));
}

/**
 * @param {HTMLElement} list
 * @param {string | number | null | undefined} id The tile that is chosen.
 */
export function markTile(list, id) {
  const before = list.querySelector("[aria-pressed]");
  const now = list.querySelector(`[data-tile="${CSS.escape(String(id))}"]`);
  if (before === now) return;
  before?.removeAttribute("aria-pressed");
  now?.setAttribute("aria-pressed", "true");
}

/** A card's results: the elements `#PREFIX-tiles`, `-more`, `-progress`, `-fraction` and `-pause`. */
export class Results {
  #prefix;
  #host;
  #postponed = 0;
  /** @type {string | number | null | undefined} */
  #chosen = null;

  /**
   * @param {string} prefix
   * @param {CardHost} host
   * @param {() => unknown} togglePause
   */
  constructor(prefix, host, togglePause) {
    this.#prefix = prefix;
    this.#host = host;
    this.#part("more").onclick = () => host.listMore();
    this.#part("pause").onclick = togglePause;
  }

  /** @param {string} name */
  #part(name) {
    return element(`${this.#prefix}-${name}`);
  }

  /**
   * @param {(Picture & TileLabel)[]} tiles
   * @param {(id: string) => unknown} choose
   */
  list(tiles, choose) {
    const list = this.#part("tiles");
    clearTimeout(this.#postponed);
    // A tile that moved while it was pressed would lose its click.
    if (list.matches(":active")) {
      this.#postponed = setTimeout(() => this.list(tiles, choose), PRESS_POLL_MS);
      return;
    }
    const areFirst = list.childElementCount === 0;
    showTiles(list, tiles, choose);
    if (!areFirst || tiles.length === 0) return;
    // Where there is no room for both, Stop comes first.
    for (const part of [list.children[0], this.#part("progress")]) part.scrollIntoView({ block: "nearest" });
  }

  /**
   * @param {{ tiles: number, isFinished: boolean, fraction?: number } | null} search Null if there is none to show.
   * @param {boolean} isBusy
   * @param {string | number | null | undefined} chosen
   */
  show(search, isBusy, chosen) {
    const [list, bar] = [this.#part("tiles"), input(`${this.#prefix}-fraction`)];
    list.hidden = !search;
    this.#part("progress").hidden = !search || search.isFinished;
    if (search?.fraction === undefined && isBusy) bar.removeAttribute("value");
    else bar.value = String(search?.fraction ?? 0);
    setText(`${this.#prefix}-pause`, isBusy ? "Stop" : "Go on");
    const shown = list.childElementCount;
    this.#part("more").hidden = !(search && search.tiles > shown && this.#host.canListMore(shown));
    markTile(list, chosen);
    // Not until the card has made room for its Keep.
    const reveal = () => list.querySelector("[aria-pressed]")?.scrollIntoView({ block: "nearest" });
    if (chosen !== this.#chosen) queueMicrotask(reveal);
    this.#chosen = chosen;
  }
}
