// The player's controller: it turns a game's declared keys, pointer and clickable items into actions.

import type { Field, Game } from "../../api/types";
import type { Input, Pointer } from "../../client/contract";
import { vectorOf } from "../../client/looks";
import type { Action, Item, Point } from "../../scene/format";
import { Inputs } from "../../stage/figure";
import { clamp } from "../../stage/geometry";
import { merge } from "../actions";
import { targetAt } from "../hit-boxes";
import { EARLY_MS, fold, type Keys } from "../keypad";
import { Store } from "../store";
import { toggled } from "../useDraft";
import type { Controller, Key, Touch } from "./controller";
import { Pacer } from "./pacer";
import { type Sight, type Sights, toWorld } from "./sights";

export interface Cockpit {
  sights: Sights;
  /** False in lock-step, where any action uses up a turn. */
  flowing: boolean;
  /** Returns false if the action cannot be sent now. */
  act(action: Action, seen: number, held?: boolean): boolean;
  /** Returns true if the game's module keeps the input for itself. */
  offer(input: Input): boolean;
}

export class Pilot extends Store<{ picked: readonly Item[] }> implements Controller, Keys {
  private readonly bindings: Map<string, Action>;
  private readonly pacer: Pacer;
  /** Every key that is down, by its place, since Shift may change what it types. */
  private readonly keys = new Map<string, Key>();
  /** The actions of the declared ones, and of the buttons on the screen. */
  private readonly held = new Map<string, Action>();
  private readonly view = new Inputs();
  private touch: Touch | null = null;
  /** Whose press it is, while the pointer is down. */
  private button: "game" | "other" | null = null;
  private early: { action: Action; seen: number; at: number } | null = null;
  /** What the input that is being handled was aimed at. */
  private aim: Sight | null = null;

  constructor(
    private readonly game: Game,
    private readonly cockpit: Cockpit,
  ) {
    super({ picked: [] });
    this.bindings = new Map(Object.entries(game.keys).map(([key, action]) => [fold(key), action]));
    this.pacer = new Pacer(1000 / (game.tick_rate || 1), () => this.sendControls());
  }

  get pointer(): Pointer | null {
    if (!this.touch) return null;
    const { screen, finger } = this.touch;
    const position = vectorOf(toWorld(screen, this.sight.view));
    return { position, screen: vectorOf(screen), down: this.button !== null, touch: finger };
  }

  isDown(name: string): boolean {
    const named = ({ key, code }: Key) => fold(key) === fold(name) || fold(code) === fold(name);
    return this.held.has(fold(name)) || [...this.keys.values()].some(named);
  }

  /** Sends these fields at once, over those of the controls. */
  readonly play = (fields: Action): boolean => {
    const now = performance.now();
    const [action, seen] = [{ ...this.controls(), ...fields }, this.sight.tick];
    const sent = this.cockpit.act(action, seen);
    this.early = sent || this.cockpit.flowing ? null : { action, seen, at: now };
    this.pacer.pressed(now);
    return sent;
  };

  press(name: string, place = fold(name)): void {
    const action = this.bindings.get(fold(name));
    if (!action) return;
    this.pacer.settle();
    this.held.delete(place); // The latest key wins a field that two of them set.
    this.held.set(place, action);
    this.play({});
  }

  release(name: string): void {
    if (this.held.delete(fold(name))) this.pacer.released();
  }

  tap(name: string): void {
    this.press(name);
    this.release(name);
  }

  /** A partial item's fields are set aside, and added to the next whole action. */
  readonly pick = (item: Item): void => {
    const { picked } = this.state;
    if (item.partial) {
      this.update({ picked: toggled(picked, item) });
    } else if (this.play(merge([...picked, item].map(({ action }) => action))) && picked.length) {
      this.update({ picked: [] });
    }
  };

