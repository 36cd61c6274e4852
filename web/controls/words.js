// Facts in words.

/** @import { CellFacts, PieceSummary, Status } from "../link/protocol.js" */
/** @typedef {{ isRunning: boolean, noise: number, bestHint: number | null }} Scene What the page alone knows. */

/** @typedef {{ mood: string, headline: string, detail: string }} Summary The line above the board, and the one under it. */

/** Above this, a walk makes violations as fast as it mends them. */
const HIGH_NOISE = 0.6;

const numbers = new Intl.NumberFormat("en");

/** @param {number} value */
export const figure = (value) => numbers.format(value);

/**
 * @param {number} value
 * @param {string} noun
 */
export const plural = (value, noun) => (value === 1 ? noun : `${noun}s`);

/**
 * @param {number} value
 * @param {string} noun
 */
export const count = (value, noun) => `${figure(value)} ${plural(value, noun)}`;

/** @param {string} rule */
export const ruleName = (rule) => ({ "B3/S23": "Life", "B36/S23": "HighLife" })[rule] ?? rule;

/** @param {number} time In milliseconds since 1970. */
export function ago(time) {
  const minutes = Math.floor((Date.now() - time) / 60_000);
  if (minutes < 1) return "just now";
  if (minutes < 60) return `${count(minutes, "minute")} ago`;
  if (minutes < 24 * 60) return `${count(Math.floor(minutes / 60), "hour")} ago`;
  return new Date(time).toLocaleString("en", { dateStyle: "medium", timeStyle: "short" });
}

/** @param {string} text */
export const capitalised = (text) => text.charAt(0).toUpperCase() + text.slice(1);

/** @param {string} name */
export const exampleTitle = (name) => capitalised(name.replace(/(?<=\w\w)-/g, " "));

/** @param {CellFacts} cell */
export function describeCell({ alive, fixed, border, images, neighbours, changes, hint }) {
  const state = `${border ? "border" : alive ? "alive" : "dead"}${fixed ? " and fixed" : ""}`;
  const fate = changes ? (alive ? "would die" : "would be born") : alive ? "survives" : "stays dead";
  const facts = `${state}, ${count(neighbours, "neighbour")}: ${fate}`;
  if (border) return `${facts}; cannot be toggled`;
  if (hint === null) return facts;
  const deed = images > 0 ? `toggling it with its ${plural(images, "image")}` : "toggling";
  if (hint === 0) return `${facts}; ${deed} leaves as many violations`;
  return `${facts}; ${deed} ${hint < 0 ? "removes" : "adds"} ${count(Math.abs(hint), "violation")}`;
}

/**
 * @param {NonNullable<Status["search"]>} search
 * @param {Scene} scene
 */
function describeSearch({ goal, detail, hasStalled }, { isRunning, noise }) {
  if (!isRunning) return goal === "stabilize" ? "Paused. Step makes one toggle." : "Paused.";
  if (detail) return `${capitalised(detail)}…`;
  if (goal !== "stabilize") return "Searching…";
  if (hasStalled && noise === 0) return "Stuck: at noise 0 the search cannot back out. Raise the noise.";
  if (hasStalled && noise > HIGH_NOISE) return "Getting no nearer: the noise is too high. Lower it.";
  return "Stabilizing. You can keep drawing.";
}

/**
 * @param {PieceSummary} piece
 * @returns {Summary}
 */
export function describePiece({ population, reactions, output, isEater, leaves, repeatTime }) {
  const kind = reactions > 1 ? "A piece" : output ? "A conduit" : isEater ? "An eater" : "A piece";
  const facts = [
    reactions > 1 && `the first of ${reactions} reactions`,
    output ? `gives ${output}` : leaves && `leaves ${leaves}`,
    repeatTime !== null && `repeat time ${figure(repeatTime)}`,
  ];
  const detail = capitalised(facts.filter(Boolean).join(" · "));
  return { mood: output || isEater ? "still" : "playing", headline: `${kind} of ${count(population, "cell")}`, detail };
}

/**
 * @param {Status} status
 * @param {Scene} scene
 * @returns {Summary}
 */
export function describeBoard(
  { play, search, findings, violations, population, identity: name, natural, piece },
  scene,
) {
  const { isRunning, bestHint } = scene;
  const identity =
    name && natural ? `${name} · 1 in ${figure(Math.round(natural.of / natural.count))} objects from soups` : name;
  if (search?.goal === "mosaic") {
    const doing = violations > 0 ? `Settling: ${count(violations, "violation")} left.` : "Still already. Polishing…";
    return { mood: "playing", headline: "Mosaic", detail: isRunning ? doing : "Paused." };
  }
  if (play) {
    const detail = `Population ${figure(play.population)}`;
    return { mood: "playing", headline: `Generation ${figure(play.generation)}`, detail };
  }
  if (findings?.conflict) {
    const { count: size, canFree, edgeAtFault } = findings.conflict;
    const deed = canFree ? "Change or free" : "Change";
    const detail =
      size === 1 ? `The purple cell is at fault. ${deed} it.` : `The purple cells clash. ${deed} one of them.`;
    return {
      mood: "restless",
      headline: "No answer",
      detail: edgeAtFault ? "The purple cells need more room." : size > 0 ? detail : "",
    };
  }
  if (piece && !search && violations > 0) return describePiece(piece);
  if (findings?.question.goal === "shrink" && findings.best !== null && violations > 0) {
    const { generations } = findings.question;
    const span = generations ? `, for ${count(generations, "generation")}` : "";
    const detail = `Press Play: the cells that move do just as they did${span}.`;
    return { mood: "playing", headline: count(population, "cell"), detail };
  }
  if (violations > 0) {
    const advice = bestHint !== null && bestHint < 0 ? "Try a green square, or Stabilize." : "Try Stabilize.";
    const resting = identity
      ? `${count(population, "cell")} · ${identity}`
      : `Each ✕ would change next generation. ${advice}`;
    const detail = search ? describeSearch(search, scene) : resting;
    return { mood: "restless", headline: count(violations, "violation"), detail };
  }
  if (population > 0) {
    const detail = count(population, "cell") + (identity ? ` · ${identity}` : ", and none will ever change.");
    return { mood: "still", headline: "Still life", detail };
  }
  const detail = "A still life is a pattern that never changes. Or Randomize, then Stabilize.";
  return { mood: "empty", headline: "Draw a few cells", detail };
}
