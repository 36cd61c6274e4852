// Mouse, pen and touch on the canvas.

import { contains, isSame } from "./areas.js";
import { begin } from "./tools.js";

/** @import { App } from "../app.js" */
/** @import { Gesture, Tool } from "./tools.js" */

/** A finger draws only once it has moved this far or lifted, since a second one may be on its way to pinch. */
const TOUCH_SLOP = 8;
const WHEEL_ZOOM = 1 / 400;
const PINCH_WHEEL_ZOOM = 1 / 100;

/** @param {PointerEvent[]} fingers */
function spread([a, b = a]) {
  const distance = Math.hypot(a.clientX - b.clientX, a.clientY - b.clientY);
  return { clientX: (a.clientX + b.clientX) / 2, clientY: (a.clientY + b.clientY) / 2, distance };
}

/**
 * @param {App} app
 * @param {HTMLCanvasElement} canvas
 */
export function watchPointer(app, canvas) {
  const { camera } = app;
  /** The latest event of each pointer that is down. @type {Map<number, PointerEvent>} */
  const down = new Map();
  /** With none, dragging pans. @type {Gesture | null} */
  let gesture = null;
  /** @type {PointerEvent | null} */
  let undecidedTouch = null;
  let last = { x: 0, y: 0 };

  /** @param {PointerEvent} event */
  function press(event) {
    /** @type {Tool} */
    const tool = event.button === 1 || event.altKey ? "pan" : event.shiftKey ? "select" : app.tool;
    undecidedTouch = null;
    last = camera.cellAt(event);
    gesture = begin(app, event.button === 2 ? "fix" : tool, last);
    app.isDragging = true;
    app.point(last);
  }

  canvas.addEventListener("pointerdown", (event) => {
    canvas.setPointerCapture(event.pointerId);
    down.set(event.pointerId, event);
    if (down.size > 1) gesture = undecidedTouch = null;
    else if (event.pointerType === "touch") undecidedTouch = event;
    else press(event);
  });

  canvas.addEventListener("pointermove", (event) => {
    if (undecidedTouch) {
      if (spread([undecidedTouch, event]).distance < TOUCH_SLOP) return;
      press(undecidedTouch);
    }
    const cell = camera.cellAt(event);
    if (down.has(event.pointerId)) {
      const before = spread([...down.values()]);
      const after = spread([...down.set(event.pointerId, event).values()]);
      if (!gesture) {
        camera.pan(after.clientX - before.clientX, after.clientY - before.clientY);
        if (before.distance > 0 && after.distance > 0) camera.zoom(after.distance / before.distance, after);
        return;
      }
      if (!isSame(cell, last)) gesture.move(cell);
      last = cell;
    }
    const { selection, extent } = app.session.status ?? {};
    const moves = app.tool === "select" && selection && contains(selection, cell);
    const pans = app.tool === "pan" || (app.tool !== "select" && extent && !contains(extent, cell));
    canvas.style.cursor = moves ? "move" : pans ? "grab" : "";
    app.point(cell);
  });

  /** @param {PointerEvent} event */
  function release(event) {
    if (undecidedTouch && event.type === "pointerup") press(undecidedTouch);
    down.delete(event.pointerId);
    gesture = undecidedTouch = null;
    app.isDragging = false;
  }
  canvas.addEventListener("pointerup", release);
  canvas.addEventListener("pointercancel", release);
  // After a tap the cell stays described, since a finger cannot hover.
  canvas.addEventListener("pointerleave", (event) => event.pointerType === "touch" || app.point(null));
  canvas.addEventListener("contextmenu", (event) => event.preventDefault());

  canvas.addEventListener(
    "wheel",
    (event) => {
      event.preventDefault();
      const pixels = event.deltaY * (event.deltaMode === WheelEvent.DOM_DELTA_PIXEL ? 1 : 32);
      camera.zoom(Math.exp(-pixels * (event.ctrlKey ? PINCH_WHEEL_ZOOM : WHEEL_ZOOM)), event);
    },
    { passive: false },
  );
}
