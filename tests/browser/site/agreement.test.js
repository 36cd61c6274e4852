// WebAssembly has a 32-bit `usize`, other vectors and one thread. None of that may show in an answer.

import assert from "node:assert/strict";
import { readFileSync, readdirSync } from "node:fs";
import path from "node:path";
import { startServer } from "../driver.js";
import { scenario } from "../suite.js";
import { SHOWN, blank, give, open, stabilize } from "./orders.js";

const FILES = path.join(import.meta.dirname, "../../cases/files");
/** Wider than 32 bits. */
const SEED = 2 ** 52 + 12345;

let native, wasm;

/** A test with a tab of each kind. */
function comparison(name, steps) {
  scenario(
    name,
    async (tab, openTab) => {
      const server = await startServer();
      try {
        [wasm, native] = [tab, await openTab(server.url)];
        await steps();
      } finally {
        await server.stop();
      }
    },
    { viewport: { width: 640, height: 480 } },
  );
}

/** The answers, which must be the same from both. */
async function agreed(orders) {
  const [expected, found] = await Promise.all([give(native, orders), give(wasm, orders)]);
  orders.forEach((order, at) => assert.deepEqual({ order, ...found[at] }, { order, ...expected[at] }));
  return found;
}

/** The last answer to orders that must all succeed. */
async function result(...orders) {
  const answers = await agreed([...orders, SHOWN]);
  answers.forEach(({ error }) => assert.equal(error, undefined));
  return answers.at(-1);
}

function soup(width, height, { rule = "Life", wrap = false, symmetry = "C1" } = {}) {
  const settings = Object.entries({ rule, wrap, symmetry });
  return [["symmetry", "C1"], blank(width, height), ...settings, ["randomize", { density: 0.5, seed: SEED }]];
}

comparison("a seed gives the same still life", async () => {
  for (const [orders, classic] of [
    [soup(500, 301), false],
    [soup(200, 130, { rule: "HighLife", wrap: true }), false],
    [soup(90, 90, { symmetry: "D8" }), false],
    [soup(70, 45, { rule: "B2ce3-k/S23-a" }), false],
    [soup(70, 45), true],
  ]) {
    const { population, violations, lastSteps } = await result(...orders, stabilize(SEED, classic));
    assert.ok(population > 100 && lastSteps > 100 && violations === 0);
  }
});

comparison("patterns evolve alike", async () => {
  const example = (name) => [["open", { source: { example: name }, fresh: true }]];
  for (const [orders, generations] of [
    [soup(300, 200, { wrap: true }), 300],
    [soup(100, 100, { rule: "B2ce3-k/S23-a" }), 100],
    [example("r-pentomino"), 1103],
    [example("replicator"), 5000],
  ]) {
    const { play } = await result(...orders, ["play"], ["advance", generations]);
    assert.ok(play.generation === generations && play.population > 0);
  }
});

comparison("files are read, or refused, alike", async () => {
  const files = readdirSync(FILES).map((name) => readFileSync(path.join(FILES, name)));
  const answers = await agreed(files.flatMap((file) => [open(file), SHOWN]));
  assert.ok(answers.some(({ error }) => error) && answers.filter(({ error }) => !error).length > 80);
});

comparison("numbers do not wrap at 32 bits", async () => {
  const files = [2 ** 16, 2 ** 31, 2 ** 32, 2 ** 32 + 3, 2 ** 38 + 64, 2 ** 52].flatMap((n) => [
    `x = ${n}, y = ${n}\n3o!`,
    `x = ${n}, y = 1\n3o!`,
    `x = 1, y = ${n}\no!`,
    `o${n}bo!`,
    `o${n}$o!`,
    `${n}b3o!`,
    `x = 3, y = 1, rule = B3/S23:T${n},8\n3o!`,
    `x = 3, y = 1, rule = B3/S23:P${n},${n}\n3o!`,
    `#CXRLE Pos=${n},-${n} Gen=${n}\nx = 3, y = 1\n3o!`,
    `#Life 1.06\n0 0\n${n} ${n}\n`,
    `#Life 1.05\n#P ${n} -${n}\n***\n`,
    `[M2]\n**$**$\n4 ${n} 0 0 1\n`,
    `[M2]\n**$**$\n${n} 1 0 0 1\n`,
  ]);
  await agreed(files.flatMap((file) => [open(file), SHOWN, ["paste", { centre: { x: 0, y: 0 } }, file], SHOWN]));
  await agreed([blank(2 ** 16, 2 ** 16), blank(2 ** 32 - 1, 2), ["resize", { width: 2 ** 31, height: 2 }], SHOWN]);
});
