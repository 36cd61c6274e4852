// From a bare Herschel to a whole conduit, as the manual tells it. The searches need the site's optimised module.

import assert from "node:assert/strict";
import { scenario } from "../suite.js";
import { fillIn } from "../tools.js";

async function pieceOf(tab) {
  await tab.until(() => window.app.session.status.piece);
  return (await tab.status()).piece;
}

scenario("a bare Herschel gets a catalyst and a second stage, and the whole is shrunk and saved", async (tab) => {
  await tab.button("Examples");
  await tab.fill("#named", "herschel");
  await tab.press("Enter");
  await tab.press("n");
  await tab.tap("#catalyst-limits summary");
  await fillIn(tab, "limit", { margin: 16, first: 33, last: 33, duration: 18, rest: 8, active: 2 });
  await tab.holdWhen(
    ({ catalysts }) =>
      catalysts?.gallery && /28 cellsB, gen 58/.test(document.querySelector("#catalyst-tiles").textContent),
  );
  await tab.button("Find catalysts");
  await tab.tap("#filter-label");
  await tab.fill("#filter-output", "b-heptomino");
  // The first to be found, which has an eater for its glider. The manual's comes near the end of the search.
  await tab.tap("#catalyst-tiles button", "28 cellsB, gen 58");
  await tab.button("Keep");
  await tab.shows("#detail", /Gives b-heptomino .*58/);

  await tab.button("Add a conduit");
  await tab.tap("#conduit-outputs [data-tile=herschel]");
  await tab.tap("#conduit-limits summary");
  await fillIn(tab, "conduit", { catalysts: "block, snake", most: 2, transparent: 1, absence: 35 });
  await tab.holdWhen(({ conduits }) => conduits?.gallery?.count > 0);
  await tab.button("Find conduits");
  await tab.tap("#conduit-tiles button", "Herschel");
  await tab.button("Keep");
  // It is F117, whose published repeat time is 63.
  await tab.shows("#detail", /Gives herschel at 40,-6 in generation 117 · repeat time 63/);
  const whole = await pieceOf(tab);

  await tab.button("Shrink it");
  await tab.shows("#verdict", "Proven");
  const shrunk = await pieceOf(tab);
  assert.ok(shrunk.population <= whole.population && shrunk.output === whole.output);
  await tab.reload();
  assert.deepEqual(await pieceOf(tab), shrunk);

  await tab.button("File");
  const [name, text] = await tab.download(() => tab.button("Save the piece"));
  await tab.press("c");
  await tab.pick(name, text);
  await tab.shows("#detail", `repeat time ${shrunk.repeatTime}`);
});
