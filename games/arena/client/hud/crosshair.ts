// The middle of the screen: the crosshair, the marks of hits dealt and taken, and the scope.

import type { Vector } from "fray-client";
import { TALLY_SECONDS } from "../feedback";
import { along, RADIANS, turnBetween, waning } from "../maths";
import { chosen } from "../preferences";
import { eyeOf } from "../watch";
import { type Board, DANGER, GOLD, lingering, type Sources, WHITE } from "./board";

/** Its arms, from where to where; and the radii of its ring and its dot. */
interface Shape {
  arms?: [number, number];
  ring?: number;
  dot?: number;
}

export const CROSSHAIRS: Record<string, Shape> = {
  Cross: { arms: [3.5, 8.5], dot: 0.8 },
  Dot: { dot: 1.8 },
  Ring: { ring: 6.5, dot: 0.9 },
  None: {},
};

/** The empty one is the gun's. */
export const CROSSHAIR_COLORS: Record<string, string> = {
  White: "#ffffff",
  Green: "#52ff7a",
  Yellow: "#ffee40",
  Pink: "#ff5ce0",
  "The gun’s": "",
};

const FARTHEST_AIM = 8192;
const [MARKER_SECONDS, FRAG_SECONDS, WOUND_SECONDS] = [0.22, 0.5, 1.1];
const WOUND_RADIUS = 78;

/** From behind, it is where the subject's own eye aims. */
function aimOf(board: Board, { engine, watch }: Sources): Vector {
  const body = watch.bodyOf(watch.subject);
  if (engine.camera.mode === "first" || !body) return board.middle;
  const far = along(eyeOf(body), engine.axesOf(body.angles).forward, FARTHEST_AIM);
  return engine.toScreen(engine.trace(eyeOf(body), far).end) ?? board.middle;
}

/** Four strokes that point at a place, with the first at this angle. */
function drawRays(board: Board, { x, y }: Vector, angle: number, reach: number[], style: object) {
  const [near = 0, far = 0] = reach;
  for (const quarter of [0, 90, 180, 270]) {
    const across = Math.cos((angle + quarter) * RADIANS);
    const down = Math.sin((angle + quarter) * RADIANS);
    board.hud.line(x + across * near, y + down * near, x + across * far, y + down * far, style);
  }
}

export function drawCrosshair(board: Board, sources: Sources): void {
  const { engine, trigger, watch } = sources;
  if (!watch.playing && engine.camera.mode !== "first") return;
  const [aim, { hud }, { gun }] = [aimOf(board, sources), board, trigger];
  const { arms, ring, dot } = CROSSHAIRS[chosen(engine.preferences, "crosshair")] ?? {};
  const size = chosen(engine.preferences, "crosshairSize") * Math.max(hud.pixel, 0.8);
  const own = CROSSHAIR_COLORS[chosen(engine.preferences, "crosshairColor")] || gun?.color;
  for (const [color, edge] of [["#000000a0", 0.8] as const, [own, 0] as const]) {
    const style = { color, stroke: (1.5 + 2 * edge) * size };
    if (arms) drawRays(board, aim, 0, [(arms[0] - edge) * size, (arms[1] + edge) * size], style);
    if (ring) hud.circle(aim.x, aim.y, ring * size, style);
    if (dot) hud.circle(aim.x, aim.y, (dot + edge) * size, { color });
  }
  const [wait, delay] = [trigger.readyAt - engine.time, (gun?.ticks ?? 0) / engine.tickRate];
  if (gun && wait > 0 && delay > 0.5) {
    board.bar(aim.x - 13, aim.y + 22, 26, 1 - wait / delay, gun.color);
  }
}

export function drawHit(board: Board, sources: Sources): void {
  const { engine, feedback } = sources;
  const [aim, age] = [aimOf(board, sources), engine.time - feedback.hit.at];
  const frag = waning(engine.time - (feedback.frag?.at ?? -Infinity), FRAG_SECONDS);
  const alpha = frag || waning(age, MARKER_SECONDS);
  const near = 9 + 4 * (1 - alpha);
  const style = { color: frag ? DANGER : WHITE, stroke: frag ? 2.6 : 1.8, alpha: 2 * alpha };
  if (alpha > 0) drawRays(board, aim, 45, [near, near + (frag ? 10 : 6)], style);
  if (age > TALLY_SECONDS || !chosen(engine.preferences, "damageNumbers")) return;
  const look = { color: GOLD, alpha: lingering(age, TALLY_SECONDS) };
  const size = 15 + 5 * waning(age, 0.12);
  board.text(`${feedback.hit.damage}`, aim.x + 24, aim.y - 20 - 10 * age, size, look);
}

/** An arc on the side from which each came. Ahead is up. */
export function drawWounds({ hud, middle }: Board, { engine, watch, feedback }: Sources): void {
  const facing = watch.bodyOf(watch.subject)?.angles.yaw ?? 0;
  for (const { at, yaw, damage } of feedback.wounds) {
    const alpha = waning(engine.time - at, WOUND_SECONDS);
    if (yaw === null || alpha === 0) continue;
    const pointAt = (step: number): [number, number] => {
      const angle = (turnBetween(facing, yaw) + 4 * step) * RADIANS;
      return [middle.x - WOUND_RADIUS * Math.sin(angle), middle.y - WOUND_RADIUS * Math.cos(angle)];
    };
    for (let step = -6; step < 6; step++) {
      const stroke = Math.min(5 + damage / 12, 10) * (1 - Math.abs(step + 0.5) / 6.5);
      hud.line(...pointAt(step), ...pointAt(step + 1), { color: "#ff3b30", stroke, alpha });
    }
  }
}

export function drawScope({ hud, middle }: Board, { camera: { zoom } }: Sources): void {
  if (zoom < 0.05) return;
  const [radius, far] = [0.47 * Math.min(hud.width, hud.height), Math.hypot(middle.x, middle.y)];
  const shade = { color: "#000000", alpha: 0.4 * zoom, stroke: far };
  hud.circle(middle.x, middle.y, radius + far / 2, shade);
  hud.circle(middle.x, middle.y, radius, { color: WHITE, alpha: 0.35 * zoom, stroke: 1 });
}
