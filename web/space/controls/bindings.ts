// Which keys work which controls: the engine's, the game's, and what a person has made of them.

import { read, write } from "../../app/memory";
import { describe } from "../../live/actions";
import { Store } from "../../live/store";
import type { Action } from "../../scene/format";
import { placeOf } from "./keys";

export interface Control {
  /** As the console knows it. */
  name: string;
  label: string;
  /** By their places. */
  keys: readonly string[];
  /** It is the game's or its module's, not the engine's. */
  own?: boolean;
  /** What a game's control adds to each command while it is down. */
  fields?: Action;
}

const ENGINE_CONTROLS: Control[] = [
  { name: "forward", label: "Forward", keys: ["KeyW", "ArrowUp"] },
  { name: "back", label: "Back", keys: ["KeyS", "ArrowDown"] },
  { name: "left", label: "Step left", keys: ["KeyA"] },
  { name: "right", label: "Step right", keys: ["KeyD"] },
  { name: "turn_left", label: "Turn left", keys: ["ArrowLeft"] },
  { name: "turn_right", label: "Turn right", keys: ["ArrowRight"] },
  { name: "jump", label: "Jump, or go up", keys: ["Space"] },
  { name: "crouch", label: "Crouch, or go down", keys: ["KeyC", "ShiftLeft"] },
  { name: "camera", label: "Change the camera", keys: ["KeyV"] },
  { name: "follow", label: "Watch the next player", keys: ["KeyN"] },
];

/** The keys that a person has chosen, by control. Games that name a control alike share them. */
const CHOSEN = "fray.bindings";

interface State {
  controls: readonly Control[];
  /** The names of those of the game's that get a button on a touch screen. Absent: all. */
  touchable?: readonly string[];
}

export class Bindings extends Store<State> {
  private defaults: readonly Control[] = [];
  private chosen = readChosen();

  /** `declared` is the game's `controls.keys`. */
  constructor(declared: Record<string, Action>) {
    super({ controls: [] });
    this.declare([...ENGINE_CONTROLS, ...controlsOf(declared)]);
  }

  /** A later control takes a key from an earlier one, and adds to one of the same name. */
  declare(controls: readonly Control[]): void {
    for (const control of controls) {
      const others = this.defaults.map((other) => without(other, control.keys));
      const old = others.find(({ name }) => name === control.name);
      const joined = { ...(old ?? control), keys: [...(old?.keys ?? []), ...control.keys] };
      this.defaults = old ? others.with(others.indexOf(old), joined) : [...others, control];
    }
    this.resolve();
  }

  offerToTouch(touchable: readonly string[] | undefined): void {
    this.update({ touchable });
  }

  named(name: string): Control | undefined {
    return this.state.controls.find((control) => control.name === name);
  }

  at(place: string): Control | undefined {
    return this.state.controls.find(({ keys }) => keys.includes(place));
  }

  /** The key leaves whatever control it had. */
  bind(place: string, name: string): void {
    this.unbind(place);
    this.choose(name, [...(this.named(name)?.keys ?? []), place]);
  }

  unbind(place: string): void {
    const control = this.at(place);
    if (control) this.choose(control.name, without(control, [place]).keys);
  }

  /** Controls that only other games have keep their keys. */
  reset(): void {
    for (const { name } of this.defaults) this.chosen.delete(name);
    this.save();
  }

  private choose(name: string, keys: readonly string[]): void {
    this.chosen.set(name, keys);
    this.save();
  }

  private save(): void {
    write(CHOSEN, [...this.chosen]);
    this.resolve();
  }

  private resolve(): void {
    const taken = this.defaults.flatMap(({ name }) => this.chosen.get(name) ?? []);
    const controls = this.defaults.map((control) => {
      const keys = this.chosen.get(control.name);
      return keys ? { ...control, keys } : without(control, taken);
    });
    this.update({ controls });
  }
}

/** `{ weapon = 2 }` makes the control `weapon_2`. */
function controlsOf(declared: Record<string, Action>): Control[] {
  return Object.entries(declared).map(([key, fields]) => {
    const words = describe(fields);
    const name = words.toLowerCase().replace(/[^\p{L}\p{N}.-]+/gu, "_");
    const label = words.charAt(0).toUpperCase() + words.slice(1);
    return { name, label, keys: placesOf([key]), own: true, fields };
  });
}

/** A name that is no key's is left out: its control can still be bound. */
export function placesOf(names: readonly unknown[]): string[] {
  return names.flatMap((name) => placeOf(String(name)) ?? []);
}

function without(control: Control, places: readonly string[]): Control {
  return { ...control, keys: control.keys.filter((place) => !places.includes(place)) };
}

function readChosen(): Map<string, readonly string[]> {
  const stored = read(CHOSEN);
  const entries: unknown[][] = Array.isArray(stored) ? stored.filter(Array.isArray) : [];
  return new Map(
    entries.flatMap(([name, keys]) =>
      Array.isArray(keys) ? [[String(name), placesOf(keys)]] : [],
    ),
  );
}
