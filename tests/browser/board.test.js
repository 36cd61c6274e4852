// Drawing, hints, Stabilize and Play, read back from the canvas's pixels.

import assert from "node:assert/strict";
import { block, scenario, violations } from "./suite.js";

const sorted = (cells) => [...cells].sort();

for (const colorScheme of ["light", "dark"]) {
  scenario(
    `a row of three has four X marks and the right hints (${colorScheme})`,
    async (tab) => {
      await tab.resize(12);
      assert.deepEqual((await tab.look()).alive, []);
      await tab.drag([10, 10], [12, 10]);
      await tab.click([15, 14]);
      await tab.page.mouse.move(0, 0);
      const seen = await tab.look();
      assert.deepEqual(seen.alive, ["10,10", "11,10", "12,10", "15,14"]);
      assert.deepEqual(seen.crosses, ["11,9", "10,10", "12,10", "11,11", "15,14"]);

      const hint = (cell) => {
        const toggled = seen.alive.includes(cell)
          ? seen.alive.filter((other) => other !== cell)
          : [...seen.alive, cell];
        return violations(toggled).length - seen.crosses.length;
      };
      const near = [...new Set(seen.crosses.flatMap(block))];
      assert.deepEqual(sorted(seen.better), sorted(near.filter((cell) => hint(cell) < 0)));
      assert.deepEqual(sorted(seen.worse), sorted(near.filter((cell) => hint(cell) > 0)));
      assert.deepEqual(sorted(seen.same), sorted(near.filter((cell) => hint(cell) === 0)));

      await tab.page.mouse.move(...(await tab.place([11, 9])));
      await tab.shows("#cell", "dead, 3 neighbours: would be born; toggling removes 1 violation");
    },
    { colorScheme },
  );
}

scenario("a hint's size tells how much it helps, and blue that it does not", async (tab) => {
  await tab.resize(12);
  await tab.click([7, 7], [8, 7], [7, 8], [12, 12], [13, 12], [14, 13], [14, 14], [13, 15]);
  await tab.page.mouse.move(0, 0);
  const { alive, crosses, same, better, greenPixels } = await tab.look();
  const hint = (cell) => violations([...alive, cell]).length - crosses.length;
  const plain = (cells) => cells.filter((cell) => !alive.includes(cell) && !crosses.includes(cell));
  assert.ok(plain(same).length > 0 && plain(same).every((cell) => hint(cell) === 0));
  const bySize = plain(better).sort((a, b) => greenPixels[a] - greenPixels[b]);
  assert.ok(hint(bySize[0]) > hint(bySize.at(-1)), `${bySize.map(hint)}`);
});

scenario("a birth on the border is marked, cannot be toggled, and wraps on a torus", async (tab) => {
  await tab.click([4, 0], [5, 0], [6, 0], [5, -1]);
  await tab.shows("#cell", "border, 3 neighbours: would be born; cannot be toggled");
  const seen = await tab.look();
  assert.deepEqual(seen.alive, ["4,0", "5,0", "6,0"]);
  assert.deepEqual(seen.crosses, ["5,-1", "4,0", "6,0", "5,1"]);
  await tab.tap("[popovertarget=board-panel]");
  await tab.button("Torus");
  assert.deepEqual((await tab.look()).crosses, ["-8,-12", "-6,-12", "-7,-11", "-7,11"]);
});

scenario("fixed cells outlast Clear, Randomize and Stabilize, which is one undo step", async (tab) => {
  await tab.drag([5, 5], [8, 5]);
  await tab.button("Fix");
  await tab.drag([5, 5], [10, 5]);
  let soup;
  for (const name of ["Clear", "Randomize", "Stabilize"]) {
    await tab.button(name);
    if (name === "Stabilize") await tab.shows("#headline", "Still life");
    const { alive, fixed } = await tab.look();
    assert.deepEqual(fixed, ["5,5", "6,5", "7,5", "8,5", "9,5", "10,5"], name);
    assert.deepEqual(
      fixed.filter((cell) => alive.includes(cell)),
      fixed.slice(0, 4),
      name,
    );
    assert.equal(alive.length > 100, name !== "Clear");
    assert.equal(violations(alive).length === 0, name === "Stabilize");
    if (name === "Randomize") soup = alive;
  }
  await tab.press("Control+z");
  assert.deepEqual((await tab.look()).alive, soup);
  await tab.press("Control+Shift+z");
  assert.equal(await tab.text("#headline"), "Still life");
});

