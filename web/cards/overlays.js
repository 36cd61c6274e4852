// What the cards draw on top of the cells.

import { overlap } from "../board/areas.js";

/** @import { Camera } from "../board/camera.js" */
/** @import { Palette } from "../board/sprites.js" */
/** @import { Area } from "../link/protocol.js" */
/** @import { Fitting, WeldMap } from "./protocol.js" */

/** In smaller cells, a weld's population could not be read. */
const LEAST_NUMBER_CSS_SIZE = 13;

/**
 * The frame around the second piece and, for the map, a ring on the cell that it is held by.
 *
 * @param {CanvasRenderingContext2D} pen
 * @param {Palette} palette
 * @param {Camera} camera
 * @param {Fitting} fitting
 */
export function drawHandle(pen, palette, camera, { second, handle, hasMap }) {
  const [{ size }, { x, y }] = [camera, camera.pixelOf(second)];
  const gap = Math.max(2, size / 6);
  pen.save();
  pen.strokeStyle = palette.accent;
  pen.lineWidth = 1.5 * devicePixelRatio;
  pen.setLineDash([5, 4].map((dash) => dash * devicePixelRatio));
  pen.beginPath();
  pen.roundRect(x - gap, y - gap, second.width * size + 2 * gap - 1, second.height * size + 2 * gap - 1, 2 * gap);
  pen.stroke();
  if (hasMap) {
    const middle = camera.pixelOf({ x: handle.x + 0.5, y: handle.y + 0.5 });
    pen.setLineDash([]);
    pen.beginPath();
    pen.arc(middle.x - 0.5, middle.y - 0.5, size * 0.62, 0, 2 * Math.PI);
    for ([pen.strokeStyle, pen.lineWidth] of /** @type {[string, number][]} */ ([
      [palette.board, 5 * devicePixelRatio],
      [palette.accent, 2.5 * devicePixelRatio],
    ])) {
      pen.stroke();
    }
  }
  pen.restore();
}

/**
 * Round and translucent marks, so that they neither pass for cells nor hide them.
 *
 * @param {CanvasRenderingContext2D} pen
 * @param {Palette} palette
 * @param {Camera} camera
 * @param {WeldMap} map
 */
export function drawMap(pen, palette, camera, { area, marks }) {
  const [{ size }, shown] = [camera, overlap(area, camera.area)];
  const hasNumbers = size >= LEAST_NUMBER_CSS_SIZE * devicePixelRatio;
  pen.save();
  Object.assign(pen, { textAlign: "center", textBaseline: "middle", lineWidth: Math.max(1, size / 14) });
  pen.font = `600 ${Math.round(size * 0.54)}px Inter, system-ui, sans-serif`;
  pen.setLineDash([]);
  for (let row = shown.y; row < shown.y + shown.height; row++) {
    for (let column = shown.x; column < shown.x + shown.width; column++) {
      const mark = marks[(row - area.y) * area.width + column - area.x];
      if (mark === null) continue;
      const corner = camera.pixelOf({ x: column, y: row });
      const [x, y] = [corner.x + (size - 1) / 2, corner.y + (size - 1) / 2];
      const isWeld = typeof mark === "number";
      const radius = isWeld ? (hasNumbers ? 0.46 : 0.28) : mark === "impossible" ? 0.09 : 0.2;
      pen.beginPath();
      pen.arc(x, y, size * radius, 0, 2 * Math.PI);
      pen.fillStyle = mark === "impossible" ? palette.edge : isWeld ? palette.weld : palette.fixed;
      pen.strokeStyle = palette.weld;
      pen.globalAlpha = isWeld && hasNumbers ? 0.2 : 0.8;
      if (mark === "apart") pen.stroke();
      else pen.fill();
      pen.globalAlpha = 1;
      if (isWeld && hasNumbers) drawNumber(pen, palette, mark, { x, y: y + size * 0.04, width: size * 0.78 });
    }
  }
  pen.restore();
}

/**
 * With a halo, since it may lie on a live cell.
 *
 * @param {CanvasRenderingContext2D} pen
 * @param {Palette} palette
 * @param {number} number
 * @param {{ x: number, y: number, width: number }} place
 */
function drawNumber(pen, palette, number, { x, y, width }) {
  pen.save();
  Object.assign(pen, { strokeStyle: palette.board, lineWidth: width / 4.5, lineJoin: "round" });
  pen.strokeText(String(number), x, y, width);
  pen.fillText(String(number), x, y, width);
  pen.restore();
}

/**
 * The cells in which a catalyst may lie.
 *
 * @param {CanvasRenderingContext2D} pen
 * @param {Palette} palette
 * @param {Camera} camera
 * @param {Area[]} runs
 */
export function drawSite(pen, palette, camera, runs) {
  pen.save();
  pen.beginPath();
  for (const run of runs) {
    const [from, to] = [camera.pixelOf(run), camera.pixelOf({ x: run.x + run.width, y: run.y + 1 })];
    pen.rect(from.x, from.y, to.x - from.x, to.y - from.y);
  }
  pen.globalAlpha = 0.14;
  pen.fillStyle = palette.same;
  pen.fill();
  pen.restore();
}

/**
 * A ring around each area, which is large enough to be found however small the cells are.
 *
 * @param {CanvasRenderingContext2D} pen
 * @param {Palette} palette
 * @param {Camera} camera
 * @param {Area[]} areas
 */
export function drawRings(pen, palette, camera, areas) {
  pen.save();
  Object.assign(pen, { strokeStyle: palette.differing, lineWidth: 2 * devicePixelRatio });
  pen.setLineDash([]);
  for (const { x, y, width, height } of areas) {
    const middle = camera.pixelOf({ x: x + width / 2, y: y + height / 2 });
    const radius = (Math.hypot(width, height) / 2 + 0.3) * camera.size + 4 * devicePixelRatio;
    pen.beginPath();
    pen.arc(middle.x, middle.y, radius, 0, 2 * Math.PI);
    pen.stroke();
  }
  pen.restore();
}
