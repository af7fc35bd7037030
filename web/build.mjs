// Builds the replay page's template: one file that holds all its code and can make no request.
// Usage: node web/build.mjs OUT_DIR

import { createHash } from "node:crypto";
import { mkdir, readdir, readFile, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { build } from "esbuild";

const ROOT = fileURLToPath(new URL("..", import.meta.url));
const REPLAY_MARKER = "{{replay}}";

async function bundle(entryPoint) {
  const { outputFiles, metafile } = await build({
    absWorkingDir: ROOT,
    entryPoints: [entryPoint],
    bundle: true,
    minify: true,
    target: "es2022",
    legalComments: "none", // The licences are included whole instead.
    metafile: true,
    write: false,
  });
  const [output] = Object.values(metafile.outputs);
  const sources = Object.keys(output.inputs).filter((path) => output.inputs[path].bytesInOutput);
  return { code: outputFiles[0].text.trim(), sources };
}

/** The licence of every package that one of these source files belongs to. */
async function licences(sources) {
  const folders = sources.flatMap((path) => path.match(/.*node_modules\/(?:@[^/]+\/)?[^/]+/) ?? []);
  const notices = [...new Set(folders)].sort().map((folder) => licence(join(ROOT, folder)));
  return (await Promise.all(notices)).join("\n\n");
}

async function licence(folder) {
  const { name, version } = JSON.parse(await readFile(join(folder, "package.json"), "utf8"));
  const file = (await readdir(folder)).find((entry) => /^licen[cs]e/i.test(entry));
  if (!file) {
    throw new Error(`${name} is bundled but has no licence file`);
  }
  const text = await readFile(join(folder, file), "utf8");
  return `== ${name} ${version} ==\n\n${text.trim().replaceAll("-->", "->")}`;
}

/** Allows this script, this style sheet and embedded pictures, and nothing else. */
function securityPolicy(script, style) {
  const hash = (code) => `'sha256-${createHash("sha256").update(code).digest("base64")}'`;
  return [
    "default-src 'none'",
    `script-src ${hash(script)}`,
    `style-src ${hash(style)}`,
    "img-src data:",
    "base-uri 'none'",
    "form-action 'none'",
  ].join("; ");
}

async function replayPage() {
  const script = await bundle("web/replay-page.tsx");
  const style = await bundle("web/styles/replay-page.css");
  const parts = {
    policy: securityPolicy(script.code, style.code),
    style: style.code,
    script: script.code,
    licences: await licences(script.sources),
  };
  const skeleton = await readFile(join(ROOT, "web/replay-page.html"), "utf8");
  const page = skeleton.replace(/{{(\w+)}}/g, (marker, name) => parts[name] ?? marker);
  if (page.split(REPLAY_MARKER).length !== 2) {
    throw new Error(`the page must hold ${REPLAY_MARKER} exactly once`);
  }
  return page;
}

const [outputFolder, ...extra] = process.argv.slice(2);
if (!outputFolder || extra.length > 0) {
  console.error("usage: node web/build.mjs OUT_DIR");
  process.exit(2);
}
await mkdir(outputFolder, { recursive: true });
await writeFile(join(outputFolder, "replay.html"), await replayPage());
