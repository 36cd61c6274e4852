// Giving a tab's workbench commands directly, where a test needs its own seeds.

/** Each order is `[command, argument, file]`. Returns what each gave, and the status after it. */
export function give(tab, orders) {
  return tab.page.evaluate(
    async (orders) => {
      const { session } = window.app;
      const answers = [];
      for (const [name, argument, bytes] of orders) {
        const file = bytes && Uint8Array.from(atob(bytes), (letter) => letter.charCodeAt(0));
        let result = await session.send(name, argument, file);
        while (session.status.search) result = await session.send("work", 2 ** 40);
        while (session.status.play?.isBehind) result = await session.send("advance", 0);
        const { board, population, violations, lastSteps, play } = session.status;
        const text = result.file && new TextDecoder().decode(result.file);
        answers.push({ ...result, file: text, board, population, violations, lastSteps, play });
      }
      return answers;
    },
    orders.map(([name, argument = null, file]) => [name, argument, file && Buffer.from(file).toString("base64")]),
  );
}

export const open = (file) => ["open", { source: "file", fresh: true }, file];
export const blank = (width, height) => ["open", { source: { blank: { width, height } }, fresh: true }];
export const stabilize = (seed, classic = false) => [
  "search",
  { start: { goal: { stabilize: { classic, noise: 1 / 3 } }, seed } },
];
export const SHOWN = ["export", { shown: { plain: false } }];
