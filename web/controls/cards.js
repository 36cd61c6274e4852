// The cards beside the board, of which one shows at a time.

import { all, element } from "./dom.js";

/** @typedef {string} Card The section `#NAME-card`, of class `card`. */

/** @param {Card} card */
export const isShown = (card) => !element(`${card}-card`).hidden;

/** @param {Card | null} card */
export function showCard(card) {
  // A card that is hidden with the focus in it would take the keyboard along.
  if (document.activeElement?.closest(`.card:not(#${card}-card)`)) element("board").focus();
  all(".card").forEach((other) => (other.hidden = other.id !== `${card}-card`));
  element("search-settings").ariaExpanded = String(card === "search");
}

/** @param {Card} card */
export const hideCard = (card) => isShown(card) && showCard(null);
