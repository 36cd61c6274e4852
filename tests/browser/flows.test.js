// The main flows, one after another on the same board. These run in Firefox too.

import assert from "node:assert/strict";
import { scenario, violations } from "./suite.js";
import { openGallery } from "./tools.js";

scenario("draw, complete, undo, fix, stabilize, play, reload", async (tab) => {
  await tab.drag([10, 10], [13, 10]);
  const row = ["10,10", "11,10", "12,10", "13,10"];
  const { alive, crosses } = await tab.look();
  assert.deepEqual([alive, crosses.sort()], [row, violations(row).sort()]);
  await tab.button("Solve");
  await tab.button("Complete");
  await tab.shows("#verdict", "Proven");
  assert.equal((await tab.look()).added.length, 6);
  await tab.press("Control+z");
  await tab.button("Fix");
  await tab.drag([10, 10], [13, 10]);
  await tab.press("r", "s");
  await tab.shows("#headline", "Still life");
  await tab.page.mouse.move(0, 0);
  const still = await tab.look();
  assert.deepEqual([violations(still.alive), still.fixed], [[], row]);
  await tab.press("Space", "Space");
  await tab.shows("#headline", "Generation 2");
  await tab.button("Reset");
  await tab.reload();
  assert.deepEqual(await tab.look(), still);
});

scenario("open a file, copy, paste, save, share, and find it all again", async (tab, open) => {
  await tab.pick("block.rle", "#N Mine\r\nx = 2, y = 2\r\n2o$2o!\r\n");
  await tab.shows("#detail", "block: strict still life");
  await tab.button("Select");
  await tab.drag([0, 0], [1, 1]);
  await tab.press("Control+c");
  await tab.shows("#notices", "Selection copied");
  await tab.page.mouse.move(...(await tab.place([8, 8])));
  await tab.press("Control+v");
  await tab.shows("#detail", "2 × block");
  await tab.press("Escape");
  const [name, saved] = await tab.download(() => tab.press("Control+s"));
  await tab.button("File");
  await tab.button("Copy a link");
  await tab.shows("#notices", "Link copied");
  const link = await tab.clipboard();

  await openGallery(tab);
  await tab.tap("#exhibits button");
  await tab.shows("#detail", "symmetry C1");
  assert.deepEqual((await tab.recent())[1], ["Mine", "Life · 8 cells", "just now"]);
  await tab.press("Escape");
  await tab.pick(name, saved);
  await tab.shows("#detail", "2 × block");
  await tab.press("c");
  await (await open(link)).shows("#detail", "2 × block");
});

scenario("a word becomes a mosaic", async (tab) => {
  await tab.press("m");
  await tab.page.focus("#mosaic-width");
  await tab.press("Home", "ArrowRight", "ArrowRight");
  await tab.fill("#mosaic-text", "Hi");
  await tab.shows("#mosaic-tip", "toggle one cell");
  assert.ok((await tab.status()).population > 1000);
});
