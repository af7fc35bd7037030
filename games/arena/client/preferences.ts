// What a person has chosen, with its defaults.

import type { Preferences } from "fray-client";

const DEFAULTS = {
  crosshair: "Cross",
  crosshairSize: 1,
  crosshairColor: "White",
  bob: 1,
  shake: true,
  gun: true,
  damageNumbers: true,
  map: "foundry",
  bots: 5,
  skill: 2,
  teams: false,
  fragLimit: 20,
  timeLimit: 10,
};

export type Choices = typeof DEFAULTS;

export function chosen<Name extends keyof Choices>(from: Preferences, name: Name): Choices[Name] {
  // Each of its overloads gives the fallback's type.
  return from.get(name, DEFAULTS[name] as string) as Choices[Name];
}
