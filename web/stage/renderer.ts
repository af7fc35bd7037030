// Chooses what to draw with.

import { autoDetectRenderer, type Renderer } from "pixi.js";

const SOFTWARE_DRIVERS = /swiftshader|llvmpipe|softpipe|software|basic render/i;

let accelerated: boolean | undefined;

/** Without a graphics card, WebGL takes many times the work of a plain canvas for each frame. */
export function createRenderer(): Promise<Renderer> {
  accelerated ??= hasGraphicsCard();
  return autoDetectRenderer({
    preference: accelerated ? ["webgl", "canvas"] : ["canvas"],
    antialias: true,
    backgroundAlpha: 0,
    skipExtensionImports: true,
  });
}

/** Browsers do not always admit to the caveat, so the driver's name counts too. */
function hasGraphicsCard(): boolean {
  const canvas = document.createElement("canvas");
  const context = canvas.getContext("webgl", { failIfMajorPerformanceCaveat: true });
  if (!context) return false;
  const names = context.getExtension("WEBGL_debug_renderer_info");
  const driver = context.getParameter(names?.UNMASKED_RENDERER_WEBGL ?? context.RENDERER);
  context.getExtension("WEBGL_lose_context")?.loseContext();
  return !SOFTWARE_DRIVERS.test(driver);
}
