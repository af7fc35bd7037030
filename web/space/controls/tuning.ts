// How a person likes to look about in 3D, for all games. It is kept in the browser.

import { read, write } from "../../app/memory";
import { Store } from "../../live/store";

const DEFAULTS = { sensitivity: 5, fieldOfView: 90, invert: false, netGraph: false };
type Values = typeof DEFAULTS;

export const RANGES = {
  sensitivity: { low: 0.1, high: 20, step: 0.1 },
  fieldOfView: { low: 60, high: 130, step: 1 },
};

/** At a sensitivity of 1, as in Quake, so that a player's own number means the same here. */
const DEGREES_A_COUNT = 0.022;

class Tuning extends Store<Values> {
  set<Name extends keyof Values>(name: Name, value: Values[Name]): void {
    write(`fray.${name}`, value);
    this.update({ [name]: value });
  }

  reset(): void {
    for (const name of ["sensitivity", "fieldOfView", "invert"] as const) {
      this.set(name, DEFAULTS[name]);
    }
  }

  /** The degrees down and to the left for a motion of the mouse. */
  turnOf(across: number, down: number): [down: number, left: number] {
    const { sensitivity, invert } = this.state;
    const degrees = sensitivity * DEGREES_A_COUNT;
    return [(invert ? -down : down) * degrees, -across * degrees];
  }
}

export function isWithin(name: keyof typeof RANGES, value: unknown): value is number {
  return typeof value === "number" && value >= RANGES[name].low && value <= RANGES[name].high;
}

function storedNumber(name: keyof typeof RANGES): number {
  const value = read(`fray.${name}`);
  return isWithin(name, value) ? value : DEFAULTS[name];
}

export const tuning = new Tuning({
  sensitivity: storedNumber("sensitivity"),
  fieldOfView: storedNumber("fieldOfView"),
  invert: read("fray.invert") === true,
  netGraph: read("fray.netGraph") === true,
});
