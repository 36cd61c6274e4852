// A search's verdict in words. They are made from the question that it was asked, and from nothing else in the page.

import { capitalised, count, figure } from "./words.js";

/** @import { Area, Conflict, Findings, Question, Remedy } from "../link/protocol.js" */

/** @param {Area} area */
const size = ({ width, height }) => `${figure(width)}×${figure(height)}`;

/** Where the verdict holds. @param {Question} question */
function terms({ board, selection, symmetry, generations }) {
  const place = selection ? `in this selection of ${size(selection)}` : `on this board of ${size(board)}`;
  const limits = [
    symmetry !== "C1" && `with symmetry ${symmetry}`,
    generations && `for ${count(generations, "generation")}`,
  ];
  return [place, ...limits].filter(Boolean).join(", ");
}

/** @param {Findings} findings */
function claim({ question: { goal, drawn, nearest, smallestBox }, dropped }) {
  if (nearest) return `no still life keeps more of the drawing than all but ${count(dropped, "cell")}`;
  if (goal === "complete") return `no completion of the ${count(drawn, "drawn cell")} has fewer cells`;
  if (goal === "fewest") return "it cannot be done in fewer toggles";
  return smallestBox ? "no stator fits a smaller box" : "no stator has fewer cells";
}

/** @param {Findings} findings */
function saving({ question: { drawn, hasFixed }, best, added, removed }) {
  if (best === null || added + removed === 0) return "Nothing saved.";
  const advice =
    added === 0 && !hasFixed ? " What held nothing up is gone; to keep a still life, Undo and fix it." : "";
  return `${figure(drawn)} to ${count(best, "cell")}.${advice}`;
}

/**
 * One sentence.
 *
 * @param {Question} question
 * @param {Conflict} conflict
 */
function reason({ symmetry }, { count: atFault, doomed, isAsymmetric, edgeAtFault, leavesSelection }) {
  if (isAsymmetric) return `Symmetry ${symmetry} makes images of purple cells that differ and may not change.`;
  if (doomed) {
    const { x, y, border, alive, neighbours, free } = doomed;
    const cell = `The ${border ? "border" : alive ? "live" : "dead"} cell at ${x}, ${y}`;
    const held = `${count(neighbours, "live neighbour")} that must stay${free === 0 ? ", and no room for more" : ""}`;
    return `${cell} has ${held}, so it ${alive ? "dies" : "is born"} whatever else is done.`;
  }
  const cells = atFault === 1 ? "the purple cell" : `the ${count(atFault, "purple cell")}`;
  if (leavesSelection) return `The selection leaves too little room to hold ${cells} still.`;
  if (edgeAtFault) return `The edge leaves too little room to hold ${cells} still.`;
  return `No choice of the other cells holds ${cells} still.`;
}

/** @param {Findings} findings A search that has ended. */
export function verdictOf(findings) {
  const { question, verdict, conflict, explanation, added, removed, dropped } = findings;
  const { goal, nearest } = question;
  if (conflict) return `No answer ${terms(question)}. ${reason(question, conflict)}`;
  if (verdict === "undecided") return `Undecided ${terms(question)}: ${explanation}.`;
  if (verdict === "still") return `Still, with ${count(dropped, "fixed cell")} changed and freed.`;
  const saved = goal === "shrink" ? `${saving(findings)} ` : "";
  if (verdict !== "optimal") return `${saved}Valid, but not proven best ${terms(question)}.`;
  if (added + removed === 0 && goal !== "shrink" && !nearest) {
    return `${capitalised(terms(question))}, the drawing is still as it is, so nothing was changed.`;
  }
  return `${saved}Proven: ${terms(question)}, ${claim(findings)}.`;
}

/**
 * The ways of asking again that can help.
 *
 * @param {Findings} findings
 * @returns {Remedy[]}
 */
export function remediesFor({ question: { goal, selection, nearest, hasFixed }, verdict, conflict }) {
  if (!conflict) return verdict === "feasible" ? ["go_on"] : [];
  const canDrop = !nearest && (goal === "complete" || (goal !== "shrink" && hasFixed));
  /** @type {[Remedy, unknown][]} */
  const offers = [
    ["whole_board", selection && conflict.leavesSelection],
    ["margin", conflict.edgeAtFault],
    ["nearest", canDrop],
  ];
  return offers.filter(([, helps]) => helps).map(([remedy]) => remedy);
}
