// What the tests and the benchmark of the cards share.

import assert from "node:assert/strict";

export const DOTS = 175;

/** A lattice of dots, which is completed at once, while a proof is far out of reach. */
export async function openDots(tab) {
  const row = (y) => Array.from({ length: 35 }, (_, x) => ((x + 2 * y) % 7 ? "." : "O")).join("");
  await tab.pick("dots.cells", Array.from({ length: 35 }, (_, y) => row(y)).join("\n"));
  await tab.shows("#size", "47 × 47");
}

/** The gallery shows what 0.4 s has brought, which on a busy machine may be fewer than its twelve. */
export async function openGallery(tab) {
  await tab.press("g");
  while (!(await tab.isVisible("#exhibits button:nth-child(12)"))) await tab.tap("#gallery .primary");
}

/** Two of Eater 1 from the examples, with the second turned right. */
export async function fitEaters(tab) {
  await tab.button("Solve");
  await tab.button("Weld");
  await tab.fill("#first-example", "eater-1");
  await tab.fill("#second-example", "eater-1");
  await tab.button("Turn the second piece right");
}

export async function handle(tab) {
  const { x, y } = (await tab.status()).weld.fitting.handle;
  return [x, y];
}

export const moveHandle = async (tab, to) => tab.drag(await handle(tab), to);

/** Life, worked out here so that the page is held to something else. Cells are "x,y", and come back sorted. */
export function evolved(alive, generations) {
  if (generations === 0) return alive.toSorted();
  const inBlock = new Map();
  for (const [x, y] of alive.map((cell) => cell.split(",").map(Number))) {
    for (const cell of [-1, 0, 1].flatMap((dy) => [-1, 0, 1].map((dx) => `${x + dx},${y + dy}`))) {
      inBlock.set(cell, (inBlock.get(cell) ?? 0) + 1);
    }
  }
  const next = [...inBlock].filter(([cell, count]) => count === 3 || (count === 4 && alive.includes(cell)));
  return evolved(
    next.map(([cell]) => cell),
    generations - 1,
  );
}

/** No two parts of the page overlap, the board has room, and a control is in sight with no scrolling. */
export async function checkLayout(tab, control) {
  await tab.settle();
  const faults = await tab.page.evaluate((control) => {
    const parts = [...document.querySelectorAll(".card, .bar, #summary, header")].filter((it) => it.checkVisibility());
    const overlap = (a, b) => {
      const [p, q] = [a.getBoundingClientRect(), b.getBoundingClientRect()];
      return p.left < q.right - 1 && q.left < p.right - 1 && p.top < q.bottom - 1 && q.top < p.bottom - 1;
    };
    const faults = parts.flatMap((a, at) =>
      parts.slice(at + 1).flatMap((b) => (overlap(a, b) ? `${a.id} on ${b.id}` : [])),
    );
    const [clearing, target] = [document.querySelector("#clearing"), document.querySelector(control)];
    if (overlap(clearing, target.closest(".card"))) faults.push("the card is on the board");
    if (Math.min(clearing.clientWidth, clearing.clientHeight) < 120) faults.push("the board has no room");
    const { left, right, top, bottom } = target.getBoundingClientRect();
    const ends = [
      [left + 5, top + 5],
      [right - 5, bottom - 5],
    ];
    if (!ends.every((end) => target.contains(document.elementFromPoint(...end)))) faults.push(`${control} is cut off`);
    return faults;
  }, control);
  assert.deepEqual(faults, []);
}

/** Types into the fields whose ids start with `prefix`. */
export async function fillIn(tab, prefix, fields) {
  for (const [name, value] of Object.entries(fields)) await tab.fill(`#${prefix}-${name}`, value);
}
