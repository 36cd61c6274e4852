// What one cell looks like. The colours come from the style sheet, so the canvas follows the theme.

import { ALIVE, AT_FAULT, FIXED, VIOLATION, hintOf, isChanged, sharesOf } from "../link/protocol.js";

const COLOURS = /** @type {const} */ ([
  "page",
  "board",
  "grid",
  "border",
  "edge",
  "cell",
  "fixed",
  "fixed-fill",
  "fixed-fold",
  "violation",
  "violation-fill",
  "better",
  "worse",
  "same",
  "fault",
  "added",
  "removed",
  "accent",
  "dropped-fill",
  "rotor-fill",
  "lane-fill",
  "differing",
  "differing-fill",
  "weld",
]);

/** @typedef {Record<(typeof COLOURS)[number], string>} Palette */

/** Where a cell lies. Added to its sample, this makes the key of its sprite. */
export const ON_BOARD = 0;
export const ON_BORDER = 256;
export const OUTSIDE = 512;
/** Times a cell's tint, this is added too. */
export const TINTED = 1024;
/** The values that a sample can have. */
export const SAMPLES = 256;
/** The colour of each tint, from 1. `Tint` in `src/workbench/frame.rs` is the other half. */
const TINTS = /** @type {const} */ (["dropped-fill", "rotor-fill", "lane-fill", "differing-fill"]);

/**
 * @param {boolean} [isPhoto] For a board whose live cells must be the light ones, on a page of either theme.
 * @returns {Palette}
 */
export function readPalette(isPhoto = false) {
  const probe = document.body.appendChild(document.createElement("i"));
  const colours = COLOURS.map((name) => {
    probe.style.colorScheme = isPhoto && name !== "page" ? "dark" : "";
    probe.style.color = `var(--${name})`;
    return [name, getComputedStyle(probe).color];
  });
  probe.remove();
  return /** @type {Palette} */ (Object.fromEntries(colours));
}

/**
 * @param {HTMLCanvasElement} canvas
 * @param {CanvasRenderingContext2DSettings} [settings]
 */
export const penFor = (canvas, settings) => /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d", settings));

/**
 * @param {CanvasRenderingContext2D} pen
 * @param {number} key
 * @param {number} size
 * @param {Palette} palette
 */
export function drawCell(pen, key, size, palette) {
  const line = size < 7 ? 0 : Math.max(1, Math.round(size / 40));
  const inner = size - line;
  /** A square whose side is about that share of the cell, on whole pixels: centred, or else in the lower right. */
  const square = (/** @type {number} */ share, /** @type {number} */ rounding, isCentred = true) => {
    const inset = Math.round((inner * (1 - share)) / 2);
    const side = inner - 2 * inset;
    const at = isCentred ? inset : inner - side - Math.round(inner * 0.09);
    pen.beginPath();
    pen.roundRect(at, at, side, side, line ? inner * rounding : 0);
  };

  pen.fillStyle = key & OUTSIDE ? palette.page : key & ON_BORDER ? palette.board : palette.grid;
  pen.fillRect(0, 0, size, size);
  const plain = key & OUTSIDE ? palette.page : key & ON_BORDER ? palette.border : palette.board;
  const tint = TINTS[Math.floor(key / TINTED) - 1];
  const unmarked = tint ? palette[tint] : key & VIOLATION ? palette["violation-fill"] : plain;
  pen.fillStyle = key & AT_FAULT ? palette.fault : key & FIXED ? palette["fixed-fill"] : unmarked;
  pen.fillRect(0, 0, inner, inner);

  const hasChanged = isChanged(key & 255);
  if (key & ALIVE) {
    const unchanged = tint === "differing-fill" ? palette.differing : palette.cell;
    pen.fillStyle = key & FIXED ? palette.fixed : hasChanged ? palette.added : unchanged;
    square(key & AT_FAULT ? 0.7 : line ? 0.92 : 1, 0.22);
    pen.fill();
  }
  if (hasChanged && line) {
    // A plus or a minus, so that colour is not the only sign.
    const [middle, arm] = [inner / 2, inner * 0.17];
    pen.strokeStyle = key & ALIVE ? palette.board : palette.removed;
    pen.lineWidth = Math.max(1.2, inner * 0.085);
    pen.lineCap = "round";
    pen.stroke(
      new Path2D(`M${middle - arm} ${middle}h${2 * arm}${key & ALIVE ? `M${middle} ${middle - arm}v${2 * arm}` : ""}`),
    );
  }
  if (hasChanged && !(key & ALIVE)) {
    square(0.8, 0.2);
    pen.strokeStyle = palette.removed;
    pen.lineWidth = Math.max(1, inner * 0.07);
    pen.stroke();
  }
  if (key & FIXED && line) {
    // A folded corner, so that colour is not the only sign.
    pen.save();
    if (key & ALIVE) pen.clip();
    pen.fillStyle = key & ALIVE ? palette["fixed-fold"] : palette.fixed;
    pen.fill(new Path2D(`M0 0h${inner * 0.44}L0 ${inner * 0.44}z`));
    pen.restore();
  }

  const hint = hintOf(key & 255);
  // An X and a hint in one cell each give way a little, so that both can be read.
  const isShared = hint !== null && Boolean(key & VIOLATION);
  pen.fillStyle = pen.strokeStyle = palette.violation;
  if (key & VIOLATION && !line) {
    square(0.6, 0);
    pen.fill();
  } else if (key & VIOLATION) {
    const [near, far] = isShared ? [inner * 0.2, inner * 0.62] : [inner * 0.24, inner * 0.76];
    pen.lineWidth = Math.max(1.3, inner * 0.125);
    pen.lineCap = "round";
    pen.stroke(new Path2D(`M${near} ${near}L${far} ${far}M${far} ${near}L${near} ${far}`));
  }
  if (hint === null) return;
  const share = hint === 0 ? 0.22 : 0.24 + 0.075 * Math.min(Math.abs(hint), 6);
  square(isShared ? 0.07 + share / 2 : share, 0.03, !isShared);
  pen.fillStyle = pen.strokeStyle = hint < 0 ? palette.better : hint > 0 ? palette.worse : palette.same;
  if (hint <= 0) return pen.fill();
  pen.save();
  pen.clip();
  pen.lineWidth = 2 * Math.max(1, Math.round(inner / 22));
  pen.stroke();
  pen.restore();
}

