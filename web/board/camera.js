// Which part of the plane is on the canvas. Pixels here are the device's own, so that cells have crisp edges.

import { clamp, encloses, grown } from "./areas.js";

/** @import { Area, Cell, View } from "../link/protocol.js" */
/** @typedef {{ x: number, y: number, zoom: number }} Pose The point in the middle, and the pixels to a cell. */

/** From this many pixels, cells are drawn one by one, at a whole number of pixels. */
export const DETAIL_SIZE = 4;
const HINT_CSS_SIZE = 9;
const MAX_CSS_SIZE = 96;
const MAX_FITTED_CSS_SIZE = 40;
const MAX_VIEW_CELLS = 2 ** 27;
const MAX_COORDINATE = 1.1e9;
const GLIDE_MS = 140;

export class Camera {
  /** The user has not moved the view since it was fitted, so it stays fitted. */
  isFitted = true;
  /** It is where `follow` has put it. */
  hasFollowed = false;
  /** @type {(() => void)[]} */
  onMove = [];
  /** @type {(() => void)[]} */
  onHandMove = [];

  /** @type {Pose} */
  #pose = { x: 0, y: 0, zoom: 20 };
  /** @type {Pose | null} */
  #goal = null;
  #canvas;
  #clearing;

  /**
   * @param {HTMLCanvasElement} canvas
   * @param {HTMLElement} clearing The part of the canvas that no control covers.
   */
  constructor(canvas, clearing) {
    this.#canvas = canvas;
    this.#clearing = clearing;
  }

  /** The pixels to a cell. */
  get size() {
    const { zoom } = this.#pose;
    return zoom >= DETAIL_SIZE ? Math.floor(zoom) : zoom;
  }

