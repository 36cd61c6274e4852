// A search's verdict in words. They are made from the question that it was asked, and from nothing else in the page.

import { capitalised, count, figure } from "../controls/words.js";

/** @import { Area, Conflict, Findings, Question, Remedy } from "../link/protocol.js" */

/** @param {Area} area */
const size = ({ width, height }) => `${figure(width)}×${figure(height)}`;

/** Where the verdict holds. @param {Question} question */
function terms({ board, selection, symmetry, generations }) {
  const images = symmetry === "C1" ? "" : symmetry.match(/^(C2|D2)/) ? " and its image" : " and its images";
  const place = selection ? `in this selection of ${size(selection)}${images}` : `on this board of ${size(board)}`;
  const limits = [
    symmetry !== "C1" && `with symmetry ${symmetry}`,
    generations && `for ${count(generations, "generation")}`,
  ];
  return [place, ...limits].filter(Boolean).join(", ");
}

/** @param {Findings} findings */
function claim({ question: { goal, drawn, nearest, smallestBox }, dropped }) {
  if (nearest)
    return `no still life drops fewer than ${count(dropped, goal === "complete" ? "drawn cell" : "fixed cell")}`;
  if (goal === "complete") return `no completion of the ${count(drawn, "drawn cell")} has fewer cells`;
  if (goal === "fewest") return "it cannot be done in fewer toggles";
  return smallestBox ? "no stator fits a smaller box" : "no stator has fewer cells";
}

/** @param {Findings} findings */
function saving({ question: { drawn, smallestBox }, best, stator }) {
  const cells =
    best === drawn || best === null
      ? `${count(drawn, "cell")} as before`
      : `${figure(drawn)} to ${count(best, "cell")}`;
  if (!stator?.firstBox || !stator.lastBox) return `${cells}.`;
  const [first, last] = [size(stator.firstBox), size(stator.lastBox)];
  if (first !== last) return `${cells}, and a box of ${first} to ${last}.`;
  return smallestBox ? `${cells}, in the same box of ${first}.` : `${cells}.`;
}

/** What Shrink has done that the user may not have meant. @param {Findings} findings */
function cautions({ removed, stator }) {
  const breaks = stator?.differsAt && ` From generation ${figure(stator.differsAt)} on, it behaves differently.`;
  const loss = " Only what the moving cells need is left; to keep others, Undo and mark them with Fix.";
  return `${breaks || ""}${removed > 0 ? loss : ""}`;
}

/** One sentence. @param {Conflict} conflict */
function reasonOf({ count: atFault, reason, isAsymmetric, edgeAtFault, leavesSelection }) {
  const cells = atFault === 1 ? "the purple cell" : `the ${count(atFault, "purple cell")}`;
  if (leavesSelection && !isAsymmetric) return `The selection leaves too little room to hold ${cells} still.`;
  if (edgeAtFault) return `The edge leaves too little room to hold ${cells} still.`;
  return reason ? `${capitalised(reason)}.` : "";
}

/** @param {Findings} findings A search that has ended. */
export function verdictOf(findings) {
  const { question, verdict, conflict, explanation, added, removed, dropped } = findings;
  const { goal, nearest } = question;
  if (conflict) return `No answer ${terms(question)}. ${reasonOf(conflict)}`;
  if (verdict === "undecided") return `Undecided ${terms(question)}: ${explanation}.`;
  if (verdict === "still") return `Still ${terms(question)}, and ${count(dropped, "fixed cell")} changed and freed.`;
  const [saved, caution] = goal === "shrink" ? [`${saving(findings)} `, cautions(findings)] : ["", ""];
  if (verdict !== "optimal") return `${saved}Valid, but not proven best ${terms(question)}.${caution}`;
  if (added + removed === 0 && goal !== "shrink" && !nearest) {
    return `${capitalised(terms(question))}, nothing needs to change: the drawing is still as it is.`;
  }
  return `${saved}Proven: ${terms(question)}, ${claim(findings)}.${caution}`;
}

/**
 * What the answer for a selection has not made still.
 *
 * @param {Findings} findings
 * @param {number} violations
 */
export function leftOver({ question: { goal, selection }, verdict, conflict }, violations) {
  if (!selection || goal === "shrink" || conflict || verdict === "undecided" || violations === 0) return "";
  return ` Out of its reach, ${count(violations, "violation")} ${violations === 1 ? "is" : "are"} left.`;
}

/**
 * The ways of asking again that can help.
 *
 * @param {Findings} findings
 * @returns {Remedy[]}
 */
export function remediesFor({ question: { goal, selection, nearest, hasFixed }, canGoOn, conflict }) {
  if (!conflict) return canGoOn ? ["go_on"] : [];
  const canDrop = conflict.canDrop && !nearest && (goal === "complete" || (goal !== "shrink" && hasFixed));
  /** @type {[Remedy, unknown][]} */
  const offers = [
    ["whole_board", selection && conflict.leavesSelection],
    ["margin", conflict.edgeAtFault],
    ["nearest", canDrop],
  ];
  return offers.filter(([, helps]) => helps).map(([remedy]) => remedy);
}
