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
  /** Whether players can join and leave a running match. */
  drop_in: boolean;
  snapshot_rate: number;
  /** The options that a host may change while a match runs. */
  live_options: string[];
  /** Its own commands. */
  console: { name: string; comment: string }[];
  /** The fields of its action that the pointer fills. */
  pointer: { x: string; y: string; down: string | null } | null;
  /** The address of its client module. */
  client: string | null;
  /** Why its `client.ts` is not served. */
  client_error: string | null;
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
  /** Its `name` is the one in the game's code, which its folder need not share. */
  declaration: { name: string };
  /** What its option `map` may name: its own, and those of the server's mounts. */
  maps: string[];
  /** Those on offer. */
  mods: Mod[];
  /** Those that all of this describes it with, in their order. */
  chosen_mods: string[];
}

export interface Mod {
  name: string;
  title: string;
  summary: string;
  /** Why it cannot be read. */
  error: string | null;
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
  /** It is open, and a house bot plays it meanwhile. */
  substitute?: boolean;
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
  /** Their names, in order. */
  mods: string[];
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
  /** Its open seats stay open while it runs. */
  drop_in: boolean;
  /** House bots play open seats while it has fewer players than this. */
  fill?: number;
  /** The name of its standing room. */
  standing: string | null;
  /** It began from a savegame. */
  restored: boolean;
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
  paused?: boolean;
  /** The seat that may pause, save and set options, as the admin always may. */
  host_seat?: number | null;
  /** Rises with each savegame, when every player's page should send its state. */
  save_count?: number;
  /** It is not stored, so it has no replay. */
  exhibition?: boolean;
  /** Why the last save of its map is not played, or the host’s change of map was not made. */
  notice?: string | null;
  /** Why its scripts were not reloaded. */
  script_notice?: string | null;
}

export interface MatchRequest {
  game: string;
  mods?: string[];
  seats: SeatKind[];
  options?: Values;
  public?: boolean;
  names?: (string | null)[];
  seed?: string;
  pace_ms?: number;
  steady?: boolean;
  turn_ms?: number;
  drop_in?: boolean;
  fill?: number;
  snapshot_rate?: number;
}

export interface CreatedMatch {
  id: string;
  seats: { token?: string }[];
}

export interface Save {
  /** A secret: whoever knows it may load or delete the savegame. */
  id: string;
  name: string;
  game: string;
  tick: number;
  /** Their kinds when it was made. */
  seats: SeatKind[];
  created_ms: number;
}

export interface ConsoleAnswer {
  output: string;
}

export interface StandingRoom {
  name: string;
  game: string;
  /** Null between two matches. */
  match: Match | null;
  /** Why it has none, if the last could not be played. */
  error: string | null;
}

export interface Session {
  admin: boolean;
  /** An id, or 0. */
  participant: number;
  /** Whether the server has one. */
  contest: boolean;
  can_create: boolean;
  /** Whether its matches may have `scripting=elevated`. */
  can_elevate: boolean;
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
