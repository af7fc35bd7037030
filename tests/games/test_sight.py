"""In a 3D level, a seat is sent only what it could see or hear."""

import formats
import pytest
from entity_maps import box, entity
from mounted_maps import YARD

GAME = (YARD / "game.lua").read_text()


def record(fray, wall, first, second, start_frame=""):
    """Two players stand on a plain, beside a wall along the y axis."""
    floor = box((-9000, -9000, -16), (9000, 9000, 0))
    starts = "".join(entity("info_player_start", origin=f"{x} {y} 24") for x, y in (first, second))
    fray.write("plain/yard.map", entity("worldspawn", floor, wall) + starts)
    hook = f"function game.start_frame() {start_frame} end\nreturn game"
    fray.write("plain/game.lua", GAME.replace("return game", hook))
    idle = fray.moves("idle.jsonl", [{}] * 2)
    fray.run("match", "plain", idle, idle, "--max-ticks", 2, "--record", "match.replay")


def replay_of(fray, seat):
    fray.run("replay", "view", "match.replay", seat, "view.replay")
    return formats.read_replay(fray, "view.replay")


def seats_shown(fray, seat):
    _, items = replay_of(fray, seat).records(formats.FRAME)[-1].value["views"][0]
    return {item["seat"] for item in items} - {0}


def wall(south=-500, north=500, top=300, texture="stone"):
    return box((-8, south, 0), (8, north, top), texture) + "\n"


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
