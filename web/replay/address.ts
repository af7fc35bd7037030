// The fragment of the page's address: #tick=N&view=SEAT and a 3D picture's camera, all optional.

import type { CameraMode } from "../space/cameras/cameras";
import type { Gaze } from "../space/cameras/subjects";
import { SPECTATOR } from "./format";

/** How a 3D match is looked at. */
export interface Shot {
  camera?: CameraMode | undefined;
  /** A seat. */
  follow?: number | null;
  /** Of the free camera. */
  eye?: Gaze | undefined;
}

export interface Address {
  tick: number | null;
  view: number;
  shot: Shot;
}

const CAMERAS: CameraMode[] = ["first", "chase", "free"];

/** A view that is not among `views` gives way to the first that is. */
export function parseAddress(fragment: string, views: readonly number[]): Address {
  const parameters = new URLSearchParams(fragment.replace(/^#/, ""));
  const wholeNumber = (name: string) => {
    const text = parameters.get(name) ?? "";
    return /^\d+$/.test(text) ? Number(text) : null;
  };
  const view = wholeNumber("view") ?? SPECTATOR;
  return {
    tick: wholeNumber("tick"),
    view: views.includes(view) ? view : (views[0] ?? SPECTATOR),
    shot: {
      camera: CAMERAS.find((mode) => mode === parameters.get("camera")),
      follow: wholeNumber("follow"),
      eye: parseEye(parameters.get("eye") ?? ""),
    },
  };
}

/** "x,y,z,pitch,yaw", of which the angles may be left out. */
function parseEye(text: string): Gaze | undefined {
  const [x = NaN, y = NaN, z = NaN, pitch = 0, yaw = 0] = text.split(",").map(Number);
  const sound = [x, y, z, pitch, yaw].every(Number.isFinite);
  return sound ? { position: [x, y, z], angles: [pitch, yaw, 0] } : undefined;
}

export function formatAddress(tick: number, view: number): string {
  return view === SPECTATOR ? `#tick=${tick}` : `#tick=${tick}&view=${view}`;
}
