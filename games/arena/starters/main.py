"""A bot that gathers items and fights. To play it: fray match arena . house"""

import math
import random

from fray_bot import PlayerAction, PlayerState, Vector, run

goal = Vector()


def aim(start: Vector, end: Vector) -> tuple[float, float]:
    """The yaw and the pitch that look from one place to another."""
    x, y, z = end.x - start.x, end.y - start.y, end.z - start.z
    down = -math.atan2(z, math.hypot(x, y))
    return math.degrees(math.atan2(y, x)), math.degrees(down)


def choose(state: PlayerState) -> PlayerAction:
    global goal  # noqa: PLW0603
    way = state.waypoint
    wanted = [item for item in state.items if item.useful][:2] or state.landmarks
    if wanted and (not way or way.seconds < 0.1 or random.random() < 0.005):
        goal = random.choice(wanted).origin
    heading = aim(state.origin, way.origin)[0] if way else state.yaw + 5
    action = PlayerAction(goal=goal, yaw=heading, fire=state.health == 0)
    if state.enemies:
        action.yaw, action.pitch = aim(state.origin, state.enemies[0].origin)
        action.pitch += 2  # The eyes are above the origin.
        action.fire = True
        action.weapon = max([1] + [gun.number for gun in state.weapons if gun.ammo])
    elif state.hurt_from:
        action.yaw = aim(state.origin, state.hurt_from)[0]
    if not (way and way.wait):  # Keep to the heading, wherever it looks.
        action.forward = math.cos(math.radians(heading - action.yaw))
        action.side = -math.sin(math.radians(heading - action.yaw))
    action.jump, action.crouch = bool(way and way.jump), bool(way and way.crouch)
    return action


run(choose)