  /**
   * The pixel of a cell's top left corner.
   *
   * @param {Cell} cell
   */
  pixelOf({ x, y }) {
    return {
      x: Math.round((x - this.#pose.x) * this.size + this.#canvas.width / 2),
      y: Math.round((y - this.#pose.y) * this.size + this.#canvas.height / 2),
    };
  }

  /** @param {{ clientX: number, clientY: number }} place */
  #pointAt({ clientX, clientY }) {
    const box = this.#canvas.getBoundingClientRect();
    const cells = devicePixelRatio / this.size;
    return {
      x: this.#pose.x + (clientX - box.left - box.width / 2) * cells,
      y: this.#pose.y + (clientY - box.top - box.height / 2) * cells,
    };
  }

  /** @param {{ clientX: number, clientY: number }} place */
  cellAt(place) {
    const { x, y } = this.#pointAt(place);
    return { x: Math.floor(x), y: Math.floor(y) };
  }

  /** The cells that no control covers. @returns {Area} */
  get clearArea() {
    const box = this.#clearing.getBoundingClientRect();
    const from = this.cellAt({ clientX: box.left, clientY: box.top });
    const to = this.cellAt({ clientX: box.right, clientY: box.bottom });
    return { ...from, width: to.x - from.x + 1, height: to.y - from.y + 1 };
  }

  get middle() {
    const { x, y, width, height } = this.clearArea;
    return { x: x + Math.floor(width / 2), y: y + Math.floor(height / 2) };
  }

  /** Every cell that shows. @returns {Area} */
  get area() {
    const [width, height] = [this.#canvas.width / this.size, this.#canvas.height / this.size];
    const corner = { x: Math.floor(this.#pose.x - width / 2), y: Math.floor(this.#pose.y - height / 2) };
    return { ...corner, width: Math.ceil(width) + 1, height: Math.ceil(height) + 1 };
  }

  /**
   * @param {boolean} hints
   * @returns {View}
   */
  view(hints) {
    const cssSize = this.size / devicePixelRatio;
    const scale = 2 ** clamp(Math.ceil(-Math.log2(cssSize)), 0, 6);
    // The margin covers a pan until its frame arrives.
    return { area: grown(this.area, 2 * scale), scale, hints: hints && cssSize >= HINT_CSS_SIZE };
  }

  /**
   * Moves the cells by so many CSS pixels.
   *
   * @param {number} dx
   * @param {number} dy
   */
  pan(dx, dy) {
    const { x, y, zoom } = this.#pose;
    const cells = devicePixelRatio / this.size;
    this.#takeByHand();
    this.#jump({ x: x - dx * cells, y: y - dy * cells, zoom });
  }

  /**
   * @param {number} factor
   * @param {{ clientX: number, clientY: number }} [place] The place that stays put.
   */
  zoom(factor, place) {
    const box = this.#clearing.getBoundingClientRect();
    const fixed = this.#pointAt(place ?? { clientX: box.left + box.width / 2, clientY: box.top + box.height / 2 });
    const before = this.size;
    this.#pose.zoom = this.#allowed(this.#pose.zoom * factor);
    const { x, y, zoom } = this.#pose;
    const ratio = before / this.size;
    this.#takeByHand();
    this.#jump({ x: fixed.x + (x - fixed.x) * ratio, y: fixed.y + (y - fixed.y) * ratio, zoom });
  }

  #takeByHand() {
    this.isFitted = this.hasFollowed = false;
    this.onHandMove.forEach((listener) => listener());
  }

  /** Ends a glide where it is. @param {boolean} isBoardAsBefore */
  stay(isBoardAsBefore) {
    this.isFitted &&= isBoardAsBefore && !this.hasFollowed;
    this.#goal = null;
  }

  /** @param {Area} area */
  fit(area) {
    [this.isFitted, this.hasFollowed] = [true, false];
    this.#jump(this.#poseFor(area, MAX_FITTED_CSS_SIZE * devicePixelRatio));
  }

  /**
   * Glides to show an area that has left the view, with room for it to go on. Never zooms in.
   *
   * @param {Area} area
   */
  follow(area) {
    if (encloses(this.clearArea, area)) return;
    this.hasFollowed = true;
    this.#goal = this.#poseFor(grown(area, 4 + Math.max(area.width, area.height) / 6), this.#pose.zoom);
    if (matchMedia("(prefers-reduced-motion)").matches) this.#jump(this.#goal);
    else this.onMove.forEach((listener) => listener());
  }

  /** @param {number} milliseconds Since the last call. */
  glide(milliseconds) {
    const [from, to] = [this.#pose, this.#goal];
    if (!to) return;
    const distance = Math.hypot(to.x - from.x, to.y - from.y) * to.zoom;
    if (distance < 1 && Math.abs(to.zoom / from.zoom - 1) < 0.01) return this.#jump(to);
    const share = 1 - Math.exp(-Math.min(milliseconds, 50) / GLIDE_MS);
    const zoom = from.zoom * (to.zoom / from.zoom) ** share;
    this.#jump({ x: from.x + (to.x - from.x) * share, y: from.y + (to.y - from.y) * share, zoom });
    this.#goal = to;
  }

  /**
   * @param {Area} area
   * @param {number} largest
   */
  #poseFor({ x, y, width, height }, largest) {
    const [box, all] = [this.#clearing.getBoundingClientRect(), this.#canvas.getBoundingClientRect()];
    const exact = this.#allowed(Math.min(largest, Math.min(box.width / width, box.height / height) * devicePixelRatio));
    const zoom = exact >= DETAIL_SIZE ? Math.floor(exact) : exact;
    const cells = devicePixelRatio / zoom / 2;
    // An area stays in the middle of the page, under the headline, unless a card pushes it aside.
    const shift = Math.min(0, 2 * box.right - all.left - all.right - width / (2 * cells));
    return {
      x: x + width / 2 - Math.max(shift, box.left + box.right - all.left - all.right) * cells,
      y: y + height / 2 - (box.top + box.bottom - all.top - all.bottom) * cells,
      zoom,
    };
  }

  /** @param {number} zoom */
  #allowed(zoom) {
    const smallest = Math.sqrt((Math.max(this.#canvas.width, 64) * Math.max(this.#canvas.height, 64)) / MAX_VIEW_CELLS);
    return clamp(zoom, smallest, MAX_CSS_SIZE * devicePixelRatio);
  }

  /** @param {Pose} pose */
  #jump({ x, y, zoom }) {
    const limit = MAX_COORDINATE;
    this.#pose = { x: clamp(x, -limit, limit), y: clamp(y, -limit, limit), zoom: this.#allowed(zoom) };
    this.#goal = null;
    this.onMove.forEach((listener) => listener());
  }

  /** Keeps the pose within the limits of a canvas whose size has changed. */
  resized() {
    this.#jump(this.#pose);
  }
}
