// Plays a seat as a page does, but with no screen. Its socket's messages are lines of standard input
// and output: JSON as it is, and bytes in hexadecimal.
//
// Its argument is a list of moves, each [milliseconds, controls, degrees to turn in a second]. Its
// last line is {"type": "report"}, with a sample of the eye for each frame.

import { createInterface } from "node:readline";
import { World } from "../../web/live/realtime/world.ts";
import { SnapshotDecoder } from "../../web/live/wire/snapshot.ts";
import { commandsMessage } from "../../web/space/prediction/commands.ts";
import { Predictor } from "../../web/space/prediction/predictor.ts";
import { loadPhysics } from "./loading.mjs";

const FRAME_MS = 8;

const moves = JSON.parse(process.argv[2]);
const physics = await loadPhysics();
const samples = [];
let [hello, decoder, world, predictor, startedAt] = [];
let [received, asked, yaw] = [0, false, 0];

const say = (message) => console.log(JSON.stringify(message));

function send(commands) {
  if (asked) console.log(Buffer.from(commandsMessage(received, commands)).toString("hex"));
  return asked;
}

function hear(message, now) {
  if (message.type === "hello") {
    hello = message;
    decoder = new SnapshotDecoder(hello.asset_root);
    const seenTick = () => world.seenTick;
    predictor = new Predictor({ tickRate: hello.tick_rate, physics, seenTick, send });
  } else if (message.type === "room") {
    world ??= new World(hello, message.room, () => {});
    world.followRoom(message.room, now);
  } else if (message.type === "asked") {
    asked = message.asked;
  } else if (message.type === "refused") {
    throw new Error(message.reason);
  }
}

function receive(bytes, now) {
  const snapshot = decoder.decode(bytes);
  if (++received === 1) say({ type: "ready" });
  world.receive(snapshot, now);
  predictor.receive(snapshot, now);
}

function moveAt(time) {
  let end = 0;
  return moves.find(([length]) => {
    end += length;
    return time < end;
  });
}

function frame() {
  const now = performance.now();
  world?.advance(now);
  const scene = world?.scene();
  const eye = predictor?.eye(now, scene);
  if (!eye) return;
  startedAt ??= now;
  const time = now - startedAt;
  const move = moveAt(time);
  if (!move) {
    clearInterval(timer);
    lines.close();
    say({ type: "report", samples });
    return;
  }
  const [, controls, turning = 0] = move;
  yaw += (turning * (time - (samples.at(-1)?.time ?? 0))) / 1000;
  predictor.look(0, yaw);
  predictor.control(controls, now);
  const lift = scene.items.find((item) => item.class === "lift")?.z ?? 0;
  samples.push({ time, ...eye, lift, ...predictor.counters });
}

const timer = setInterval(frame, FRAME_MS);
const lines = createInterface({ input: process.stdin }).on("line", (line) => {
  if (line.startsWith("{")) hear(JSON.parse(line), performance.now());
  else receive(new Uint8Array(Buffer.from(line, "hex")), performance.now());
});
say({ type: "loaded" });
