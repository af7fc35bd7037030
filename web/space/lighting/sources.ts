// All that gives light in a level, from its entities' keys. docs/maps.md lists those.

import {
  type BakedLevel,
  type LevelObject,
  type Surface,
  type Triple,
  VERTEX,
} from "../level/baked";
import { cornersOf, trianglesOf, vertexOf } from "./charts";
import { colorIn, directionIn, type Keys, numberIn } from "./keys";
import { aimOf, type Lamp, lampOf } from "./lamp";
import { along, between, dot, lengthOf, NOTHING, times } from "./vectors";

const MOST_LAMPS = 4096;
const STARTS_OFF = 1;
/** A glowing texture gets a lamp about this often. */
const SURFACE_SPACING = 128;
const MOST_HALVINGS = 10;
/** The share of light that a surface passes on, with `_bounce`. */
const REFLECTANCE = 0.3;

export interface Sun {
  /** Toward it. */
  way: Triple;
  light: Triple;
}

export interface Sources {
  lamps: Lamp[];
  suns: Sun[];
  /** From the whole sky, above the horizon and below it. */
  upperSky: Triple;
  lowerSky: Triple;
  reflectance: number;
}

function lightsOf({ objects }: BakedLevel): LevelObject[] {
  return objects.filter(({ keys }) => keys.classname?.startsWith("light"));
}

function skyLight(world: Keys, key: string, color = world[`${key}_color`]): Triple {
  return times(colorIn(color), numberIn(world[key], 0));
}

/** Without any, a level is lit evenly. */
export function hasSources(level: BakedLevel): boolean {
  const skies = ["_sunlight", "_sunlight2", "_sunlight3"];
  return lightsOf(level).length > 0 || skies.some((key) => numberIn(level.world[key], 0) > 0);
}

/** No surface of that entity is darker. */
export function leastLightOf(keys: Keys): Triple {
  const power = numberIn(keys._minlight ?? (keys.classname === "worldspawn" ? keys.light : ""), 0);
  return times(colorIn(keys._minlight_color ?? keys._mincolor), power);
}

export function sourcesOf(level: BakedLevel): Sources {
  const { world, objects } = level;
  const lights = lightsOf(level).filter(
    ({ keys }) => !(keys.targetname && numberIn(keys.spawnflags, 0) & STARTS_OFF),
  );
  const isSun = ({ keys }: LevelObject) => numberIn(keys._sun, 0) > 0;
  const suns = [
    sunOf(directionIn(world._sun_mangle ?? world._sunlight_mangle), skyLight(world, "_sunlight")),
    ...lights.filter(isSun).map((light) => {
      const { color, power } = lampOf(light.origin, light.keys, null);
      return sunOf(aimOf(light, objects), times(color, power));
    }),
  ];
  return {
    lamps: lights
      .filter((light) => !isSun(light))
      .flatMap((light) => lampsOf(light, level))
      .slice(0, MOST_LAMPS),
    suns: suns.filter(({ light }) => lengthOf(light) > 0),
    upperSky: skyLight(world, "_sunlight2", world._sunlight2_color ?? world._sunlight_color2),
    lowerSky: skyLight(world, "_sunlight3", world._sunlight3_color ?? world._sunlight_color3),
    reflectance: numberIn(world._bounce, 0) > 0 ? REFLECTANCE : 0,
  };
}

function sunOf(aim: Triple | null, light: Triple): Sun {
  return { way: times(aim ?? [0, 0, -1], -1), light };
}

export function ownerOf({ objects }: BakedLevel, { part }: Surface): LevelObject | undefined {
  return part > 0 ? objects.find((object) => object.part === part) : undefined;
}

/** A light with `_surface` is only a pattern, for lamps all over the faces with that texture. */
function lampsOf(light: LevelObject, level: BakedLevel): Lamp[] {
  const { keys } = light;
  const aim = aimOf(light, level.objects);
  if (!keys._surface) return [lampOf(light.origin, keys, aim)];
  const name = keys._surface.toLowerCase();
  const lamps = new Map<string, Lamp>();
  for (const surface of level.surfaces) {
    if (level.materials[surface.material]?.name !== name) continue;
    const normal = vertexOf(level, surface.firstVertex, VERTEX.normal);
    const origin = ownerOf(level, surface)?.origin ?? NOTHING;
    const shift = along(origin, normal, numberIn(keys._surface_offset, 2));
    for (const [cell, spot] of spotsOn(level, surface)) {
      const way = numberIn(keys._surface_spotlight, 0) ? normal : aim;
      lamps.set(`${cell} ${normal}`, lampOf(along(spot, shift, 1), keys, way));
    }
  }
  return [...lamps.values()];
}

/** One for each cube of space that the surface passes through: the middle of what is in there. */
function spotsOn(level: BakedLevel, surface: Surface): [cell: string, spot: Triple][] {
  const cells = new Map<string, Triple[]>();
  for (const triangle of trianglesOf(level, surface, cornersOf(level, surface))) {
    for (const spot of scatter(triangle, MOST_HALVINGS)) {
      const cell = String(spot.map((length) => Math.floor(length / SURFACE_SPACING)));
      cells.set(cell, [...(cells.get(cell) ?? []), spot]);
    }
  }
  return [...cells].map(([cell, spots]) => [cell, middleOf(spots)]);
}

function middleOf(points: Triple[]): Triple {
  return points.reduce((sum, point) => along(sum, point, 1 / points.length), NOTHING);
}

/** Halves a triangle across its longest side, until the pieces are small. Gives their middles. */
function scatter([a, b, c]: [Triple, Triple, Triple], halvings: number): Triple[] {
  const square = (from: Triple, to: Triple) => dot(between(from, to), between(from, to));
  if (square(a, b) < Math.max(square(b, c), square(c, a))) return scatter([b, c, a], halvings);
  if (halvings === 0 || square(a, b) <= SURFACE_SPACING ** 2) return [middleOf([a, b, c])];
  const half = middleOf([a, b]);
  return [...scatter([a, half, c], halvings - 1), ...scatter([half, b, c], halvings - 1)];
}
