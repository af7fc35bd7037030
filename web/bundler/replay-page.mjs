// Builds the replay pages' templates: each is one file that holds all its code and can make no
// request. That of 2D matches leaves out the 3D viewer.

import { createHash } from "node:crypto";
import { writeFile } from "node:fs/promises";
import { join } from "node:path";
import { bundle, fillTemplate } from "./bundle.mjs";
import { licences } from "./licences.mjs";

const REPLAY_MARKER = "{{replay}}";
const ENTRY_POINTS = ["web/styles/replay-page.css", "web/replay-page.tsx"];

const PAGES = [
  { name: "replay.html", external: ["../space/viewer/SpaceView"], scripts: [], allows: [] },
  {
    name: "replay-3d.html",
    external: [],
    scripts: ["'wasm-unsafe-eval'"],
    allows: ["worker-src blob:"],
  },
];

/** Allows this script, this style sheet, embedded pictures and what the page asks, and no more. */
function securityPolicy(script, style, { scripts, allows }) {
  const hash = (code) => `'sha256-${createHash("sha256").update(code).digest("base64")}'`;
  return [
    "default-src 'none'",
    ["script-src", hash(script), ...scripts].join(" "),
    `style-src ${hash(style)}`,
    "img-src data:",
    ...allows,
    "base-uri 'none'",
    "form-action 'none'",
  ].join("; ");
}

async function buildPage(folder, page) {
  const { external, name } = page;
  const { files, sources } = await bundle({ entryPoints: ENTRY_POINTS, outdir: folder, external });
  const [script, style] = [".js", ".css"].map((ending) =>
    files
      .filter(({ path }) => path.endsWith(ending))
      .map(({ text }) => text.trim())
      .join(""),
  );
  const policy = securityPolicy(script, style, page);
  const parts = { policy, style, script, licences: await licences(sources) };
  const text = await fillTemplate("web/replay-page.html", parts);
  if (text.split(REPLAY_MARKER).length !== 2) {
    throw new Error(`the page must hold ${REPLAY_MARKER} exactly once`);
  }
  await writeFile(join(folder, name), text);
}

export async function buildReplayPages(folder) {
  await Promise.all(PAGES.map((page) => buildPage(folder, page)));
}
