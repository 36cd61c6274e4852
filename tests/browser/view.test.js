// The view, the layout and the keyboard.

import assert from "node:assert/strict";
import { scenario } from "./suite.js";
import { openGallery } from "./tools.js";

const cellSize = (tab) => tab.page.evaluate(() => window.app.camera.size);

async function flyGlider(tab) {
  await tab.paste("bo$2bo$3o!");
  await tab.press("Escape", "Enter", "+", "+", "+", "+");
  await tab.shows("#headline", /Generation ([2-9]\d\d|\d,)/);
}

scenario("a zoom during Play stays, and Reset brings the board back into view", async (tab) => {
  await flyGlider(tab);
  await tab.press("]", "]", "]");
  const [zoomed, { play }] = [await cellSize(tab), await tab.status()];
  await tab.until((past) => window.app.session.status.play.generation > past + 100, play.generation);
  assert.equal(await cellSize(tab), zoomed);
  await tab.button("Reset");
  assert.deepEqual([(await tab.look()).alive.length, await tab.page.isChecked("#follow")], [5, true]);

  await tab.press("]", "Enter");
  await tab.shows("#headline", /Generation ([2-9]\d\d|\d,)/);
  await tab.button("Reset");
  assert.equal((await tab.look()).alive.length, 5);
});

scenario("a glider that has left the box can be selected, copied and drawn on, and the view stays", async (tab) => {
  await flyGlider(tab);
  await tab.press("Enter", "f", "Control+a", "Control+c");
  await tab.shows("#notices", "Selection copied");
  assert.equal(
    (await tab.clipboard())
      .split("\n")
      .slice(2)
      .join("")
      .replace(/(\d)o/g, (_, n) => "o".repeat(n))
      .match(/o/g).length,
    5,
  );
  await tab.button("Deselect");
  const { x, y } = (await tab.status()).play.bounds;
  const place = await tab.place([x + 5, y + 5]);
  await tab.click([x + 5, y + 5]);
  assert.deepEqual([(await tab.status()).population, await tab.place([x + 5, y + 5])], [6, place]);
});

scenario("Delete, Cut and a drag after Undo spare the cells under a paste", async (tab) => {
  const block = ["4,4", "5,4", "4,5", "5,5"];
  await tab.click([4, 4], [5, 4], [4, 5], [5, 5]);
  await tab.paste("bo$2bo$3o!");
  for (const key of ["Delete", "Control+x"]) {
    await tab.press(key);
    await tab.shows("#headline", "Still life");
    assert.deepEqual((await tab.look()).alive, block, key);
    assert.ok(await tab.isVisible("#detail"), "a selection leaves the name line in sight");
    await tab.press("Control+z");
  }
  await tab.drag([5, 5], [15, 5]);
  assert.deepEqual(
    (await tab.look()).alive.filter((cell) => cell.length === 3),
    block,
  );
});

scenario("the keys work on a Russian layout", async (tab) => {
  const input = await tab.page.context().newCDPSession(tab.page);
  const press = (key, code, modifiers) =>
    input.send("Input.dispatchKeyEvent", { type: "keyDown", key, code, modifiers });
  await tab.click([3, 3]);
  await press("я", "KeyZ", 2);
  await tab.shows("#headline", "Draw a few cells");
  await press("д", "KeyL", 0);
  await tab.shows("[aria-pressed=true]", "HighLife");
});

/** The controls that overlap each other or the window's edge, or whose content spills out of them. */
function misplaced() {
  const parts = "header h1 > *, #rules, header nav, #summary, .bar, .card, #caption p:not(:has(#cell:empty))";
  const shown = [...document.querySelectorAll(parts)].filter((part) => part.checkVisibility());
  return shown.flatMap((part, at) => {
    const [name, a] = [part.id || part.tagName, part.getBoundingClientRect()];
    const meets = (b) => a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom;
    const overlaps = shown.slice(at + 1).filter((other) => meets(other.getBoundingClientRect()));
    const isOut = a.left < 0 || a.top < 0 || a.right > innerWidth || a.bottom > innerHeight;
    const spills = part.scrollWidth > part.clientWidth + 1 && part.clientWidth > 0;
    return [...overlaps.map((other) => `${name} and ${other.id || other.tagName}`), ...(isOut || spills ? [name] : [])];
  });
}

