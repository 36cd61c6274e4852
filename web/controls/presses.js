// Presses that were meant for something that has just closed, and must not reach what lay behind it.

const DOUBLE_TAP_MS = 500;
const DOUBLE_TAP_PIXELS = 6;

/** @param {HTMLCanvasElement} board */
export function watchStrayPresses(board) {
  /** @type {{ event: PointerEvent, target: Element } | null} */
  let last = null;
  /** A mouse's press waits for its `mousedown`, which follows at once and has the system's count of clicks. @type {PointerEvent | null} */
  let held = null;
  /** The press is the second half of a double click on a tile, an item or a button that the first half took away. */
  let isStray = false;

  /** A finger or a pen gets no such count until it has lifted. */
  const isSecondTap = (/** @type {PointerEvent} */ { timeStamp, clientX, clientY }) =>
    last !== null &&
    timeStamp - last.event.timeStamp < DOUBLE_TAP_MS &&
    Math.hypot(clientX - last.event.clientX, clientY - last.event.clientY) < DOUBLE_TAP_PIXELS;

  /** @param {PointerEvent} event */
  function judge(event) {
    const target = /** @type {Element} */ (event.target);
    const isLastGone = last !== null && !last.target.checkVisibility();
    held = isLastGone && event.pointerType === "mouse" ? event : null;
    isStray = isLastGone && (held !== null || isSecondTap(event));
    last = isStray ? null : { event, target: target.closest("button") ?? target };
    const closesMenu = target === board && document.querySelector(":popover-open");
    if (isStray || closesMenu) event.stopPropagation();
  }

  /** @param {MouseEvent} event */
  function release({ detail }) {
    if (held && detail < 2) held.target?.dispatchEvent(new PointerEvent("pointerdown", held));
    held = null;
  }

  /** @param {MouseEvent} event */
  function swallow(event) {
    if (!isStray || event.detail === 0) return;
    event.stopPropagation();
    event.preventDefault();
  }

  addEventListener("pointerdown", judge, true);
  addEventListener("mousedown", release, true);
  addEventListener("click", swallow, true);
}
