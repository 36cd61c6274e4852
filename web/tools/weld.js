// The weld tool's card, and dragging the second piece.

import { contains, grown } from "../board/areas.js";
import { showCard } from "../controls/cards.js";
import { all, element, input, setText } from "../controls/dom.js";
import { notify } from "../controls/notices.js";
import { exampleTitle } from "../controls/words.js";
import { toBytes } from "../link/protocol.js";
import { drawHandle, drawMap } from "./overlays.js";
import { describePiece, weldVerdict } from "./words.js";

/** @import { App } from "../app.js" */
/** @import { Gesture } from "../board/tools.js" */
/** @import { Autosave } from "../link/autosave.js" */
/** @import { Bytes, Cell, Status } from "../link/protocol.js" */
/** @import { ToolHost } from "./host.js" */
/** @import { Fitting, Origin, Slot, WeldMap } from "./protocol.js" */

const SLOTS = /** @type {const} */ (["first", "second"]);
/** The cells around the pieces that stay in sight when the view closes in on them. */
const ELBOW_ROOM = 7;
/** The examples that settle with something to weld. Those that come with their gliders are there for it. */
const PIECES = ["eater-1", "eater-2", "eater-5", "blinker", "protein", "glider-gun"];
const HIGHLIFE_PIECES = [...PIECES, "replicator-eater"];
/** The size of a cell at which the map's numbers read well. */
const MAP_CSS_SIZE = 20;

export class WeldTool {
  /** @type {WeldMap | null} */
  #map = null;
  /** Where the handle is to go, once the move before is answered. @type {Cell | null} */
  #wanted = null;
  #isMoving = false;
  #app;
  #autosave;

  /**
   * @param {App} app
   * @param {ToolHost} host
   * @param {Autosave} autosave
   */
  constructor(app, host, autosave) {
    this.#app = app;
    this.#autosave = autosave;
    app.session.onUpdate.push(({ status }) => this.#show(status));
    host.onListing.push(({ map }) => {
      if (map && !this.#map) app.framing.closeUp(grown(map.area, 3), MAP_CSS_SIZE);
      this.#map = map ?? null;
      app.painter.schedule();
    });
    app.painter.overlays.push((pen, palette) => {
      const fitting = app.session.status?.play ? null : this.#fitting;
      if (fitting?.hasMap && this.#map) drawMap(pen, palette, app.camera, this.#map);
      if (fitting) drawHandle(pen, palette, app.camera, fitting);
    });
    for (const slot of SLOTS) {
      element(`${slot}-board`).onclick = () => this.choose(slot, "board");
      element(`${slot}-paste`).onclick = () => this.#paste(slot);
      element(`${slot}-drop`).onclick = () => this.#send({ drop: slot });
      element(`${slot}-reaction`).onclick = () => this.#send({ add_reaction: slot });
      const examples = input(`${slot}-example`);
      examples.onchange = () => {
        this.choose(slot, { example: examples.value });
        examples.value = "";
      };
    }
  }

  get #fitting() {
    return this.#app.session.status?.weld?.fitting ?? null;
  }

  async open() {
    const { session, runner } = this.#app;
    if (runner.running === "play") runner.stop();
    else runner.pause();
    if (!session.status?.weld || session.status.weld.kept !== null) await this.#send("open");
    if (session.status?.weld) showCard("weld");
    const pieces = session.status?.rule === "B36/S23" ? HIGHLIFE_PIECES : PIECES;
    for (const slot of SLOTS) {
      const options = pieces.map((name) => new Option(exampleTitle(name), name));
      input(`${slot}-example`).replaceChildren(new Option("Example…", ""), ...options);
    }
  }

  /**
   * @param {Slot} slot
   * @param {Origin} origin
   * @param {Bytes} [text]
   */
  choose(slot, origin, text) {
    return this.#send({ choose: { slot, origin } }, text);
  }

  keep() {
    // The weld may take the board's place.
    this.#autosave.flush();
    this.#app.runner.pause();
    return this.#send("keep");
  }

  toggleMap() {
    return this.#send({ map: !this.#fitting?.hasMap });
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
    else this.choose(slot, "text", toBytes(text));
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
  #show({ weld, selection }) {
    const isNew = !document.body.hasAttribute("data-fitting");
    if (weld?.fitting && isNew) this.#app.framing.closeUp(grown(weld.fitting.both, ELBOW_ROOM));
    document.body.toggleAttribute("data-fitting", Boolean(weld?.fitting));
    if (!weld?.fitting?.hasMap) this.#map = null;
    if (!weld) return;
    const { pieces, fitting, kept, playing } = weld;
    this.#app.grab = fitting || playing !== null ? (start) => this.#grab(start) : null;
    element("weld-card").dataset.stage = fitting ? "fitting" : kept === null ? "choosing" : "kept";
    SLOTS.forEach((slot, number) => {
      const piece = pieces[number];
      element(`${slot}-sources`).hidden = piece !== null;
      element(`${slot}-piece`).hidden = piece === null;
      element(`${slot}-slot`).classList.toggle("playing", playing === number);
      element(`${slot}-reaction`).hidden = kept === null || !piece?.active;
      element(`${slot}-drop`).hidden = kept !== null;
      setText(`${slot}-board`, selection ? "Selection" : "Board");
      const [name, facts] = piece ? describePiece(piece) : ["", ""];
      setText(`${slot}-name`, name);
      setText(`${slot}-facts`, facts);
    });
    setText("weld-verdict", weldVerdict(weld));
    setText("weld-placement", fitting?.placement ?? "");
    all("[data-fitting-only]").forEach((part) => (part.hidden = !fitting));
    element("weld-legend").hidden = !fitting?.hasMap;
    if (fitting) showButtons(fitting);
  }
}

/** @param {Fitting} fitting */
function showButtons({ hasMap, population, isOnBoard, isBusy }) {
  element("weld-card").ariaBusy = String(isBusy);
  element("weld-map").ariaPressed = String(hasMap);
  input("weld-keep").disabled = population === null;
  input("weld-keep").title = isOnBoard ? "Put the weld in the pieces’ place (W)" : "Open the weld as a board (W)";
}
