// Whose fight this page shows, and what is known of everybody in it.

import type { Player, Vector3 } from "fray-client";
import { type Gun, STYLES } from "./guns";
import { along, placeFrom, UP } from "./maths";
import { type Body, type Engine, ROW_FLAGS, type Vitals } from "./types";

export interface Row extends Player, Record<keyof typeof ROW_FLAGS, boolean> {
  frags: number;
  deaths: number;
}

export interface Team {
  number: number;
  name: string;
  color: string;
  frags: number;
}

const TEAM_NAMES = ["Red", "Blue", "Green", "Yellow"];
/** The robot's right hand, from its origin. */
const GRIPS = { upright: { x: 10, y: -9, z: 8 }, crouched: { x: 13, y: -9, z: -13 } };

export const eyeOf = ({ position, eye }: Body): Vector3 => along(position, UP, eye);
export const isAlive = ({ look }: Body) => look?.kind === "model" && look.sequence !== "die";

export function gripOf({ position, angles, eye }: Body, engine: Engine): Vector3 {
  const axes = engine.axesOf({ ...angles, pitch: 0 });
  return placeFrom(position, axes, eye < 0 ? GRIPS.crouched : GRIPS.upright);
}

export function ammoOf({ weapon, ammo, stowed }: Vitals, { number }: Gun): number {
  return number === weapon ? ammo : (stowed[number] ?? 0);
}

export const owns = ({ weapons }: Vitals, { number }: Gun) => (weapons & (1 << number)) !== 0;

/** Of this stage, or null if no clock ends it. */
export function secondsLeft({ data, tick, tickRate }: Engine): number | null {
  return data?.end ? Math.max(Math.ceil((data.end - tick) / tickRate), 0) : null;
}

export class Watch {
  /** These three are as of the latest frame. The first two have the best first. */
  rows: Row[] = [];
  teams: Team[] = [];
  guns: Gun[] = [];
  /** Whom a seat that spectates has chosen to follow, or 0. */
  private followed = 0;

  constructor(private readonly engine: Engine) {}

  /** This page has a seat, but does not fight. */
  get spectating(): boolean {
    return this.rowOf(this.engine.seat)?.spectating ?? false;
  }

  /** The seat that the camera and the HUD are about, or 0. */
  get subject(): number {
    const { seat, mode } = this.engine.camera;
    return this.spectating && mode !== "free" ? this.followed : seat;
  }

  /** The subject is this page's own player. */
  get playing(): boolean {
    return this.subject > 0 && this.subject === this.engine.seat;
  }

  get vitals(): Vitals | undefined {
    const { subject } = this;
    return this.engine.entities("vitals").find(({ data }) => data.seat === subject)?.data;
  }

  /** A script's line for the subject, or else for everybody. */
  get status(): string | undefined {
    const lines = this.engine.entities("status").map(({ data }) => data);
    return (lines.find(({ seat }) => seat === this.subject) ?? lines.find(({ seat }) => !seat))
      ?.text;
  }

  get dead(): boolean {
    return this.vitals?.health === 0 && !this.over && !this.rowOf(this.subject)?.spectating;
  }

  get over(): boolean {
    return this.engine.data?.stage === "intermission" || this.engine.phase === "finished";
  }

  /** Nothing while it is out of sight. */
  bodyOf(seat: number): Body | undefined {
    return this.engine.entities("player").find((body) => body.seat === seat);
  }

  rowOf(seat: number): Row | undefined {
    return this.rows.find((row) => row.seat === seat);
  }

  gunOf(number: number): Gun | undefined {
    return this.guns[number - 1];
  }

  /** From 1. Those with as many frags share it. */
  placeOf({ frags }: Row): number {
    return 1 + this.rows.filter((row) => !row.spectating && row.frags > frags).length;
  }

  /** After the last comes nobody. */
  followNext(): void {
    const seats = this.engine.entities("player").map(({ seat }) => seat);
    const later = seats.filter((seat) => seat > this.followed && seat !== this.engine.seat);
    this.followed = later.length > 0 ? Math.min(...later) : 0;
  }

  advance(): void {
    const figures = this.engine.entities("armory")[0]?.data.guns ?? [];
    this.guns = STYLES.flatMap((style, index) => {
      const own = figures[index];
      return own ? { ...style, ...own, number: index + 1 } : [];
    });
    this.rows = rowsOf(this.engine);
    this.teams = teamsOf(this.engine, this.rows);
    if (!this.spectating || !this.bodyOf(this.followed)) this.followed = 0;
  }
}

function rowsOf({ data, players }: Engine): Row[] {
  const rows = (data?.rows ?? []).flatMap(([seat, frags, deaths, flags]) => {
    const player = players.find((each) => each.seat === seat);
    if (!player) return [];
    const has = (flag: keyof typeof ROW_FLAGS) => (flags & ROW_FLAGS[flag]) !== 0;
    const states = {
      powered: has("powered"),
      spectating: has("spectating"),
      loading: has("loading"),
    };
    const shared = players.some((other) => other !== player && other.name === player.name);
    const name = shared ? `${player.name} ${seat}` : player.name;
    return { ...player, name, frags, deaths, ...states };
  });
  return rows.sort(
    (one, other) =>
      +one.spectating - +other.spectating || other.frags - one.frags || one.deaths - other.deaths,
  );
}

function teamsOf({ data }: Engine, rows: Row[]): Team[] {
  const teams = TEAM_NAMES.flatMap((name, index) => {
    const member = rows.find(({ team }) => team === index + 1);
    const frags = data?.teams[index] ?? 0;
    return member ? { number: member.team, name, color: member.color, frags } : [];
  });
  return teams.sort((one, other) => other.frags - one.frags);
}
