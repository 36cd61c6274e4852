// The card that turns a picture or a word into a still life. Each change of a setting makes the mosaic anew.

import { hideCard, showCard } from "../controls/cards.js";
import { element, input, setText } from "../controls/dom.js";
import { newSeed } from "../controls/runner.js";
import { capitalised, count } from "../controls/words.js";

/** @import { App } from "../app.js" */
/** @import { Bytes, Status } from "../link/protocol.js" */

const TYPING_PAUSE_MS = 350;

export class Mosaic {
  #app;
  /** The board that the card last made, and the revision that its messages are about. */
  #made = { boardId: -1, revision: -1 };
  /** Kept, since a workbench that has been restarted needs it again. @type {Bytes | null} */
  #picture = null;
  #isPictureSent = false;
  #typing = 0;

  /** @param {App} app */
  constructor(app) {
    this.#app = app;
    app.session.onUpdate.push(({ status }) => this.#follow(status));
    app.session.onConnection.push(() => (this.#isPictureSent = false));
    input("mosaic-text").addEventListener("input", () => {
      clearTimeout(this.#typing);
      this.#typing = setTimeout(() => this.#useText(), TYPING_PAUSE_MS);
    });
    input("mosaic-text").addEventListener("keydown", ({ key }) => key === "Escape" && app.canvas.focus());
    for (const setting of ["width", "contrast", "invert"]) {
      input(`mosaic-${setting}`).addEventListener("input", () => this.#label());
      input(`mosaic-${setting}`).addEventListener("change", () => this.#make());
    }
    element("mosaic-again").onclick = () => {
      app.canvas.focus();
      this.#make();
    };
    this.#label();
  }

  show() {
    showCard("mosaic");
    input("mosaic-text").focus();
    this.#app.session.refresh();
  }

  /** @param {Bytes} picture */
  async usePicture(picture) {
    const result = await this.#app.session.send("search", { motif: null }, picture);
    if (result.error) return result;
    this.#picture = picture;
    this.#isPictureSent = true;
    input("mosaic-text").value = "";
    input("mosaic-invert").checked = false;
    showCard("mosaic");
    this.#make();
    return result;
  }

  #useText() {
    if (!input("mosaic-text").value.trim()) return;
    if (this.#picture) input("mosaic-invert").checked = false;
    this.#picture = null;
    this.#make();
  }

  async #make() {
    const { session, runner } = this.#app;
    const text = input("mosaic-text").value;
    this.#label();
    if (!this.#picture && !text.trim()) return;
    if (!this.#picture || !this.#isPictureSent) {
      const { error } = await session.send(
        "search",
        { motif: this.#picture ? null : text },
        this.#picture ?? undefined,
      );
      this.#isPictureSent = !error;
      if (error) return setText("mosaic-error", capitalised(error));
    }
    setText("mosaic-error", "");
    const [width, contrast] = ["width", "contrast"].map((setting) => input(`mosaic-${setting}`).valueAsNumber);
    const settings = { width, contrast, invert: input("mosaic-invert").checked, seed: newSeed() };
    await runner.watch(this.#app.command("search", { mosaic: settings }));
  }

  /** The card and what it says go when the mosaic does. @param {Status} status */
  #follow({ boardId, revision, search, play, population, violations }) {
    const isSettling = search?.goal === "mosaic";
    if (isSettling) this.#made.boardId = boardId;
    else if (revision !== this.#made.revision) setText("mosaic-error", "");
    this.#made.revision = revision;
    const isOnBoard = boardId === this.#made.boardId;
    element("mosaic-tip").hidden = !(isOnBoard && !search && !play && population > 0 && violations === 0);
    const hasMotif = this.#picture !== null || input("mosaic-text").value.trim() !== "";
    element("mosaic-again").hidden = !hasMotif || isSettling || (isOnBoard && violations === 0 && population > 0);
    if (isOnBoard || this.#made.boardId < 0) return;
    this.#made.boardId = -1;
    hideCard("mosaic");
  }

  #label() {
    setText("mosaic-width-label", count(input("mosaic-width").valueAsNumber, "cell"));
    setText("mosaic-contrast-label", input("mosaic-contrast").valueAsNumber.toFixed(1));
    element("mosaic-contrast-row").hidden = !this.#picture;
  }
}
