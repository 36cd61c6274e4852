// Complete, Fewest changes and Shrink.

import assert from "node:assert/strict";
import { scenario, violations } from "./suite.js";
import { DOTS, openDots } from "./tools.js";

const card = (tab) => Promise.all(["#best", "#bound", "#added", "#removed"].map((id) => tab.text(id)));

scenario("Complete proves the smallest completion, marks what it adds, and is one undo step", async (tab) => {
  await tab.drag([10, 10], [13, 10]);
  await tab.button("Solve");
  await tab.button("Complete");
  await tab.shows("#verdict", "Proven");
  assert.deepEqual(await card(tab), ["10", "10", "6 added", "0 removed"]);
  const { alive, added } = await tab.look();
  const row = ["10,10", "11,10", "12,10", "13,10"];
  assert.deepEqual([violations(alive), added.length, alive.filter((cell) => !added.includes(cell))], [[], 6, row]);
  await tab.press("Escape");
  assert.deepEqual([(await tab.look()).added, await tab.isVisible("#findings-card")], [[], false]);
  await tab.press("Control+z");
  assert.deepEqual((await tab.look()).alive, row);
});

scenario("Fewest changes mends only the selection, by keyboard", async (tab) => {
  await tab.click([3, 3], [18, 18]);
  await tab.button("Select");
  await tab.drag([1, 1], [6, 6]);
  await tab.page.focus("[popovertarget=solve-menu]");
  await tab.press("Enter");
  await tab.press("ArrowDown", "Enter");
  await tab.shows("#verdict", "Proven: in this selection");
  await tab.shows("#verdict", "Out of its reach, 1 violation is left.");
  assert.equal(await tab.text("#best-label"), "toggle, the least");
  assert.deepEqual(await card(tab), ["1", "1", "0 added", "1 removed"]);
  await tab.press("Escape");
  assert.deepEqual([(await tab.look()).alive, await tab.isVisible("#findings-card")], [["18,18"], false]);
});

scenario("the example to shrink loses ten cells and keeps its period", async (tab) => {
  await tab.button("Examples");
  await tab.button("Protein");
  await tab.shows("#verdict", "Proven");
  const [{ alive }, [, , added, removed]] = [await tab.look(), await card(tab)];
  assert.deepEqual([alive.length, parseInt(removed) - parseInt(added)], [30, 10]);
  await tab.press("Space");
  assert.notDeepEqual((await tab.look()).alive, alive);
  await tab.press("Space", "Space");
  assert.deepEqual((await tab.look()).alive, alive);
});

scenario("a clash is highlighted, and more room is a click away if the edge is to blame", async (tab) => {
  await tab.drag([10, 0], [13, 0]);
  await tab.press("a");
  await tab.shows("#verdict", "The edge leaves too little room");
  const { fault } = await tab.look();
  assert.ok(fault.length === 3 && fault.every((cell) => /^1[0-3],0$/.test(cell)), `${fault}`);
  await tab.button("Add a margin and try again");
  await tab.shows("#verdict", "Proven: on this board");
  assert.equal(await tab.text("#best"), "10");
});

scenario("a long search shows its best answer and bound, and Stop keeps that answer", async (tab) => {
  await openDots(tab);
  await tab.press("a");
  await tab.shows("#best", /\d/);
  await tab.tap("#findings-stop");
  await tab.shows("#verdict", "not proven best");
  const [[best, bound], { alive }] = [await card(tab), await tab.look()];
  assert.deepEqual([violations(alive), alive.length], [[], Number(best)]);
  assert.ok(Number(bound) >= DOTS && Number(bound) < Number(best));
});

scenario("Complete after Stop goes on with the drawing, and not with the unfinished answer", async (tab) => {
  await openDots(tab);
  let best = Infinity;
  for (const start of [() => tab.press("a"), () => tab.press("Escape", "a"), () => tab.button("Go on")]) {
    await start();
    await tab.shows("#best", /\d/);
    await tab.tap("#findings-stop");
    await tab.shows("#verdict", "not proven best on this board of 47×47");
    const [now, , added] = await card(tab);
    assert.ok(Number(now) <= best && parseInt(added) === Number(now) - DOTS);
    best = Number(now);
  }
  await tab.press("a");
  await tab.button("Play");
  await tab.shows("#notices", "Play has stopped the search");
});

