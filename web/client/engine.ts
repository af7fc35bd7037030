// The engine object that a module is handed: its only way to the session.

import type { Session } from "../live/realtime/session";
import { toScreen, toWorld } from "../live/realtime/sights";
import type { World } from "../live/realtime/world";
import type { View } from "../stage/camera";
import type { Engine, Preferences, Sprite } from "./contract";
import type { Entities } from "./entities";
import { pointOf, vectorOf } from "./looks";

export interface EngineParts {
  session: Session;
  world: World;
  entities: Entities;
  preferences: Preferences;
  /** The scene's own view, and the one that is used, in the latest frame. */
  views: { scene: View; shown: View };
}

export function createEngine(parts: EngineParts): Engine {
  const { session, world, entities, preferences, views } = parts;
  const { pilot, focus, terminal } = session;
  const constants = { tickRate: world.tickRate, seat: session.link.seat, preferences };
  const calls = {
    calcView: () => ({ position: vectorOf(views.scene.position), zoom: views.scene.zoom }),
    toScreen: (place) => vectorOf(toScreen(pointOf(place), views.shown)),
    toWorld: (place) => vectorOf(toWorld(pointOf(place), views.shown)),
    entities: (className?: string) =>
      entities.all().filter((each) => className === undefined || each.className === className),
    spawn: (className, start) => entities.spawn(className, start),
    sprite: (name) => spriteOf(session, name),
    playSound: (name, { position, volume, pitch } = {}) =>
      session.assets.play(name, { position: position && pointOf(position), volume, pitch }),
    isDown: (key) => pilot.isDown(key),
    send: (fields) => pilot.play({ ...fields }),
    command: (line) => terminal.run(line),
    print: (text) => terminal.add("plain", String(text)),
    openMenu: (title) => focus.open("menu", title),
  } as Pick<Engine, Call>;
  return withGetters(
    { ...constants, ...calls },
    {
      time: () => world.time,
      tick: () => world.tick,
      phase: () => session.match.phase,
      paused: () => session.match.paused ?? false,
      players: () => session.players(),
      options: () => world.options,
      data: () => world.data,
      controller: () => focus.state.controller,
      pointer: () => (focus.state.controller === "player" ? pilot.pointer : null),
    },
  );
}

type Call = {
  [Name in keyof Engine]: Engine[Name] extends (...parameters: never) => unknown ? Name : never;
}[keyof Engine];

/** Adds members that are worked out each time they are read. */
function withGetters<Fixed extends object, Current>(
  fixed: Fixed,
  getters: { [Name in keyof Current]: () => Current[Name] },
): Fixed & Current {
  for (const [name, get] of Object.entries<() => unknown>(getters)) {
    Object.defineProperty(fixed, name, { get, enumerable: true });
  }
  return fixed as Fixed & Current;
}

function spriteOf(session: Session, name: string): Sprite | null {
  const sprite = session.assets.has(name) ? session.assets.sprite(name) : undefined;
  if (!sprite || sprite.missing) return null;
  const [width, height] = sprite.size;
  return {
    size: { x: width * sprite.scale, y: height * sprite.scale },
    frameCount: sprite.frameCount,
    sequenceIndex: (sequence) => sprite.sequenceIndex(sequence),
    sequenceDuration: (sequence) => sprite.sequenceDuration(sequence),
  };
}
