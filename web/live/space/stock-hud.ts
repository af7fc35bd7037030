// What any 3D game has over its picture: a crosshair, and the names of players.

import type { Hud, Player } from "../../client/contract";
import type { Point } from "../../scene/format";
import type { Scene } from "../../scene/scene";
import type { Triple } from "../../scene/spatial";
import { along } from "../../space/cameras/angles";
import { subjectsOf } from "../../space/cameras/subjects";
import { axesOf, type Eye } from "../../space/eye";
import type { Space } from "./space";

/** From the world to the HUD. */
export type Project = (point: Triple) => Point | null;

const OUTLINE = "#000000b0";
/** In CSS pixels. */
const [CROSSHAIR_GAP, CROSSHAIR_REACH, NAME_SIZE] = [3, 9, 13];
/** In the level's units. */
const [NAME_HEIGHT, FARTHEST_AIM] = [18, 8192];
/** A player is told only the names of those who are within this many units of their line of aim. */
const NEAR_AIM = 48;

/** From behind, it marks what the player's own eye aims at. */
export function drawCrosshair(hud: Hud, space: Space, project: Project, middle: Point): void {
  const { predicted, helm, cameras, survey } = space;
  if (!predicted || !helm.walking) return;
  const far = along(predicted.position, axesOf(helm.aim).forward, FARTHEST_AIM);
  const first = cameras.state.mode === "first";
  const [x, y] = first ? middle : (project(survey.trace(predicted.position, far).end) ?? middle);
  const [near, length] = [CROSSHAIR_GAP * hud.pixel, (CROSSHAIR_REACH - CROSSHAIR_GAP) * hud.pixel];
  for (const [color, edge] of [[OUTLINE, hud.pixel] as const, ["#ffffff", 0] as const]) {
    const [long, thick] = [length + 2 * edge, 2 * (hud.pixel + edge)];
    for (const start of [near - edge, -near - length - edge]) {
      hud.rect(x + start, y - thick / 2, long, thick, { color });
      hud.rect(x - thick / 2, y + start, thick, long, { color });
    }
  }
}

/** Never through a wall. */
export function drawNames(hud: Hud, space: Space, project: Project, scene: Scene, eye: Eye): void {
  const { session, helm, survey } = space;
  const players = new Map<number, Player>(session.players().map((each) => [each.seat, each]));
  for (const { id, seat, position } of subjectsOf(scene)) {
    const wanted = !helm.walking || (seat !== session.link.seat && isAimedAt(position, eye));
    const place = wanted && id !== eye.hidden && project(along(position, [0, 0, 1], NAME_HEIGHT));
    if (!place || survey.trace(eye.position, position).fraction < 1) continue;
    const style = { size: NAME_SIZE * hud.pixel, align: "center", baseline: "bottom" } as const;
    hud.text(players.get(seat)?.name ?? "", ...place, { ...style, outline: OUTLINE });
  }
}

function isAimedAt(point: Triple, { position, angles }: Eye): boolean {
  const way = along(point, position, -1);
  return Math.hypot(...along(way, axesOf(angles).forward, -Math.hypot(...way))) < NEAR_AIM;
}
