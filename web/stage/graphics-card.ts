// Whether WebGL runs on a graphics card, or in software.

const SOFTWARE_DRIVERS = /swiftshader|llvmpipe|softpipe|software|basic render/i;

let known: boolean | undefined;

export function hasGraphicsCard(): boolean {
  known ??= probe();
  return known;
}

/** Browsers do not always admit to the caveat, so the driver's name counts too. */
function probe(): boolean {
  const canvas = document.createElement("canvas");
  const context = canvas.getContext("webgl", { failIfMajorPerformanceCaveat: true });
  if (!context) return false;
  const names = context.getExtension("WEBGL_debug_renderer_info");
  const driver = context.getParameter(names?.UNMASKED_RENDERER_WEBGL ?? context.RENDERER);
  context.getExtension("WEBGL_lose_context")?.loseContext();
  return !SOFTWARE_DRIVERS.test(driver);
}
