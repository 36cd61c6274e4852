// Finding and filling the page's elements. Text is only ever set as text.

/** @param {string} id */
export function element(id) {
  const found = document.getElementById(id);
  if (!found) throw new Error(`the page has no #${id}`);
  return found;
}

/** @param {string} id */
export const input = (id) => /** @type {HTMLInputElement} */ (element(id));

/** @param {string} id */
export const dialog = (id) => /** @type {HTMLDialogElement} */ (element(id));

/** @param {string} selector */
export const all = (selector) => /** @type {HTMLElement[]} */ ([...document.querySelectorAll(selector)]);

/**
 * Leaves text that is already right alone, so that screen readers do not repeat it.
 *
 * @param {string} id
 * @param {string} text
 */
export function setText(id, text) {
  const target = element(id);
  if (target.textContent !== text) target.textContent = text;
}

/**
 * Unlike the `disabled` attribute, this leaves the focus where it is, so that the next Enter does not reach the board.
 *
 * @param {string} id
 * @param {boolean} isDisabled
 */
export const setDisabled = (id, isDisabled) => void (element(id).ariaDisabled = String(isDisabled));

/**
 * @param {string} tag
 * @param {string} text
 */
export const create = (tag, text) => Object.assign(document.createElement(tag), { textContent: text });

/** @param {string} name One of the paths in `#icons`. */
export function icon(name) {
  const [picture, use] = ["svg", "use"].map((tag) => document.createElementNS("http://www.w3.org/2000/svg", tag));
  picture.setAttribute("viewBox", "0 0 24 24");
  use.setAttribute("href", `#i-${name}`);
  picture.append(use);
  return picture;
}

/** Whether keys and the clipboard belong to a field or a dialog, and not to the board. @param {Event} event */
export const isTyping = ({ target }) =>
  document.querySelector("dialog[open]") !== null ||
  (target instanceof Element && target.matches("textarea, select, input:is([type=text], [type=number])"));
