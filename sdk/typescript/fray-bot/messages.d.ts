// Stands in for the generated messages.ts, so that the rest can be checked without a game.

export type PlayerState = Record<string, never>;
export type PlayerAction = Record<string, never>;
