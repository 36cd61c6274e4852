// Searches and Play in time. The workbench moves only when it is asked to, so pausing is not asking.

import { hideCard, showCard } from "./cards.js";
import { element, input, setText } from "./dom.js";
import { Plot } from "./plot.js";
import { count, figure } from "./words.js";

/** @import { App } from "../app.js" */
/** @import { Goal, Result, Status } from "../link/protocol.js" */
/** @typedef {"search" | "play"} Kind */

const FRAME_MS = 1000 / 60;
const LINGER_MS = 900;
const AUTO = 0;
/** What each stop of the speed sliders means, in toggles or generations a second. */
const RATES = {
  search: [AUTO, 1, 3, 10, 30, 100, 300, 1000, 10_000, 100_000, Infinity],
  play: [1, 2, 4, 8, 15, 30, 60, 120, 500, 2000, 10_000],
};
/** Left to itself, a search starts slowly enough to follow, and doubles its speed this often. */
const DOUBLING_MS = 400;
const SLOWEST_START = 4;
/** At more toggles a second, hints would only flicker. */
const BLUR_RATE = 40;
/** After a stall, no more than this much time is made up. */
const MAX_CATCH_UP_MS = 100;
const FULL_SPEED = 2 ** 40;

export const newSeed = () => Math.floor(Math.random() * 2 ** 53);

export class Runner {
  /** What is moving now, as opposed to paused or over. @type {Kind | null} */
  #running = null;
  /** Counts starts and pauses, so that a loop can tell that it has been replaced. */
  #epoch = 0;
  #autoRate = 0;
  #plot = new Plot(element("plot"));
  #app;

