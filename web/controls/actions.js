// Everything that a button or a key can do, by the name in a button's `data-action`.

import { solve } from "../cards/findings.js";
import { isShown, showCard } from "./cards.js";
import { dialog, input } from "./dom.js";
import { newSeed } from "./runner.js";
import { toggleTheme } from "./theme.js";

/** @import { App } from "../app.js" */
/** @import { Files } from "./files.js" */
/** @typedef {Record<string, () => unknown>} Actions */

const ZOOM_STEP = Math.SQRT2;
const MARGIN_STEP = 4;

/**
 * @param {App} app
 * @param {Files} files
 * @returns {Actions}
 */
export function makeActions(app, files) {
  const { session, runner, camera } = app;
  function addMargin() {
    const { width = 0, height = 0 } = session.status?.board ?? {};
    return app.command("resize", { width: width + 2 * MARGIN_STEP, height: height + 2 * MARGIN_STEP });
  }
  return {
    "tool-draw": () => app.setTool("draw"),
    "tool-fix": () => app.setTool("fix"),
    "tool-select": () => app.setTool("select"),
    "tool-pan": () => app.setTool("pan"),
    undo: () => app.command("undo", null),
    redo: () => app.command("redo", null),

    clear: () => app.command("clear", null),
    randomize: () => app.command("randomize", { density: input("density").valueAsNumber / 100, seed: newSeed() }),
    "fix-all": () => app.command("fix", "all"),
    "fix-live": () => app.command("fix", "live"),
    free: () => app.command("fix", "none"),

    stabilize: () => runner.stabilize(),
    complete: () => solve(app, "complete"),
    fewest: () => solve(app, "fewest"),
    shrink: () => solve(app, "shrink"),
    play: () => runner.play(),
    "play-or-pause": () => (session.status?.search ? runner.stabilize() : runner.play()),
    step: () => runner.step(),
    stop: () => runner.stop(),
    "use-generation": () => runner.useGeneration(),
    faster: () => runner.changeSpeed(1),
    slower: () => runner.changeSpeed(-1),
    "search-card": () => showCard(isShown("search") ? null : "search"),
    "close-card": () => showCard(null),
    escape() {
      const { search, play, selection, findings } = session.status ?? {};
      // As in Golly, the first Esc only halts Play, so that no generation is lost by habit.
      if (runner.running === "play") return runner.pause();
      if (selection && !search) return app.command("select", null);
      return search || play || findings ? runner.stop() : showCard(null);
    },

    life: () => app.command("rule", "B3/S23"),
    highlife: () => app.command("rule", "B36/S23"),
    "switch-rule": () => app.command("rule", session.status?.rule === "B3/S23" ? "B36/S23" : "B3/S23"),
    box: () => app.command("wrap", false),
    torus: () => app.command("wrap", true),
    "add-margin": addMargin,

    "select-all": () => app.command("select_all", null),
    deselect: () => app.command("select", null),
    "clear-selection": () => session.status?.selection && app.command("clear", null),
    clockwise: () => app.command("turn", "clockwise"),
    anticlockwise: () => app.command("turn", "anticlockwise"),
    "flip-left-right": () => app.command("turn", "left_right"),
    "flip-top-bottom": () => app.command("turn", "top_bottom"),

    "new-board": () => files.newBoard(),
    open: () => input("picker").click(),
    save: () => files.save(),
    "save-plain": () => files.save(true),
    "save-piece": () => files.savePiece(),
    png: () => files.savePicture("png"),
    svg: () => files.savePicture("svg"),
    copy: () => files.copy(),
    "copy-plain": () => files.copy(true),
    cut: () => files.cut(),
    paste: () => files.paste(),
    apgcode: () => files.copyApgcode(),
    link: () => files.copyLink(),
    text: () => files.editAsText(),

    "zoom-in": () => camera.zoom(ZOOM_STEP),
    "zoom-out": () => camera.zoom(1 / ZOOM_STEP),
    fit: () => app.framing.fit(),
    theme: toggleTheme,
    help: () => dialog("help").showModal(),
    "close-dialog": () => document.querySelectorAll("dialog").forEach((open) => open.close()),
  };
}

/**
 * @param {App} app
 * @param {Actions} actions
 */
export function watchButtons(app, actions) {
  document.addEventListener("click", ({ target, detail }) => {
    const button = target instanceof Element ? target.closest("button") : null;
    if (!button?.dataset.action || button.ariaDisabled === "true") return;
    /** @type {HTMLElement | null} */ (button.closest(".menu"))?.hidePopover();
    // After a click, Enter and Space belong to the board again. A button that was reached by Tab keeps them.
    if (detail > 0 && !button.closest(":popover-open")) app.canvas.focus();
    actions[button.dataset.action]();
  });
}
