// Builds the replay pages' templates and the web app.
// Usage: node web/build.mjs OUT_DIR, where CMake has put physics.wasm.

import { resolve } from "node:path";
import { buildApp } from "./bundler/app.mjs";
import { BUILT_MODULES } from "./bundler/bundle.mjs";
import { buildReplayPages } from "./bundler/replay-page.mjs";

const [outputFolder, ...extra] = process.argv.slice(2);
if (!outputFolder || extra.length > 0) {
  console.error("usage: node web/build.mjs OUT_DIR");
  process.exit(2);
}
BUILT_MODULES["physics.wasm"] = resolve(outputFolder, "physics.wasm");
await Promise.all([buildReplayPages(outputFolder), buildApp(resolve(outputFolder, "app"))]);