scenario("no controls overlap in a small window, whatever is open", async (tab) => {
  const faults = [];
  for (const [state, keys] of [
    ["a selection", ["Control+a"]],
    ["no answer", ["a"]],
    ["Stabilize", ["Escape", "Escape", "+"]],
    ["a mosaic", ["m"]],
  ]) {
    await tab.page.setViewportSize({ width: 1280, height: 800 });
    if (state === "a selection") await tab.paste("3o$bo$bo!");
    await (state === "Stabilize" ? tab.button("Settings of Stabilize") : tab.press(...keys));
    if (state === "no answer") await tab.shows("#verdict", "No answer");
    for (const size of ["320x568", "360x740", "568x320", "740x340", "640x600", "768x1024", "1024x640"]) {
      const [width, height] = size.split("x").map(Number);
      await tab.page.setViewportSize({ width, height });
      await tab.settle();
      faults.push(...(await tab.page.evaluate(misplaced)).map((fault) => `${size}, ${state}: ${fault}`));
    }
  }
  assert.deepEqual(faults, []);
});

/** The controls that are too small for a finger, or lie outside the window. */
function hardToPress() {
  const controls = [...document.querySelectorAll("button, select, summary, .segments label")];
  return controls.flatMap((control) => {
    const { width, height, left, right } = control.getBoundingClientRect();
    const isHard = Math.min(width, height) < 43.9 || left < 0 || right > innerWidth;
    return control.checkVisibility() && isHard ? control.title || control.textContent.trim() : [];
  });
}

scenario("on a phone every button has 44 pixels, and the whole File menu shows", async (tab) => {
  await tab.paste("x = 3, y = 3, rule = LifeHistory\n.A$2.A$3A.D!");
  const faults = [];
  for (const key of ["n", "w", "Space", "file"]) {
    for (const size of ["320x568", "390x844", "568x320", "844x390"]) {
      const [width, height] = size.split("x").map(Number);
      await tab.page.setViewportSize({ width, height });
      if (key === "file") await tab.button("File");
      else await tab.press(key);
      faults.push(...(await tab.page.evaluate(hardToPress)).map((fault) => `${size}, ${key}: ${fault}`));
      if (key !== "file") continue;
      const isWhole = await tab.page.$eval("#file-menu", (menu) => menu.scrollHeight <= menu.clientHeight);
      if (!isWhole && width > height) faults.push(`${size}: the menu scrolls`);
      await tab.press("Escape");
    }
  }
  assert.deepEqual(faults, []);
});

scenario(
  "at 1024×600 two rows of catalysts show",
  async (tab) => {
    await tab.paste("bo$2bo$3o!");
    await tab.press("n");
    await tab.holdWhen(({ catalysts }) => catalysts?.gallery?.tiles >= 9);
    await tab.button("Find catalysts");
    await tab.shows("#catalyst-tiles button:nth-child(9)");
    await tab.settle();
    const { y, height } = await tab.page.locator("#catalyst-tiles button").nth(5).boundingBox();
    const list = await tab.page.locator("#catalysts-card .scrolling").boundingBox();
    assert.ok(y + height <= list.y + list.height);
    assert.deepEqual(await tab.page.evaluate(misplaced), []);
  },
  { viewport: { width: 1024, height: 600 } },
);

scenario(
  "in a low window the gallery opens at its top, and scrolls to its end",
  async (tab) => {
    await openGallery(tab);
    const tiles = tab.page.locator("#exhibits button");
    const isWhole = async (part) => {
      const { y, height } = await part.boundingBox();
      return y >= 0 && y + height <= 640 - 16;
    };
    assert.ok((await isWhole(tab.page.locator("#gallery-title"))) && (await isWhole(tiles.first())));
    assert.ok(await isWhole(tab.page.locator("#gallery .primary")), "More is in sight without scrolling");
    await tiles.nth(5).hover();
    await tab.page.mouse.wheel(0, 1000);
    await tab.until(() => {
      const { scrollTop, scrollHeight, clientHeight } = document.querySelector("#exhibits");
      return scrollTop > 0 && scrollTop + clientHeight >= scrollHeight - 1;
    });
    await tab.settle();
    assert.ok(await isWhole(tiles.last()));
  },
  { viewport: { width: 1024, height: 640 } },
);