/** Pixels for each kind of cell, made when they are first needed. */
export class Sprites {
  #pen = penFor(document.createElement("canvas"), { willReadFrequently: true });
  /** @type {(Uint32Array | undefined)[]} */
  #made = new Array(TINTED * (TINTS.length + 1)).fill(undefined);
  #size = 0;
  /** @type {Map<boolean, Uint32Array>} */
  #shades = new Map();

  /** @param {Palette} palette */
  constructor(palette) {
    this.palette = palette;
    this.#pen.canvas.width = this.#pen.canvas.height = 512;
  }

  /**
   * @param {number} key
   * @param {number} size
   */
  get(key, size) {
    if (size !== this.#size) this.#made.fill(undefined);
    this.#size = size;
    return this.#made[key] ?? this.#make(key, size);
  }

  /**
   * @param {number} key
   * @param {number} size
   */
  #make(key, size) {
    if (size > this.#pen.canvas.width) this.#pen.canvas.width = this.#pen.canvas.height = size;
    drawCell(this.#pen, key, size, this.palette);
    return (this.#made[key] = new Uint32Array(this.#pen.getImageData(0, 0, size, size).data.buffer));
  }

  /**
   * One translucent pixel for each tint and sample, for cells too small to draw.
   *
   * @param {boolean} areShares Whether a sample stands for several cells.
   */
  shades(areShares) {
    const known = this.#shades.get(areShares);
    if (known) return known;
    // A row for each tint, after the one for none.
    const rows = TINTS.length + 1;
    this.#pen.clearRect(0, 0, SAMPLES, rows);
    TINTS.forEach((tint, at) => {
      this.#pen.fillStyle = this.palette[tint];
      this.#pen.fillRect(0, at + 1, SAMPLES, 1);
    });
    for (let sample = 0; sample < SAMPLES; sample++) {
      const { alive, violations, fixed } = areShares
        ? sharesOf(sample)
        : { alive: sample & ALIVE, violations: sample & VIOLATION ? 1 : 0, fixed: sample & FIXED };
      /** @type {[string, number][]} */
      const layers = [
        [this.palette["fixed-fill"], fixed ? 1 : 0],
        [fixed ? this.palette.fixed : this.palette.cell, alive && 0.15 + 0.85 * alive],
        [this.palette.violation, violations && 0.4 + 0.45 * violations],
        [alive ? this.palette.added : this.palette.removed, !areShares && isChanged(sample) ? (alive ? 1 : 0.4) : 0],
        [this.palette.fault, !areShares && sample & AT_FAULT ? 1 : 0],
      ];
      for ([this.#pen.fillStyle, this.#pen.globalAlpha] of layers) this.#pen.fillRect(sample, 0, 1, rows);
    }
    this.#pen.globalAlpha = 1;
    const shades = new Uint32Array(this.#pen.getImageData(0, 0, SAMPLES, rows).data.buffer);
    this.#shades.set(areShares, shades);
    return shades;
  }
}
