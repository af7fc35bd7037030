// Makes still pictures of scenes, in turn, on one hidden stage: a page gets few WebGL contexts.

import type { SceneUpdate } from "../scene/format";
import { type Scene, SceneBuilder } from "../scene/scene";
import { spatialLevelOf } from "../scene/spatial";
import { Stage } from "./stage";

export interface Photograph {
  canvas: HTMLCanvasElement;
  background: string | null;
}

const SIZE = { width: "560px", height: "420px" };

const element = document.createElement("div");
Object.assign(element.style, SIZE, { position: "fixed", top: "0", right: "100%" });
element.inert = true;

let stage: Promise<Stage> | undefined;
let queue: Promise<unknown> = Promise.resolve();

/** A moment of a match. */
export type Subject = SceneUpdate & { tick: number };

/** The update starts from an empty scene, and its asset paths are addresses. */
export function photograph(update: Subject, tickRate: number): Promise<Photograph> {
  const builder = new SceneBuilder();
  builder.apply(update);
  const scene = builder.snapshot();
  if (scene.items.length === 0) return Promise.reject(new Error("There is nothing to show."));
  const taken = queue.then(() => take(scene, update.tick, tickRate));
  queue = taken.catch(() => {});
  return taken;
}

async function take(scene: Scene, tick: number, tickRate: number): Promise<Photograph> {
  document.body.append(element);
  try {
    if (spatialLevelOf(scene) !== undefined) return await takeInSpace(scene, tick, tickRate);
    stage ??= Stage.create(element, (assetPath) => assetPath);
    const ready = await stage;
    ready.tickRate = tickRate;
    ready.show(scene, tick);
    await allDrawn();
    return { canvas: ready.photograph(), background: scene.background };
  } finally {
    element.remove();
  }
}

/** A 3D stage holds a whole level, so it is not kept. */
async function takeInSpace(scene: Scene, tick: number, tickRate: number): Promise<Photograph> {
  if (!("WebGLRenderingContext" in window)) throw new Error("This browser has no WebGL.");
  const { SpaceViewer } = await import("../space/viewer/viewer");
  const viewer = await SpaceViewer.create(element, (assetPath) => assetPath);
  try {
    viewer.tickRate = tickRate;
    viewer.show(scene, tick);
    await viewer.stage.settled();
    if (viewer.stage.failure) throw new Error(viewer.stage.failure);
    return { canvas: viewer.stage.photograph(), background: scene.background };
  } finally {
    viewer.destroy();
  }
}

function allDrawn(): Promise<void> {
  return new Promise((resolve) => {
    const check = () => {
      if (element.dataset.tick === undefined) return;
      observer.disconnect();
      resolve();
    };
    const observer = new MutationObserver(check);
    observer.observe(element, { attributeFilter: ["data-tick"] });
    check();
  });
}
