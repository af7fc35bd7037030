// Numbered commands, and the message that takes them to the server.

import { varint } from "../../live/wire/bytes";
import type { Action } from "../../scene/format";

const COMMANDS = 4;

/** A run of commands, each of which lasts one tick. */
export interface Commands {
  /** The number of the first. */
  first: number;
  seenTick: number;
  actions: readonly Action[];
}

/** `received` counts the snapshots that have come on this socket. */
export function commandsMessage(
  received: number,
  { first, seenTick, actions }: Commands,
): Uint8Array<ArrayBuffer> {
  const sized = actions.flatMap((action) => {
    const json = new TextEncoder().encode(JSON.stringify(action));
    return [...varint(json.length), ...json];
  });
  return Uint8Array.from([COMMANDS, ...[received, seenTick, first].flatMap(varint), ...sized]);
}
