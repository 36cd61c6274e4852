// The tools' facts in words. A verdict is worded from what was asked, which comes with it.

import { capitalised, count, exampleTitle, figure } from "../controls/words.js";

/** @import { Status } from "../link/protocol.js" */
/** @import { Catalyst, CatalystStatus, Fitting, CatalystGallery, Piece, WeldStatus } from "./protocol.js" */
/** @typedef {{ mood: string, headline: string, detail: string }} Summary */

/** @param {Piece} piece */
export function describePiece({ name, isFromBoard, population, active }) {
  const title = name ? exampleTitle(name) : isFromBoard ? "From the board" : "Pasted";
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
  const lying = isNeeded ? "" : "Both work as they lie. ";
  if (verdict === "optimal") return `${lying}Proven: placed so, no weld ${within} has fewer cells.`;
  return `${lying}This weld works. Looking for a smaller one${lowerBound ? `, of ${figure(lowerBound)} or more` : ""}…`;
}

/** @param {WeldStatus} weld */
export function weldVerdict({ pieces, fitting, kept }) {
  if (kept !== null) return "Kept. Play shows each reaction on it, and Undo takes it back.";
  if (fitting) {
    return (
      fittingVerdict(fitting) + (fitting.isCrowded ? " Other cells of the board are close enough to disturb it." : "")
    );
  }
  return pieces.some(Boolean)
    ? "Now the other piece. To take part of the board, select it first."
    : "One still life to do the work of two, such as eaters with their gliders.";
}

/**
 * @param {Fitting} fitting
 * @returns {Summary}
 */
function describeFitting({ verdict, population, isNeeded, removed, added, atFault, hasMap, explanation }) {
  const drag = hasMap ? "Click a mark, or drag." : "Drag to move the second piece.";
  if (verdict === "impossible") {
    const clash = atFault === 0 ? "" : atFault === 1 ? "The purple cell is at fault. " : "The purple cells clash. ";
    return { mood: "restless", headline: "No weld here", detail: clash + drag };
  }
  if (population === null) return { mood: "playing", headline: explanation ? "Undecided" : "Welding…", detail: drag };
  if (!isNeeded) {
    const saving = removed > added ? `This does the same with ${count(population, "cell")}.` : "Drag them closer.";
    return { mood: "playing", headline: "No weld needed", detail: saving };
  }
  const detail = `${figure(added)} added, ${figure(removed)} removed. ${drag}`;
  return { mood: "still", headline: `A weld of ${count(population, "cell")}`, detail };
}

/** @param {Catalyst} catalyst */
export const catalystName = ({ name, population }) => (name ? capitalised(name) : count(population, "cell"));

/** @param {Catalyst} catalyst */
export const leavesOf = ({ leaves }) => `leaves ${leaves}`;

/** @param {CatalystGallery} gallery */
function questionOf({ limits, isPainted, isSelected, hasFixed }) {
  const { contact, duration, rest, active, population, extent } = limits;
  const place = isPainted ? "where you painted" : "within 10 cells";
  const where = [place, isSelected && "for the selection", hasFixed && "with the fixed cells kept"].filter(Boolean);
  const disturbed = `${count(active, "cell")} disturbed at once${extent ? `, all within ${extent.join(" × ")}` : ""}`;
  const size = population === null ? "" : `, at most ${count(population, "cell")} in all`;
  const times = `touched in generations ${contact.join(" to ")}, recovered within ${duration}, at rest for ${rest}`;
  return `${where.join(", ")}: ${times}, ${disturbed}${size}`;
}

/**
 * @param {CatalystStatus} catalysts
 * @param {boolean} isBrushing
 */
export function catalystVerdict({ site, gallery, kept }, isBrushing) {
  if (kept !== null) return `The catalyst is on the board, with its reaction. Undo brings the others back.`;
  if (!gallery) {
    if (isBrushing) return "Drag to paint where the catalyst may be. Start on paint to wipe it off.";
    if (site.active === 0) return "Draw or paste a reaction, such as the glider from Examples.";
    const reaction = site.isSelected ? "the selected reaction" : "this reaction";
    return `Finds the still lifes in the blue area that take ${reaction} and recover.`;
  }
  const found =
    count(gallery.count, "catalyst") + (gallery.tiles < gallery.count ? ` of ${count(gallery.tiles, "kind")}` : "");
  if (!gallery.isFinished) {
    if (gallery.count === 0) return gallery.isBusy ? "Searching…" : "Stopped, with none found yet.";
    return `${gallery.isBusy ? "" : "Stopped at "}${found}${gallery.isBusy ? " so far" : ""}. Click one to play it.`;
  }
  if (!gallery.isExhaustive) return `${found}, and there may be more. Tighten a limit, or use the catalyze command.`;
  if (gallery.count === 0) return `Proven: there is none ${questionOf(gallery)}. Try wider limits.`;
  return `${found}. No other way to take it exists ${questionOf(gallery)}.`;
}

/**
 * The lines above the board, while a tool shows something in its place or takes it for a reaction.
 *
 * @param {Status} status
 * @returns {Summary | null}
 */
export function describeTool({ weld, catalysts, play, search, findings, identity, population }) {
  const generation = `Generation ${figure(play?.generation ?? 0)}`;
  if (catalysts?.playing) {
    const { catalyst } = catalysts.playing;
    const { name, isLeast, contact, recovery } = catalyst;
    const size = `${count(catalyst.population, "cell")}${isLeast ? "" : ", not proven least"}`;
    const facts = [
      name && capitalised(name),
      size,
      `touched at ${contact}, recovered at ${recovery}`,
      leavesOf(catalyst),
    ];
    return { mood: "playing", headline: generation, detail: facts.filter(Boolean).join(" · ") };
  }
  if (catalysts && !(play || search || findings)) {
    const { site, kept } = catalysts;
    if (kept !== null) {
      return {
        mood: "still",
        headline: `A catalyst of ${count(kept, "cell")}`,
        detail: "Press Play to run the board.",
      };
    }
    if (site.active === 0)
      return { mood: "empty", headline: "Draw a reaction", detail: "Any cells that move will do." };
    const detail = site.isSelected ? "Only the selection counts." : capitalised(identity ?? "");
    return { mood: "playing", headline: `A reaction of ${count(site.active, "cell")}`, detail };
  }
  if (weld && weld.playing !== null) {
    const whose = ["The first piece’s reaction on the weld", "The second piece’s reaction on the weld", "The weld"];
    return { mood: "playing", headline: generation, detail: whose[weld.playing] };
  }
  if (weld && !weld.fitting && population === 0) {
    return { mood: "empty", headline: "Choose two pieces", detail: "Try Eater 1 for both." };
  }
  return weld?.fitting ? describeFitting(weld.fitting) : null;
}
