// Reads {snapshots: [hex], events: [JSON], root}, and prints the scenes that the page makes of each.

import { readFileSync } from "node:fs";
import { SnapshotDecoder } from "../../web/live/wire/snapshot.ts";
import { SceneBuilder } from "../../web/scene/scene.ts";

const { snapshots, events, root } = JSON.parse(readFileSync(0, "utf8"));
const bytes = snapshots.map((hex) => Uint8Array.from(Buffer.from(hex, "hex")));

function plain({ tick, scores }, { grid, background, items, assets }) {
  const drawn = items.map(({ after, ...item }) => item);
  return { tick, scores, grid, background, items: drawn, assets: [...assets.values()] };
}

/** How many of a snapshot's beginnings are taken for whole ones. */
function cutsAccepted(snapshot) {
  return [...snapshot.keys()].filter((length) => {
    try {
      return new SnapshotDecoder(root).decode(snapshot.subarray(0, length));
    } catch {
      return false;
    }
  }).length;
}

const decoder = new SnapshotDecoder(root);
const builder = new SceneBuilder();
console.log(
  JSON.stringify({
    binary: bytes.map((each) => decoder.decode(each)).map((each) => plain(each, each.scene)),
    json: events.map((event) => {
      builder.apply(event);
      return plain(event, builder.snapshot());
    }),
    cutsAccepted: cutsAccepted(bytes[0]),
  }),
);
