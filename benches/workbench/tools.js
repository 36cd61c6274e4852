// The targets of the weld and catalyst tools, measured in the real page: `npm run bench:tools [-- weld|catalysts]`.
// Needs Chromium. With WORKBENCH=site, it measures what `npm run site` built.

import { Tab, startBrowser } from "../../tests/browser/driver.js";
import { startHost } from "../../tests/browser/hosts.js";
import { fitEaters, handle } from "../../tests/browser/tools.js";

/** Where the second eater's handle is in the 169 close placements. */
const MAP = { x: -5, y: -5, side: 13 };
const SEARCHES = 5;

const words = process.argv.slice(2);
const wanted = (section) => words.length === 0 || words.includes(section);
function row(what, waits, target) {
  const [median, worst] = [waits.toSorted((a, b) => a - b)[waits.length >> 1], Math.max(...waits)];
  console.log(
    `| ${what} (${waits.length}) | median ${median.toFixed(1)} ms, worst ${worst.toFixed(1)} ms | ${target} |`,
  );
}

/** Logs the time from each move of the pointer until its first weld or its clash is drawn. Runs in the page. */
function timeMoves() {
  const { painter, session, camera, canvas } = window.app;
  let move = null;
  const moved = (event) => (move = { at: event.timeStamp, ...camera.cellAt(event) });
  addEventListener("pointermove", moved, true);
  const draw = painter.draw.bind(painter);
  painter.draw = () => {
    draw();
    // Reading a pixel makes the browser finish the drawing that it would put off.
    canvas.getContext("2d").getImageData(0, 0, 1, 1);
    const { handle, population, verdict, isNeeded } = session.status.weld.fitting;
    if (handle.x !== move?.x || handle.y !== move.y || (population === null && verdict === null)) return;
    window.drawn?.({ wait: performance.now() - move.at, isWeld: population !== null && isNeeded });
    move = null;
  };
}

async function weld(tab) {
  await fitEaters(tab);
  await tab.page.mouse.move(...(await tab.place(await handle(tab))));
  await tab.page.mouse.down();
  await tab.page.evaluate(timeMoves);
  const moves = [];
  for (let at = 0; at < MAP.side ** 2; at++) {
    const place = await tab.place([MAP.x + (at % MAP.side), MAP.y + Math.floor(at / MAP.side)]);
    await tab.page.evaluate(() => void (window.next = new Promise((resolve) => (window.drawn = resolve))));
    await tab.page.mouse.move(...place);
    moves.push(await tab.page.evaluate(() => window.next));
  }
  const waits = (moves) => moves.map(({ wait }) => wait);
  row("A move of an eater to its first weld or its clash, drawn", waits(moves), "100 ms, aim 16 ms");
  row("Of those, the moves that need a weld and have one", waits(moves.filter(({ isWeld }) => isWeld)), "");
}

async function catalysts(tab) {
  await tab.button("Examples");
  await tab.button("Glider\\s*The");
  const waits = [];
  while (waits.length < SEARCHES) {
    await tab.press("n");
    // The card keeps its gallery while it is closed.
    await tab.page.evaluate(() => document.getElementById("catalyst-tiles").replaceChildren());
    await tab.page.evaluate(() => {
      const list = document.getElementById("catalyst-tiles");
      addEventListener("click", ({ timeStamp }) => (window.pressed = timeStamp), { once: true });
      window.next = new Promise((resolve) => {
        const seen = () => requestAnimationFrame(() => resolve(performance.now() - window.pressed));
        new MutationObserver(() => list.textContent.includes("Eater 1") && seen()).observe(list, { childList: true });
      });
    });
    await tab.tap("#catalyst-find");
    waits.push(await tab.page.evaluate(() => window.next));
    await tab.tap("#catalysts-card [data-action=close-job]");
    await tab.settle();
  }
  row("Find catalysts for the glider, until the eater is in the gallery", waits, "1 s");
}

const [server, browser] = await Promise.all([startHost({ profile: "release" }), startBrowser()]);
try {
  for (const section of [weld, catalysts].filter(({ name }) => wanted(name))) {
    const context = await browser.newContext({ viewport: { width: 1440, height: 900 } });
    await section(await Tab.open(context, server.url));
    await context.close();
  }
} finally {
  await Promise.all([server.stop(), browser.close()]);
}
