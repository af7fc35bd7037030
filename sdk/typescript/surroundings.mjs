// Built into every bot. A bundle is one ES module in Fray's cache, while its sources expect to be
// in the bot's folder, and some of them to be CommonJS.
import { createRequire } from "node:module";
import { pathToFileURL } from "node:url";

const folder = process.cwd();
const bundle = process.argv[1];
const entry = `${folder}/main.ts`;
const url = pathToFileURL(entry).href;

// A module compares this with its own URL, to learn whether it is the main one.
process.argv[1] = entry;
globalThis.require = createRequire(entry);

export {
  bundle as __filename, // What a worker thread can run.
  folder as __dirname,
  folder as "import.meta.dirname",
  url as "import.meta.url",
};
