// The engine object that a 3D game's module is handed.

import type { Space } from "../../live/space/space";
import type { Triple } from "../../scene/spatial";
import { labelOf } from "../../space/controls/keys";
import { axesOf, type Eye } from "../../space/eye";
import { CONTENTS } from "../../space/physics/contents";
import type { Motion, SpaceEngine, SpaceView, Trace, Vector3 } from "../contract";
import { type EngineParts, sharedEngine, withGetters } from "../engine";
import { vectorOf } from "../looks";
import { fromAngles, fromVector, toAngles, toVector } from "./looks";

const LIQUIDS = ["lava", "slime", "water"] as const;

type Current = "controller" | "camera" | "touch" | "aim" | "motion";

/** `ownEye` gives the camera's eye in the latest frame. */
export function spaceEngine(parts: EngineParts, space: Space, ownEye: () => Eye): SpaceEngine {
  const { session, helm, cameras, bindings, survey, projector } = space;
  const shared = sharedEngine<SpaceEngine>(parts);
  const calls: Omit<SpaceEngine, keyof typeof shared | Current> = {
    calcView: () => viewOf(ownEye()),
    axesOf(angles) {
      const { forward, right, up } = axesOf(fromAngles(angles));
      return { forward: toVector(forward), right: toVector(right), up: toVector(up) };
    },
    toScreen(position) {
      const place = projector.project(fromVector(position));
      return place && vectorOf(place);
    },
    trace: (start, end, box) => traceOf(space, start, end, box),
    liquidAt(position) {
      const contents = survey.contents(fromVector(position));
      return LIQUIDS.find((liquid) => contents & CONTENTS[liquid]) ?? null;
    },
    particles({ position, trail, velocity, ...rest }) {
      const places = { trail: optional(trail), velocity: optional(velocity) };
      space.stage?.burst({ ...rest, ...places, position: fromVector(position) });
    },
    playSound: (name, { position, volume, pitch } = {}) =>
      session.assets.play(name, { position: optional(position), volume, pitch }),
    isDown: (key) => helm.isDown(key),
    isHeld: (control) => helm.hands.holds(control),
    keysOf: (control) => bindings.named(control)?.keys.map(labelOf) ?? [],
    send: (fields) => helm.send({ ...fields }),
  };
  return withGetters(Object.assign(shared, calls), {
    controller: () => (cameras.state.mode === "free" ? ("camera" as const) : ("player" as const)),
    camera: () => ({ ...cameras.state, ...(cameras.state.mode === "free" && { seat: 0 }) }),
    touch: () => helm.touched,
    aim: () => toAngles(helm.aim),
    motion: () => motionOf(space),
  });
}

export function viewOf({ position, angles, fieldOfView, hidden }: Eye): SpaceView {
  return { position: toVector(position), angles: toAngles(angles), fieldOfView, hidden };
}

function optional(vector: Vector3 | undefined): Triple | undefined {
  return vector && fromVector(vector);
}

function motionOf({ predicted }: Space): Motion | null {
  if (!predicted) return null;
  const { origin, velocity, grounded, crouched } = predicted;
  return { origin: toVector(origin), velocity: toVector(velocity), grounded, crouched };
}

function traceOf({ survey }: Space, ...[from, to, box]: Parameters<SpaceEngine["trace"]>): Trace {
  const [mins, maxs] = [optional(box?.mins), optional(box?.maxs)];
  const trace = survey.trace(fromVector(from), fromVector(to), mins, maxs);
  const { fraction, end, normal, contents, startsInside } = trace;
  const sky = (contents & CONTENTS.sky) !== 0;
  return { fraction, end: toVector(end), normal: toVector(normal), sky, startsInside };
}
