// Prints the light that models get at some points of a baked .map.
// Usage: tsx light_models.mjs LEVEL.baked physics.wasm POINTS_AS_JSON

import { readFileSync } from "node:fs";
import { readBakedLevel } from "../../web/space/level/baked";
import { lightInGrid } from "../../web/space/level/light-grid";
import { Painter } from "../../web/space/lighting/painter";
import { Physics } from "../../web/space/physics/physics";

const [levelPath, codePath, points] = process.argv.slice(2);
const level = readBakedLevel(new Uint8Array(readFileSync(levelPath)).buffer);
const grid = new Painter(level, await Physics.load(readFileSync(codePath))).paintGrid();
console.log(JSON.stringify(JSON.parse(points).map((point) => lightInGrid(grid, point))));
