// The engine object that a module is handed, as far as it is the same in 2D and 3D.

import type { Session } from "../live/realtime/session";
import type { World } from "../live/realtime/world";
import type { Engine, Preferences, SpaceEngine, Sprite } from "./contract";
import type { Entities } from "./entities";

export interface EngineParts {
  session: Session;
  world: World;
  entities: Entities;
  preferences: Preferences;
}

export function sharedEngine<Whole extends Engine | SpaceEngine>(parts: EngineParts) {
  const { session, world, entities, preferences } = parts;
  const { focus, terminal } = session;
  const constants = { tickRate: world.tickRate, seat: session.link.seat, preferences };
  const ofClass = (className?: string) =>
    entities.all().filter((each) => className === undefined || each.className === className);
  // Their poses are of the kind that the instance has chosen, which the compiler cannot follow.
  const posed: object = { entities: ofClass, spawn: entities.spawn.bind(entities) };
  const calls = {
    ...(posed as Pick<Whole, "entities" | "spawn">),
    sprite: (name: string) => spriteOf(session, name),
    command: (line: string) => terminal.run(line),
    print: (text: string) => terminal.add("plain", String(text)),
    openMenu: (title?: string) => focus.open("menu", title),
  };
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
    },
  );
}

/** Adds members that are worked out each time they are read. */
export function withGetters<Fixed extends object, Current>(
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
