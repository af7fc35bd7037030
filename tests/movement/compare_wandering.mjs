// Runs the commands of wander.c with the WebAssembly physics, and prints how the two compare.
// Usage: compare_wandering.mjs WANDER COUNT

import { spawn } from "node:child_process";
import { MOTION } from "../../web/space/physics/motion.ts";
import { clip, loadPhysics } from "./loading.mjs";

const RECORD_LENGTH = 14;
const RECORD_BYTES = RECORD_LENGTH * 8;

const physics = await loadPhysics();
physics.setObstacles([{ id: 1, origin: [0, 0, 0], part: 1, angles: [1, 5, 2] }]);
const tally = { commands: 0, differences: 0, grounded: 0, swimming: 0, steps: 0 };
let motion;

function compare(record) {
  const [forward, side, yaw, pitch, jump, crouch, x, y, z, speedX, speedY, speedZ, flags, pause] =
    record;
  const native = { origin: [x, y, z], velocity: [speedX, speedY, speedZ], flags, pause };
  if (Number.isNaN(forward)) {
    physics.setRules({ style: side, options: [] }, 60);
    motion = native;
    return;
  }
  motion = physics.move(motion, { forward, side, yaw, pitch, jump, crouch });
  const same = (name) => motion[name].every((axis, place) => Object.is(axis, native[name][place]));
  const agrees = same("origin") && same("velocity") && motion.flags === flags;
  tally.commands += 1;
  tally.differences += !agrees || motion.pause !== pause;
  tally.grounded += (flags & MOTION.grounded) !== 0;
  tally.swimming += motion.immersion >= 2;
  tally.steps += motion.stepHeight > 0;
}

const wander = spawn(process.argv[2], [process.argv[3]], { stdio: ["pipe", "pipe", "inherit"] });
for (const section of [clip.parts, clip.nodes, clip.planes]) {
  wander.stdin.write(new Uint8Array(Uint32Array.of(section.length).buffer));
  wander.stdin.write(section);
}
wander.stdin.end();

let rest = Buffer.alloc(0);
for await (const chunk of wander.stdout) {
  const bytes = Buffer.concat([rest, chunk]);
  const whole = bytes.length - (bytes.length % RECORD_BYTES);
  const numbers = new Float64Array(new Uint8Array(bytes.subarray(0, whole)).buffer);
  for (let at = 0; at < numbers.length; at += RECORD_LENGTH) {
    compare(numbers.subarray(at, at + RECORD_LENGTH));
  }
  rest = bytes.subarray(whole);
}
console.log(JSON.stringify(tally));
