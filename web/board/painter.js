// Drawing the latest frame, about once for each refresh of the screen.
//
// Cells are copied from sprites into one image, so the cost follows the pixels and not the number of marks.

import { contains, grown, overlap } from "./areas.js";
import { DETAIL_SIZE } from "./camera.js";
import { ON_BOARD, ON_BORDER, OUTSIDE, SAMPLES, Sprites, TINTED, penFor, readPalette } from "./sprites.js";

/** @import { Area, Cell, Frame, Status } from "../link/protocol.js" */
/** @import { Camera } from "./camera.js" */
/** @import { Palette } from "./sprites.js" */

const REFRESH_MS = 16;
/** The mirror lines of each symmetry, as directions from the board's middle. @type {Record<string, string>} */
const MIRRORS = { "D2-": "-", "D2|": "|", "D2\\": "\\", "D2/": "/", "D4+": "-|", D4x: "\\/", D8: "-|\\/" };
/** @type {Record<string, number[]>} */
const DIRECTIONS = { "-": [1, 0], "|": [0, 1], "\\": [1, 1], "/": [1, -1] };

export class Painter {
  /** The cell under the pointer or the keyboard's cursor. @type {Cell | null} */
  cursor = null;
  /** Each draws on top of the cells, in the canvas's own pixels. @type {((pen: CanvasRenderingContext2D, palette: Palette) => void)[]} */
  overlays = [];
  /** @type {Frame | null} */
  #frame = null;
  /** @type {Status | null} */
  #status = null;
  #sprites = new Sprites(readPalette());
  #image = new ImageData(1, 1);
  #small = penFor(document.createElement("canvas"));
  #isScheduled = false;
  #lastTime = 0;
  #drawnAt = 0;
  #pen;
  #camera;

  /**
   * @param {HTMLCanvasElement} canvas
   * @param {Camera} camera
   */
  constructor(canvas, camera) {
    this.#pen = penFor(canvas, { alpha: false });
    this.#camera = camera;
    camera.onMove.push(() => this.schedule());
  }

