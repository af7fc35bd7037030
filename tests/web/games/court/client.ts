// Uses the 3D part of the contract. Tests reach its engine as `window.engine`, and set `window.shown`.

import type { GameTypes, SpaceEngine, SpaceGame, SpaceModule, SpaceRefDef } from "fray-client";

interface Types extends GameTypes {
  events: { shot: { seat: number } };
  entities: { player: object; mark: null };
  action: { weapon: number };
}

const calls: unknown[][] = [];
const tests = Object.assign(window, { calls }) as {
  /** Laid over each frame's definition. */
  shown?: Partial<SpaceRefDef>;
  hudSize?: [number, number];
  places?: object;
};
const FAR = 4096;
const MARK = 24;

/** Puts a green block where the player aims. */
function mark(engine: SpaceEngine<Types>): void {
  const from = engine.calcView().position;
  const { x, y, z } = engine.axesOf(engine.aim).forward;
  const far = { x: from.x + FAR * x, y: from.y + FAR * y, z: from.z + FAR * z };
  const { end } = engine.trace(from, far);
  engine.spawn("mark", {
    position: { x: end.x - MARK, y: end.y - MARK, z: end.z - MARK },
    look: { kind: "box", size: { x: 2 * MARK, y: 2 * MARK, z: 2 * MARK }, color: "#00ff00" },
    data: null,
  });
}

function create(engine: SpaceEngine<Types>): SpaceGame<Types> {
  Object.assign(window, { engine });
  return {
    hidesCrosshair: true,
    init: () => calls.push(["init"]),
    shutdown: () => calls.push(["shutdown"]),
    events: { shot: ({ seat }) => seat === engine.seat && mark(engine) },
    entities: {
      mark: {},
      player: {
        think({ position }) {
          tests.places = { entity: position, motion: engine.motion?.origin };
        },
      },
    },
    input(input) {
      if (input.kind !== "keyDown") return false;
      calls.push(["keyDown", input.code, input.control ?? null]);
      return input.control === "weapon_3" && engine.send({ weapon: 7 });
    },
    calcView: () => ({ ...engine.calcView(), ...(engine.isHeld("zoom") && { fieldOfView: 30 }) }),
    updateRefDef: (refDef) => Object.assign(refDef, tests.shown),
    draw(hud) {
      tests.hudSize = [hud.width, hud.height];
      hud.rect(0, hud.height - 20, 20, 20, { color: "#ffff00" });
    },
  };
}

export default {
  name: "court",
  author: "Fray",
  dimensions: 3,
  controls: [{ name: "zoom", label: "Zoom", keys: ["z"] }],
  create,
} satisfies SpaceModule<Types>;
