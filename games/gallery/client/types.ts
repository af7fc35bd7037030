// What the Lua half sends, and what the module keeps.

import type { GameTypes, Vector } from "fray-client";

/** The fields of a player that `game.client_fields` names. */
export interface Shooter {
  seat: number;
  ammo: number;
  reloading: boolean;
  streak: number;
  multiplier: number;
}

export interface Types extends GameTypes {
  data: { wave: number; hole_layer: number };
  options: { waves: number };
  events: { miss: Vector; ouch: Vector; feathers: Vector & { color: string } };
  entities: {
    player: Shooter;
    stock_hud: unknown;
    // The server never hears of these two.
    hole: null;
    feather: { velocity: Vector; spin: number };
  };
}
