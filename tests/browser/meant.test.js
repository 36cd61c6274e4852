// A search works on the board that the user made, and its verdict goes when what it names changes. These run in Firefox too.

import assert from "node:assert/strict";
import { scenario } from "./suite.js";
import { DOTS, evolved, openDots } from "./tools.js";

async function chooseSymmetry(tab, symmetry) {
  await tab.tap("[popovertarget=board-panel]");
  await tab.fill("#symmetry", symmetry);
  await tab.press("Escape");
}

scenario("a gun at play shrinks to 36 cells, and a Herschel stays until its generation is used", async (tab) => {
  await tab.button("Examples");
  await tab.button("Glider gun");
  await tab.until(() => window.app.session.status.play?.generation > 1);
  await tab.press("k");
  await tab.shows("#verdict", "36 cells as before. Proven");

  await tab.pick("herschel.rle", "o$3o$obo$2bo!");
  await tab.shows("#headline", "violations");
  const herschel = (await tab.look()).alive;
  await tab.press("Space", "Space", "Space", "n");
  await tab.shows("#notices", "to work on generation 3");
  await tab.button("Find catalysts");
  await tab.shows("#headline", "A reaction of 7 cells");
  await tab.tap("#catalysts-card [data-action=close-job]");
  assert.deepEqual((await tab.look()).alive, herschel);

  await tab.press("Space", "Space", "Space");
  await tab.button("Life");
  assert.equal(await tab.text("#headline"), "Generation 3");
  await tab.button("Use this generation");
  assert.deepEqual([(await tab.look()).alive.sort(), (await tab.status()).play], [evolved(herschel, 3), null]);
});

scenario("the drawing outlasts Stabilize and a reload, and Go on keeps the bound that it had", async (tab) => {
  await openDots(tab);
  const stopAtAnswer = async () => {
    await tab.until(() => window.app.session.status.findings?.best && window.app.session.status.search);
    await tab.tap("#findings-stop");
    await tab.shows("#verdict", "not proven best");
    return (await tab.status()).findings;
  };
  await tab.press("a");
  const first = await stopAtAnswer();
  const resumed = await tab.page.evaluate(
    () =>
      new Promise((resolve) => {
        window.app.session.onUpdate.push(({ status }) => status.search && resolve(status.findings));
        document.querySelector("[data-remedy=go_on]").click();
      }),
  );
  assert.ok(first.lowerBound >= DOTS && resumed.lowerBound === first.lowerBound);
  await stopAtAnswer();

  await tab.press("s");
  await tab.shows("#notices", "still already");
  await tab.press("a");
  assert.equal((await stopAtAnswer()).question.drawn, DOTS);
  await tab.reload();
  await tab.press("e");
  assert.equal((await tab.status()).findings.question.drawn, DOTS);
});

scenario("a selection's verdict counts its own cells, whatever lies beside it, and goes with it", async (tab) => {
  await tab.pick("stray.rle", "#CXRLE Pos=0,0\nx = 12, y = 12\n2$3b2o3$3bo!");
  await tab.shows("#size", "12 × 12");
  await chooseSymmetry(tab, "D2|");
  await tab.press("3");
  await tab.drag([0, 0], [5, 3]);
  await tab.press("a");
  await tab.shows(
    "#verdict",
    "Proven: in this selection of 6×4 and its image, with symmetry D2|, no completion of the 2",
  );
  assert.deepEqual([await tab.text("#best"), (await tab.status()).population], ["8", 9]);
  await tab.drag([0, 8], [3, 10]);
  assert.equal(await tab.isVisible("#findings-card"), false);

  await tab.pick("t.rle", "#CXRLE Pos=0,0\nx = 15, y = 15, rule = LifeHistory\n6$6.3C$7.C$7.C!");
  await tab.shows("#size", "15 × 15");
  assert.equal((await tab.status()).symmetry, "C1");
  await chooseSymmetry(tab, "D2|");
  await tab.drag([1, 1], [13, 13]);
  await tab.press("s");
  await tab.button("Nearest drawing");
  await tab.shows("#verdict", "Still in this selection of 13×13 and its image, with symmetry D2|");
});

