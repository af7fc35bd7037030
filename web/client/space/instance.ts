// A 3D game's instance of a module, and the making of its frames.

import type { Space } from "../../live/space/space";
import type { Item } from "../../scene/format";
import type { Scene } from "../../scene/scene";
import type { Triple } from "../../scene/spatial";
import { along, anglesOf } from "../../space/cameras/angles";
import { placesOf } from "../../space/controls/bindings";
import { axesOf, type Eye, RADIANS_IN_A_DEGREE } from "../../space/eye";
import type { SpaceFigure, SpaceGame, SpaceRefDef, SpaceView, ViewModel } from "../contract";
import { type AnyTypes, Instance } from "../instance";
import type { Registration } from "../module";
import { spaceEngine, viewOf } from "./engine";
import { fromAngles, fromVector, itemOf, SPACE_POSES, toAngles, toVector } from "./looks";

/** A frame, as the module would have it. */
export interface SpaceComposition {
  scene: Scene;
  eye: Eye;
  /** The height of the HUD's own strip. */
  strip: number;
  blend: string | null;
}

export class SpaceInstance extends Instance<SpaceGame<AnyTypes>> {
  /** The camera's own, in the latest frame. */
  private eye: Eye;

  constructor(
    registration: Registration,
    private readonly space: Space,
  ) {
    super(registration, space.session, space.world, SPACE_POSES);
    const { module } = registration;
    this.eye = space.cameras.eye(space.world.scene());
    this.create((parts) => {
      if (!("dimensions" in module))
        throw new Error("this map is in 3D, but it has no dimensions: 3");
      const controls = module.controls ?? [];
      space.bindings.declare(
        controls.map(({ name, label, keys }) => ({ name, label, keys: placesOf(keys), own: true })),
      );
      space.bindings.offerToTouch(module.touchControls);
      return module.create(spaceEngine(parts, space, () => this.eye));
    });
  }

  /** Whether the module replaces this part of the stock HUD. */
  hides(part: "Crosshair" | "Names"): boolean {
    return this.alive && this.game[`hides${part}`] === true;
  }

  /** All of a frame's calls up to the drawing of the world. `eye` is the camera's own. */
  compose(scene: Scene, eye: Eye, hudIsOn: boolean): SpaceComposition | undefined {
    const { game, entities } = this;
    const { mode } = this.space.cameras.state;
    this.eye = eye;
    this.startFrame(scene);
    const refDef: SpaceRefDef = {
      view: (mode !== "free" && this.call("calcView", () => game.calcView?.())) || viewOf(eye),
      figures: [],
      lights: [],
      viewModel: (mode === "first" && this.call("viewModel", () => game.viewModel?.())) || null,
      blend: null,
    };
    const strip = this.strip(hudIsOn);
    return this.call("updateRefDef", () => {
      game.updateRefDef?.(refDef);
      const shown = soundEye(refDef.view, eye);
      const items = [...entities.draw(scene.items), ...this.itemsOf(refDef, shown)];
      return { scene: { ...scene, items }, eye: shown, strip, blend: refDef.blend };
    });
  }

  private itemsOf({ figures, lights, viewModel }: SpaceRefDef, eye: Eye): Item[] {
    const { tickRate } = this.world;
    const all = [...figures, ...lights.map((light): SpaceFigure => ({ ...light, kind: "light" }))];
    const items = all.map((figure, index) => itemOf(`@figure ${index}`, figure, tickRate));
    if (!viewModel) return items;
    return [...items, { ...itemOf("@view model", inWorld(viewModel, eye), tickRate), held: true }];
  }
}

/** An eye that can be drawn: any number that makes no sense is taken from `fallback`. */
function soundEye({ position, angles, fieldOfView, hidden }: SpaceView, fallback: Eye): Eye {
  const sound = (wanted: Triple, other: Triple) => (wanted.every(Number.isFinite) ? wanted : other);
  return {
    position: sound(fromVector(position), fallback.position),
    angles: sound(fromAngles(angles), fallback.angles),
    fieldOfView: fieldOfView > 0 ? fieldOfView : fallback.fieldOfView,
    hidden,
  };
}

function inWorld(model: ViewModel, eye: Eye): ViewModel {
  const view = axesOf(eye.angles);
  const turn = ([x, y, z]: Triple) =>
    along(along(along([0, 0, 0], view.forward, x), view.right, -y), view.up, z);
  const { forward, right, up } = axesOf(fromAngles(model.angles));
  const [pitch, yaw] = anglesOf(turn(forward));
  const roll = Math.atan2(-turn(right)[2], turn(up)[2]) / RADIANS_IN_A_DEGREE;
  const position = toVector(along(eye.position, turn(fromVector(model.position)), 1));
  return { ...model, position, angles: toAngles([pitch, yaw, roll]) };
}
