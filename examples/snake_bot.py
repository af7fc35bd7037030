"""A snake that keeps room to move, stays away from longer snakes, and eats only when hungry.

Try it: fray match snake examples/snake_bot.py house house house
"""

from fray_bot import Direction, PlayerAction, PlayerState, Point, run

Cell = tuple[int, int]

HUNGRY = 40  # A short snake is hard to trap, so food can wait until health is this low.
STEPS = {
    Direction.UP: (0, 1),
    Direction.DOWN: (0, -1),
    Direction.LEFT: (-1, 0),
    Direction.RIGHT: (1, 0),
}


def neighbours(cell: Cell) -> list[Cell]:
    return [(cell[0] + x, cell[1] + y) for x, y in STEPS.values()]


def distance(cell: Cell, point: Point) -> int:
    return abs(cell[0] - point.x) + abs(cell[1] - point.y)


def room_from(start: Cell, free: set[Cell]) -> int:
    """How many free cells can be reached from this one."""
    reached = edge = {start} & free
    while edge:
        edge = ({near for cell in edge for near in neighbours(cell)} & free) - reached
        reached = reached | edge
    return len(reached)


def choose(state: PlayerState) -> PlayerAction:
    me = next(snake for snake in state.snakes if snake.seat == state.you)
    threats = [
        snake for snake in state.snakes if snake is not me and len(snake.body) >= len(me.body)
    ]
    free = {(x, y) for x in range(state.width) for y in range(state.height)}
    free -= {(part.x, part.y) for snake in state.snakes for part in snake.body[:-1]}  # Tails move.
    goals = state.food if me.health < HUNGRY else [Point(x=state.width // 2, y=state.height // 2)]

    def merit(direction: Direction) -> tuple[bool, int, bool, int]:
        x, y = STEPS[direction]
        cell = (me.body[0].x + x, me.body[0].y + y)
        room = min(room_from(cell, free), 3 * len(me.body))
        safe = all(distance(cell, snake.body[0]) > 1 for snake in threats)
        way = min((distance(cell, goal) for goal in goals), default=0)
        return room >= len(me.body) and safe, room, safe, -way

    return PlayerAction(direction=max(STEPS, key=merit))


run(choose)
