// The files of tests that suit this browser and this host, in one process, so that they share one of each.

import { readdirSync } from "node:fs";

const IN_FIREFOX = ["census", "flows", "meant", "pieces", "stored"];
/** The view and the layout are the same wherever the workbench runs. */
const ONLY_SERVED = ["server", "view"];

function suits(name) {
  if (process.env.WORKBENCH_BROWSER === "firefox") return IN_FIREFOX.includes(name);
  return process.env.WORKBENCH === "site" ? !ONLY_SERVED.includes(name) : !name.startsWith("site/");
}

const files = readdirSync(import.meta.dirname, { recursive: true }).filter((file) => file.endsWith(".test.js"));
const chosen = files.filter((file) => suits(file.replace(".test.js", "")));
await Promise.all(chosen.map((file) => import(`./${file}`)));
