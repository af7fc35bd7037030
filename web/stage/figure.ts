// What every kind of drawn item has in common.

import type { Container } from "pixi.js";
import type { Scene } from "../scene/scene";
import type { Pictures } from "./pictures";
import type { SpriteTextures } from "./sprite-textures";
import type { Pose } from "./transition";
import type { Viewport } from "./viewport";

export interface Surroundings {
  /** Device pixels to a cell. */
  scale: number;
  /** The part of the scene that is on show. */
  viewport: Viewport;
  /** False on a plain canvas. */
  canFilter: boolean;
  pictures: Pictures;
  sprites: SpriteTextures;
  assets: Scene["assets"];
  /** The match's time at the moment on show, and the length of a tick. */
  seconds: number;
  tickSeconds: number;
  /** The ids of the rects that need an edge. */
  touchingCells: ReadonlySet<string>;
}

/** Draws one item, in device pixels about its centre. The stage places and turns it. */
export interface Figure {
  readonly view: Container;
  /** It draws about the item's position instead. */
  readonly atPosition?: boolean;
  /** As last updated, it changes with time alone. */
  readonly animated?: boolean;
  /** Called for each drawing of the stage, so it must be cheap when little has changed. */
  update(pose: Pose, surroundings: Surroundings): void;
}

/** The longest side of a texture, in pixels. Anything larger is rasterised at this and scaled. */
export const LARGEST_TEXTURE = 4096;

/** Tells whether the inputs of some costly work differ from the last time. */
export class Inputs {
  private last: readonly unknown[] | null = null;

  changed(inputs: readonly unknown[]): boolean {
    const last = this.last;
    this.last = inputs;
    return last?.length !== inputs.length || inputs.some((input, index) => input !== last[index]);
  }
}