  /** @param {App} app */
  constructor(app) {
    this.#app = app;
    app.session.onUpdate.push(({ status }) => this.#show(status));
    app.session.onConnection.push(() => this.pause());
    for (const id of ["noise", "search-speed", "play-speed"]) input(id).addEventListener("input", () => this.#label());
    input("noise").addEventListener("input", () => this.#isStabilizing && app.command("search", { noise: this.noise }));
    element("methods").addEventListener("change", () => {
      if (this.#isStabilizing) app.command("search", { start: { goal: this.#stabilizing, seed: newSeed() } });
    });
    this.#label();
  }

  get running() {
    return this.#running;
  }

  get isBlurred() {
    return this.#running === "search" && this.#rate("search") > BLUR_RATE;
  }

  /** If so, the job's card stays. */
  get #playsScene() {
    const { hasScene, weld } = this.#app.session.status ?? {};
    return hasScene || Boolean(weld?.kept);
  }

  get #isStabilizing() {
    return this.#app.session.status?.search?.goal === "stabilize";
  }

  /** The slider counts in sixtieths, so that a third is exact. */
  get noise() {
    return input("noise").valueAsNumber / 60;
  }

  get #stabilizing() {
    return { stabilize: { classic: input("classic").checked, noise: this.noise } };
  }

  /** Starts, pauses or resumes. */
  stabilize() {
    if (this.#running === "search") return this.pause();
    if (this.#app.session.status?.search) return this.#run("search");
    return this.search(this.#stabilizing);
  }

  /** @param {Goal} goal */
  search(goal) {
    this.halt();
    return this.watch(this.#app.command("search", { start: { goal, seed: newSeed() } }));
  }

  /**
   * Runs the search that a command starts.
   *
   * @param {Promise<Result>} start
   */
  async watch(start) {
    const epoch = this.#setRunning("search");
    this.#autoRate = SLOWEST_START;
    const { error } = await start;
    if (epoch !== this.#epoch) return;
    if (error) return this.pause();
    const violations = this.#app.session.status?.violations ?? 0;
    this.#autoRate = Math.max(SLOWEST_START, violations / 2);
    if (this.#isStabilizing && !this.#app.session.status?.findings) {
      this.#plot.clear();
      this.#plot.add(violations);
      showCard("search");
    }
    await this.#run("search");
  }

  /**
   * Starts, pauses or resumes.
   *
   * @param {number[]} [sights] Generations to linger on.
   */
  async play(sights = []) {
    if (this.#running === "play") return this.pause();
    this.#app.command("play", null);
    if (!this.#playsScene) showCard("play");
    await this.#run("play", sights);
  }

  /** One toggle of a search that is under way, or else one generation. */
  async step() {
    this.pause();
    if (this.#app.session.status?.search) return this.#advance("search", 1);
    this.#app.command("play", null);
    await this.#advance("play", 1);
    if (this.#app.session.status?.play && !this.#playsScene) showCard("play");
    // On a large board, one generation may take several slices.
    while (!this.#running && this.#app.session.status?.play?.isBehind) await this.#advance("play", 0);
  }

  pause() {
    this.#setRunning(null);
  }

  /**
   * Makes way for a job. A pattern that is running was only being watched, and goes back to its start without a word.
   * If the user has paused it, the workbench says which generation the job takes.
   */
  halt() {
    if (this.#running === "play") this.stop();
    else this.pause();
  }

  useGeneration() {
    const { play, hasScene } = this.#app.session.status ?? {};
    if (!play || hasScene) return;
    this.pause();
    this.#app.command("use_generation", null);
  }

  stop() {
    this.pause();
    return this.#app.command("stop", null);
  }

  /** @param {1 | -1} direction */
  changeSpeed(direction) {
    if (this.#app.session.status?.search && !this.#isStabilizing) return;
    const kind = this.#isStabilizing ? "search" : "play";
    input(`${kind}-speed`).stepUp(direction);
    if (!this.#app.session.status?.hasScene) showCard(kind);
    this.#label();
  }

  /** @param {Kind | null} kind */
  #setRunning(kind) {
    this.#running = kind;
    document.body.dataset.running = kind ?? "";
    this.#app.session.refresh();
    return ++this.#epoch;
  }

  /** @param {Kind} kind */
  #rate(kind) {
    const { findings, search } = this.#app.session.status ?? {};
    if (kind === "search" && (findings || search?.detail)) return Infinity;
    if (kind === "search" && !this.#isStabilizing) return this.#autoRate;
    return RATES[kind][input(`${kind}-speed`).valueAsNumber] || this.#autoRate;
  }

  /**
   * @param {Kind} kind
   * @param {number[]} [sights]
   */
  async #run(kind, sights = []) {
    const epoch = this.#setRunning(kind);
    let [last, owed] = [performance.now(), kind === "search" ? 1 : 0];
    while (epoch === this.#epoch) {
      const now = performance.now();
      const elapsed = Math.min(now - last, MAX_CATCH_UP_MS);
      last = now;
      this.#autoRate = Math.min(FULL_SPEED, this.#autoRate * 2 ** (elapsed / DOUBLING_MS));
      owed = Math.min(FULL_SPEED, owed + (Math.min(FULL_SPEED, this.#rate(kind)) * elapsed) / 1000);
      if (owed >= 1) {
        await this.#advance(kind, Math.floor(owed));
        owed %= 1;
        if (epoch === this.#epoch && !this.#app.session.status?.[kind]) this.pause();
      }
      const isSight = sights.length > 0 && (this.#app.session.status?.play?.generation ?? 0) >= sights[0];
      if (isSight) sights = sights.slice(1);
      const rest = now + (isSight ? LINGER_MS : FRAME_MS) - performance.now();
      if (rest >= 1) await new Promise((resolve) => setTimeout(resolve, rest));
    }
  }

  /**
   * @param {Kind} kind
   * @param {number} steps
   */
  async #advance(kind, steps) {
    const isPlotted = this.#isStabilizing;
    const { error } = await this.#app.command(kind === "play" ? "advance" : "work", steps);
    const { status } = this.#app.session;
    if (error) return this.pause();
    if (isPlotted && status) this.#plot.add(status.violations);
  }

  /** @param {Status} status */
  #show({ search, play, lastSteps }) {
    const isSearching = this.#running === "search";
    setText("stabilize-label", isSearching ? "Pause" : search ? "Resume" : "Stabilize");
    element("play").ariaLabel = this.#running === "play" ? "Pause" : "Play";
    element("stop").ariaLabel = element("stop").title = play ? "Reset to generation 0" : "Stop (Esc)";
    document.body.dataset.activity = search ? "search" : play ? "play" : "";
    const steps = search?.goal === "stabilize" ? search.steps : lastSteps;
    setText("steps", steps ? count(steps, "toggle") : "");
    if (!play && this.#running !== "play") hideCard("play");
  }

  #label() {
    const [toggles, generations] = /** @type {Kind[]} */ (["search", "play"]).map(
      (kind) => RATES[kind][input(`${kind}-speed`).valueAsNumber],
    );
    const labels = {
      noise: this.noise.toFixed(2),
      "search-speed": toggles === AUTO ? "Auto" : toggles === Infinity ? "Full" : `${figure(toggles)} / s`,
      "play-speed": `${figure(generations)} / s`,
    };
    for (const [id, label] of Object.entries(labels)) {
      setText(`${id}-label`, label);
      element(id).ariaValueText = label;
    }
  }
}
