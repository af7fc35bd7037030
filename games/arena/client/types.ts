// What the server sends, as view/ writes it, and the module's own entities.

import type { GameTypes, SpaceEngine, SpaceEntity, Vector3 } from "fray-client";

export interface Types extends GameTypes {
  data: Bout;
  events: {
    death: [victim: number, killer: number, cause: string];
    pickup: string;
    message: string;
  };
  entities: {
    player: { weapon: number };
    vitals: Vitals;
    armory: { guns: Figures[] };
    /** A script's line for that seat, or with 0 for everybody. */
    status: { seat: number; text: string };
    gun: null;
    streak: { seat: number };
    debris: Debris;
    flare: Flare;
  };
  /** `capture_limit` is a mod's, whose teams score by captures. */
  options: { frag_limit: number; capture_limit?: number; gametype: string; rotation: string };
  action: { weapon: number };
}

export type Engine = SpaceEngine<Types>;
export type Body = SpaceEntity<Types["entities"]["player"]>;

export interface Bout {
  stage: "waiting" | "countdown" | "play" | "intermission";
  /** The tick at which the stage ends, or 0. */
  end: number;
  /** In the intermission, the next map, if there is one. */
  next: string;
  /** Their frags. */
  teams: number[];
  rows: [seat: number, frags: number, deaths: number, flags: number][];
}

export const ROW_FLAGS = { powered: 1, spectating: 2, loading: 4 };

/** A seat is sent only its own. */
export interface Vitals {
  seat: number;
  health: number;
  armor: number;
  /** Seconds left. */
  power: number;
  /** Bit N is weapon N. */
  weapons: number;
  weapon: number;
  /** Of the weapon in hand; and by number, of the others. */
  ammo: number;
  stowed: number[];
  /** Damage in all, up to `COUNTER_WRAP` and round again. */
  hurt: number;
  dealt: number;
  /** The yaw from which the latest damage came, or -1. */
  from: number;
}

export const COUNTER_WRAP = 1000;

/** Those of a gun that a mod may change. */
export interface Figures {
  title: string;
  model: string;
  sound: string;
  /** Between shots. */
  ticks: number;
  /** Of its ammunition: 0 if it needs none. */
  limit: number;
  /** Only an instant shot has these. The spread is in tenths of a degree. */
  range?: number;
  pellets?: number;
  spread?: number;
}

export interface Debris {
  velocity: Vector3;
  /** Degrees a second, and 0 once it lies still. */
  spin: number;
  life: number;
}

/** It fades over its life, and its size goes from the first to the second. */
export interface Flare {
  life: number;
  sizes: [number, number];
}
