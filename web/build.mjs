// Builds the replay page's template and the web app.
// Usage: node web/build.mjs OUT_DIR

import { mkdir } from "node:fs/promises";
import { resolve } from "node:path";
import { buildApp } from "./bundler/app.mjs";
import { buildReplayPage } from "./bundler/replay-page.mjs";

const [outputFolder, ...extra] = process.argv.slice(2);
if (!outputFolder || extra.length > 0) {
  console.error("usage: node web/build.mjs OUT_DIR");
  process.exit(2);
}
await mkdir(outputFolder, { recursive: true });
await Promise.all([buildReplayPage(outputFolder), buildApp(resolve(outputFolder, "app"))]);