scenario("a catalyst verdict goes with the paint, which Undo takes back, and outlasts Esc", async (tab) => {
  await tab.button("HighLife");
  await tab.press("n");
  await tab.button("Examples");
  await tab.tap("#example-list > :nth-child(6)");
  await tab.shows("#headline", "A reaction of 5 cells");
  assert.deepEqual([await tab.isVisible("#catalysts-card"), (await tab.status()).rule], [true, "B36/S23"]);
  await tab.button("Where I paint");
  await tab.drag([0, 4], [8, 4]);
  await tab.drag([0, 7], [8, 7]);
  await tab.tap("#catalyst-limits summary");
  for (const limit of ["last", "duration", "active"]) await tab.fill(`#limit-${limit}`, "2");
  await tab.button("Find catalysts");
  await tab.shows("#catalyst-verdict", "No other way to take it exists where you painted");

  for (const change of [() => tab.drag([0, 10], [8, 10]), () => tab.button("Clear the paint")]) {
    await change();
    assert.doesNotMatch(await tab.text("#catalyst-verdict"), /No other way/);
    await tab.press("Control+z");
    await tab.shows("#catalyst-verdict", "No other way");
  }
  await tab.press("Escape", "Escape", "Escape", "n");
  await tab.shows("#catalyst-tiles", "leaves nothing");
  assert.equal((await tab.status()).population, 5);
});

scenario("a weld says when the board is in its way, and its card outlasts Add reaction", async (tab) => {
  await tab.pick("lane.rle", "#CXRLE Pos=0,0\nx = 30, y = 30\n$2bo$3bo$b3o5$8b2o$8b2o7$16b2o$16bobo$18bo$18b2o!");
  await tab.shows("#size", "30 × 30");
  // The block is taken away while the eater and its glider are chosen.
  await tab.click([8, 8], [9, 8], [8, 9], [9, 9]);
  await tab.press("w");
  await tab.tap("#first-board");
  await tab.shows("#first-facts", "7 cells + 5 active");
  await tab.click([8, 8], [9, 8], [8, 9], [9, 9]);
  await tab.fill("#second-example", "eater-1");
  await tab.press(...Array(8).fill("Alt+ArrowRight"));
  await tab.shows("#headline", "The board is in the way");
  await tab.press("Space");
  assert.equal((await tab.status()).play.population, 7 + 7 + 5 + 4);

  await tab.press("Escape");
  await tab.button("Keep");
  await tab.shows("#weld-verdict", "other cells of this board get in the way");
  assert.equal((await tab.status()).population, 7 + 7 + 5 + 4, "with no weld needed, the board's glider stays");
  await tab.tap("#second-reaction");
  await tab.settle();
  assert.deepEqual([(await tab.status()).population, await tab.isVisible("#weld-card")], [28, true]);
  await tab.button("HighLife");
  await tab.press("w");
  assert.doesNotMatch(await tab.text("#first-example"), /Glider gun/);
});

scenario("a pasted post gives its cells, and a mosaic tells of an edit and is made again", async (tab) => {
  const png = Buffer.from(await tab.page.screenshot({ clip: { x: 0, y: 0, width: 60, height: 40 } }));
  await tab.dropAll({ text: "Look:\nx = 3, y = 1\n3o!\nhttp://a/#board=1.eJw", files: { "image.png": png } });
  await tab.shows("#notices", "also has a workbench link");
  await tab.press("Escape");
  await tab.page.mouse.move(0, 0);
  await tab.shows("#detail", "blinker");
  await tab.shows("#legend", "would change");

  await tab.press("m");
  await tab.holdWhen(() => true);
  await tab.fill("#mosaic-text", "Hi");
  await tab.until(() => window.app.session.status.search?.goal === "mosaic");
  await tab.settle();
  await tab.click([30, 30]);
  await tab.shows("#notices", "ended the mosaic");
  await tab.button("File");
  await tab.button("New board");
  await tab.press("m");
  await tab.button("Make the mosaic");
  await tab.until(() => window.app.session.status.board.width === 300);
});

scenario("the keyboard's cursor stays on the board, and its focus on an Undo that has run out", async (tab) => {
  await tab.press("Shift+ArrowRight", "t");
  await tab.pick("far.rle", "#CXRLE Pos=100,100\nx = 9, y = 9\n!");
  await tab.shows("#size", "9 × 9");
  await tab.press("t");
  assert.equal((await tab.status()).population, 1);
  await tab.page.focus("#undo");
  await tab.press(...Array(5).fill("Enter"));
  const { play, canUndo } = await tab.status();
  assert.deepEqual([play, canUndo, await tab.page.evaluate(() => document.activeElement.id)], [null, false, "undo"]);
});
