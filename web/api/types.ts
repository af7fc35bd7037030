// What the server's routes take and give. /api/openapi.json describes each member.

import type { Result, Standing } from "../replay/format";
import type { Action } from "../scene/format";

export interface Game {
  name: string;
  /** Changes whenever one of the game's files does. */
  version: string;
  error: null;
  title: string;
  summary: string | null;
  author: string;
  game_version: string;
  players: { min: number; max: number };
  teams: number;
  colors: string[];
  turn_ms: number;
  tick_rate: number;
  pace_ms: number;
  has_house: boolean;
  schema: string;
  service: string;
  keys: Record<string, Action>;
  options: Field[];
  player_action: Field[];
  player_state: Field[];
  types: Types;
}

export interface GameDetails extends Game {
  /** Markdown. */
  rules: string | null;
}

/** A game that does not load. */
export interface BrokenGame {
  name: string;
  error: string;
}

export interface Field {
  name: string;
  comment: string;
  type: FieldType;
  optional: boolean;
  default?: Value;
}

export interface FieldType {
  kind: "bool" | "int" | "float" | "string" | "list" | "record" | "enum";
  /** Of a record or an enum: its key in the game's `types`. */
  name?: string;
  /** Bounds of a number, or of the length of a string or a list. */
  low?: number;
  high?: number;
  element?: FieldType;
}

export type Types = Record<
  string,
  { fields?: Field[]; values?: { name: string; comment: string }[] }
>;

export type Value = boolean | number | string | null | Value[] | Values;

export interface Values {
  [name: string]: Value;
}

export type SeatKind = "human" | "remote" | "open" | "house" | "random" | "upload";

export interface MatchSeat {
  kind: SeatKind;
  name: string;
  team: number;
  connected?: boolean;
  /** Its player has given it up for good. */
  left?: boolean;
}

export type Phase =
  | "lobby"
  | "waiting_for_players"
  | "loading"
  | "waiting_for_load"
  | "spawning"
  | "running"
  | "finished";

export interface MatchResult extends Omit<Result, "players" | "reason"> {
  reason?: string;
  players: (Omit<Standing, "outcome"> & { name: string; outcome?: Standing["outcome"] })[];
}

export interface Match {
  id: string;
  game: string;
  version: string;
  public: boolean;
  status: "waiting" | "running" | "finished" | "aborted";
  phase: Phase;
  created: string;
  ended: string | null;
  options: Values;
  /** The caller's seats. */
  yours?: number[];
  seats: MatchSeat[];
  result: MatchResult | null;
  /** These three are a contest's. */
  purpose?: "debug" | "trial" | "test" | "round";
  round?: number;
  recorded?: boolean;
  // The rest are there only while the match has a room.
  pace_ms?: number;
  steady?: boolean;
  real_time?: boolean;
  tick?: number;
  viewers?: number;
  /** It is not stored, so it has no replay. */
  exhibition?: boolean;
}

export interface MatchRequest {
  game: string;
  seats: SeatKind[];
  options?: Values;
  public?: boolean;
  names?: (string | null)[];
  seed?: string;
  pace_ms?: number;
  steady?: boolean;
  turn_ms?: number;
}

export interface CreatedMatch {
  id: string;
  seats: { token?: string }[];
}

export interface Session {
  admin: boolean;
  /** An id, or 0. */
  participant: number;
  /** Whether the server has one. */
  contest: boolean;
  can_create: boolean;
  /** Whether bots must pin the server's certificate. */
  pinned: boolean;
  origin: string;
  /** That of the token which was just exchanged. */
  seat: { match: string; seat: number; game: string } | null;
}

export interface Lobby {
  featured: Match | null;
  open: Match[];
  live: Match[];
}
