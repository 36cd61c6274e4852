// A board on screen is stored, or the browser asks before it goes. These run in Firefox too.

import assert from "node:assert/strict";
import { scenario } from "./suite.js";

const population = async (tab) => (await tab.status()).population;
const names = async (tab) => (await tab.recent()).map(([name]) => name);

scenario("an open board is marked, outlasts the deletion of its row, and that can be undone", async (tab, open) => {
  await tab.pick("mine.rle", "#N Mine\n3o!");
  await tab.shows("#name", "Mine");
  await tab.click([5, 5]);
  assert.deepEqual(await tab.recent(), [["Mine", "Life · 4 cells", "Open here"]]);
  await tab.button("Delete Mine");
  await tab.button("Undo deleting");
  await tab.shows("#recent-list b", "Mine");
  await tab.press("Escape");

  const other = await open();
  await other.button("File");
  await other.button("New board");
  assert.equal(await population(other), 0);
  assert.deepEqual(await other.recent(), [["Mine", "Life · 4 cells", "Open in another tab"]]);
  await other.button("Delete Mine");
  await other.shows("#recent-list", "Deleted Mine");
  await other.press("Escape");
  assert.deepEqual(await other.recent(), []);

  await tab.page.bringToFront();
  await tab.reload();
  assert.deepEqual([await population(tab), await tab.recent()], [4, []]);
  await tab.press("Escape");
  await tab.click([6, 6]);
  assert.deepEqual(await names(tab), ["Mine"]);
  await tab.button("Delete Mine");
  await tab.shows("#recent-list", "Deleted Mine");
  await tab.reload();
  assert.equal(await population(tab), 5);
});

scenario("visits push out neither a board made as text nor one that is open", async (tab, open) => {
  await tab.button("File");
  await tab.button("Edit as text");
  await tab.fill("#text", "#N Typed\n2o$2o!");
  await tab.tap("#text-form .primary");
  await tab.shows("#name", "Typed");
  await tab.pick("seen.rle", "#N Seen\n3o!");
  await tab.shows("#name", "Seen");
  await tab.stored();
  // What 70 visits leave, of this release and of the one before.
  const rle = "#CXRLE Pos=0,0\n#N Other\nx = 1, y = 1\no!";
  // Records of the same time are in the order of their keys, and the visitor's is random.
  const start = Date.now() + 1000;
  const visit = (kind, n) => ({ version: 1, tab: `${kind}-${n}`, time: start + n, rle, symmetry: "C1" });
  await tab.store(...Array.from({ length: 70 }, (_, n) => [visit("copy", n), visit("unedited", n)]).flat());
  const visitor = await open();
  assert.match(await visitor.page.evaluate(() => sessionStorage.getItem("still-life.tab")), /^copy-/);
  assert.deepEqual(await names(visitor), ["Other", "Seen", "Typed"]);
  const keys = await visitor.page.evaluate(async () => (await window.autosave.shelf()).keys());
  assert.equal(keys.filter((key) => key.startsWith("copy-")).length, 64);
});

scenario("while storage fails the page says so and asks before it goes, and then it catches up", async (tab) => {
  await tab.click([3, 3]);
  await tab.stored();
  assert.equal(await tab.asksBeforeLeaving(), false);
  await tab.page.evaluate(() => {
    window.put = IDBObjectStore.prototype.put;
    IDBObjectStore.prototype.put = () => {
      throw new DOMException("The disk is full", "QuotaExceededError");
    };
  });
  for (const x of [4, 5]) {
    await tab.click([x, 3]);
    await tab.page.evaluate(() => window.autosave.flush());
    await tab.shows("#unstored", "QuotaExceededError");
    assert.equal(await tab.asksBeforeLeaving(), true);
  }
  await tab.page.evaluate(() => void (IDBObjectStore.prototype.put = window.put));
  await tab.reload();
  assert.deepEqual([await population(tab), await tab.isVisible("#unstored")], [3, false]);
});

scenario("a reload during Stabilize gives the drawing, and Clear and a paste leave it on the list", async (tab) => {
  await tab.press("r");
  await tab.click([3, 3]);
  await tab.page.mouse.move(0, 0);
  const drawn = await tab.look();
  const cells = await population(tab);
  await tab.holdWhen(() => window.app.runner.running);
  await tab.press("s", "s", "Space", "Space", "Space");
  await tab.page.evaluate(() => window.autosave.flush());
  assert.notDeepEqual((await tab.look()).crosses, drawn.crosses);
  await tab.reload();
  assert.deepEqual(await tab.look(), drawn);

  await tab.press("c");
  await tab.paste("3o!");
  const facts = (await tab.recent()).map(([, facts]) => facts);
  assert.deepEqual(facts, ["Life · 3 cells", `Life · ${cells} cells`]);
});

scenario("several files are all opened, and one that cannot be is named", async (tab) => {
  const files = { "a.rle": "#N A\n3o!", "bad.rle": "nothing", "b.rle": "#N B\n4o!", "c.rle": "#N C\n5o!" };
  await tab.dropAll({ files });
  await tab.shows("#notices", "This is c.rle; 2 other files are in Recent boards");
  await tab.shows("#notices .error", "Cannot open bad.rle");
  assert.deepEqual(await names(tab), ["C", "B", "A"]);
});

scenario("after any series of actions, a reload gives the board on screen", async (tab) => {
  let seed = 21;
  const random = (below) => (seed = (seed * 48271) % 2147483647) % below;
  const actions = [
    ...["c", "r", "l", "Control+z", "Control+y", "Space", "u", "n", "Escape", "x"].map((key) => () => tab.press(key)),
    ...Array(3).fill(async () => {
      const { x, y } = (await tab.status()).board;
      await tab.click([x + 8 + random(6), y + 8 + random(6)]);
    }),
    () => tab.paste("bo$2bo$3o!"),
    () => tab.button("File").then(() => tab.button("New board")),
  ];
  const board = () =>
    tab.page.evaluate(async () => {
      await window.app.session.send("stop", null);
      return new TextDecoder().decode((await window.app.session.send("export", { shown: { plain: false } })).file);
    });
  for (let round = 0; round < 3; round++) {
    for (let step = 0; step < 10; step++) await actions[random(actions.length)]();
    const before = await board();
    await tab.reload();
    assert.equal(await board(), before, `round ${round}`);
  }
});
