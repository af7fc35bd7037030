// The other controller: it moves the view by keys and by dragging, and tells the game nothing.

import type { Point } from "../../scene/format";
import type { View } from "../../stage/camera";
import { add, clamp, subtract } from "../../stage/geometry";
import type { Controller, Key, Touch } from "./controller";
import { type Sights, toWorld } from "./sights";

const WAYS: Record<string, Point> = {
  ArrowUp: [0, -1],
  ArrowDown: [0, 1],
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  KeyW: [0, -1],
  KeyS: [0, 1],
  KeyA: [-1, 0],
  KeyD: [1, 0],
};
const ZOOMS: Record<string, number> = { "+": 1.25, "=": 1.25, "-": 0.8 };
const [LEAST_ZOOM, MOST_ZOOM] = [1 / 8, 8];
/** How long it takes to move by the picture's width. */
const CROSSING_MS = 1500;

export class FreeCamera implements Controller {
  /** Null until it is first moved: the game's own view is shown till then. */
  view: View | null = null;
  private readonly held = new Map<string, Point>();
  /** The place in the world that the pointer holds. */
  private grip: Point | null = null;
  private movedAt = 0;

  constructor(private readonly sights: Sights) {}

  keyDown({ key, code }: Key): boolean {
    const [way, factor] = [WAYS[code], ZOOMS[key]];
    if (way && this.held.size === 0) this.movedAt = performance.now();
    if (way) this.held.set(code, way);
    else if (factor) this.zoom(factor);
    return Boolean(way ?? factor);
  }

  keyUp({ code }: Key): void {
    this.pulse(performance.now());
    this.held.delete(code);
  }

  pointerDown({ screen }: Touch): void {
    this.grip = toWorld(screen, this.current);
  }

  pointerMove({ screen }: Touch): void {
    if (this.grip) this.shift(subtract(this.grip, toWorld(screen, this.current)));
  }

  pointerUp(): void {
    this.grip = null;
  }

  releaseAll(): void {
    this.held.clear();
    this.grip = null;
  }

  pulse(now: number): void {
    const width = this.sights.latest.extent[0] / this.current.zoom;
    const step = (width * (now - this.movedAt)) / CROSSING_MS;
    this.movedAt = now;
    for (const [x, y] of this.held.values()) this.shift([x * step, y * step]);
  }

  private get current(): View {
    return this.view ?? this.sights.latest.view;
  }

  private shift(by: Point): void {
    this.view = { ...this.current, position: add(this.current.position, by) };
  }

  /** About the picture's middle. */
  private zoom(factor: number): void {
    const [width, height] = this.sights.latest.extent;
    const middle: Point = [width / 2, height / 2];
    const before = toWorld(middle, this.current);
    this.view = { ...this.current, zoom: clamp(this.current.zoom * factor, LEAST_ZOOM, MOST_ZOOM) };
    this.shift(subtract(before, toWorld(middle, this.view)));
  }
}
