// The card of Complete, Fewest changes and Shrink, and of any search with no answer: the best answer, the lower bound,
// the verdict, and the ways to ask again.

import { hideCard, showCard } from "../controls/cards.js";
import { all, element, input, setText } from "../controls/dom.js";
import { newSeed } from "../controls/runner.js";
import { leftOver, remediesFor, verdictOf } from "./verdicts.js";
import { capitalised, figure, plural } from "../controls/words.js";

/** @import { App } from "../app.js" */
/** @import { ExactGoal, Findings, Remedy, Status } from "../link/protocol.js" */

const TITLES = { complete: "Complete", fewest: "Fewest changes", shrink: "Shrink", stabilize: "Stabilize" };

/**
 * @param {App} app
 * @param {ExactGoal} name
 * @param {{ generations: number | null, smallestBox: boolean }} [settings] Of Shrink, for this one search.
 */
export function solve(app, name, settings = { generations: null, smallestBox: false }) {
  return app.runner.search(name === "shrink" ? { shrink: settings } : name);
}

/** @param {App} app */
export function watchFindings(app) {
  /** @type {string | null} */
  let before = null;
  app.session.onUpdate.push(({ status }) => {
    const { findings, search } = status;
    const now = findings ? (search ? "searching" : "ended") : null;
    if (!findings) hideCard("findings");
    else if (now !== before) showCard("findings");
    before = now;
    if (findings) show(findings, status, app.runner.running !== null);
  });

  for (const button of all("[data-remedy]")) {
    const remedy = /** @type {Remedy} */ (button.dataset.remedy);
    button.onclick = () => {
      app.canvas.focus();
      app.runner.watch(app.command("search", { retry: { remedy, seed: newSeed() } }));
    };
  }

  // A number that is out of sight must not steer a later search.
  element("solve-menu").addEventListener("beforetoggle", () => (input("generations").value = ""));
  element("shrink-form").addEventListener("submit", (event) => {
    event.preventDefault();
    const generations = input("generations").value === "" ? null : input("generations").valueAsNumber;
    element("solve-menu").hidePopover();
    app.canvas.focus();
    solve(app, "shrink", { generations, smallestBox: event.submitter?.id === "shrink-box" });
  });
}

/**
 * @param {Findings} findings
 * @param {Status} status
 * @param {boolean} isRunning
 */
function show(findings, { search, violations }, isRunning) {
  const { question, best, lowerBound, added, removed, dropped, verdict, stator } = findings;
  const card = element("findings-card");
  card.dataset.verdict = verdict ?? "";
  card.ariaBusy = String(isRunning);
  setText("findings-title", question.nearest ? "Nearest that works" : TITLES[question.goal]);
  const hadFocus = document.activeElement === element("findings-stop");
  element("findings-stop").hidden = verdict !== null;
  element("findings-close").hidden = verdict === null;
  if (hadFocus && verdict !== null) element("findings-close").focus();
  element("figures").hidden = verdict === "impossible" || question.goal === "stabilize";
  setText("best", best === null ? "–" : figure(best));
  const unit = plural(best ?? 0, question.goal === "fewest" ? "toggle" : "cell");
  const isRanked = !question.nearest && !question.smallestBox;
  setText("best-label", isRanked ? `${unit}, ${verdict === "optimal" ? "the least" : "best so far"}` : unit);
  element("bound-figure").hidden = !isRanked;
  setText("bound", lowerBound === null ? "–" : figure(lowerBound));
  element("changes").hidden = best === null || verdict === "impossible";
  setText("added", `${figure(added)} added`);
  setText("removed", `${figure(removed)} removed`);
  // All that Complete removes is dropped, and is counted there. So it may be with the others.
  const isCounted = question.nearest && (question.goal === "complete" || removed === dropped);
  element("removed").parentElement?.toggleAttribute("hidden", isCounted);
  setText("dropped", `${figure(dropped)} dropped`);
  element("dropped-key").hidden = !question.nearest;
  element("rotor-key").hidden = !stator;
  element("lane-key").hidden = !stator?.hasLanes;
  setText(
    "verdict",
    search ? progressOf(findings, search.detail, isRunning) : verdictOf(findings) + leftOver(findings, violations),
  );
  const remedies = /** @type {unknown[]} */ (remediesFor(findings));
  all("[data-remedy]").forEach((button) => (button.hidden = !remedies.includes(button.dataset.remedy)));
}

/**
 * @param {Findings} findings
 * @param {string | null} detail
 * @param {boolean} isRunning
 */
function progressOf({ best }, detail, isRunning) {
  if (!isRunning) return "Paused.";
  if (detail) return `${capitalised(detail)}…`;
  return best === null ? "Looking for an answer…" : "Looking for a better answer, or a proof…";
}
