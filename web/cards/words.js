// The weld and catalyst cards' facts in words. A verdict is worded from what was asked, which comes with it.

import { capitalised, count, describePiece, exampleTitle, figure } from "../controls/words.js";

/** @import { Status } from "../link/protocol.js" */
/** @import { Catalyst, CatalystStatus, Fitting, CatalystGallery, Piece, WeldStatus } from "./protocol.js" */
/** @import { Summary } from "../controls/words.js" */

/** What is added to a verdict about pieces or a catalyst by themselves. */
export const AMONG_OTHERS = {
  none: "",
  unknown: " The board is too lively to tell whether its other cells get in the way.",
  certain: " But other cells of this board get in the way, as Play shows.",
};

/** @param {Piece} piece */
export function describeChoice({ name, isFromBoard, population, reactions, active }) {
  const title = name ? exampleTitle(name) : isFromBoard ? "From the board" : "Pasted";
  if (reactions > 1) return [title, `${count(population, "cell")}, ${reactions} reactions`];
  return [title, count(population, "cell") + (active > 0 ? ` + ${figure(active)} active` : "")];
}

/** @param {Fitting} fitting */
function fittingVerdict({ verdict, population, lowerBound, isNeeded, margin, edgeAtFault, explanation }) {
  const within = `within ${count(margin, "cell")} of the pieces`;
  if (verdict === "impossible") {
    if (edgeAtFault === false) return "Proven: placed so, no still life of any size does the work of both.";
    return edgeAtFault
      ? `Proven: placed so, no weld fits ${within}. The weld command can try a larger margin.`
      : `Proven: placed so, no still life ${within} does the work of both.`;
  }
  if (population === null) return explanation ? `${capitalised(explanation)}.` : "Looking for a weld…";
  if (!isNeeded) return "By themselves, both work as they lie, and Keep leaves them so.";
  if (verdict === "optimal") return `Proven: placed so, no weld ${within} has fewer cells.`;
  return `The pieces work on this weld. Looking for a smaller one${lowerBound ? `, of ${figure(lowerBound)} or more` : ""}…`;
}

/** @param {WeldStatus} weld */
export function weldVerdict({ pieces, fitting, kept }) {
  if (kept) return `Kept. Play shows each reaction on it, and Undo takes it back.${AMONG_OTHERS[kept.interference]}`;
  if (fitting) return fittingVerdict(fitting) + AMONG_OTHERS[fitting.interference];
  return pieces.some(Boolean)
    ? "Now the other piece. To take part of the board, select it first."
    : "One still life to do the work of two, such as eaters with their gliders.";
}

/**
 * @param {Fitting} fitting
 * @returns {Summary}
 */
function describeFitting({
  verdict,
  population,
  isNeeded,
  removed,
  added,
  atFault,
  hasMap,
  explanation,
  interference,
}) {
  const drag = hasMap ? "Click a mark, or drag." : "Drag to move the second piece.";
  if (verdict === "impossible") {
    const clash = atFault === 0 ? "" : atFault === 1 ? "The purple cell is at fault. " : "The purple cells clash. ";
    return { mood: "restless", headline: "No weld here", detail: clash + drag };
  }
  if (population === null) return { mood: "playing", headline: explanation ? "Undecided" : "Welding…", detail: drag };
  if (interference === "certain") {
    const culprits = atFault === 0 ? "Other cells of the board" : "The purple cells";
    return { mood: "restless", headline: "The board is in the way", detail: `${culprits} would spoil a reaction.` };
  }
  if (!isNeeded) return { mood: "playing", headline: "No weld needed", detail: "Drag them closer." };
  const detail = `${figure(added)} added, ${figure(removed)} removed. ${drag}`;
  return { mood: "still", headline: `A weld of ${count(population, "cell")}`, detail };
}

/** @param {Catalyst} catalyst */
export const catalystName = ({ name, population }) => (name ? capitalised(name) : count(population, "cell"));

/** @param {Catalyst} catalyst */
export function leavesOf({ leaves, survives, output, unclean }) {
  const gives = output ? `gives ${output}, and ` : unclean ? `gives ${unclean}, but ` : "";
  return `${gives}leaves ${leaves}${survives || unclean ? "" : ", and is lost later"}`;
}

/**
 * @param {CatalystGallery} gallery
 * @param {CatalystStatus["site"]} site
 */
