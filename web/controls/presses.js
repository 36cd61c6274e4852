// Presses that were meant for something that has just closed, and must not reach what lay behind it.

const DOUBLE_CLICK_MS = 500;
const DOUBLE_CLICK_PIXELS = 6;

/** @param {HTMLCanvasElement} board */
export function watchStrayPresses(board) {
  /** @type {{ event: PointerEvent, target: Element } | null} */
  let last = null;
  let isStray = false;

  /** The second half of a double click on a tile, an item or a button that the first half took away. */
  const isEcho = (/** @type {PointerEvent} */ { timeStamp, clientX, clientY }) =>
    last !== null &&
    timeStamp - last.event.timeStamp < DOUBLE_CLICK_MS &&
    Math.hypot(clientX - last.event.clientX, clientY - last.event.clientY) < DOUBLE_CLICK_PIXELS &&
    !last.target.checkVisibility();

  /** @param {Event} event */
  function swallow(event) {
    event.stopPropagation();
    event.preventDefault();
  }

  addEventListener(
    "pointerdown",
    (event) => {
      const target = /** @type {Element} */ (event.target);
      isStray = isEcho(event);
      last = isStray ? null : { event, target: target.closest("button") ?? target };
      const closesMenu = target === board && document.querySelector(":popover-open");
      if (isStray || closesMenu) event.stopPropagation();
    },
    true,
  );
  addEventListener("click", (event) => isStray && event.detail > 0 && swallow(event), true);
}
