// What pressing and dragging on the board does, whether by mouse, finger or the keyboard's cursor.

import { contains, spanning } from "./areas.js";

/** @import { Area, Cell } from "../link/protocol.js" */
/** @import { App } from "../app.js" */
/** @typedef {"draw" | "fix" | "select" | "pan"} Tool */
/** @typedef {{ move: (cell: Cell) => void }} Gesture */

/**
 * @param {App} app
 * @param {Tool} tool
 * @param {Cell} start
 * @returns {Gesture | null} Null if the tool has nothing to do here.
 */
export function begin(app, tool, start) {
  const { status } = app.session;
  if (!status || tool === "pan") return null;
  if (app.grab) return app.grab(start);
  if (tool === "select") {
    const { selection } = status;
    return selection && contains(selection, start) ? move(app, start, selection) : select(app, start);
  }
  return contains(status.extent, start) ? paint(app, tool === "fix" ? "fixed" : "alive", start) : null;
}

/**
 * @param {App} app
 * @param {"alive" | "fixed"} layer
 * @param {Cell} from
 * @returns {Gesture}
 */
function paint(app, layer, from) {
  app.command("paint", { layer, from, to: from, begin: true });
  return {
    move(to) {
      app.command("paint", { layer, from, to, begin: false });
      from = to;
    },
  };
}

/**
 * A click without a drag drops the selection.
 *
 * @param {App} app
 * @param {Cell} start
 * @returns {Gesture}
 */
function select(app, start) {
  app.command("select", null);
  return { move: (cell) => void app.command("select", spanning(start, cell)) };
}

/**
 * @param {App} app
 * @param {Cell} start
 * @param {Area} selection
 * @returns {Gesture}
 */
function move(app, start, selection) {
  let begin = true;
  return {
    move({ x, y }) {
      app.command("move", { to: { x: selection.x + x - start.x, y: selection.y + y - start.y }, begin });
      begin = false;
    },
  };
}