function questionOf({ limits, hasFixed }, { isPainted, isPiece, margin, selection }) {
  const { contact, duration, rest, active, population, extent } = limits;
  const place = isPainted ? "where you painted" : `within ${count(margin, "cell")}`;
  const where = [
    place,
    isPiece && "beside those that it has",
    selection && "for the selection",
    hasFixed && "with the fixed cells kept",
  ].filter(Boolean);
  const disturbed = `${count(active, "cell")} disturbed at once${extent ? `, all within ${extent.join(" × ")}` : ""}`;
  const size = population === null ? "" : `, at most ${count(population, "cell")} in all`;
  const times = `touched in generations ${contact.join(" to ")}, recovered within ${duration}, at rest for ${rest}`;
  return `${where.join(", ")}: ${times}, ${disturbed}${size}`;
}

/**
 * @param {CatalystStatus} catalysts
 * @param {boolean} isBrushing
 * @param {boolean} isBusy
 */
export function catalystVerdict({ site, gallery, kept }, isBrushing, isBusy) {
  if (kept) {
    return `The catalyst is on the board, with its reaction.${AMONG_OTHERS[kept.interference]} Undo brings the others back.`;
  }
  if (!gallery) {
    if (isBrushing) return "Drag to paint where the catalyst may be. Start on paint to wipe it off.";
    if (site.active === 0) return "Draw or paste a reaction, such as the glider from Examples.";
    const reaction = site.isPiece
      ? "this piece’s reaction"
      : site.selection
        ? "the selected reaction"
        : "this reaction";
    return `Finds the still lifes in the blue area that take ${reaction} and recover.`;
  }
  const found =
    count(gallery.count, "catalyst") + (gallery.tiles < gallery.count ? ` of ${count(gallery.tiles, "kind")}` : "");
  if (!gallery.isFinished) {
    if (gallery.count === 0) return isBusy ? "Searching…" : "Stopped, with none found yet.";
    return `${isBusy ? "" : "Stopped at "}${found}${isBusy ? " so far" : ""}. Click one to play it.`;
  }
  if (!gallery.isExhaustive) return `${found}, and there may be more. Tighten a limit, or use the catalyze command.`;
  if (gallery.count === 0) return `Proven: there is none ${questionOf(gallery, site)}. Try wider limits.`;
  return `${found}. No other way to take it exists ${questionOf(gallery, site)}.`;
}

/** @param {Status} status */
const generationOf = ({ play }) => `Generation ${figure(play?.generation ?? 0)}`;

/**
 * @param {Status} status
 * @returns {Summary | null}
 */
export function describeCatalysts(status) {
  const { catalysts, play, identity, piece } = status;
  if (catalysts?.playing) {
    const { catalyst, interference } = catalysts.playing;
    const { name, isLeast, contact, recovery, repeatTime } = catalyst;
    const size = `${count(catalyst.population, "cell")}${isLeast ? "" : ", not proven least"}`;
    const course = `touched at ${contact}, recovered at ${recovery} · ${leavesOf(catalyst)}${repeatTime === null ? "" : ` · repeat time ${repeatTime}`}`;
    const facts = [name && capitalised(name), size, interference === "certain" ? "other cells get in its way" : course];
    return { mood: "playing", headline: generationOf(status), detail: facts.filter(Boolean).join(" · ") };
  }
  if (!catalysts || play) return null;
  const { site, kept } = catalysts;
  if (piece) return describePiece(piece);
  if (kept) {
    const mood = kept.interference === "none" ? "still" : "playing";
    return {
      mood,
      headline: `A catalyst of ${count(kept.population, "cell")}`,
      detail: "Press Play to run the board.",
    };
  }
  if (site.active === 0) return { mood: "empty", headline: "Draw a reaction", detail: "Any cells that move will do." };
  const detail = site.selection ? "Only the selection counts." : capitalised(identity ?? "");
  return { mood: "playing", headline: `A reaction of ${count(site.active, "cell")}`, detail };
}

/**
 * @param {Status} status
 * @returns {Summary | null}
 */
export function describeWeld(status) {
  const { weld, population } = status;
  if (!weld) return null;
  if (weld.playing !== null) {
    const whose = ["The first piece’s reaction on the weld", "The second piece’s reaction on the weld", "The weld"];
    return { mood: "playing", headline: generationOf(status), detail: whose[weld.playing] };
  }
  if (weld.fitting) return describeFitting(weld.fitting);
  return population === 0 ? { mood: "empty", headline: "Choose two pieces", detail: "Try Eater 1 for both." } : null;
}
