// The page's physics under Node, with a baked level from a file.

import { readFileSync } from "node:fs";
import { readBakedLevel } from "../../web/space/level/baked.ts";
import { Physics } from "../../web/space/physics/physics.ts";

export const { clip } = readBakedLevel(new Uint8Array(readFileSync(process.env.LEVEL)).buffer);

export async function loadPhysics() {
  const physics = await Physics.load(readFileSync(process.env.PHYSICS));
  physics.setLevel(clip);
  return physics;
}
