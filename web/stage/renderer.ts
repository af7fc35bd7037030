// Chooses what to draw with.

import { autoDetectRenderer, type Renderer } from "pixi.js";
import { hasGraphicsCard } from "./graphics-card";

/** Without a graphics card, WebGL takes many times the work of a plain canvas for each frame. */
export function createRenderer(): Promise<Renderer> {
  return autoDetectRenderer({
    preference: hasGraphicsCard() ? ["webgl", "canvas"] : ["canvas"],
    antialias: true,
    backgroundAlpha: 0,
    skipExtensionImports: true,
  });
}
