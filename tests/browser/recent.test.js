// The autosave and Recent boards: no board is ever out of reach.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import path from "node:path";
import { scenario } from "./suite.js";

const released = (name) => readFileSync(path.join(import.meta.dirname, "../released/a1ecba4", name), "utf8");
const LINK = new URL(released("link.txt")).hash;

async function assertIsReleasedBoard(tab) {
  const [{ alive, fixed }, { board, rule, name, comments }] = [await tab.look(), await tab.status()];
  assert.deepEqual(
    { alive, fixed, board, rule, name, comments },
    {
      alive: ["-2,3", "-1,3", "-2,4", "0,4", "0,5", "0,6", "1,6"],
      fixed: ["-2,3", "4,8"],
      board: { x: -3, y: 2, width: 10, height: 8 },
      rule: "B36/S23",
      name: "Bo’s eater",
      comments: "Kept by a1ecba4\n",
    },
  );
}

scenario("a link and an autosave of the release a1ecba4 open whole", async (tab, open) => {
  await tab.store(JSON.parse(released("autosave.json")));
  const later = await open();
  await assertIsReleasedBoard(later);
  assert.equal(await later.page.inputValue("#symmetry"), "D2|");
  assert.deepEqual(
    (await tab.recent()).map(([name]) => name),
    ["Bo’s eater"],
  );
  await tab.button("Bo’s eater");
  await assertIsReleasedBoard(tab);

  await later.press("Control+a", "Control+x");
  await later.shows("#headline", "Draw a few cells");
  await assertIsReleasedBoard(await open(tab.page.url() + LINK));
});

scenario("two tabs keep their own boards through a reload, and a new tab gets the newest", async (first, open) => {
  const [second, untouched] = [await open(), await open()];
  const boards = new Map([
    [untouched, await untouched.look()],
    [first, await first.drawAndAutosave(4)],
    [second, await second.drawAndAutosave(9)],
  ]);
  const heir = await open();
  assert.deepEqual(await heir.look(), boards.get(second));
  boards.set(heir, boards.get(second));
  await second.press("c");
  boards.set(second, await second.look());
  await second.page.waitForTimeout(300);
  for (const [tab, board] of boards) {
    await tab.reload();
    assert.deepEqual(await tab.look(), board);
  }
});

scenario("a board that a link or an example has replaced is among the recent ones, to open or delete", async (tab) => {
  const drawn = await tab.drawAndAutosave(4);
  await tab.page.goto(tab.page.url() + LINK);
  await tab.shows("#name", "eater");
  await tab.click([5, 3]);
  await tab.button("Examples");
  await tab.button("Block");
  await tab.page.waitForTimeout(300);
  await tab.reload();
  assert.deepEqual(await tab.recent(), [
    ["block", "Life · 4 cells", "just now"],
    ["Bo’s eater", "HighLife · 8 cells", "just now"],
    ["Untitled", "Life · 1 cell", "just now"],
  ]);
  await tab.settle();
  const inked = await tab.page.$eval("#recent-list canvas", (canvas) => {
    return canvas
      .getContext("2d")
      .getImageData(0, 0, 192, 192)
      .data.filter((value, at) => at % 4 === 3 && value).length;
  });
  assert.equal(inked, 4 * 21 * 21);
  await tab.button("Delete Bo");
  await tab.page.getByRole("button", { name: /^Untitled/ }).dblclick({ delay: 60 });
  await tab.page.mouse.move(0, 0);
  assert.deepEqual(await tab.look(), drawn);
  assert.deepEqual(
    (await tab.recent()).map(([name]) => name),
    ["Untitled", "block"],
  );
});

scenario("boards that were only looked at never push out one that was drawn", async (tab) => {
  await tab.drawAndAutosave(4);
  const time = Date.now();
  const opened = (n) => ({ version: 1, tab: `unedited-${n}`, time, rle: `#N ${n}\nx = 1, y = 1\no!`, symmetry: "C1" });
  await tab.store(...Array.from({ length: 70 }, (_, n) => opened(n)));
  await tab.button("Examples");
  await tab.button("Block");
  const names = (await tab.recent()).map(([name]) => name);
  assert.deepEqual([names.length, names[0], names.at(-1)], [65, "block", "Untitled"]);
});

scenario("a reload half a second after an edit on 2048² keeps it", async (tab) => {
  await tab.resize(2048);
  await tab.press("r");
  await tab.page.mouse.click(640, 400);
  await tab.page.mouse.click(600, 380);
  await tab.press("Shift+ArrowRight", "t");
  const { population } = await tab.status();
  await tab.page.waitForTimeout(500);
  // On a slow machine the save is still under way. The page then asks, and a user who wants the edit stays.
  let isAsked;
  tab.page.on("dialog", (dialog) => ((isAsked = true), dialog.dismiss()));
  do {
    isAsked = false;
    await tab.page.evaluate(() => ((window.isOld = true), location.reload())).catch(() => {});
    await tab.page.waitForTimeout(300);
  } while (isAsked);
  await tab.page.waitForFunction(() => !window.isOld);
  await tab.ready();
  assert.equal((await tab.status()).population, population);
});

scenario(
  "with storage blocked, the page says so, and the theme still switches",
  async (tab) => {
    await tab.shows("#notices .warning", "will not keep the board");
    await tab.button("Light or dark");
    assert.equal(await tab.page.getAttribute("html", "data-theme"), "dark");
    await tab.click([3, 3]);
    assert.deepEqual([await tab.recent(), await tab.text("#recent-empty")], [[], "This browser keeps no boards."]);
  },
  {
    prepare: () => {
      for (const name of ["localStorage", "sessionStorage", "indexedDB"]) {
        Object.defineProperty(window, name, {
          get() {
            throw new DOMException("Access is denied", "SecurityError");
          },
        });
      }
    },
  },
);
