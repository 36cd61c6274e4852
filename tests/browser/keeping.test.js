// Getting boards in and out, and never losing one.

import assert from "node:assert/strict";
import { readFile } from "node:fs/promises";
import { gzipSync } from "node:zlib";
import { scenario } from "./suite.js";

const GLIDER = "#N Glider\r\nx = 3, y = 3, rule = B3/S23\r\nbo$2bo$3o!\r\n";

scenario("a paste lands at the pointer, can be dragged, cut and undone", async (tab) => {
  await tab.page.mouse.move(...(await tab.place([5, 5])));
  await tab.paste(GLIDER);
  await tab.drag([5, 5], [15, 5]);
  await tab.press("Escape");
  const moved = ["15,4", "16,5", "14,6", "15,6", "16,6"];
  assert.deepEqual((await tab.look()).alive, moved);
  assert.equal(await tab.page.getAttribute("[data-tool=draw]", "aria-pressed"), "true");

  await tab.button("Select");
  await tab.drag([14, 4], [16, 6]);
  await tab.press("Control+x");
  await tab.shows("#headline", "Draw a few cells");
  assert.match(await tab.clipboard(), /x = 3, y = 3, rule = B3\/S23\nbo\$2bo\$3o!/);
  await tab.press("Control+z", "Escape");
  assert.deepEqual((await tab.look()).alive, moved);
});

scenario("a bad paste shows its cause and leaves the board", async (tab) => {
  await tab.click([3, 3]);
  const before = await tab.look();
  await tab.paste("x = 3, y = 3, rule = 23/3/8\n3o!");
  await tab.shows("#notices .error", "Generations");
  assert.deepEqual(await tab.look(), before);
});

scenario("files open by picker and by drop, names stay text, and a saved board opens as it was", async (tab) => {
  const markup = "<img src=x onerror=alert(1)>";
  const buffer = Buffer.from(`#N ${markup}\n#C <b>bold</b>\n2o$2o!`);
  await tab.pick("block.rle", buffer);
  await tab.shows("#name", markup);
  assert.equal(await tab.page.locator("#name *, #comments *").count(), 0);
  const drawn = await tab.drawAndAutosave(7);

  const [name, saved] = await tab.download(() => tab.press("Control+s"));
  assert.match(name, /\.rle$/);
  for (const way of ["pick", "drop"]) {
    await tab.resize(5);
    await tab[way](name, saved);
    await tab.shows("#size", "32 × 32");
    await tab.page.mouse.move(0, 0);
    assert.deepEqual(await tab.look(), drawn);
  }
});

scenario("every format opens by picker, by drop and by paste", async (tab) => {
  const texts = [
    GLIDER,
    "!Name: Glider\n.O.\n..O\nOOO\n",
    "#Life 1.05\n#P -1 -1\n.*.\n..*\n***\n",
    "#Life 1.06\n1 0\n2 1\n0 2\n1 2\n2 2\n",
    "[M2] (golly 3.3)\n#R B3/S23\n.*$..*$***$\n4 0 0 0 1\n",
    "xq4_153",
  ];
  const ways = {
    picker: (buffer) => tab.pick("glider.rle", buffer),
    drop: (buffer) => tab.drop("glider.png", gzipSync(buffer)),
    paste: (buffer) => tab.paste(buffer.toString()),
  };
  for (const text of texts) {
    for (const [way, open] of Object.entries(ways)) {
      await open(Buffer.from(text));
      await tab.shows("#headline", "4 violations");
      assert.equal(await tab.page.evaluate(() => window.app.session.status.population), 5, `${way}: ${text}`);
      await tab.press("Control+z");
      await tab.shows("#headline", "Draw a few cells");
    }
  }
});

