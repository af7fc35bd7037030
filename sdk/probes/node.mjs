// Tells Fray which Node.js this really is, behind any shim, and which libraries it has loaded.
import { readFileSync } from "node:fs";
import { dirname } from "node:path";

if (Number.parseInt(process.versions.node, 10) < 18) {
  console.log(`Node.js ${process.versions.node} is too old`);
  process.exit(1);
}

const libraries = readFileSync("/proc/self/maps", "utf8").match(/\/.*\.so[.\d]*$/gm) ?? [];
console.log(`node=${process.execPath}`);
console.log(`version=Node.js ${process.versions.node}`);
for (const folder of new Set(libraries.map((path) => dirname(path)))) {
  console.log(`mounts=${folder}`);
}
