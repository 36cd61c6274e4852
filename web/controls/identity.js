// Asking what the board is: a still life, an oscillator or a ship.

/**
 * A larger still life takes long enough to name that it waits for a pause in the editing, as does a board that must be
 * run to be named, unless it is a piece. A larger one of those is not tried.
 */
const QUICK_POPULATION = 4000;
const PAUSE_MS = 400;

/** @param {import("../link/session.js").Session} session */
export function watchIdentity(session) {
  /** @type {number | null} */
  let asked = null;
  let timer = 0;
  session.onConnection.push(() => (asked = null));
  session.onUpdate.push(({ status: { revision, population, violations, search, play, isPiece } }) => {
    const isSmall = population <= QUICK_POPULATION;
    const wanted = population > 0 && (violations === 0 || isSmall) && !search && !play ? revision : null;
    if (wanted === asked) return;
    asked = wanted;
    clearTimeout(timer);
    if (wanted === null) return;
    if (isSmall && (violations === 0 || isPiece)) session.send("identify", null);
    else timer = setTimeout(() => session.send("identify", null), PAUSE_MS);
  });
}
