// Messages that come and go. Each is about the board as it was, so it goes with the next deed that may make it untrue.

import { all, create, element, setText } from "./dom.js";
import { capitalised } from "./words.js";

const MAX_SHOWN = 3;
const MAX_LENGTH = 400;
const LEAST_MS = 2500;
const MS_PER_LETTER = 70;
/** The commands that the page sends of its own accord. */
const CHORES = new Set(["advance", "work", "listing", "snapshot", "preview", "examples", "identify"]);
/** Those that leave the board and the search as they are, and so end only a failure's notice. */
const GLANCES = new Set(["select", "select_all", "export", "gallery", "play", "symmetry"]);

/**
 * @param {string} message
 * @param {"note" | "error"} [kind]
 */
export function notify(message, kind = "note") {
  const list = element("notices");
  const text = capitalised(message.length > MAX_LENGTH ? `${message.slice(0, MAX_LENGTH)}…` : message);
  [...list.children].find((notice) => notice.textContent === text)?.remove();
  const notice = list.appendChild(Object.assign(create("p", text), { className: kind }));
  if (list.children.length > MAX_SHOWN) list.firstElementChild?.remove();
  notice.onclick = () => notice.remove();
  setTimeout(() => notice.remove(), LEAST_MS + MS_PER_LETTER * text.length);
}

/** Unlike a notice, this stays for as long as it is true. @param {string | null} cause */
export function showStorageFailure(cause) {
  element("unstored").hidden = cause === null;
  setText("unstored-cause", cause?.split(":")[0] ?? "");
}

/** @param {import("../link/session.js").Session} session */
export function watchNotices(session) {
  session.onSuccess.push((name, argument) => {
    const goesOn = Object(argument).begin === false || "noise" in Object(argument);
    if (CHORES.has(name) || argument === "signals" || goesOn) return;
    all(GLANCES.has(name) ? "#notices .error" : "#notices p").forEach((notice) => notice.remove());
  });
}

/** @param {import("../link/protocol.js").Result} result */
export function report(result) {
  if (result.error) notify(result.error, "error");
  result.notes.forEach((note) => notify(note));
  return result;
}
