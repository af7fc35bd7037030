// The camera: where the scene puts it, and what it then sees.

import { CAMERA_ID, type Item, type Point, type Size } from "../scene/format";
import type { Scene } from "../scene/scene";
import { clamp } from "./geometry";
import type { Viewport } from "./viewport";

export interface View {
  /** The place in the scene that is at the picture's top left. */
  position: Point;
  /** 1 shows as much as the grid, and 2 half as much each way. */
  zoom: number;
}

const [LEAST_ZOOM, MOST_ZOOM] = [1 / 64, 64];

export function cameraOf(scene: Scene): Item | undefined {
  return scene.items.find((item) => item.id === CAMERA_ID);
}

/** A view that can be drawn: any number that makes no sense is taken from `fallback`. */
export function soundView({ position, zoom }: View, fallback: View): View {
  return {
    position: position.every(Number.isFinite) ? position : fallback.position,
    zoom: zoom > 0 ? clamp(zoom, LEAST_ZOOM, MOST_ZOOM) : fallback.zoom,
  };
}

/** The camera moves by whole device pixels, so that what stands still does not shimmer. */
export function seenThrough(screen: Viewport, { position, zoom }: View): Viewport {
  const scale = screen.scale * zoom;
  const snap = (axis: 0 | 1) =>
    screen.origin[axis] + Math.round((position[axis] - screen.origin[axis]) * scale) / scale;
  return { origin: [snap(0), snap(1)], scale, size: screen.size };
}

/** How much of the scene a viewport shows. */
export function extentOf({ size, scale }: Viewport): Size {
  return [size[0] / scale, size[1] / scale];
}

export function clientToScene(point: Point, viewport: Viewport, canvas: DOMRect): Point {
  const [width, height] = extentOf(viewport);
  return [
    viewport.origin[0] + ((point[0] - canvas.left) / canvas.width) * width,
    viewport.origin[1] + ((point[1] - canvas.top) / canvas.height) * height,
  ];
}

export function sceneToClient(point: Point, viewport: Viewport, canvas: DOMRect): Point {
  const [width, height] = extentOf(viewport);
  return [
    canvas.left + ((point[0] - viewport.origin[0]) / width) * canvas.width,
    canvas.top + ((point[1] - viewport.origin[1]) / height) * canvas.height,
  ];
}

/** Lets what is laid over the picture follow the camera in CSS. Shifts are shares of the grid. */
export function publishView(style: CSSStyleDeclaration, screen: Viewport, world: Viewport): void {
  const shift = (axis: 0 | 1) =>
    (world.origin[axis] - screen.origin[axis]) / extentOf(screen)[axis];
  style.setProperty("--view-x", String(shift(0) || 0));
  style.setProperty("--view-y", String(shift(1) || 0));
  style.setProperty("--view-zoom", String(world.scale / screen.scale || 1));
}
