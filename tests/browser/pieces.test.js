// A piece is built up from a bare signal, by the catalyst card or the conduit card.

import assert from "node:assert/strict";
import { scenario, violations } from "./suite.js";
import { checkLayout, evolved, fillIn } from "./tools.js";

scenario("Find another searches beside the catalyst that was kept, with limits that fit", async (tab) => {
  await tab.button("Examples");
  await tab.fill("#named", "no such thing");
  await tab.press("Enter");
  await tab.shows("#named-error", "no example, signal or object of this name");
  await tab.fill("#named", "glider");
  await tab.press("Enter");
  await tab.press("n");
  await tab.tap("#catalyst-limits summary");
  await fillIn(tab, "limit", { last: 2, duration: 4, active: 3 });
  await tab.button("Find catalysts");
  await tab.tap("#filter-label");
  await tab.fill("#filter-output", "nothing");
  await tab.tap("#catalyst-tiles button", "Eater 1");
  await tab.button("Keep");
  await tab.shows("#headline", "An eater of 7 cells");
  await tab.button("Find another");
  const { site, gallery, defaults } = (await tab.status()).catalysts;
  assert.deepEqual([site.isPiece, gallery.limits], [true, defaults]);
});

for (const [width, height] of [
  [1024, 600],
  [320, 568],
]) {
  scenario(
    `two pictures and a button give a conduit, which plays and is kept, at ${width}×${height}`,
    async (tab) => {
      await tab.button("Solve");
      await tab.button("Conduits");
      await tab.tap("#conduit-inputs [data-tile=glider]");
      await tab.tap("#conduit-outputs [data-tile=nothing]");
      // The usual catalysts take the site's optimised module seconds to work out, and a debug build a minute.
      if (process.env.WORKBENCH !== "site" || width < 1024) {
        await tab.tap("#conduit-limits summary");
        await fillIn(tab, "conduit", { catalysts: "eater 1", most: 1 });
      }
      await tab.holdWhen(({ conduits }) => conduits?.gallery?.count > 0);
      await tab.button("Find conduits");
      await tab.tap("#conduit-tiles button");
      await tab.shows("#headline", /Generation [1-9]/);
      await checkLayout(tab, "#conduit-keep");
      await tab.button("Keep");
      await tab.shows("#headline", "An eater");
      await tab.press("Escape", "f");
      const { alive } = await tab.look();
      const left = evolved(alive, 200);
      assert.deepEqual([left.length, violations(left)], [alive.length - 5, []]);
    },
    { viewport: { width, height } },
  );
}
