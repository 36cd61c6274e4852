// What all the controls share: the session, the view of the board, the tool and the cursor.

import { contains, isSame } from "./board/areas.js";
import { Camera } from "./board/camera.js";
import { Framing } from "./board/framing.js";
import { Painter } from "./board/painter.js";
import { all, element, input } from "./controls/dom.js";
import { report } from "./controls/notices.js";
import { Runner } from "./controls/runner.js";
import { Session } from "./link/session.js";

/** @import { Bytes, Cell, Commands } from "./link/protocol.js" */
/** @import { Gesture, Tool } from "./board/tools.js" */

export class App {
  canvas = /** @type {HTMLCanvasElement} */ (element("board"));
  camera = new Camera(this.canvas, element("clearing"));
  painter = new Painter(this.canvas, this.camera);
  /** @type {Session} */
  session = new Session(() => ({
    view: this.camera.view(input("show-hints").checked && !this.runner.isBlurred),
    pointer: this.painter.cursor,
  }));
  /** @type {Runner} */
  runner = new Runner(this);
  /** @type {Framing} */
  framing = new Framing(this);
  /** @type {Tool} */
  tool = "draw";
  /** @type {(() => void)[]} */
  onTool = [];
  isDragging = false;
  /** While set, it takes the presses on the board in place of the tool. @type {((start: Cell) => Gesture | null) | null} */
  grab = null;
  /** @type {Tool | null} */
  #lender = null;

  constructor() {
    let boardId = -1;
    this.session.onUpdate.unshift(({ status, frame }) => {
      const { cursor } = this.painter;
      if (status.boardId !== boardId && cursor && !contains(status.board, cursor)) this.point(null);
      boardId = status.boardId;
      this.painter.show(status, frame);
      if (this.#lender && !status.selection) this.setTool(this.#lender);
    });
    this.camera.onMove.push(() => this.session.refresh());
  }

  /**
   * Sends a command, and tells the user whatever comes of it.
   *
   * @template {keyof Commands} Name
   * @param {Name} name
   * @param {Commands[Name]} argument
   * @param {Bytes} [file]
   */
  async command(name, argument, file) {
    return report(await this.session.send(name, argument, file));
  }

  /** @param {Tool} tool */
  setTool(tool) {
    this.tool = tool;
    this.#lender = null;
    all("[data-tool]").forEach((button) => (button.ariaPressed = String(button.dataset.tool === tool)));
    this.onTool.forEach((listener) => listener());
  }

  /** Lets a pasted pattern be dragged at once. The tool in hand returns when the selection is dropped. */
  borrowSelectTool() {
    const lender = this.#lender ?? this.tool;
    this.setTool("select");
    this.#lender = lender;
  }

  /** @param {Cell | null} cell */
  point(cell) {
    const { cursor } = this.painter;
    if (cell && cursor ? isSame(cell, cursor) : cell === cursor) return;
    this.painter.cursor = cell;
    this.painter.schedule();
    this.session.refresh();
  }
}
