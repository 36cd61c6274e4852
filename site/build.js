// Builds the workbench as a folder of static files: `npm run site`. Needs Node, but none of its packages.
//
// The site is `web/`, with `site/link/` laid over it and the workbench as WebAssembly.

import { spawnSync } from "node:child_process";
import { cpSync, readFileSync, readdirSync, rmSync, statSync, writeFileSync } from "node:fs";
import path from "node:path";
import { gzipSync } from "node:zlib";
import { ROOT, SITE, TARGET } from "./folders.js";

const PLATFORM = "wasm32-unknown-unknown";
const MAX_DOWNLOAD_BYTES = 2_400_000;

/** What `src/server/guard.rs` sends as a header, as far as a page can say it of itself. */
const POLICY =
  "default-src 'none'; script-src 'self' 'wasm-unsafe-eval'; style-src 'self'; img-src 'self'; connect-src 'self'; " +
  "base-uri 'none'; form-action 'none'; require-trusted-types-for 'script'; trusted-types worker";
const OFFLINE = "The workbench is not running: it could not be loaded, or is starting again. Your board is safe.";

function fail(message) {
  console.error(`error: ${message}`);
  process.exit(1);
}

function compile() {
  // The kernels are inlined by order. Inlining less elsewhere saves 90 kB, and costs no speed that can be measured.
  const flags = `target.${PLATFORM}.rustflags = ["-Ctarget-feature=+simd128", "-Cllvm-args=-inline-threshold=50"]`;
  const what = ["--locked", "--package", "still-life-site", "--profile", "wasm", "--config", flags];
  const where = ["--target", PLATFORM, "--target-dir", TARGET];
  const { status, error } = spawnSync("cargo", ["build", ...what, ...where], { cwd: ROOT, stdio: "inherit" });
  if (status !== 0) fail(error ? `cannot run cargo: ${error.message}` : "the WebAssembly did not build");
  return path.join(TARGET, PLATFORM, "wasm", "still_life_site.wasm");
}

function adapt(page) {
  const edits = [
    [/<meta charset.*/, `$&\n    <meta http-equiv="Content-Security-Policy" content="${POLICY}" />`],
    // The served page's advice is to start the server again.
    [/(<p id="offline".*>)[^]*?(?=<button)/, `$1${OFFLINE} `],
  ];
  return edits.reduce((text, [place, change]) => {
    if (!place.test(text)) fail(`web/index.html has nothing that matches ${place}`);
    return text.replace(place, change);
  }, page);
}

function compressedSize() {
  const entries = readdirSync(SITE, { recursive: true }).map((name) => path.join(SITE, name));
  const files = entries.filter((entry) => statSync(entry).isFile());
  return files.reduce((bytes, file) => bytes + gzipSync(readFileSync(file)).length, 0);
}

const module = compile();
rmSync(SITE, { recursive: true, force: true });
cpSync(path.join(ROOT, "web"), SITE, { recursive: true });
cpSync(path.join(ROOT, "site/link"), path.join(SITE, "link"), { recursive: true });
cpSync(module, path.join(SITE, "link/workbench.wasm"));
const index = path.join(SITE, "index.html");
writeFileSync(index, adapt(readFileSync(index, "utf8")));

const size = compressedSize();
console.log(`The site is in ${SITE}: ${(size / 1e6).toFixed(2)} MB with gzip.`);
if (size > MAX_DOWNLOAD_BYTES) fail(`the download must stay under ${MAX_DOWNLOAD_BYTES / 1e6} MB`);
