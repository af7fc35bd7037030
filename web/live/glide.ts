// Moves a stage to each new moment of a broadcast. A move that is overtaken is cut short, so the
// picture is never more than one tick behind, and nothing is drawn between moves.

import type { Game, Match } from "../api/types";
import type { Display } from "../stage/display";
import { mix } from "../stage/geometry";
import type { Broadcast, Moment } from "./broadcast";

/** In a slow match, a move takes this long and then rests. */
const LONGEST_GLIDE_MS = 400;
/** A move that is shorter than this would be over by the next frame of the screen. */
const SHORTEST_GLIDE_MS = 25;

const REDUCED_MOTION = matchMedia("(prefers-reduced-motion: reduce)");

/** The time from one tick to the next, or 0 if the players set the pace. */
export function beatOf(match: Match, game: Game): number {
  return match.real_time && game.tick_rate ? 1000 / game.tick_rate : (match.pace_ms ?? 0);
}

/** Returns the function that stops it. */
export function glide(stage: Display, broadcast: Broadcast, beat: number): () => void {
  let shown: Moment | null = null;
  let request = 0;

  const move = (from: Moment, to: Moment, duration: number) => {
    const progress = (performance.now() - to.arrived) / duration;
    if (progress >= 1) return stage.show(to.scene, to.tick);
    stage.showBetween(from.scene, to.scene, progress, mix(from.tick, to.tick, progress));
    request = requestAnimationFrame(() => move(from, to, duration));
  };

  const follow = () => {
    const [from, to] = [shown, broadcast.state.moment];
    if (!to || to === from) return;
    shown = to;
    cancelAnimationFrame(request);
    if (!to.follows) stage.forget?.();
    stage.witness?.(to.cues, to.tick);
    const duration = from ? Math.min(beat || to.arrived - from.arrived, LONGEST_GLIDE_MS) : 0;
    const smooth = to.follows && duration >= SHORTEST_GLIDE_MS && !REDUCED_MOTION.matches;
    if (from && smooth) move(from, to, duration);
    else stage.show(to.scene, to.tick);
  };

  follow();
  const unsubscribe = broadcast.subscribe(follow);
  return () => {
    unsubscribe();
    cancelAnimationFrame(request);
  };
}
