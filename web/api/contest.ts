// What a contest's routes give. /api/openapi.json describes each member.

import type { Match, Values } from "./types";
import { useResource } from "./useResource";

export type Scope = "latest" | "all";
export type Format = "round-robin" | "bracket" | "ladder";
export type RoundStatus = "waiting" | "running" | "paused" | "finished" | "cancelled";

export interface Progress {
  id: number;
  status: RoundStatus;
  total: number;
  finished: number;
}

export interface Contest {
  title: string;
  game: string;
  version: string;
  /** Those that are in use. */
  mods: string[];
  game_uploaded: boolean;
  uploads_open: boolean;
  connections_open: boolean;
  leaderboard_hidden: boolean;
  leaderboard_scope: Scope;
  spectator_view: boolean;
  upload_mib: number;
  next_round: string | null;
  seats: number;
  turn_ms: number;
  memory_mib: number;
  options: Values;
  languages: { name: string; entry: string; problem: string | null }[];
  round: Progress | null;
}

export interface RoundWish {
  format: Format;
  matches: number;
  record: "all" | number;
}

export interface Settings extends RoundWish {
  title: string;
  uploads_open: boolean;
  connections_open: boolean;
  leaderboard_hidden: boolean;
  leaderboard_scope: Scope;
  spectator_view: boolean;
  seats: number;
  turn_ms: number;
  max_ticks: number;
  mods: string[];
  options: Values;
  memory_mib: number;
  log_kib: number;
  next_round: string | null;
  round_every_minutes: number;
  upload_mib: number;
  uploads_per_hour: number;
  tests_per_hour: number;
  disk_mib: number;
}

export interface Upload {
  version: number;
  status: "building" | "ready" | "failed";
  current: boolean;
  created: string;
  file: string;
  bytes: number;
  language: string | null;
  trial: string | null;
  log?: string;
}

export interface Participant {
  id: number;
  name: string;
  revoked: boolean;
  /** The version that plays, or 0. */
  current: number;
  latest: Upload | null;
}

/** A participant, at the only moment when their token can be had. */
export type Ticket = Participant & { token: string };

export interface Me {
  id: number;
  name: string;
  current: number;
  debug: Match | null;
}

export interface Round extends Progress {
  note: string | null;
  format: Format;
  entrants: number;
  aborted: number;
  recorded: number;
  created: string;
}

export interface Script {
  name: string | null;
  hash: string;
  /** If not, only its approval is left. */
  present: boolean;
  needed: boolean;
  approved: boolean;
}

export interface Standing {
  id: number;
  rank: number;
  wins: number;
  draws: number;
  losses: number;
  rating: number;
  low: number;
  high: number;
}

export interface Trouble {
  subject: string;
  reason: string;
  created?: string;
  match?: string | null;
}

export interface Queue {
  /** How many jobs can run at once. */
  workers: number;
  trials: number;
  tests: number;
  disk_bytes: number;
  warnings: Trouble[];
  running: Match[];
}

export interface WorkerToken {
  id: number;
  name: string;
  created: string;
}

/** At the only moment when the token itself can be had. */
export type NewWorkerToken = Omit<WorkerToken, "created"> & { token: string };

export interface Worker {
  name: string;
  /** Its token's id. */
  token: number;
  address: string;
  status: "working" | "draining" | "lost";
  seen: string;
  /** At once. */
  jobs: number;
  finished: number;
  failed: number;
  languages: string[];
  /** Matches' ids. */
  running: string[];
}

export interface Fleet {
  /** Null on a server that plays its own matches. */
  queue: { connected: boolean; problem: string | null; offered: number } | null;
  tokens: WorkerToken[];
  workers: Worker[];
}

/** For what changes while a person waits for it, and for the rest. */
export const BRISK_MS = 1000;
export const STEADY_MS = 3000;

export function useContest(refreshMs = STEADY_MS) {
  return useResource<Contest>("/api/contest", refreshMs);
}