  /**
   * @param {Status} status
   * @param {Frame | null} frame Null if the last one still holds.
   */
  show(status, frame) {
    const wasPhoto = this.#status?.isPhoto ?? false;
    this.#status = status;
    if (status.isPhoto !== wasPhoto) this.retheme();
    if (!frame) return;
    this.#frame = frame;
    // The answer to a click is drawn at once, so that it is ready for the very next refresh.
    if (status.search || status.play || performance.now() < this.#drawnAt + REFRESH_MS) this.schedule();
    else this.draw();
  }

  retheme() {
    this.#sprites = new Sprites(readPalette(this.#status?.isPhoto));
    this.schedule();
  }

  schedule() {
    if (this.#isScheduled) return;
    this.#isScheduled = true;
    requestAnimationFrame((time) => {
      this.#isScheduled = false;
      this.#camera.glide(time - this.#lastTime);
      this.#lastTime = time;
      this.draw();
    });
  }

  draw() {
    const [pen, frame, status] = [this.#pen, this.#frame, this.#status];
    pen.fillStyle = this.#sprites.palette.page;
    pen.fillRect(0, 0, pen.canvas.width, pen.canvas.height);
    if (!frame || !status) return;
    const ring = status.edges === "box" && !status.play ? grown(status.board, 1) : status.board;
    if (this.#camera.size >= DETAIL_SIZE && frame.scale === 1) {
      // An empty board has no frame during Play, and what has left the board lies outside it.
      if (status.play) this.#drawCells(frame, ring, status.board, ring);
      this.#drawCells(frame, status.play ? frame.area : ring, status.board, ring);
    } else {
      this.#fill(ring, this.#sprites.palette.border);
      this.#fill(status.board, this.#sprites.palette.board);
      this.#drawShades(frame);
    }
    this.#drawOverlays(status, ring);
    this.overlays.forEach((overlay) => overlay(pen, this.#sprites.palette));
    this.#drawnAt = performance.now();
  }

  /**
   * @param {number} width
   * @param {number} height
   */
  #pixels(width, height) {
    if (this.#image.width < width || this.#image.height < height) {
      this.#image = new ImageData(Math.max(width, this.#image.width), Math.max(height, this.#image.height));
    }
    return { pixels: new Uint32Array(this.#image.data.buffer), stride: this.#image.width };
  }

  /**
   * @param {Frame} frame
   * @param {Area} wanted
   * @param {Area} board
   * @param {Area} ring The board with its border.
   */
  #drawCells({ area, samples, tints }, wanted, board, ring) {
    const [size, shown] = [this.#camera.size, overlap(wanted, this.#camera.area)];
    const { pixels, stride } = this.#pixels(shown.width * size, shown.height * size);
    for (let row = 0; row < shown.height; row++) {
      for (let column = 0; column < shown.width; column++) {
        const cell = { x: shown.x + column, y: shown.y + row };
        const zone = contains(board, cell) ? ON_BOARD : contains(ring, cell) ? ON_BORDER : OUTSIDE;
        const at = (cell.y - area.y) * area.width + cell.x - area.x;
        const sample = contains(area, cell) ? samples[at] + (tints ? tints[at] * TINTED : 0) : 0;
        const sprite = this.#sprites.get(zone + sample, size);
        for (let from = 0, to = (row * stride + column) * size; from < sprite.length; to += stride - size) {
          for (const end = from + size; from < end;) pixels[to++] = sprite[from++];
        }
      }
    }
    const { x, y } = this.#camera.pixelOf(shown);
    this.#pen.putImageData(this.#image, x, y, 0, 0, shown.width * size, shown.height * size);
  }

  /** @param {Frame} frame */
  #drawShades({ area, scale, samples, tints }) {
    if (samples.length === 0) return;
    const [width, height, shades] = [area.width / scale, area.height / scale, this.#sprites.shades(scale > 1)];
    const { pixels, stride } = this.#pixels(width, height);
    for (let from = 0, to = 0; from < samples.length; to += stride - width) {
      for (const end = from + width; from < end; from++) {
        pixels[to++] = shades[samples[from] + (tints ? tints[from] * SAMPLES : 0)];
      }
    }
    const small = this.#small.canvas;
    if (small.width !== width || small.height !== height) Object.assign(small, { width, height });
    this.#small.putImageData(this.#image, 0, 0, 0, 0, width, height);
    const [{ x, y }, { size }] = [this.#camera.pixelOf(area), this.#camera];
    this.#pen.imageSmoothingEnabled = size * scale < 2.5;
    this.#pen.drawImage(small, x, y, area.width * size, area.height * size);
  }

  /**
   * An area in pixels, cut to a little more than the canvas so that dashes along it stay few.
   *
   * @param {Area} area
   * @returns {[number, number, number, number]}
   */
  #box(area) {
    const near = overlap(area, grown(this.#camera.area, Math.ceil(16 / this.#camera.size)));
    const from = this.#camera.pixelOf(near);
    const to = this.#camera.pixelOf({ x: near.x + near.width, y: near.y + near.height });
    return [from.x, from.y, to.x - from.x, to.y - from.y];
  }

  /**
   * @param {Area} area
   * @param {string} colour
   */
  #fill(area, colour) {
    this.#pen.fillStyle = colour;
    this.#pen.fillRect(...this.#box(area));
  }

  /**
   * @param {Area} area
   * @param {string} colour
   * @param {number} cssWidth
   * @param {number[]} [dashes]
   */
  #outline(area, colour, cssWidth, dashes = []) {
    const [pen, [x, y, width, height]] = [this.#pen, this.#box(area)];
    const line = Math.round(cssWidth * devicePixelRatio);
    pen.strokeStyle = colour;
    pen.lineWidth = line;
    pen.setLineDash(dashes.map((dash) => dash * devicePixelRatio));
    pen.strokeRect(x - line / 2, y - line / 2, width + line - 1, height + line - 1);
  }

  /**
   * @param {Status} status
   * @param {Area} ring
   */
  #drawOverlays({ board, extent, edges, symmetry, selection, play }, ring) {
    const [pen, { palette }] = [this.#pen, this.#sprites];
    const isOpen = edges === "torus" || (edges === "box" && play);
    this.#outline(board, palette.edge, 1, isOpen ? [5, 4] : []);
    if (symmetry !== "C1" && !play) this.#drawAxes(board, symmetry);
    if (selection) {
      pen.globalAlpha = 0.1;
      this.#fill(selection, palette.accent);
      pen.globalAlpha = 1;
      this.#outline(selection, palette.accent, 2, [6, 3]);
    }
    if (this.cursor && contains(play ? extent : ring, this.cursor) && this.#camera.size >= DETAIL_SIZE) {
      const colour = contains(extent, this.cursor) ? palette.accent : palette.edge;
      this.#outline({ ...this.cursor, width: 1, height: 1 }, colour, 1.5);
    }
  }

  /**
   * @param {Area} board
   * @param {string} symmetry
   */
  #drawAxes(board, symmetry) {
    const [pen, { size }] = [this.#pen, this.#camera];
    const { x, y } = this.#camera.pixelOf({ x: board.x + board.width / 2, y: board.y + board.height / 2 });
    pen.beginPath();
    pen.arc(x, y, 3 * devicePixelRatio, 0, 2 * Math.PI);
    for (const sign of MIRRORS[symmetry] ?? "") {
      const [dx, dy] = [
        (DIRECTIONS[sign][0] * board.width * size) / 2,
        (DIRECTIONS[sign][1] * board.height * size) / 2,
      ];
      pen.moveTo(x - dx, y - dy);
      pen.lineTo(x + dx, y + dy);
    }
    pen.setLineDash([]);
    pen.strokeStyle = this.#sprites.palette.accent;
    pen.lineWidth = devicePixelRatio;
    pen.globalAlpha = 0.55;
    pen.stroke();
    pen.globalAlpha = 1;
  }
}
