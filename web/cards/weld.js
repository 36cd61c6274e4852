// The weld card, and dragging the second piece.

import { contains, grown } from "../board/areas.js";
import { all, element, input, setDisabled, setText } from "../controls/dom.js";
import { notify } from "../controls/notices.js";
import { exampleTitle } from "../controls/words.js";
import { toBytes } from "../link/protocol.js";
import { drawHandle, drawMap } from "./overlays.js";
import { describeChoice, describeWeld, weldVerdict } from "./words.js";

/** @import { App } from "../app.js" */
/** @import { Gesture } from "../board/tools.js" */
/** @import { Bytes, Cell, Status } from "../link/protocol.js" */
/** @import { CardHost } from "./host.js" */
/** @import { Fitting, Origin, Slot, WeldMap } from "./protocol.js" */

const SLOTS = /** @type {const} */ (["first", "second"]);
/** The cells around the pieces that stay in sight when the view closes in on them. */
const ELBOW_ROOM = 7;
/** The size of a cell at which the map's numbers read well. */
const MAP_CSS_SIZE = 20;

export class WeldCard {
  name = /** @type {const} */ ("weld");
  describe = describeWeld;
  actions = {
    weld: () => this.#open(),
    "weld-or-keep": () => (this.#fitting ? this.#keep() : this.#open()),
    "weld-keep": () => this.#keep(),
    "weld-map": () => this.#send({ map: !this.#fitting?.hasMap }),
    "weld-board": () => this.#choose("first", "board"),
  };

  /** The examples on offer, joined. */
  #examples = "";
  /** @type {WeldMap | null} */
  #map = null;
  /** Where the handle is to go, once the move before is answered. @type {Cell | null} */
  #wanted = null;
  #isMoving = false;
  #app;
  #host;

  /**
   * @param {App} app
   * @param {CardHost} host
   */
  constructor(app, host) {
    this.#app = app;
    this.#host = host;
    app.painter.overlays.push((pen, palette) => {
      const fitting = app.session.status?.play ? null : this.#fitting;
      if (fitting?.hasMap && this.#map) drawMap(pen, palette, app.camera, this.#map);
      if (fitting) drawHandle(pen, palette, app.camera, fitting);
    });
    for (const slot of SLOTS) {
      element(`${slot}-board`).onclick = () => this.#choose(slot, "board");
      element(`${slot}-paste`).onclick = () => this.#paste(slot);
      element(`${slot}-drop`).onclick = () => this.#send({ drop: slot });
      element(`${slot}-reaction`).onclick = () => this.#send({ add_reaction: slot });
      const examples = input(`${slot}-example`);
      examples.onchange = () => {
        this.#choose(slot, { example: examples.value });
        examples.value = "";
      };
    }
  }

  get #fitting() {
    return this.#app.session.status?.weld?.fitting ?? null;
  }

  /** After a weld has been kept, this starts on the next. */
  async #open() {
    if (this.#app.session.status?.weld?.kept) await this.#send("open");
    await this.#host.open(this.name);
  }

  /** @param {WeldMap | null} map */
  list(map) {
    if (map && !this.#map) this.#app.framing.closeUp(grown(map.area, 3), MAP_CSS_SIZE);
    this.#map = map;
    this.#app.painter.schedule();
  }

  /**
   * @param {Slot} slot
   * @param {Origin} origin
   * @param {Bytes} [text]
   */
  #choose(slot, origin, text) {
    return this.#send({ choose: { slot, origin } }, text);
  }

  #keep() {
    this.#app.runner.pause();
    return this.#send("keep");
  }

  /**
   * @param {import("./protocol.js").WeldCommand} command
   * @param {Bytes} [file]
   */
  #send(command, file) {
    // The control that was used may be about to go, and would take the keyboard along.
    this.#app.canvas.focus();
    return this.#app.command("weld", command, file);
  }

  /** @param {Slot} slot */
  async #paste(slot) {
    const text = await navigator.clipboard?.readText().catch(() => undefined);
    if (text === undefined) notify("the browser keeps the clipboard to itself; press Ctrl+V", "error");
    else this.#choose(slot, "text", toBytes(text));
  }

  /**
   * A press on the map puts the handle there. Any other takes the piece from where it is.
   *
   * @param {Cell} start
   * @returns {Gesture | null}
   */
  #grab(start) {
    const fitting = this.#fitting;
    if (!fitting) return null;
    const isOnMap = fitting.hasMap && this.#map && !this.#app.session.status?.play && contains(this.#map.area, start);
    const from = isOnMap ? start : fitting.handle;
    if (isOnMap) this.#move(start);
    return { move: ({ x, y }) => void this.#move({ x: from.x + x - start.x, y: from.y + y - start.y }) };
  }

  /** Each move is worked on at once, so those that the pointer has already left behind are never sent. @param {Cell} to */
  async #move(to) {
    this.#wanted = to;
    if (this.#isMoving) return;
    this.#isMoving = true;
    while (this.#wanted) {
      const move = this.#wanted;
      this.#wanted = null;
      await this.#app.command("weld", { move });
    }
    this.#isMoving = false;
  }

  /** @param {Status} status */
  show({ weld, selection, isBusy }) {
    const isNew = !document.body.hasAttribute("data-fitting");
    if (weld?.fitting && isNew) this.#app.framing.closeUp(grown(weld.fitting.both, ELBOW_ROOM));
    document.body.toggleAttribute("data-fitting", Boolean(weld?.fitting));
    if (!weld?.fitting?.hasMap) this.#map = null;
    if (!weld) return;
    const { examples, pieces, fitting, kept, playing } = weld;
    this.#offer(examples);
    element("weld-card").ariaBusy = String(isBusy);
    this.#app.grab = fitting || playing !== null ? (start) => this.#grab(start) : null;
    element("weld-card").dataset.step = fitting ? "fitting" : kept === null ? "choosing" : "kept";
    SLOTS.forEach((slot, number) => {
      const piece = pieces[number];
      element(`${slot}-sources`).hidden = piece !== null;
      element(`${slot}-piece`).hidden = piece === null;
      element(`${slot}-slot`).classList.toggle("playing", playing === number);
      element(`${slot}-reaction`).hidden = !kept?.canAdd[number];
      element(`${slot}-drop`).hidden = kept !== null;
      setText(`${slot}-board`, selection ? "Selection" : "Board");
      const [name, facts] = piece ? describeChoice(piece) : ["", ""];
      setText(`${slot}-name`, name);
      setText(`${slot}-facts`, facts);
    });
    setText("weld-verdict", weldVerdict(weld));
    setText("weld-placement", fitting?.placement ?? "");
    all("[data-fitting-only]").forEach((part) => (part.hidden = !fitting));
    element("weld-legend").hidden = !fitting?.hasMap;
    if (fitting) showButtons(fitting);
  }

  /** @param {string[]} examples */
  #offer(examples) {
    if (this.#examples === examples.join()) return;
    this.#examples = examples.join();
    for (const slot of SLOTS) {
      const options = examples.map((name) => new Option(exampleTitle(name), name));
      input(`${slot}-example`).replaceChildren(new Option("Example…", ""), ...options);
    }
  }
}

/** @param {Fitting} fitting */
function showButtons({ hasMap, population, isOnBoard }) {
  element("weld-map").ariaPressed = String(hasMap);
  setDisabled("weld-keep", population === null);
  input("weld-keep").title = isOnBoard ? "Put the weld in the pieces’ place (W)" : "Open the weld as a board (W)";
}
