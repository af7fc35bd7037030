// What both builds share: esbuild's settings, and pages made from templates.

import { readFile } from "node:fs/promises";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { build } from "esbuild";

export const ROOT = fileURLToPath(new URL("../..", import.meta.url));

/** Where the modules that CMake builds are, by the names that they are imported by. */
export const BUILT_MODULES = {};

/** Importing `NAME.worker?code` gives that module, bundled on its own, as text. */
const WORKERS = {
  name: "workers",
  setup(builder) {
    builder.onLoad({ filter: /\.worker\.ts$/ }, async ({ path, suffix }) => {
      if (suffix !== "?code") return undefined;
      const { files } = await bundle({ entryPoints: [path] });
      return { contents: files[0].text, loader: "text" };
    });
  },
};

/** Gives the files, esbuild's account of each, and the sources that ended up in them. */
export async function bundle(options) {
  const { outputFiles, metafile } = await build({
    absWorkingDir: ROOT,
    bundle: true,
    minify: true,
    target: "es2022",
    legalComments: "none", // The licences are included whole instead.
    metafile: true,
    write: false,
    alias: BUILT_MODULES,
    plugins: [WORKERS],
    ...options,
    loader: { ".wasm": "binary", ...options.loader },
  });
  const sources = Object.values(metafile.outputs).flatMap(({ inputs }) =>
    Object.keys(inputs).filter((path) => inputs[path].bytesInOutput),
  );
  return { files: outputFiles, outputs: metafile.outputs, sources };
}

/** Replaces each `{{name}}` that `parts` has. */
export async function fillTemplate(path, parts) {
  const template = await readFile(join(ROOT, path), "utf8");
  return template.replace(/{{(\w+)}}/g, (marker, name) => parts[name] ?? marker);
}