scenario("classic search steps by one toggle, sticks at noise 0, and gets free when the slider moves", async (tab) => {
  await tab.resize(48);
  await tab.button("Settings of Stabilize");
  assert.equal(await tab.text("#noise-label"), "0.33");
  await tab.tap("#methods label", "Classic");
  await tab.fill("#noise", "0");
  await tab.fill("#search-speed", "1");
  await tab.button("Randomize");
  await tab.button("Stabilize");
  await tab.button("Pause");
  // In cells this small, a cross and a hint can hide that one is alive.
  const before = (await tab.status()).population;
  await tab.press("Space");
  assert.equal(Math.abs((await tab.status()).population - before), 1);

  await tab.fill("#search-speed", "8");
  await tab.button("Resume");
  await tab.shows("#steps", /^\d\d+,\d+ toggles/);
  await tab.shows("#detail", "Stuck: at noise 0");
  assert.match(await tab.page.getAttribute("#plot path:last-child", "d"), /^M.*(L.*){5}/);
  await tab.fill("#noise", "20");
  await tab.fill("#search-speed", "10");
  await tab.shows("#headline", "Still life");
});

scenario("the replicator plays at one click, and goes 1, 2, 4", async (tab) => {
  await tab.button("Examples");
  await tab.button("Replicator");
  await tab.shows("#headline", /Generation [1-9]/);
  assert.equal(await tab.page.getAttribute("[data-rule=highlife]", "aria-pressed"), "true");
  await tab.button("Reset");
  const one = (await tab.look()).alive;
  const copies = (...shifts) =>
    shifts.flatMap((by) =>
      one.map((cell) =>
        cell
          .split(",")
          .map((at) => Number(at) + by)
          .join(),
      ),
    );
  assert.equal(one.length, 12);
  await tab.press(...Array(12).fill("Space"));
  assert.deepEqual(sorted((await tab.look()).alive), sorted(copies(-2, 2)));
  await tab.press(...Array(24).fill("Space"));
  assert.deepEqual(sorted((await tab.look()).alive), sorted(copies(-6, -2, 2, 6)));
  assert.deepEqual([await tab.text("#headline"), await tab.text("#detail")], ["Generation 36", "Population 48"]);
});

scenario("the view follows a glider out of its box", async (tab) => {
  await tab.paste("bo$2bo$3o!");
  await tab.press("Escape", "Enter", "+", "+", "+", "+");
  await tab.shows("#headline", /Generation ([3-9]\d\d|\d,)/);
  await tab.press("Enter");
  await tab.until(() => {
    const [{ x, y }, view] = [window.app.session.status.play.bounds, window.app.camera.clearArea];
    return x > 70 && x >= view.x && x < view.x + view.width && y >= view.y && y < view.y + view.height;
  });
});

scenario("violations follow the rule, and a bad rule shows its cause", async (tab) => {
  await tab.click([4, 4], [5, 4], [6, 4], [4, 6], [5, 6], [6, 6]);
  assert.ok(!(await tab.look()).crosses.includes("5,5"));
  await tab.button("HighLife");
  const seen = await tab.look();
  assert.ok(seen.crosses.includes("5,5"));
  await tab.button("Other");
  await tab.fill("#rule", "B3/S23H");
  await tab.press("Enter");
  await tab.shows("#rule-error", "hexagonal");
  assert.deepEqual(await tab.look(), seen);
  await tab.fill("#rule", "b/s012345678");
  await tab.press("Enter");
  assert.equal(await tab.text("#headline"), "Still life");
});

scenario("the keyboard alone draws, selects, moves and turns", async (tab) => {
  await tab.press("Shift+ArrowRight", "t", "Shift+ArrowRight", "t", "Shift+ArrowRight", "t");
  assert.deepEqual((await tab.look()).alive, ["12,12", "13,12", "14,12"]);
  await tab.press("3", "t", "Shift+ArrowLeft", "Shift+ArrowLeft", "t", "Alt+ArrowDown", ">", "Escape");
  assert.deepEqual((await tab.look()).alive, ["13,12", "13,13", "13,14"]);
  await tab.press("h");
  assert.ok(await tab.isVisible("#help"));
});

scenario(
  "on a phone a tap draws, a pinch only zooms, and every control is on the screen",
  async (tab) => {
    await tab.page.touchscreen.tap(...(await tab.place([3, 3])));
    const touch = await tab.page.context().newCDPSession(tab.page);
    const fingers = (type, ...xs) =>
      touch.send("Input.dispatchTouchEvent", { type, touchPoints: xs.map((x, id) => ({ x, y: 380, id })) });
    const size = () => tab.page.evaluate(() => window.app.camera.size);
    const before = await size();
    await fingers("touchStart", 150);
    await fingers("touchStart", 150, 210);
    await fingers("touchMove", 120, 240);
    await fingers("touchEnd");
    await tab.settle();
    assert.ok((await size()) > 1.8 * before);
    await tab.button("Fit");
    assert.deepEqual((await tab.look()).alive, ["3,3"]);
    for (const button of await tab.page.locator("button:visible").all()) {
      const { x, y, width, height } = await button.boundingBox();
      assert.ok(x >= 0 && y >= 0 && x + width <= 360 && y + height <= 740, await button.getAttribute("title"));
    }
  },
  { viewport: { width: 360, height: 740 }, deviceScaleFactor: 2, hasTouch: true, isMobile: true },
);
