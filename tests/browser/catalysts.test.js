// The catalyst card, and what comes before and after it on the same board.

import assert from "node:assert/strict";
import { scenario, violations } from "./suite.js";
import { checkLayout, evolved, fillIn } from "./tools.js";

const GLIDER = ["1,0", "2,1", "0,2", "1,2", "2,2"];
const EATER = ["#catalyst-tiles button", /^Eater 1leaves nothing$/];
const hasEater = async (tab) =>
  (await tab.isVisible("#catalyst-tiles")) && /Eater 1/.test(await tab.text("#catalyst-tiles"));

/** Starts a search, which is then under way for as long as the test needs. */
async function findEater(tab) {
  await tab.holdWhen(() => document.querySelector("#catalyst-tiles").textContent.includes("Eater 1leaves nothing"));
  await tab.button("Find catalysts");
  await tab.shows(...EATER);
}

async function openWithGlider(tab) {
  await tab.button("Examples");
  await tab.button("Glider\\s*The");
  await tab.shows("#headline", /Generation [1-9]/);
  await tab.button("Solve");
  await tab.button("Catalysts");
}

scenario("a newcomer goes from the glider to the eater, and on to shrink it and weld it", async (tab) => {
  await openWithGlider(tab);
  await findEater(tab);
  await tab.tap(...EATER);
  await tab.shows("#detail", /Eater 1 · 7 cells · .* leaves nothing/);
  await tab.tap("#play");
  const { alive: resting, differing } = await tab.look();
  assert.ok(resting.length + differing.length >= 7 && (await tab.isVisible("#catalyst-tiles [aria-pressed]")));

  await tab.button("Keep");
  const { alive } = await tab.look();
  const eater = alive.filter((cell) => !GLIDER.includes(cell));
  assert.deepEqual([alive.length, violations(eater), evolved(alive, 40)], [12, [], eater.toSorted()]);
  await tab.press("Control+z");
  assert.deepEqual([(await tab.look()).alive, await hasEater(tab)], [GLIDER, true]);
  await tab.tap(...EATER);
  await tab.shows("#detail", "Eater 1");
  await tab.press("n", "Control+z", "Control+y");

  await tab.button("Weld it");
  await tab.shows("#first-facts", "7 cells + 5 active");
  await tab.fill("#second-example", "eater-1");
  await tab.shows("#weld-verdict", "both work as they lie");
  await tab.press("Escape", "k");
  await tab.shows("#verdict", "Proven");
  assert.deepEqual([(await tab.look()).alive.length, await tab.isVisible("#weld-card")], [12, false]);
});

scenario("a pasted reaction, a painted place and limits make the question that the verdict names", async (tab) => {
  await tab.press("n");
  await tab.button("Find catalysts");
  await tab.shows("#catalyst-error", "There is no reaction here");
  await tab.page.mouse.move(...(await tab.place([6, 6])));
  await tab.paste("bo$2bo$3o!");
  assert.equal(await tab.text("#catalyst-error"), "");
  const glider = (await tab.look()).alive;

  await tab.button("Where I paint");
  await tab.drag([5, 9], [13, 9]);
  await tab.drag([5, 12], [13, 12]);
  await tab.tap("#catalyst-limits summary");
  await fillIn(tab, "limit", { last: 2, duration: 2, active: 2, population: 4 });
  await tab.button("Find catalysts");
  await tab.shows("#catalyst-verdict", "Proven: there is none where you painted");
  await tab.tap("#catalyst-limits summary");
  await tab.fill("#limit-population", "");
  assert.match(await tab.text("#catalyst-verdict"), /generations 1 to 2, .* at most 4 cells/);
  await tab.button("Find catalysts");
  await tab.shows("#catalyst-verdict", /No other way .* 2 cells disturbed at once\.$/);

  await tab.tap(...EATER);
  await tab.tap("#play");
  await tab.click([20, 20]);
  await tab.press("Escape");
  assert.deepEqual((await tab.look()).alive, glider, "neither the brush nor a press during Play has drawn");
  await tab.tap(...EATER);
  await tab.button("Keep");
  const eater = (await tab.look()).alive.filter((cell) => !glider.includes(cell));
  assert.deepEqual([eater.length, eater.filter((cell) => cell.split(",")[1] < 8)], [7, []]);

  await tab.press("Control+z", "1");
  await tab.click([20, 20]);
  assert.deepEqual([(await tab.look()).alive.length, await hasEater(tab)], [6, false]);
  await tab.press("Escape");
  assert.equal(await tab.isVisible("#catalysts-card"), false);
});

for (const [width, height] of [
  [320, 568],
  [740, 340],
]) {
  scenario(
    `a search is stopped and a catalyst kept at ${width}×${height} with nothing in the way`,
    async (tab) => {
      await openWithGlider(tab);
      await checkLayout(tab, "#catalyst-find");
      await findEater(tab);
      const firstTileShows = () => {
        const { left, top } = document.querySelector("#catalyst-tiles button").getBoundingClientRect();
        return Boolean(document.elementFromPoint(left + 30, top + 50)?.closest("#catalyst-tiles"));
      };
      assert.ok(await tab.page.evaluate(firstTileShows), "the gallery has come into sight");
      await tab.press("Escape");
      await tab.shows("#catalyst-verdict", "Stopped at");
      await tab.tap(...EATER);
      await checkLayout(tab, "#catalyst-keep");
      await tab.button("Keep");
      await tab.button("Shrink it");
      await tab.shows("#verdict", "Proven");
    },
    { viewport: { width, height } },
  );
}
