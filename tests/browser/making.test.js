// Names, the gallery and mosaics.

import assert from "node:assert/strict";
import { scenario, violations } from "./suite.js";
import { openGallery } from "./tools.js";

const population = (tab) => tab.page.evaluate(() => window.app.session.status.population);

scenario("a still board is named, and its apgcode can be copied", async (tab) => {
  await tab.click([5, 5], [6, 5], [5, 6], [6, 6]);
  await tab.shows("#detail", "block: strict still life, symmetry D8, xs4_33");
  await tab.click([8, 5], [9, 5], [8, 6], [9, 6]);
  await tab.shows("#detail", "pseudo");
  await tab.button("File");
  await tab.button("Copy the apgcode");
  await tab.shows("#notices", "copied");
  assert.equal(await tab.page.evaluate(() => navigator.clipboard.readText()), "xs8_rr");
});

scenario("an oscillator and a ship are named too", async (tab) => {
  await tab.drag([5, 5], [7, 5]);
  await tab.shows("#detail", "3 cells · blinker: oscillator of period 2, xp2_7");
  await tab.click([7, 4], [6, 3]);
  await tab.shows("#detail", "5 cells · glider: spaceship of period 4");
  await tab.click([15, 15]);
  await tab.shows("#detail", "would change next generation");
});

scenario("the gallery offers different strict still lifes, and a click opens one", async (tab) => {
  await openGallery(tab);
  const exhibits = tab.page.locator("#exhibits button");
  const codes = await exhibits.evaluateAll((buttons) => buttons.map((button) => button.title));
  assert.equal(new Set(codes).size, 12);
  await exhibits.nth(3).click();
  await tab.shows("#detail", `strict still life, symmetry C1, ${codes[3].slice(0, 20)}`);
  assert.deepEqual(violations((await tab.look()).alive), []);
});

scenario("a word settles into a still life that burns when cells are toggled", async (tab) => {
  await tab.press("m");
  assert.ok(await tab.isVisible("#mosaic-text:focus"));
  await tab.fill("#mosaic-width", "100");
  await tab.fill("#mosaic-text", "Hi");
  await tab.shows("#mosaic-tip", "toggle one cell");
  const settled = await population(tab);
  assert.deepEqual([await tab.text("#headline"), settled > 1000], ["Still life", true]);
  await tab.fill("#mosaic-text", "漢");
  await tab.shows("#mosaic-error", "no glyph");
  assert.equal(await population(tab), settled);

  // A few mosaics in a hundred absorb a fault at any one place.
  for (const x of [10, 55]) {
    for (const y of [20, 40, 60]) await tab.click([x, y], [x + 1, y], [x + 2, y]);
  }
  await tab.press("Enter");
  await tab.until((settled) => window.app.session.status.play?.population < settled * 0.8, settled);
});

scenario("a dropped picture becomes a mosaic in one undo step, and a broken one leaves the board", async (tab) => {
  await tab.click([2, 2]);
  const picture = await tab.page.screenshot({ clip: { x: 0, y: 0, width: 160, height: 56 } });
  await tab.drop("cut.png", picture.subarray(0, 200));
  await tab.shows("#notices .error", "cut short");
  await tab.drop("logo.rle", picture);
  await tab.shows("#mosaic-tip", "toggle one cell");
  assert.deepEqual([await tab.text("#size"), (await population(tab)) > 300], ["300 × 105", true]);
  await tab.press("Control+z");
  assert.deepEqual((await tab.look()).alive, ["2,2"]);
});

scenario("a double click on a gallery tile or an example toggles no cell", async (tab) => {
  await openGallery(tab);
  const tile = tab.page.locator("#exhibits button").nth(5);
  const label = await tile.getAttribute("aria-label");
  await tile.dblclick({ delay: 60 });
  await tab.settle();
  assert.deepEqual(
    [await tab.text("#headline"), `A still life of ${await population(tab)} cells`],
    ["Still life", label],
  );

  await tab.button("Examples");
  await tab.page.getByRole("button", { name: /^Beehive/ }).dblclick({ delay: 60, position: { x: 4, y: 8 } });
  await tab.button("File");
  await tab.click([0, 5]);
  assert.deepEqual([await population(tab), await tab.isVisible("#file-menu")], [6, false]);
});

scenario("a click of its own counts, however soon it follows one on an item in the same place", async (tab) => {
  await tab.button("Examples");
  const { x, y } = await tab.page.getByRole("button", { name: /^Beehive/ }).boundingBox();
  for (let click = 0; click < 2; click++) {
    await tab.page.mouse.click(x + 4, y + 8);
    await tab.settle();
  }
  assert.equal(await population(tab), 7);
});

scenario(
  "a double tap on a gallery tile toggles no cell",
  async (tab) => {
    await openGallery(tab);
    const { x, y } = await tab.page.locator("#exhibits button").nth(5).boundingBox();
    const touch = await tab.page.context().newCDPSession(tab.page);
    // The taps bring their own times, so they are 0.1 s apart on any machine.
    const start = Date.now() / 1000;
    for (const timestamp of [start, start + 0.1]) {
      await touch.send("Input.dispatchTouchEvent", {
        type: "touchStart",
        touchPoints: [{ x: x + 40, y: y + 40 }],
        timestamp,
      });
      await touch.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [], timestamp: timestamp + 0.05 });
      await tab.until(() => window.app.session.status.population > 0);
      await tab.settle();
    }
    assert.equal(await tab.text("#headline"), "Still life");
  },
  { hasTouch: true },
);

scenario("a picture's mosaic is light on dark in either theme, even after a reload", async (tab) => {
  await tab.pick("logo.png", await tab.page.screenshot({ clip: { x: 0, y: 0, width: 160, height: 56 } }));
  await tab.shows("#mosaic-tip", "toggle one cell");
  await tab.button("Close");
  const middle = async () => {
    await tab.settle();
    return tab.page.evaluate(() => window.app.canvas.getContext("2d").getImageData(500, 340, 200, 40).data.join());
  };
  const inLight = await middle();
  await tab.button("Light or dark");
  assert.ok((await middle()) === inLight);
  await tab.button("Light or dark");
  await tab.reload();
  assert.ok((await middle()) === inLight);
});

scenario("what is said of a mosaic goes with it", async (tab) => {
  await tab.press("m");
  await tab.fill("#mosaic-width", "60");
  await tab.fill("#mosaic-text", "A long line of text");
  await tab.shows("#notices", "too thin");
  await tab.shows("#headline", "Still life");
  await tab.button("Undo");
  assert.deepEqual([await tab.text("#notices"), await tab.isVisible("#mosaic-card")], ["", false]);
});
