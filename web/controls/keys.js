// The keyboard. Where Golly or LifeViewer has a key for something, this is the same one.

import { nearestIn, spanning } from "../board/areas.js";
import { begin } from "../board/tools.js";
import { isTyping } from "./dom.js";

/** @import { App } from "../app.js" */
/** @import { Cell } from "../link/protocol.js" */
/** @import { Actions } from "./actions.js" */

/** @type {Record<string, string>} */
const PLAIN = {
  enter: "play-or-pause",
  " ": "step",
  escape: "escape",
  "+": "faster",
  "=": "faster",
  "-": "slower",
  "]": "zoom-in",
  "[": "zoom-out",
  u: "use-generation",
  f: "fit",
  h: "help",
  "?": "help",
  s: "stabilize",
  a: "complete",
  e: "fewest",
  k: "shrink",
  n: "catalysts-or-keep",
  w: "weld-or-keep",
  o: "census-leaves",
  r: "randomize",
  c: "clear",
  l: "switch-rule",
  g: "gallery",
  m: "mosaic",
  b: "recent",
  1: "tool-draw",
  2: "tool-fix",
  3: "tool-select",
  4: "tool-pan",
  ">": "clockwise",
  "<": "anticlockwise",
  x: "flip-left-right",
  y: "flip-top-bottom",
  delete: "clear-selection",
  backspace: "clear-selection",
};

/** With Ctrl or ⌘. Pasting has an event of its own. @type {Record<string, string>} */
const CONTROL = { z: "undo", y: "redo", a: "select-all", c: "copy", x: "cut", s: "save", o: "open" };

/** @type {Record<string, Cell>} */
const ARROWS = {
  arrowleft: { x: -1, y: 0 },
  arrowright: { x: 1, y: 0 },
  arrowup: { x: 0, y: -1 },
  arrowdown: { x: 0, y: 1 },
};
const PAN_PIXELS = 60;
/** What these keys give on a US layout, without Shift and with it. @type {Record<string, string>} */
const SIGNS = { BracketLeft: "[{", BracketRight: "]}", Comma: ",<", Period: ".>", Slash: "/?" };

/** On a layout whose letters are not Latin, a key counts by its place. @param {KeyboardEvent} event */
function keyOf({ key, code, shiftKey }) {
  if (!/^[^\p{ASCII}\p{Script=Latin}]+$/u.test(key)) return key.toLowerCase();
  return /^Key(\w)$/.exec(code)?.[1].toLowerCase() ?? SIGNS[code]?.[Number(shiftKey)] ?? key;
}

/**
 * @param {App} app
 * @param {Actions} actions
 */
export function watchKeys(app, actions) {
  /** The first corner of a selection that is being made by keyboard. @type {Cell | null} */
  let anchor = null;

  /**
   * @param {Cell} step
   * @param {KeyboardEvent} event
   */
  function arrow({ x, y }, { shiftKey, altKey }) {
    if (altKey) return app.command("nudge", { x, y });
    const extent = app.session.status?.extent;
    if (!shiftKey || !extent) return app.camera.pan(-x * PAN_PIXELS, -y * PAN_PIXELS);
    const from = app.painter.cursor;
    const cell = nearestIn(extent, from ? { x: from.x + x, y: from.y + y } : app.camera.middle);
    app.point(cell);
    app.camera.follow({ ...cell, width: 1, height: 1 });
    return anchor && app.tool === "select" && app.command("select", spanning(anchor, cell));
  }

  function useTool() {
    const extent = app.session.status?.extent;
    const cell = app.painter.cursor ?? (extent ? nearestIn(extent, app.camera.middle) : app.camera.middle);
    app.point(cell);
    if (app.tool !== "select") return begin(app, app.tool, cell);
    anchor = anchor ? null : cell;
    return anchor && app.command("select", spanning(cell, cell));
  }

  /** @param {KeyboardEvent} event */
  function actionFor(event) {
    const [key, target] = [keyOf(event), /** @type {Element} */ (event.target)];
    // Some layouts need AltGr or Option for brackets, which arrives as Ctrl with Alt, or as Alt.
    if ((event.ctrlKey || event.metaKey) && !event.altKey) {
      if (key === "c" && getSelection()?.toString()) return undefined;
      return event.shiftKey ? key === "z" && actions.redo : actions[CONTROL[key]];
    }
    if (document.querySelector(":popover-open")) return undefined;
    if (key in ARROWS) return !target.matches("input") && (() => arrow(ARROWS[key], event));
    if ((key === " " || key === "enter") && target.matches("button, a, summary, input:not([type=range])"))
      return undefined;
    if (event.altKey && /^\w$/.test(key)) return undefined;
    if (key === "escape") anchor = null;
    return key === "t" ? useTool : actions[PLAIN[key]];
  }

  // Tabbing to the board shows the cursor, in place of a focus ring around the whole page.
  app.canvas.addEventListener("keyup", ({ key }) => key === "Tab" && app.point(app.camera.middle));
  app.session.onSuccess.push((name) => name === "open" && (anchor = null));
  document.addEventListener("keydown", (event) => {
    const action = !isTyping(event) && actionFor(event);
    if (!action) return;
    event.preventDefault();
    action();
  });
}
