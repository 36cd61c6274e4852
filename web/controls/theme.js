// Light or dark: the system's choice until the user makes one.

import { drawCell, penFor, readPalette } from "../board/sprites.js";
import { all } from "./dom.js";

/** Holds "light" or "dark". */
const KEY = "still-life.theme";
const system = matchMedia("(prefers-color-scheme: dark)");
const root = document.documentElement;
const LEGEND_CSS_SIZE = 24;

export const isDark = () => (root.dataset.theme ? root.dataset.theme === "dark" : system.matches);

export function toggleTheme() {
  root.dataset.theme = isDark() ? "light" : "dark";
  try {
    localStorage.setItem(KEY, root.dataset.theme);
  } catch {
    // With storage blocked, the choice lasts for this visit.
  }
}

/** @param {import("../board/painter.js").Painter} painter */
export function watchTheme(painter) {
  function repaint() {
    painter.retheme();
    // The legends are drawn by the code that draws the board, so they cannot disagree with it.
    const [size, palette] = [Math.round(LEGEND_CSS_SIZE * devicePixelRatio), readPalette()];
    for (const swatch of /** @type {HTMLCanvasElement[]} */ (all("canvas[data-sprite]"))) {
      swatch.width = swatch.height = size - Math.max(1, Math.round(size / 40));
      drawCell(penFor(swatch), Number(swatch.dataset.sprite), size, palette);
    }
  }
  try {
    root.dataset.theme = localStorage.getItem(KEY) ?? "";
  } catch {
    // With storage blocked, the system's theme stands.
  }
  new MutationObserver(repaint).observe(root, { attributeFilter: ["data-theme"] });
  system.addEventListener("change", repaint);
  repaint();
}
