// The menus and panels that buttons open.

import { clamp } from "../board/areas.js";
import { solve } from "../cards/findings.js";
import { all, create, element, input, setText } from "./dom.js";
import { report } from "./notices.js";
import { capitalised, exampleTitle } from "./words.js";

/** @import { App } from "../app.js" */
/** @import { Files } from "./files.js" */
/** @import { ExactGoal, Result } from "../link/protocol.js" */

const GAP = 8;
/** The generations at which an example shows what it is known for. @type {Record<string, number[]>} */
const SIGHTS = { replicator: [0, 12, 24, 36] };
/** The examples that are there to be solved. @type {Record<string, ExactGoal>} */
const PUZZLES = { heart: "complete", protein: "shrink" };

/** @param {App} app */
export function watchMenus(app) {
  for (const menu of all("[popover]")) {
    menu.addEventListener("beforetoggle", () => {
      const opener = all(`[popovertarget="${menu.id}"]`)[0].getBoundingClientRect();
      const width = parseFloat(getComputedStyle(menu).width);
      menu.style.left = `${clamp(opener.left + (opener.width - width) / 2, GAP, innerWidth - width - GAP)}px`;
      const taken = opener.top < innerHeight / 2 ? opener.bottom + GAP / 2 : innerHeight - opener.top + GAP;
      menu.style[opener.top < innerHeight / 2 ? "top" : "bottom"] = `${taken}px`;
      menu.style.maxHeight = `${innerHeight - taken - GAP / 2}px`;
      menu.querySelector(".problem")?.replaceChildren();
    });
    menu.addEventListener("toggle", () =>
      /** @type {HTMLElement | null} */ (menu.querySelector(".menu:popover-open button"))?.focus(),
    );
    menu.addEventListener("keydown", ({ key, target }) => {
      if (target instanceof HTMLInputElement) return;
      const items = /** @type {HTMLElement[]} */ ([...menu.querySelectorAll(".menu button:not([hidden])")]);
      const at = items.findIndex((item) => item === document.activeElement);
      if (key === "ArrowDown" || key === "ArrowUp")
        items.at((at + (key === "ArrowUp" ? -1 : 1)) % items.length)?.focus();
    });
  }
  // A dialog with something typed in it closes only when it is told to.
  for (const modal of /** @type {HTMLDialogElement[]} */ (all("dialog:not(:has(textarea))"))) {
    modal.addEventListener("pointerdown", ({ target, clientX, clientY }) => {
      // Its scroll bar is the dialog too, as its backdrop is.
      const { left, right, top, bottom } = modal.getBoundingClientRect();
      if (target === modal && (clientX < left || clientX > right || clientY < top || clientY > bottom)) modal.close();
    });
  }

  /**
   * A form that closes its panel when its command succeeds, and otherwise shows why not.
   *
   * @param {string} name
   * @param {() => Promise<Result>} send
   * @param {string} [panel]
   */
  function onSubmit(name, send, panel = `${name}-panel`) {
    element(`${name}-form`).addEventListener("submit", async (event) => {
      event.preventDefault();
      const result = await send();
      if (result.error) return setText(`${name}-error`, capitalised(result.error));
      element(panel).hidePopover();
      app.canvas.focus();
      report(result);
    });
  }
  onSubmit("rule", () => app.session.send("rule", input("rule").value));
  onSubmit("named", () => app.session.send("open", { source: { example: input("named").value.trim() } }), "examples");
  onSubmit("board", () =>
    app.session.send("resize", { width: input("width").valueAsNumber, height: input("height").valueAsNumber }),
  );

  input("symmetry").addEventListener("change", () => app.command("symmetry", input("symmetry").value));
  input("show-hints").addEventListener("change", () => app.session.refresh());
  input("density").addEventListener("input", () => setText("density-label", `${input("density").value}%`));
}

/**
 * An example that is not still starts at once, to play or to be solved, unless it was opened for a card to work on.
 *
 * @param {App} app
 * @param {Files} files
 */
export async function listExamples(app, files) {
  const { value } = await app.session.send("examples", null);
  const examples = /** @type {{ name: string, about: string }[]} */ (value ?? []);
  const buttons = examples.map(({ name, about }) => {
    const button = document.createElement("button");
    button.append(create("b", exampleTitle(name)), create("small", about));
    button.onclick = async () => {
      element("examples").hidePopover();
      app.canvas.focus();
      app.runner.pause();
      const { error } = report(await files.open({ example: name }));
      const { violations, card } = app.session.status ?? {};
      if (error || !violations || (card && card !== "search")) return;
      if (name in PUZZLES) solve(app, PUZZLES[name]);
      else app.runner.play(SIGHTS[name]);
    };
    return button;
  });
  element("example-list").replaceChildren(...buttons);
}
