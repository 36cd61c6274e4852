// The gallery of catalysts. A tile stays the same element as others arrive, so it keeps its focus and a press on it.

import { create } from "../controls/dom.js";
import { count } from "../controls/words.js";
import { catalystName, leavesOf } from "./words.js";

/** @import { Tile } from "./protocol.js" */

const SVG = "http://www.w3.org/2000/svg";
/** The least side of a picture, in cells, so that small catalysts look small. */
const LEAST_SIDE = 10;

/** @param {Tile} tile */
function pictureOf({ cells, active }) {
  const spans = [0, 1].map((axis) => {
    const along = [...cells, ...active].map((cell) => cell[axis]);
    return [Math.min(...along), Math.max(...along)];
  });
  const side = Math.max(LEAST_SIDE, ...spans.map(([low, high]) => high - low + 1));
  // Relative to the picture's corner, since SVG has too few digits for cells that lie far out.
  const [left, top] = spans.map(([low, high]) => (low + high - side) / 2);
  const picture = document.createElementNS(SVG, "svg");
  picture.setAttribute("viewBox", `0 0 ${side} ${side}`);
  for (const layer of [cells, active]) {
    const path = picture.appendChild(document.createElementNS(SVG, "path"));
    path.setAttribute("d", layer.map(([x, y]) => `M${x - left} ${y - top}h0`).join(""));
  }
  return picture;
}

/**
 * @param {HTMLElement} list
 * @param {Tile[]} tiles
 * @param {(tile: number) => void} play
 */
export function showTiles(list, tiles, play) {
  const keyOf = (/** @type {Tile} */ { number, cells }) => `${number} ${cells}`;
  const old = new Map([...list.querySelectorAll("button")].map((button) => [button.value, button]));
  const buttons = tiles.map((tile) => {
    const { catalyst, number, places } = tile;
    const button = old.get(keyOf(tile)) ?? Object.assign(document.createElement("button"), { value: keyOf(tile) });
    if (!old.delete(keyOf(tile))) {
      button.append(pictureOf(tile), create("b", catalystName(catalyst)), create("small", `leaves ${catalyst.leaves}`));
      if (!catalyst.survives) button.append(create("em", "lost later"));
      button.dataset.tile = String(number);
      button.classList.toggle("lost", !catalyst.survives);
      button.onclick = () => play(number);
    }
    button.title = `${count(catalyst.population, "cell")}, in ${count(places, "place")}: ${leavesOf(catalyst)}`;
    return button;
  });
  old.forEach((button) => button.remove());
  buttons.forEach((button, at) => list.children[at] === button || list.insertBefore(button, list.children[at] ?? null));
}

/**
 * @param {HTMLElement} list
 * @param {number | null} number The tile that is being played.
 */
export function markTile(list, number) {
  const [before, now] = ["[aria-pressed]", `[data-tile="${number}"]`].map((selector) => list.querySelector(selector));
  if (before === now) return;
  before?.removeAttribute("aria-pressed");
  now?.setAttribute("aria-pressed", "true");
}
