// What a person holds, by keys, buttons or a stick, and what all that together asks for.

import { merge } from "../../live/actions";
import type { Action } from "../../scene/format";
import type { Wish } from "../cameras/cameras";
import type { Control } from "./bindings";

export class Hands {
  /** Of a stick on the screen, each from -1 to 1. */
  stick = { forward: 0, side: 0 };
  /** By place. The latest wins a field that two of them set. */
  readonly held = new Map<string, Control>();

  holds(control: string): boolean {
    return [...this.held.values()].some(({ name }) => name === control);
  }

  get wish(): Wish {
    return {
      forward: this.axis("forward", "back") || this.stick.forward,
      side: this.axis("right", "left") || this.stick.side,
      up: this.axis("jump", "crouch"),
    };
  }

  /** 1 turns to the left. */
  get turn(): number {
    return this.axis("turn_left", "turn_right");
  }

  /** A player's action, but for where they look. */
  get action(): Action {
    const { forward, side } = this.wish;
    const movement = { forward, side, jump: this.holds("jump"), crouch: this.holds("crouch") };
    return merge([movement, ...[...this.held.values()].map(({ fields }) => fields)]);
  }

  private axis(plus: string, minus: string): number {
    return Number(this.holds(plus)) - Number(this.holds(minus));
  }
}
