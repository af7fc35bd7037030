// Names over heads: a viewer sees all, and a player those of its team and of whom it aims at.

import { along, distance, UP } from "../maths";
import { eyeOf, isAlive } from "../watch";
import { type Board, paled, type Sources } from "./board";

const [HEIGHT, TEXT, LONGEST_NAME] = [20, 10.5, 120];
/** On the HUD, from its middle. */
const NEAR_AIM = 50;

export function drawNames(board: Board, { engine, watch }: Sources): void {
  const own = watch.bodyOf(watch.subject);
  const eye = watch.spectating && own ? eyeOf(own) : engine.calcView().position;
  const team = watch.rowOf(watch.subject)?.team;
  for (const body of engine.entities("player").filter(isAlive)) {
    const row = watch.rowOf(body.seat);
    const place = engine.toScreen(along(eyeOf(body), UP, HEIGHT));
    const chest = engine.toScreen(body.position);
    if (!row || !place || !chest || body === own) continue;
    const ally = row.team > 0 && row.team === team;
    const aimedAt = distance({ ...chest, z: 0 }, { ...board.middle, z: 0 }) < NEAR_AIM;
    if (watch.playing && !ally && !aimedAt) continue;
    if (engine.trace(eye, eyeOf(body)).fraction < 1) continue;
    const style = { align: "center", color: paled(row.color) } as const;
    board.text(board.shorten(row.name, TEXT, LONGEST_NAME), place.x, place.y - 12, TEXT, style);
    if (ally) board.text("▼", place.x, place.y - 1, 8, style);
  }
}