scenario("PNG and SVG pictures show the board in the page's theme", async (tab) => {
  await tab.click([3, 5]);
  for (const [theme, cell, ground] of [
    ["light", "38,44,53", "255,254,251"],
    ["dark", "233,229,216", "28,32,38"],
  ]) {
    await tab.page.emulateMedia({ colorScheme: theme });
    for (const [item, extension, type] of [
      ["Export a PNG", "png", "image/png"],
      ["Export an SVG", "svg", "image/svg+xml"],
    ]) {
      await tab.button("File");
      const [download] = await Promise.all([tab.page.waitForEvent("download"), tab.button(item)]);
      assert.equal(download.suggestedFilename(), `still-life.${extension}`);
      // The workbench's own page may load no such picture.
      const viewer = await tab.page.context().newPage();
      const colours = await viewer.evaluate(
        async (src) => {
          const picture = Object.assign(new Image(), { src });
          await picture.decode();
          const pen = new OffscreenCanvas(260, 260).getContext("2d");
          pen.drawImage(picture, 0, 0, 260, 260);
          return [pen.getImageData(45, 65, 1, 1), pen.getImageData(65, 45, 1, 1)].map(({ data }) =>
            data.slice(0, 3).join(),
          );
        },
        `data:${type};base64,${await readFile(await download.path(), "base64")}`,
      );
      await viewer.close();
      assert.deepEqual(colours, [cell, ground], `${theme} ${extension}`);
    }
  }
});

scenario("a link carries the board", async (tab, open) => {
  const drawn = await tab.drawAndAutosave(6);
  await tab.button("File");
  await tab.button("Copy a link");
  await tab.shows("#notices", "Link copied");
  const link = await tab.clipboard();
  await tab.resize(9);
  assert.deepEqual(await (await open(link)).look(), drawn);
  await (await open(link.slice(0, -20))).shows("#notices .error", "damaged");
});

scenario("a link opens with words around it, and a pattern with no rule keeps the board's", async (tab) => {
  await tab.button("HighLife");
  await tab.paste("3o!");
  assert.deepEqual([(await tab.status()).rule, await tab.text("#notices")], ["B36/S23", ""]);
  await tab.button("File");
  await tab.button("Copy a link");
  await tab.shows("#notices", "Link copied");
  const link = await tab.clipboard();
  await tab.press("Escape", "c", "l");
  await tab.paste(`Have a look at this (${link}). Best wishes`);
  const { rule, population } = await tab.status();
  assert.deepEqual([rule, population], ["B36/S23", 3]);
});

scenario("a HighLife board with marks warns of Golly, and is copied and saved without them", async (tab) => {
  await tab.button("HighLife");
  await tab.button("File");
  assert.ok(await tab.page.isHidden("[data-action=copy-plain]"));
  await tab.press("Escape");
  await tab.drawAndAutosave(3);
  await tab.press("Control+c");
  await tab.shows("#notices", "Golly 3.3 does not");
  await tab.shows("#notices", "Board copied");
  assert.match(await tab.clipboard(), /B36\/S23History/);
  const plain = "#CXRLE Pos=0,0\nx = 24, y = 24, rule = B36/S23\n2$3bo!\n";
  await tab.button("File");
  await tab.button("Copy without marks");
  await tab.until(async (plain) => (await navigator.clipboard.readText()) === plain, plain);
  assert.equal(await tab.clipboard(), plain);
  await tab.button("File");
  assert.equal((await tab.download(() => tab.button("Save without marks")))[1], plain);
});

scenario("Edit as text keeps what was typed through a click outside and through Esc", async (tab) => {
  await tab.button("File");
  await tab.button("Edit as text");
  await tab.fill("#text", "2o$2o!");
  await tab.page.mouse.click(20, 400);
  assert.ok(await tab.isVisible("#text"));
  await tab.press("Escape");
  await tab.button("File");
  await tab.button("Edit as text");
  assert.equal(await tab.page.inputValue("#text"), "2o$2o!");
  await tab.tap("#text-form .primary");
  await tab.shows("#detail", "block");
});
