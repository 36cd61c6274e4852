// Cells and rectangles of cells.

/** @import { Area, Cell } from "../link/protocol.js" */

/**
 * @param {number} value
 * @param {number} low
 * @param {number} high
 */
export const clamp = (value, low, high) => Math.max(low, Math.min(high, value));

/**
 * @param {Area} area
 * @param {number} by
 */
export const grown = ({ x, y, width, height }, by) => ({
  x: x - by,
  y: y - by,
  width: width + 2 * by,
  height: height + 2 * by,
});

/**
 * @param {Area} area
 * @param {Cell} cell
 */
export const contains = (area, { x, y }) =>
  x >= area.x && y >= area.y && x < area.x + area.width && y < area.y + area.height;

/**
 * @param {Cell} a
 * @param {Cell} b
 */
export const isSame = (a, b) => a.x === b.x && a.y === b.y;

/**
 * @param {Cell} a
 * @param {Cell} b
 * @returns {Area}
 */
export const spanning = (a, b) => ({
  x: Math.min(a.x, b.x),
  y: Math.min(a.y, b.y),
  width: Math.abs(a.x - b.x) + 1,
  height: Math.abs(a.y - b.y) + 1,
});

/**
 * @param {Area} area
 * @param {Cell} cell
 */
export const nearestIn = (area, { x, y }) => ({
  x: clamp(x, area.x, area.x + area.width - 1),
  y: clamp(y, area.y, area.y + area.height - 1),
});

/**
 * @param {Area} a
 * @param {Area} b
 */
export function overlap(a, b) {
  const [x, y] = [Math.max(a.x, b.x), Math.max(a.y, b.y)];
  const [right, bottom] = [Math.min(a.x + a.width, b.x + b.width), Math.min(a.y + a.height, b.y + b.height)];
  return { x, y, width: Math.max(0, right - x), height: Math.max(0, bottom - y) };
}

/**
 * @param {Area} a
 * @param {Area} b
 */
export function union(a, b) {
  const [x, y] = [Math.min(a.x, b.x), Math.min(a.y, b.y)];
  return {
    x,
    y,
    width: Math.max(a.x + a.width, b.x + b.width) - x,
    height: Math.max(a.y + a.height, b.y + b.height) - y,
  };
}

/**
 * @param {Area} outer
 * @param {Area} inner
 */
export const encloses = (outer, inner) =>
  contains(outer, inner) && contains(outer, { x: inner.x + inner.width - 1, y: inner.y + inner.height - 1 });
