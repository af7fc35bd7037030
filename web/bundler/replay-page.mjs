// Builds the replay page's template: one file that holds all its code and can make no request.

import { createHash } from "node:crypto";
import { writeFile } from "node:fs/promises";
import { join } from "node:path";
import { bundle, fillTemplate } from "./bundle.mjs";
import { licences } from "./licences.mjs";

const REPLAY_MARKER = "{{replay}}";

async function bundleWhole(entryPoint) {
  const { files, sources } = await bundle({ entryPoints: [entryPoint] });
  return { code: files[0].text.trim(), sources };
}

/** Allows this script and its WebAssembly, this style sheet and embedded pictures, and nothing else. */
function securityPolicy(script, style) {
  const hash = (code) => `'sha256-${createHash("sha256").update(code).digest("base64")}'`;
  return [
    "default-src 'none'",
    `script-src ${hash(script)} 'wasm-unsafe-eval'`,
    `style-src ${hash(style)}`,
    "img-src data:",
    "base-uri 'none'",
    "form-action 'none'",
  ].join("; ");
}

export async function buildReplayPage(folder) {
  const script = await bundleWhole("web/replay-page.tsx");
  const style = await bundleWhole("web/styles/replay-page.css");
  const parts = {
    policy: securityPolicy(script.code, style.code),
    style: style.code,
    script: script.code,
    licences: await licences(script.sources),
  };
  const page = await fillTemplate("web/replay-page.html", parts);
  if (page.split(REPLAY_MARKER).length !== 2) {
    throw new Error(`the page must hold ${REPLAY_MARKER} exactly once`);
  }
  await writeFile(join(folder, "replay.html"), page);
}
