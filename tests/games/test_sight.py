"""In a 3D level, a seat is sent only what it could see or hear."""

import formats
import pytest
from harness import ROOT

YARD = (ROOT / "tests/games/yard/game.lua").read_text()


def brush(x, y, z, texture):
    """A box, from its spans, in the standard format."""
    (west, east), (south, north), (low, high) = x, y, z
    sides = [
        [(west, 0, 0), (west, 1, 0), (west, 0, 1)],
        [(east, 0, 0), (east, 0, 1), (east, 1, 0)],
        [(0, south, 0), (0, south, 1), (1, south, 0)],
        [(0, north, 0), (1, north, 0), (0, north, 1)],
        [(0, 0, low), (1, 0, low), (0, 1, low)],
        [(0, 0, high), (0, 1, high), (1, 0, high)],
    ]
    lines = (" ".join("( {} {} {} )".format(*point) for point in side) for side in sides)
    return "{\n" + "".join(f"{line} {texture} 0 0 0 1 1\n" for line in lines) + "}\n"


def record(fray, wall, first, second, start_frame=""):
    """Two players stand on a plain, beside a wall along the y axis."""
    floor = brush((-9000, 9000), (-9000, 9000), (-16, 0), "stone")
    starts = "".join(
        f'{{\n"classname" "info_player_start"\n"origin" "{x} {y} 24"\n}}\n'
        for x, y in (first, second)
    )
    fray.write("plain/yard.map", f'{{\n"classname" "worldspawn"\n{floor}{wall}}}\n{starts}')
    hook = f"function game.start_frame() {start_frame} end\nreturn game"
    fray.write("plain/game.lua", YARD.replace("return game", hook))
    idle = fray.moves("idle.jsonl", [{}] * 2)
    fray.run("match", "plain", idle, idle, "--max-ticks", 2, "--record", "match.replay")


def replay_of(fray, seat):
    fray.run("replay", "view", "match.replay", seat, "view.replay")
    return formats.Replay((fray.folder / "view.replay").read_bytes())


def seats_shown(fray, seat):
    _, items = replay_of(fray, seat).records(formats.FRAME)[-1].value["views"][0]
    return {item["seat"] for item in items} - {0}


def wall(south=-500, north=500, top=300, texture="stone"):
    return brush((-8, 8), (south, north), (0, top), texture)


@pytest.mark.parametrize(
    ("between", "distance", "seen"),
    [
        pytest.param(wall(), 1000, False, id="a wall"),
        pytest.param(wall(north=0) + wall(south=0), 1000, False, id="the seam of two walls"),
        pytest.param(wall(), 300, True, id="a wall, within earshot"),
        pytest.param("", 8000, True, id="nothing"),
        pytest.param(wall(top=48), 1000, True, id="a wall up to the chin"),
        pytest.param(wall(north=30), 1000, True, id="a corner, a step away"),
        pytest.param(wall(north=80), 1000, False, id="a corner, further away"),
        pytest.param(wall(texture="{grate"), 1000, True, id="a grate"),
        pytest.param(wall(texture="clip"), 1000, True, id="an unseen wall"),
    ],
)
def test_another_player_is_sent_unless_it_is_hidden(fray, between, distance, seen):
    record(fray, between, (-distance / 2, 0), (distance / 2, 0))
    assert seats_shown(fray, 1) == ({1, 2} if seen else {1})
    assert seats_shown(fray, 0) == {1, 2}


def test_sounds_carry_by_their_volume_and_particles_by_sight_too(fray):
    noises = """
      fray.sound { name = "loud.wav", position = { 500, 0, 40 } }
      fray.sound { name = "soft.wav", position = { 500, 0, 40 }, volume = 0.25 }
      fray.sound { name = "far.wav", position = { 4000, 0, 40 } }
      fray.sound { name = "music.wav" }
      fray.particles { position = { 4000, 0, 40 } }
    """
    record(fray, wall(), (-500, 0), (500, 0), noises)

    def heard(seat):
        cues = [cue for each in replay_of(fray, seat).records(formats.CUES) for cue in each.value]
        return {name or kind for kind, _, name, _ in cues if kind in ("sound", "particles")}

    assert heard(1) == {"loud.wav", "music.wav"}
    assert heard(2) == {"loud.wav", "soft.wav", "music.wav", "particles"}
    assert heard(0) == heard(2) | {"far.wav"}
    fray.run("replay", "verify", "match.replay")
