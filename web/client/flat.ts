// A 2D game's instance of a module: its engine, and the making of its frames.

import type { Session } from "../live/realtime/session";
import { toScreen, toWorld } from "../live/realtime/sights";
import type { World } from "../live/realtime/world";
import type { Item } from "../scene/format";
import type { Scene } from "../scene/scene";
import { soundView, type View } from "../stage/camera";
import type { ClientGame, Engine, RefDef } from "./contract";
import { type EngineParts, sharedEngine, withGetters } from "./engine";
import { type AnyTypes, Instance } from "./instance";
import { FLAT_POSES, itemOf, pointOf, vectorOf } from "./looks";
import type { Registration } from "./module";

/** A frame, as the module would have it. */
export interface Composition {
  scene: Scene;
  view: View;
  /** The height of the HUD's own strip. */
  strip: number;
  blend: string | null;
}

const ORIGIN: View = { position: [0, 0], zoom: 1 };
/** The view model is fixed to the screen, but under all that the scene puts there. */
const VIEW_MODEL_LAYER = -Number.MAX_SAFE_INTEGER;

export class FlatInstance extends Instance<ClientGame<AnyTypes>> {
  /** The scene's own view, and the one that is used, in the latest frame. */
  private readonly views = { scene: ORIGIN, shown: ORIGIN };

  constructor(registration: Registration, session: Session, world: World) {
    super(registration, session, world, FLAT_POSES);
    const { module } = registration;
    this.create((parts) => {
      if ("dimensions" in module) throw new Error("it is for 3D, but this map is in 2D");
      return module.create(this.engineOf(parts));
    });
  }

  get hidesCursor(): boolean {
    return this.alive && this.game.hidesCursor === true;
  }

  /** All of a frame's calls up to the drawing of the world. `free` is the free camera's view. */
  compose(scene: Scene, view: View, free: View | null, hud: boolean): Composition | undefined {
    const { game, entities, views } = this;
    views.scene = view;
    this.startFrame(scene);
    const { position, zoom } = free ?? view;
    const wanted = free ? undefined : this.call("calcView", () => game.calcView?.());
    const refDef: RefDef = {
      view: wanted ?? { position: vectorOf(position), zoom },
      figures: [],
      viewModel: this.call("viewModel", () => game.viewModel?.()) ?? null,
      blend: null,
    };
    const strip = this.strip(hud);
    return this.call("updateRefDef", () => {
      game.updateRefDef?.(refDef);
      const chosen = { position: pointOf(refDef.view.position), zoom: refDef.view.zoom ?? 1 };
      views.shown = soundView(chosen, view);
      const items = [...entities.draw(scene.items), ...this.itemsOf(refDef)];
      return { scene: { ...scene, items }, view: views.shown, strip, blend: refDef.blend };
    });
  }

  private engineOf(parts: EngineParts): Engine {
    const { pilot, focus, assets } = parts.session;
    const { views } = this;
    const shared = sharedEngine<Engine>(parts);
    const calls: Omit<Engine, keyof typeof shared | "controller" | "pointer"> = {
      calcView: () => ({ position: vectorOf(views.scene.position), zoom: views.scene.zoom }),
      toScreen: (place) => vectorOf(toScreen(pointOf(place), views.shown)),
      toWorld: (place) => vectorOf(toWorld(pointOf(place), views.shown)),
      playSound: (name, { position, volume, pitch } = {}) =>
        assets.play(name, { position: position && pointOf(position), volume, pitch }),
      isDown: (key) => pilot.isDown(key),
      send: (fields) => pilot.play({ ...fields }),
    };
    return withGetters(Object.assign(shared, calls), {
      controller: () => focus.state.controller,
      pointer: () => (focus.state.controller === "player" ? pilot.pointer : null),
    });
  }

  private itemsOf({ figures, viewModel }: RefDef): Item[] {
    const { tickRate } = this.world;
    const items = figures.map((figure, index) => itemOf(`@figure ${index}`, figure, tickRate));
    if (!viewModel) return items;
    const model = itemOf("@view model", viewModel, tickRate);
    return [...items, { ...model, hud: true, layer: VIEW_MODEL_LAYER }];
  }
}
