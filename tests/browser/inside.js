// The half of the driver that runs in the page, as `window.driver`. It is the same in every browser.

/** Runs before the page's own scripts. It is sent as text, so it can use nothing from outside itself. */
export function installDriver() {
  const POLL_MS = 10;
  const PATIENCE_MS = 120_000;
  /** No timer of the page's is this long, but that of a notice and that of a download's address. */
  const FADING_MS = 2500;
  /** What the page keeps sending for as long as something runs, and what `settle` itself sends. */
  const CHORES = ["advance", "work", "listing", "snapshot", "examples"];

  // The page draws its seeds from here, so every run has the same soups, searches and mosaics.
  let seed = 1;
  Math.random = () => (seed = (seed * 48271) % 2147483647) / 2147483647;

  let frameMs = 0;
  // A notice stays until a deed ends it, however long a busy machine takes to look.
  const startTimer = window.setTimeout.bind(window);
  window.setTimeout = (deed, delay) => (delay > FADING_MS ? 0 : startTimer(deed, Math.max(delay, leastDelay())));
  const leastDelay = () => (window.app?.runner.running ? frameMs : 0);
  const rest = () => new Promise((resolve) => startTimer(resolve, POLL_MS));

  let stirs = 0;
  let listed = null;
  let isHeld = () => false;

  /** Makes the page's exports global, and follows what it does. */
  async function attach() {
    if (window.app) return;
    Object.assign(window, await import(new URL("main.js", location.href).href));
    const { session, camera, runner } = window.app;
    camera.onMove.push(() => runner.running || stirs++);
    const send = session.send.bind(session);
    session.send = async (name, ...others) => {
      if (name === "work" && isHeld(session.status)) return idle();
      if (!CHORES.includes(name)) stirs++;
      const result = await send(name, ...others);
      if (name === "listing") listed = session.status.listing;
      return result;
    };
  }
  const idle = () => rest().then(() => ({ notes: [] }));

  async function settle() {
    const { session } = window.app;
    const isListingDue = () =>
      session.online &&
      find(".card.job") &&
      (!session.status.isBusy || isHeld(session.status)) &&
      session.status.listing !== listed;
    await session.send("examples", null);
    // An answer may make the page send more, and a frame may make it move the view.
    for (let before = null; before !== stirs || isListingDue();) {
      before = stirs;
      await new Promise(requestAnimationFrame);
      await session.send("examples", null);
    }
  }

  async function until(isTrue, describe = () => isTrue) {
    for (const start = performance.now(); performance.now() < start + PATIENCE_MS; await rest()) {
      const result = await isTrue();
      if (result) return result;
    }
    throw new Error(`waited in vain for ${describe()}`);
  }

  const wordsOf = (part) => part.textContent.replace(/\s+/g, " ").trim();
  const nameOf = (button) => button.ariaLabel || button.innerText.trim() || button.title;
  const inSight = (selector) => [...document.querySelectorAll(selector)].filter((part) => part.checkVisibility());
  const find = (selector, pattern = /(?:)/, read = wordsOf) =>
    inSight(selector).find((part) => pattern.test(read(part)));

  /** The first of these that is in sight and has such words, once there is one. */
  const shown = (selector, pattern) =>
    until(
      () => find(selector, pattern),
      () => `${selector} with ${pattern}, among ${JSON.stringify(inSight(selector).map(wordsOf))}`,
    );

  /** Scrolls to a control if need be, and gives its middle, unless it is disabled or covered. */
  function middleOf(control) {
    if (!control || control.matches(":disabled, [aria-disabled=true]")) return null;
    for (const block of ["nearest", "center"]) {
      control.scrollIntoView({ block, inline: "nearest" });
      const { x, y, width, height } = control.getBoundingClientRect();
      const middle = [Math.round(x + width / 2), Math.round(y + height / 2)];
      if (control.contains(document.elementFromPoint(...middle))) return middle;
    }
    return null;
  }

  /** The control that the next click is for. Results that arrive may move it, and a click that misses is void. */
  let aimedAt = null;
  let hasMissed = false;
  for (const type of ["pointerdown", "mousedown", "pointerup", "mouseup", "click"]) {
    const guard = (event) => {
      if (!aimedAt || !event.isTrusted) return;
      hasMissed ||= !aimedAt.contains(event.target);
      if (hasMissed) {
        event.stopImmediatePropagation();
        event.preventDefault();
      } else if (type === "click") aimedAt = null;
    };
    addEventListener(type, guard, true);
  }

  /** Where to click, once there is such a control within reach. With no selector, it is a button of that name. */
  function aim(selector, pattern) {
    const buttons = () => (document.querySelector("dialog[open]") ? "dialog button" : "button");
    hasMissed = false;
    return until(
      () => middleOf((aimedAt = selector ? find(selector, pattern) : find(buttons(), pattern, nameOf))),
      () => `${selector ?? "a button"} with ${pattern}, which is ${aimedAt ? "covered or disabled" : "not in sight"}`,
    );
  }

  /** Puts a text in a field in one go, or picks an option, or moves a slider. */
  async function enter(selector, value) {
    const field = await shown(selector);
    field.focus();
    if (field.matches("select, [type=range]")) {
      await until(
        () => (field.value = value) === field.value,
        () => `${selector} to take ${value}`,
      );
      for (const type of ["input", "change"]) field.dispatchEvent(new Event(type, { bubbles: true }));
    } else {
      field.select();
      document.execCommand(value ? "insertText" : "delete", false, value);
    }
  }

  window.driver = {
    attach,
    settle,
    until,
    aim,
    enter,
    shows: async (selector, pattern) => void (await shown(selector, pattern)),
    hasHit: () => aimedAt === null,
    /** Play and Stabilize keep their speed, in fewer frames. */
    spaceFrames: (milliseconds) => void (frameMs = milliseconds),
    holdWhen: (isTrue) => void (isHeld = isTrue),
  };
}
