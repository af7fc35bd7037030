// Builds the web app: index.html, and files that are named for their content, so never go stale.

import { createHash } from "node:crypto";
import { mkdir, readFile, rm, writeFile } from "node:fs/promises";
import { basename, join } from "node:path";
import { gzipSync } from "node:zlib";
import { bundle, fillTemplate, ROOT } from "./bundle.mjs";
import { licences } from "./licences.mjs";

const ENTRY_POINT = "web/app/main.tsx";
const ROUTE = "/app";
const COMPRESSIBLE = /\.(js|css|svg|txt)$/;

async function write(folder, name, content) {
  await writeFile(join(folder, name), content);
  if (COMPRESSIBLE.test(name)) {
    await writeFile(join(folder, `${name}.gz`), gzipSync(content, { level: 9 }));
  }
  return address(name);
}

function writeHashed(folder, name, content) {
  const hash = createHash("sha256").update(content).digest("hex").slice(0, 8).toUpperCase();
  return write(folder, name.replace(".", `-${hash}.`), content);
}

function address(path) {
  return `${ROUTE}/${basename(path)}`;
}

export async function buildApp(folder) {
  const { files, outputs, sources } = await bundle({
    entryPoints: [ENTRY_POINT],
    outdir: folder,
    publicPath: ROUTE,
    format: "esm",
    splitting: true,
    entryNames: "[name]-[hash]",
    loader: { ".woff2": "file" },
  });
  const [script, { cssBundle, imports }] = Object.entries(outputs).find(
    ([, output]) => output.entryPoint === ENTRY_POINT,
  );

  await rm(folder, { recursive: true, force: true });
  await mkdir(folder, { recursive: true });
  // The entry point's style sheet already holds those of the modules that it loads on demand.
  const needed = ({ path }) => !path.endsWith(".css") || basename(path) === basename(cssBundle);
  for (const file of files.filter(needed)) await write(folder, basename(file.path), file.contents);

  const page = await fillTemplate("web/app/index.html", {
    script: address(script),
    style: address(cssBundle),
    preloads: imports
      .filter(({ kind }) => kind === "import-statement")
      .map(({ path }) => `<link rel="modulepreload" href="${address(path)}">`)
      .join(""),
    icon: await writeHashed(folder, "icon.svg", await readFile(join(ROOT, "web/app/icon.svg"))),
    licences: await writeHashed(folder, "licences.txt", await licences(sources)),
  });
  await write(folder, "index.html", page);
}
