// Stands in for the generated codec.ts, so that the rest can be checked without a game.

import type { Reader } from "./decode.ts";
import type { Writer } from "./encode.ts";
import type { PlayerState } from "./messages.ts";

export const GAME_NAME: string;
export const SCHEMA_FINGERPRINT: string;

export function readPlayerState(input: Reader): PlayerState;
export function writePlayerAction(output: Writer, value: unknown): void;