  keyDown({ key, code, repeat }: Key, sight: Sight): boolean {
    const name = [key, code].find((each) => this.bindings.has(fold(each)));
    if (repeat) return name !== undefined;
    this.keys.set(code, { key, code, repeat });
    return this.aimedAt(sight, () => {
      if (this.cockpit.offer({ kind: "keyDown", key, code })) return true;
      if (name !== undefined) this.press(name, fold(code));
      return name !== undefined;
    });
  }

  keyUp({ key, code }: Key): void {
    if (!this.keys.delete(code)) return;
    this.release(code);
    this.cockpit.offer({ kind: "keyUp", key, code });
  }

  pointerDown(touch: Touch): void {
    const { screen, sight } = touch;
    this.lift(); // A second finger is a second press.
    this.pacer.settle();
    this.touch = touch;
    this.button = "other";
    this.aimedAt(sight, () => {
      if (this.offerPointer("pointerDown") || screen[1] > sight.extent[1]) return;
      const target = targetAt(sight.scene, toWorld(screen, sight.view), screen);
      if (target) {
        this.pick(target.item);
      } else if (this.game.pointer) {
        this.button = "game";
        this.play({});
      }
    });
  }

  pointerMove(touch: Touch): void {
    this.touch = touch;
    if (!this.offerPointer("pointerMove") && this.game.pointer) this.pacer.moved();
  }

  pointerUp(touch: Touch): void {
    this.touch = touch;
    this.lift();
  }

  releaseAll(): void {
    for (const key of [...this.keys.values()]) this.keyUp(key);
    for (const place of [...this.held.keys()]) this.release(place);
    this.lift();
    this.early = null;
  }

  pulse(now: number): void {
    const { early } = this;
    this.followCamera();
    if (!early) this.pacer.pulse(now, this.holding);
    else if (now - early.at > EARLY_MS || this.cockpit.act(early.action, early.seen)) {
      this.early = null;
    }
  }

  private get sight(): Sight {
    return this.aim ?? this.cockpit.sights.latest;
  }

  private get holding(): boolean {
    return this.held.size > 0 || this.button === "game";
  }

  /** A pointer that rests on the screen moves through the world with the view. */
  private followCamera(): void {
    const { position, zoom } = this.sight.view;
    if (this.view.changed([...position, zoom]) && this.touch && this.game.pointer) {
      this.pacer.moved();
    }
  }

  private aimedAt<Result>(sight: Sight, handle: () => Result): Result {
    this.aim = sight;
    const result = handle();
    this.aim = null;
    return result;
  }

  private lift(): void {
    if (this.button === null) return;
    if (this.button === "game") this.pacer.released();
    this.button = null;
    this.offerPointer("pointerUp");
  }

  private offerPointer(kind: "pointerDown" | "pointerMove" | "pointerUp"): boolean {
    const { pointer } = this;
    return pointer !== null && this.cockpit.offer({ kind, pointer });
  }

  private sendControls(): void {
    const { cockpit, holding } = this;
    if (cockpit.flowing || holding) cockpit.act(this.controls(), this.sight.tick, holding);
  }

  private controls(): Action {
    return merge([this.pointerFields(), ...this.held.values()]);
  }

  /** Until the pointer has been over the picture, it is in the middle. */
  private pointerFields(): Action {
    const { pointer, player_action } = this.game;
    if (!pointer) return {};
    const { extent, view } = this.sight;
    const [across, down] = this.touch?.screen ?? [extent[0] / 2, extent[1] / 2];
    const inside: Point = [clamp(across, 0, extent[0]), clamp(down, 0, extent[1])];
    const [x, y] = toWorld(inside, view);
    const field = (name: string) => player_action.find((each) => each.name === name);
    return {
      [pointer.x]: fitted(x, field(pointer.x)),
      [pointer.y]: fitted(y, field(pointer.y)),
      ...(pointer.down && { [pointer.down]: this.button === "game" }),
    };
  }
}

/** A whole number names the cell that the pointer is in. */
function fitted(value: number, field: Field | undefined): number {
  const { kind, low = -Infinity, high = Infinity } = field?.type ?? {};
  return clamp(kind === "int" ? Math.floor(value) : Math.round(value * 1000) / 1000, low, high);
}
