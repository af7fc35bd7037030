// Gathers the licences of the libraries that a bundle holds.

import { readdir, readFile } from "node:fs/promises";
import { join } from "node:path";
import { ROOT } from "./bundle.mjs";

/** The licence of every package that one of these source files belongs to. */
export async function licences(sources) {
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
