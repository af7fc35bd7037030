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
const load = createRequire(entry);
globalThis.require = load;

// The source map names the copy that was built, where an edit would be lost.
const copy = load("node:fs").realpathSync(process.env.FRAY_SOURCES ?? folder);
if (copy !== folder && load("node:worker_threads").isMainThread) {
  process.on("uncaughtException", (error) => {
    if (process.listenerCount("uncaughtException") > 1) return; // The bot handles its own.
    console.error(load("node:util").inspect(error).split(copy).join(folder));
    process.exit(1);
  });
}

export {
  bundle as __filename, // What a worker thread can run.
  folder as __dirname,
  folder as "import.meta.dirname",
  url as "import.meta.url",
};
