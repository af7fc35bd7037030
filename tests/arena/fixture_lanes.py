"""Plays many small maps in one match: each is a lane of one level, with a player of its own."""

from dataclasses import dataclass, field

import pytest
from bsp_files import Bsp
from entity_maps import box, entity
from proving_ground import flags_of, place_of, seats_of

SPACING = 1024
SAMPLES = 10  # States in a second.
NAMES = ("targetname", "target", "killtarget", "team")


@dataclass
class Thing:
    """An entity with a box of brushes, an origin, or both."""

    class_name: str
    corners: tuple
    origin: tuple
    keys: dict

    def in_lane(self, lane):
        def moved(point):
            return point and (point[0], point[1] + lane * SPACING, point[2])

        keys = {key: f"{text}{lane}" if key in NAMES else text for key, text in self.keys.items()}
        return Thing(self.class_name, tuple(map(moved, self.corners)), moved(self.origin), keys)

    def all_keys(self):
        return (
            {**self.keys, "origin": " ".join(map(str, self.origin))} if self.origin else self.keys
        )


def part(class_name, mins, maxs, pivot=None, **keys):
    return Thing(class_name, (mins, maxs), pivot, keys)


def point(class_name, origin=(0, 0, 24), **keys):
    return Thing(class_name, (), origin, keys)


def near(origin, distance):
    return tuple(axis + distance for axis in origin)


def map_text(things):
    def brushes(thing):
        pivot = thing.origin and box(near(thing.origin, -8), near(thing.origin, 8), "origin")
        return [box(*thing.corners), *([pivot] if pivot else [])]

    world = [box(*thing.corners) for thing in things if thing.class_name == "world"]
    return entity("worldspawn", *world) + "".join(
        entity(thing.class_name, *brushes(thing), **thing.keys)
        if thing.corners
        else entity(thing.class_name, **thing.all_keys())
        for thing in things
        if thing.class_name != "world"
    )


def bsp_file(things):
    bsp = Bsp()
    stone = bsp.shader("stone")
    for thing in sorted(things, key=lambda thing: thing.class_name != "world"):
        if thing.class_name != "world":
            (bsp.model if thing.corners else bsp.entity)(thing.class_name, **thing.all_keys())
        if thing.corners:
            pivot = thing.origin or (0, 0, 0)
            corners = [[a - b for a, b in zip(each, pivot, strict=True)] for each in thing.corners]
            bsp.brush(*corners, stone)
    return bsp


class Player:
    """What one player felt, by the second."""

    def __init__(self, states, lane):
        self.states, self.lane = states, lane

    def state(self, seconds):
        return self.states[round(seconds * SAMPLES)]

    def feet(self, seconds):
        x, y, z = place_of(self.state(seconds))
        return x, y - self.lane * SPACING, z - 24

    def track(self, axis, *times):
        return [self.feet(seconds)["xyz".index(axis)] for seconds in times]

    def figure(self, name, *times):
        return [self.state(seconds)[name] for seconds in times]


@dataclass
class Level:
    """All its players hold the same action. It is played once, for the first test that needs it."""

    file: str
    seconds: float
    action: dict = field(default_factory=dict)
    options: dict = field(default_factory=dict)
    things: list = field(default_factory=list)
    lane_count: int = 0
    players: dict = field(default_factory=dict)

    def lane(self, *things, start=(0, 0, 0)):
        """Gives a test the `player` whose feet start there, over a floor at 0."""
        floor = part("world", (-1024, -400, -16), (4096, 400, 0))
        spawn = point("info_player_deathmatch", (*start[:2], start[2] + 24))
        self.things += [thing.in_lane(self.lane_count) for thing in (floor, spawn, *things)]
        lane = self.lane_count
        self.lane_count += 1

        def with_player(check):
            def test(fray):
                if not self.players:
                    self.play(fray)
                check(self.players[lane])

            return test

        return with_player

    def play(self, fray):
        if self.file.endswith(".bsp"):
            bsp_file(self.things).save(fray.folder, self.file)
        else:
            fray.write(self.file, map_text(self.things))
        samples = round(self.seconds * SAMPLES)
        seats = [fray.moves("moves.jsonl", [self.action] * samples)] * self.lane_count
        flags = flags_of({"map": self.file, "act_every": 60 // SAMPLES, **self.options})
        lines = fray.trace("arena", *seats, "--max-ticks", samples * 60 // SAMPLES, *flags)
        for states in seats_of(lines):
            lane = round(states[0]["origin"]["y"] / SPACING)
            self.players[lane] = Player(states, lane)


def close(expected, units=4):
    """A mover may set off a tick or two after its cause."""
    return pytest.approx(expected, abs=units)


def after(seconds, target):
    """Uses a target at that time, with no activator."""
    return point("trigger_always", wait=seconds, target=target)


def here(class_name, **keys):
    """A volume around a player who stands at the lane's origin."""
    return part(class_name, (-32, -32, 0), (32, 32, 64), **keys)


def tally(name):
    """Each use of this name gives the activator 5 armour."""
    shard = point("item_armor_shard", targetname="shard")
    return point("target_give", targetname=name, target="shard"), shard
