// Reads {replay, snapshots: [hex]}, and prints what the page makes of each view and each snapshot.

import { readFileSync } from "node:fs";
import { SnapshotDecoder } from "../../web/live/wire/snapshot.ts";
import { Footage } from "../../web/replay/film.ts";

const { replay, snapshots = [] } = JSON.parse(readFileSync(0, "utf8"));
const footage = new Footage(replay);
const decoder = new SnapshotDecoder("");

function plain({ items }, cues) {
  const places = Object.fromEntries(items.map(({ id, position }) => [id, position]));
  return { places, cues: cues.filter(({ type }) => type !== "asset") };
}

// Backward, so that every chapter is entered at its end.
function framesOf(film) {
  const indices = [...replay.frames.keys()].reverse();
  return indices.map((index) => plain(film.sceneAt(index), film.cuesAt(index))).reverse();
}

console.log(
  JSON.stringify({
    views: replay.views.map((view) => framesOf(footage.filmOf(view))),
    snapshots: snapshots
      .map((hex) => decoder.decode(Uint8Array.from(Buffer.from(hex, "hex"))))
      .map(({ tick, scene, cues }) => ({ tick, ...plain(scene, cues) })),
  }),
);
