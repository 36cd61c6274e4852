// When the view moves by itself: to a new board, after a pattern at play, and to the cells at fault.

import { element, input } from "../controls/dom.js";
import { ALIVE, sharesOf } from "../link/protocol.js";
import { encloses, grown } from "./areas.js";

/** @import { App } from "../app.js" */
/** @import { Area, Frame, Status, Update } from "../link/protocol.js" */

const CONFLICT_MARGIN = 12;
const LEAST_CONFLICT_CSS_SIZE = 6;
const WORKING_CSS_SIZE = 9;
/** After Play, a board that fills less of the view's side than this counts as lost. */
const LEAST_SHARE = 1 / 8;

/** @param {Frame | null} frame */
const showsLife = (frame) =>
  Boolean(frame?.samples.some((sample) => (frame.scale === 1 ? sample & ALIVE : sharesOf(sample).alive)));

export class Framing {
  /** @type {Status | null} */
  #before = null;
  /** The user has taken the view from Follow, which gets it back at the next Fit or Play. */
  #isTakenOver = false;
  #app;

  /** @param {App} app */
  constructor(app) {
    this.#app = app;
    app.session.onUpdate.push((update) => this.#show(update));
    app.camera.onHandMove.push(() => {
      if (!app.session.status?.play || !input("follow").checked) return;
      input("follow").checked = false;
      this.#isTakenOver = true;
    });
    input("follow").addEventListener("change", () => (this.#isTakenOver = false));
    const observer = new ResizeObserver(() => this.#resize());
    observer.observe(app.canvas);
    observer.observe(element("clearing"));
  }

  fit() {
    const { status } = this.#app.session;
    if (!status) return;
    const roaming = status.edges === "box" && status.play?.bounds;
    this.#app.camera.fit(roaming ? grown(roaming, 8) : grown(status.board, 1));
    this.#handBack();
  }

  /**
   * Goes closer to an area, if its cells are too small to work with.
   *
   * @param {Area} area
   * @param {number} [leastCssSize]
   */
  closeUp(area, leastCssSize = WORKING_CSS_SIZE) {
    const { camera } = this.#app;
    if (camera.size >= leastCssSize * devicePixelRatio) return;
    camera.fit(area);
    camera.isFitted = false;
  }

  /** Shows all of an area, as close as it can, unless it is in sight already and easy to see. @param {Area} area */
  bringIntoView(area) {
    const { camera } = this.#app;
    this.closeUp(area, encloses(camera.clearArea, area) ? WORKING_CSS_SIZE : Infinity);
  }

  #handBack() {
    if (this.#isTakenOver) input("follow").checked = true;
    this.#isTakenOver = false;
  }

  /** @param {Update} update */
  #show({ status, frame }) {
    const [before, { camera, isDragging }] = [this.#before, this.#app];
    this.#before = status;
    const isReshaped = JSON.stringify(status.board) !== JSON.stringify(before?.board);
    if (status.boardId !== before?.boardId) this.fit();
    else if (before.play && !status.play) this.#leavePlay(before, status, frame);
    else if (isReshaped && !isDragging) this.fit();

    const conflict = status.findings?.conflict?.area;
    if (conflict && !before?.findings?.conflict) this.#showConflict(conflict);
    const hasMoved = status.play?.generation !== before?.play?.generation;
    if (status.play?.bounds && status.edges === "box" && hasMoved && input("follow").checked) {
      camera.follow(status.play.bounds);
    }
  }

  /**
   * A view that the user has chosen, or is drawing in, stays for as long as there is something to see in it.
   *
   * @param {Status} before
   * @param {Status} status
   * @param {Frame | null} frame
   */
  #leavePlay(before, { board, revision }, frame) {
    const { camera, isDragging } = this.#app;
    const view = camera.clearArea;
    const isInSight = showsLife(frame) && Math.max(board.width / view.width, board.height / view.height) > LEAST_SHARE;
    const isEdit = revision !== before.revision && JSON.stringify(board) === JSON.stringify(before.extent);
    if (isDragging || isEdit) camera.stay(encloses(before.board, board));
    else if (camera.isFitted || camera.hasFollowed || !isInSight) this.fit();
    this.#handBack();
  }

  /** A few cells on a large board would go unseen. @param {Area} conflict */
  #showConflict(conflict) {
    const { camera } = this.#app;
    if (camera.size >= LEAST_CONFLICT_CSS_SIZE * devicePixelRatio) return camera.follow(conflict);
    const { clientWidth, clientHeight } = element("clearing");
    const cells = Math.min(clientWidth, clientHeight) / WORKING_CSS_SIZE;
    this.closeUp(grown(conflict, Math.min(CONFLICT_MARGIN, Math.floor(cells / 2))));
  }

  #resize() {
    const { canvas, camera, session, painter, isDragging } = this.#app;
    const { width, height } = canvas.getBoundingClientRect();
    canvas.width = Math.max(1, Math.round(width * devicePixelRatio));
    canvas.height = Math.max(1, Math.round(height * devicePixelRatio));
    camera.resized();
    const { status } = session;
    const hasRoamed = status?.play?.bounds && !encloses(status.board, status.play.bounds);
    if (status && camera.isFitted && !isDragging && !hasRoamed) camera.fit(grown(status.board, 1));
    painter.draw();
  }
}
