// Where the server will have a player, once it has run the commands that are on their way.

import { MOTION, type MovementCommand, type Stride } from "../physics/motion";
import type { Physics } from "../physics/physics";
import type { Bearings } from "./bearings";
import { carried, isMoving, movedOn, type Solid } from "./solids";

export interface Command extends MovementCommand {
  number: number;
  seenTick: number;
  sentAt: number;
}

/** A moment of the forecast. It is never changed. */
export interface Forecast {
  stride: Stride;
  solids: readonly Solid[];
}

/** A tick in the server's order: the pushers move, and then the player. */
export function forecastAfter(
  { stride, solids }: Forecast,
  command: Command,
  bearings: Bearings,
  physics: Physics,
  tickRate: number,
): Forecast {
  const moved = solids.map((solid) => movedOn(solid, 1 / tickRate));
  physics.setRules(bearings, tickRate);
  physics.setObstacles(moved);

  const moverOf = (id: number) => solids.find((solid) => solid.id === id && isMoving(solid));
  const ridden = stride.flags & MOTION.grounded ? moverOf(stride.ground) : undefined;
  const pusher = ridden ?? moverOf(physics.intruder(stride));
  const { origin } = stride;
  const start = pusher ? carried(origin, pusher, movedOn(pusher, 1 / tickRate)) : origin;

  const [turnTick, pitch, yaw] = bearings.turn;
  const viewed = command.seenTick < turnTick ? { ...command, pitch, yaw } : command;
  return { stride: physics.move({ ...stride, origin: start }, viewed), solids: moved };
}
