// How each gun looks and feels. The server says what it does.

import type { Figures } from "./types";

export interface Style {
  /** Also its icon's, and the cause of its kills. */
  name: string;
  color: string;
  /** How far it recoils, in units. */
  kick: number;
  /** The size of its muzzle flash. */
  flash: number;
  line?: "tracer" | "rail" | "lightning";
  casings?: boolean;
}

export interface Gun extends Style, Figures {
  number: number;
}

/** In the order of their numbers, from 1. */
export const STYLES: readonly Style[] = [
  { name: "melee", color: "#c9d1d9", kick: -7, flash: 0 },
  { name: "machine_gun", color: "#f5c531", kick: 1, flash: 0.7, line: "tracer", casings: true },
  { name: "shotgun", color: "#ff8a30", kick: 5, flash: 1.3, line: "tracer", casings: true },
  { name: "grenades", color: "#46c46e", kick: 3.5, flash: 0.8 },
  { name: "rockets", color: "#e5484d", kick: 4.5, flash: 1.2 },
  { name: "lightning", color: "#9fe8ff", kick: 0.4, flash: 0.6, line: "lightning" },
  { name: "rail", color: "#2fd0a0", kick: 6, flash: 1, line: "rail" },
  { name: "plasma", color: "#b06bff", kick: 1, flash: 0.7 },
];

/** From a gun's grip. */
export const MUZZLE = { x: 20, y: 0, z: 4 };
export const POWER_COLOR = "#5aa9ff";

export const soundOf = (name: string) => `sounds/${name}.wav`;
export const modelOf = (name: string) => `models/${name}.obj`;
