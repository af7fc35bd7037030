// Takes a file of a seat's snapshots, a line of hexadecimal each, and the action of all its commands.
// Prints how far the forecast from each snapshot is from the next, where one command lies between.

import { readFileSync } from "node:fs";
import { SnapshotDecoder } from "../../web/live/wire/snapshot.ts";
import { along } from "../../web/space/cameras/angles.ts";
import { bearingsOf } from "../../web/space/prediction/bearings.ts";
import { Controls } from "../../web/space/prediction/controls.ts";
import { forecastAfter } from "../../web/space/prediction/forecast.ts";
import { loadPhysics } from "./loading.mjs";

const TICK_RATE = 60;

const physics = await loadPhysics();
const decoder = new SnapshotDecoder("");
const moments = readFileSync(process.argv[2], "utf8")
  .split("\n")
  .map((line) => decoder.decode(new Uint8Array(Buffer.from(line, "hex"))))
  .map(({ tick, scene }) => ({ tick, ...bearingsOf(scene) }));
const controls = new Controls();
controls.set(JSON.parse(process.argv[3]));

const errors = moments.slice(1).flatMap((next, place) => {
  const moment = moments[place];
  if (next.tick !== moment.tick + 1 || next.sequence !== moment.sequence + 1) return [];
  const command = { ...controls.take(), seenTick: moment.tick };
  const { stride } = forecastAfter(moment, command, moment, physics, TICK_RATE);
  return Math.hypot(...along(stride.origin, next.stride.origin, -1));
});
console.log(JSON.stringify(errors));
