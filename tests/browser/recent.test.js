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
  await tab.reload();
  assert.deepEqual(await tab.recent(), [
    ["block", "HighLife · 4 cells", "Open here"],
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
  await tab.shows("#recent-list", "Deleted Bo");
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

scenario("a reload just after an edit on 2048² asks, and keeps the edit for a user who stays", async (tab) => {
  await tab.resize(2048);
  await tab.press("r", "Shift+ArrowRight");
  await tab.stored();
  const asked = tab.page.waitForEvent("dialog").then((dialog) => dialog.dismiss());
  const population = await tab.page.evaluate(async () => {
    const cell = { x: 0, y: 0 };
    await window.app.command("paint", { layer: "alive", from: cell, to: cell, begin: true });
    location.reload();
    return window.app.session.status.population;
  });
  await asked;
  await tab.reload();
  assert.equal((await tab.status()).population, population);
});

scenario(
  "with storage blocked, the page says so, and the theme still switches",
  async (tab) => {
    await tab.shows("#unstored", "not storing the board");
    await tab.button("Light or dark");
    assert.equal(await tab.page.getAttribute("html", "data-theme"), "dark");
    await tab.click([3, 3]);
    assert.equal(await tab.asksBeforeLeaving(), true);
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