scenario("a verdict names its selection and symmetry, and offers what can help", async (tab) => {
  await tab.page.mouse.move(...(await tab.place([12, 12])));
  await tab.paste("4o!");
  await tab.press("a");
  await tab.shows("#verdict", "Proven: on this board of 24×24, no completion of the 4 drawn cells has fewer cells.");
  await tab.press("Control+z", "Escape", "3");
  await tab.tap("[popovertarget=board-panel]");
  await tab.fill("#symmetry", "D2|");
  await tab.press("Escape");
  await tab.drag([10, 12], [13, 12]);
  await tab.press("a");
  await tab.shows("#verdict", "No answer in this selection of 4×1 and its image, with symmetry D2|.");
  const verdict = await tab.text("#verdict");
  assert.doesNotMatch(verdict + (await tab.text("#detail")), /margin|free one/);
  await tab.button("Try again on the whole board");
  await tab.shows("#verdict", "Proven: on this board of 24×24, with symmetry D2|,");
});

scenario("Generations to keep holds for one search, and takes no number that it cannot use", async (tab) => {
  await tab.paste("3o3b2o$6b2o!");
  await tab.button("Solve");
  await tab.fill("#generations", "1e30");
  await tab.press("Enter");
  assert.deepEqual([await tab.text("#notices"), await tab.isVisible("#generations:invalid")], ["", true]);
  await tab.fill("#generations", "1");
  await tab.press("Enter");
  await tab.shows("#verdict", /7 to \d cells.*for 1 generation,/);
  await tab.button("Examples");
  await tab.button("Protein");
  await tab.shows("#verdict", /^40 to 30 cells.* Proven: on this board of 32×32, no stator/);
});

scenario("a failure's notice goes with the next success, and only what is there is advised", async (tab) => {
  await tab.press("a");
  await tab.shows("#notices .error", "The board is empty");
  await tab.click([5, 5]);
  assert.equal(await tab.text("#notices"), "");
  await tab.shows("#detail", "Try a green square");
  await tab.page.mouse.click(...(await tab.place([5, 5])), { button: "right" });
  await tab.shows("#detail", "next generation. Try Stabilize.");
  assert.deepEqual((await tab.look()).better, []);
});

scenario("a T has no answer: one sentence says why, and one button gives the nearest that works", async (tab) => {
  const letter = ["9,8", "10,8", "11,8", "12,8", "13,8", "11,9", "11,10", "11,11"];
  await tab.drag([9, 8], [13, 8]);
  await tab.drag([11, 9], [11, 11]);
  for (const key of ["a", "s"]) {
    await tab.press(key);
    await tab.shows("#verdict", "The live cell at (11, 9) cannot survive with 4 live neighbours that must stay.");
    assert.deepEqual([(await tab.status()).population, (await tab.look()).fault.length], [8, 5]);
    await tab.button("Nearest drawing that works");
    await tab.shows("#verdict", key === "a" ? "no still life drops fewer than 1 drawn cell" : "1 fixed cell changed");
    const { alive, dropped } = await tab.look();
    assert.deepEqual([violations(alive), dropped.length], [[], 1]);
    assert.deepEqual(
      letter.filter((cell) => !alive.includes(cell)),
      dropped,
    );
    await tab.press("Control+z");
    assert.deepEqual((await tab.look()).alive, letter);
    await tab.tap("[popovertarget=board-panel]");
    await tab.button("Fix live cells");
    await tab.press("Escape");
  }
});

scenario("Shrink takes a gun with no setting, tints its rotor and lane, and offers the smallest box", async (tab) => {
  await tab.button("Examples");
  await tab.button("Glider gun");
  await tab.button("Reset");
  await tab.click([-4, -4], [-3, -4], [-4, -3], [-3, -3]);
  await tab.button("Solve");
  await tab.button("Shrink to the smallest box");
  await tab.shows("#verdict", /^40 to 36 cells, and a box of 40×\d+ to 36×\d+\. Proven.*smaller box/);
  const { rotor, lane } = await tab.look();
  assert.ok(rotor.includes("13,5") && lane.length > 20 && !lane.includes("13,5"));
});

scenario("Shrink says that an idle still life is gone, even beside a real saving", async (tab) => {
  await tab.button("Examples");
  await tab.button("Protein");
  await tab.shows("#verdict", "Proven");
  await tab.press("Control+z");
  const { x, y } = (await tab.status()).board;
  await tab.click([x + 1, y + 1], [x + 2, y + 1], [x + 1, y + 2], [x + 2, y + 2]);
  await tab.press("k");
  await tab.shows("#verdict", /^44 to 30 cells.* Proven.* to keep others, Undo and mark them with Fix/);
});
