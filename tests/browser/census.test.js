// The census card: from a board to its objects, and from an object to a soup.

import assert from "node:assert/strict";
import { scenario } from "./suite.js";

const TILES = "#census-tiles button";

scenario("what a board leaves is listed and marked, and the board comes back untouched", async (tab) => {
  await tab.paste("b2o$2o$bo!");
  const drawn = (await tab.look()).alive;
  await tab.press("Escape", "o");
  await tab.shows("#census-verdict", "settles after 1,103 generations into 25 objects of 7 kinds");
  await tab.tap(TILES, "Beehive");
  await tab.shows("#census-tiles [aria-pressed]", /Beehive.*× 4/);
  const { rings } = (await tab.status()).census.leavings;
  assert.equal(rings.length, 4);
  assert.equal((await tab.look(rings[0])).differing.length, 6);

  await tab.tap(TILES, "Block");
  await tab.shows("#census-tiles [aria-pressed]", "Block");
  await tab.click([rings[0].x + 1, rings[0].y + 1]);
  await tab.shows("#census-tiles [aria-pressed]", "Beehive");
  await tab.press("Escape");
  assert.deepEqual((await tab.look()).alive, drawn);
});

scenario("a census of soups is stopped, and its rarest object's soup opens and leaves that", async (tab) => {
  await tab.button("Solve");
  await tab.button("Census of random soups");
  await tab.holdWhen(({ census }) => census?.soups?.tiles >= 8);
  await tab.button("Run random soups");
  await tab.shows(`${TILES}:nth-child(8)`);
  await tab.tap("#census-pause");
  await tab.shows("#census-pause", "Go on");
  const counts = (await tab.all(`${TILES} ins`, "textContent")).map((text) => Number(text.replace(/\D/g, "")));
  assert.deepEqual(
    counts,
    counts.toSorted((a, b) => a - b),
  );
  // A fast machine may have come as far as a switch engine, whose code starts with y.
  const [apgcode] = (await tab.all(`${TILES}[title^=x]`, "title"))[0].split(":");
  await tab.tap(`${TILES}[title^=x]`);
  await tab.until(() => document.title.startsWith("Soup"));
  await tab.press("o");
  await tab.shows("#census-verdict", /This board (settles|grows)/);
  await tab.shows(`#census-tiles [title^="${apgcode}"]`);
});

scenario("a tile stays under a press while results arrive", async (tab) => {
  await tab.button("Solve");
  await tab.button("Census of random soups");
  await tab.holdWhen(({ census }) => census?.soups?.soups > 0);
  await tab.button("Run random soups");
  await tab.shows(TILES);
  await tab.settle();
  const before = await tab.all(TILES, "title");
  const kinds = before.length;
  const { x, y } = await (await tab.page.$(TILES)).boundingBox();
  await tab.page.mouse.move(x + 30, y + 30);
  await tab.page.mouse.down();
  await tab.holdWhen(`({ census }) => census?.soups?.tiles > ${kinds}`);
  await tab.until((kinds) => window.app.session.status.census.soups.tiles > kinds, kinds);
  await tab.settle();
  assert.deepEqual(await tab.all(TILES, "title"), before);
  await tab.page.mouse.up();
  await tab.until(() => document.title.startsWith("Soup"));
  await tab.until(
    (before) => [...document.querySelectorAll("#census-tiles button")].some(({ title }) => !before.includes(title)),
    before,
  );
});

scenario(
  "a still life says how rare it is, and a soup that makes it is one click away",
  async (tab) => {
    await tab.button("Examples");
    await tab.fill("#named", "loaf");
    await tab.press("Enter");
    await tab.shows("#detail", /loaf.* 1 in \d\d objects/i);
    await tab.button("Show a soup that makes it");
    await tab.tap(`${TILES}:nth-child(2)`);
    await tab.until(() => document.title.startsWith("Soup"));
    await tab.button("This board");
    await tab.button("What does this leave");
    await tab.shows(TILES, "Loaf");
  },
  { viewport: { width: 1024, height: 600 } },
);
