// A dialog of fresh still lifes, any of which opens with a click.

import { toBytes } from "../link/protocol.js";
import { dialog, element, setText } from "./dom.js";
import { report } from "./notices.js";
import { newSeed } from "./runner.js";
import { capitalised, count } from "./words.js";

/** @import { App } from "../app.js" */
/** @import { Files } from "./files.js" */
/** @typedef {{ apgcode: string, cells: [number, number][], rle: string }} Exhibit */

const SVG = "http://www.w3.org/2000/svg";

export class Gallery {
  #app;
  #files;

  /**
   * @param {App} app
   * @param {Files} files
   */
  constructor(app, files) {
    this.#app = app;
    this.#files = files;
    element("gallery-sides").addEventListener("change", () => this.show());
  }

  async show() {
    if (!dialog("gallery").open) dialog("gallery").showModal();
    const side = Number(/** @type {HTMLInputElement} */ (element("gallery-sides").querySelector(":checked")).value);
    const { error, value } = await this.#app.session.send("gallery", { side, seed: newSeed() });
    const exhibits = /** @type {Exhibit[]} */ (value ?? []);
    element("exhibits").replaceChildren(...exhibits.map((exhibit) => this.#button(exhibit, side)));
    setText("gallery-error", capitalised(error ?? ""));
  }

  /**
   * @param {Exhibit} exhibit
   * @param {number} side
   */
  #button({ apgcode, cells, rle }, side) {
    const [picture, path] = ["svg", "path"].map((tag) => document.createElementNS(SVG, tag));
    picture.setAttribute("viewBox", `-0.5 -0.5 ${side} ${side}`);
    path.setAttribute("d", cells.map(([x, y]) => `M${x} ${y}h0`).join(""));
    picture.append(path);
    const button = Object.assign(document.createElement("button"), {
      title: apgcode,
      ariaLabel: `A still life of ${count(cells.length, "cell")}`,
    });
    button.append(picture);
    button.onclick = async () => {
      dialog("gallery").close();
      this.#app.canvas.focus();
      report(await this.#files.open("file", toBytes(rle), { symmetry: this.#app.session.status?.symmetry }));
    };
    return button;
  }
}
