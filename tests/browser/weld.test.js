// The weld card, and what comes before and after it on the same board.

import assert from "node:assert/strict";
import { scenario, violations } from "./suite.js";
import { checkLayout, evolved, fitEaters, handle, moveHandle } from "./tools.js";

const EATER = "bo$2bo$3o3$5b2o$5bobo$7bo$7b2o!";

async function pixelsAt(tab, [x, y]) {
  await tab.settle();
  return tab.page.evaluate(
    (cell) => {
      const { camera, canvas } = window.app;
      const { x, y } = camera.pixelOf(cell);
      return canvas.getContext("2d").getImageData(x, y, camera.size, camera.size).data.join();
    },
    { x, y },
  );
}

scenario("two eaters are dragged into a weld, which is played, kept, played again and undone", async (tab) => {
  await tab.click([3, 3]);
  await fitEaters(tab);
  await tab.shows("#headline", "No weld needed");
  const view = await tab.place([0, 0]);

  // The weld and the clash show while the button is still down.
  await tab.page.mouse.move(...(await tab.place(await handle(tab))));
  await tab.page.mouse.down();
  await tab.page.mouse.move(...(await tab.place([2, 1])), { steps: 4 });
  await tab.shows("#weld-placement", "turn cw at 3,0");
  await tab.shows("#headline", "No weld here");
  assert.notDeepEqual((await tab.look()).fault, []);
  assert.ok(await tab.page.isDisabled("#weld-keep"));
  await tab.page.mouse.move(...(await tab.place([7, 3])), { steps: 4 });
  await tab.shows("#weld-placement", "turn cw at 8,2");
  await tab.shows("#weld-verdict", "Proven: placed so, no weld within 4 cells of the pieces has fewer");
  await tab.page.mouse.up();
  const { alive: weld, fault } = await tab.look();
  assert.deepEqual(
    [await tab.text("#headline"), weld.length, violations(weld), fault],
    ["A weld of 18 cells", 18, [], []],
  );

  await tab.press("c");
  await tab.shows("#notices .error", "keep it or close it");
  await tab.press(">", "<", "Alt+ArrowRight", "Alt+ArrowLeft");
  await tab.shows("#weld-verdict", "Proven");
  assert.deepEqual([await tab.text("#weld-placement"), await tab.text("#notices")], ["turn cw at 8,2", ""]);

  await tab.press("Space");
  const { alive, differing } = await tab.look();
  assert.deepEqual([alive, differing.length, evolved([...weld, ...differing], 30)], [weld, 5, weld.toSorted()]);
  await tab.button("Keep");
  assert.deepEqual([(await tab.look()).alive, await tab.place([0, 0])], [weld, view]);
  await tab.shows("#headline", "Still life");

  await tab.press("Enter");
  await tab.shows("#detail", "The first piece’s reaction");
  await tab.shows("#detail", "The second piece’s reaction");
  assert.ok(await tab.isVisible("#weld-card"));
  await tab.press("Control+z", "Control+z");
  assert.deepEqual([(await tab.look()).alive, await tab.isVisible("#weld-card")], [["3,3"], false]);
  await tab.click([4, 3]);
  assert.deepEqual((await tab.look()).alive, ["3,3", "4,3"]);
});

scenario("a click on the map goes to that placement, and the map outlasts a turn", async (tab) => {
  await fitEaters(tab);
  // The view closes in on the map, once.
  await tab.button("Map");
  await tab.until(() => window.app.camera.size >= 20);
  await tab.button("Map");
  const [bare, corner] = [await pixelsAt(tab, [7, 3]), await pixelsAt(tab, [-3, 5])];
  await tab.button("Map");
  await tab.shows("#weld-card[aria-busy=false]");
  await tab.shows("#weld-legend", "none needed");
  while ((await pixelsAt(tab, [7, 3])) === bare) await tab.settle();
  await tab.click([7, 3]);
  await tab.shows("#headline", "A weld of 18 cells");
  assert.equal(await tab.text("#weld-placement"), "turn cw at 8,2");
  await tab.button("Flip the second piece left");
  await tab.shows("#weld-card[aria-busy=false]");
  while ((await pixelsAt(tab, [-3, 5])) === corner) await tab.settle();
  await tab.button("Map");
  assert.equal(await pixelsAt(tab, [-3, 5]), corner);
  await tab.press("Escape");
  assert.deepEqual([(await tab.look()).alive, await tab.text("#headline")], [[], "Draw a few cells"]);
});

scenario("a piece of the board and one from the clipboard are welded in place, and outlast a reload", async (tab) => {
  await tab.resize(48);
  await tab.click([30, 30], [31, 30], [30, 31], [31, 31]);
  const block = (await tab.look()).alive;
  await tab.page.mouse.move(...(await tab.place([9, 9])));
  await tab.paste(EATER);
  await tab.press("w");
  await tab.tap("#first-board", "Selection");
  await tab.shows("#first-facts", "7 cells + 5 active");

  await tab.paste("bo$2bo$3o!");
  await tab.shows("#notices .error", "no background");
  await tab.page.evaluate((text) => navigator.clipboard.writeText(text), EATER);
  await tab.tap("#second-paste");
  await tab.shows("#second-name", "Pasted");
  await tab.press(">");
  await moveHandle(tab, [17, 13]);
  await tab.shows("#headline", "A weld of 18 cells");
  await tab.press("w");
  await tab.tap("#second-reaction");
  await tab.reload();
  const { alive } = await tab.look();
  assert.deepEqual([alive.length, alive.slice(-4), evolved(alive, 30).length], [18 + 5 + 4, block, 18 + 4]);
});

for (const [width, height] of [
  [320, 568],
  [740, 340],
]) {
  scenario(
    `a weld is made at ${width}×${height} with nothing in the way`,
    async (tab) => {
      await fitEaters(tab);
      await moveHandle(tab, [7, 3]);
      await tab.shows("#headline", "A weld of 18 cells");
      await checkLayout(tab, "#weld-keep");
      await tab.button("Keep");
      await checkLayout(tab, "#first-reaction");
    },
    { viewport: { width, height } },
  );
}
