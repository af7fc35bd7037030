// Chooses what the HUD shows.

import type { Hud } from "fray-client";
import { Board, type Sources } from "./board";
import { drawCrosshair, drawHit, drawScope, drawWounds } from "./crosshair";
import { drawFeed, drawPickups } from "./feed";
import { drawHeadlines, drawWhoIsWatched } from "./headlines";
import { drawNames } from "./names";
import { drawScoreboard } from "./scoreboard";
import { drawStanding } from "./standing";
import { drawStatus } from "./status";
import { drawGuns, drawVitals } from "./vitals";

const IN_A_FIGHT = [
  drawScope,
  drawWounds,
  drawCrosshair,
  drawHit,
  drawVitals,
  drawGuns,
  drawPickups,
];

export function drawHud(hud: Hud, sources: Sources): void {
  const { engine, watch, trigger } = sources;
  const board = new Board(hud, engine);
  const scores = watch.over || engine.isHeld("scores");
  const parts = [
    ...(scores ? [] : [drawNames, drawHeadlines, drawWhoIsWatched]),
    ...(trigger.gun && !scores ? IN_A_FIGHT : []),
    ...(scores ? [drawScoreboard] : [drawStanding, drawStatus, drawFeed]),
  ];
  for (const draw of parts) draw(board, sources);
}
