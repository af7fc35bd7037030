"""What a game learns from `fray.sprite`."""

import json
import re
from pathlib import Path

from harness import ROOT, write_files
from native_games import compile_game
from sprite_files import counter
from sprite_games import record, write_game

FILES = {
    "a.png": counter(),
    "a.json": {
        "scale": 0.5,
        "repeat": 1,
        "regions": {"top": [0, 1, 4, 2]},
        "sequences": [
            {"name": "loop", "to": 1, "repeat": 0},
            {"name": "still", "from": 3},
            {"name": "turn", "rotations": 2, "fps": 4},
        ],
    },
}


def test_a_game_is_told_sizes_sequences_and_regions(fray):
    init = """
        local sprite = fray.sprite("a.png")
        sprite.sequences[1].duration = tostring(sprite.sequences[1].duration)
        print(fray.to_json(sprite))
    """
    write_game(fray, FILES, init=init)
    told = json.loads(record(fray)[0])
    assert told == {
        "name": "a.png",
        "missing": False,
        "width": 4,
        "height": 4,
        "scale": 0.5,
        "origin": {"x": 2, "y": 2},
        "frame_count": 4,
        "duration": 0.4,
        "regions": {"top": {"x": 0, "y": 1, "width": 4, "height": 2}},
        "sequences": [
            {"name": "loop", "from": 0, "to": 1, "frame_count": 2, "duration": "inf"},
            {"name": "still", "from": 3, "to": 3, "frame_count": 1, "duration": 0},
            {"name": "turn", "from": 0, "to": 3, "frame_count": 2, "duration": 0.5},
        ],
    }
    annotations = (ROOT / "templates/annotations/fray.lua").read_text()
    block = re.search(r"@class fray.SpriteInfo\n((?:---.*\n)*)", annotations)[1]
    assert set(re.findall(r"@field (\w+)", block)) == set(told)


def test_sequences_are_found_by_name_or_index(fray):
    init = """
        local sprite = fray.sprite("a.png")
        for _, name in ipairs { "loop", "still", "turn", "dance" } do
          local index = sprite:sequence_index(name)
          print(index, sprite:sequence_duration(name), sprite:sequence_duration(index))
        end
        print(sprite:sequence_duration())
    """
    write_game(fray, FILES, init=init)
    lines = [[float(word) for word in line.split()] for line in record(fray)]
    forever = float("inf")
    assert lines == [[0, forever, forever], [1, 0, 0], [2, 0.5, 0.5], [-1, 0, 0], [0.4]]


def test_a_missing_sprite_is_a_placeholder_with_one_warning(fray):
    ask = 'local lost = fray.sprite("lost.png") print(lost.missing, lost.width, lost.duration)'
    write_game(fray, {}, ticks=2, step=ask, render='scene:draw { id = "a", sprite = "lost.png" }')
    lines = record(fray)
    assert [line.split() for line in lines if "lost.png" not in line] == [["true", "32", "0.0"]] * 2
    assert len([line for line in lines if "lost.png" in line]) == 1


def test_a_sprite_kept_in_the_state_survives_a_save(fray):
    step = 'fray.set_score(1, state.hero:sequence_duration("turn") + fray.tick())'
    write_game(fray, FILES, ticks=4, init='state.hero = fray.sprite("a.png")', step=step)
    straight = fray.match("sample", "random")
    fray.match("sample", "random", "--max-ticks", 2, "--save", "half.save")
    resumed = fray.match("sample", "random", "--load", "half.save", "--max-ticks", 4)
    assert resumed["players"][0]["score"] == 3.5
    assert resumed["hash"] == straight["hash"]


def test_a_replay_does_not_verify_once_the_timings_have_changed(fray):
    write_game(fray, FILES, init='fray.sprite("a.png")')
    record(fray)
    fray.run("replay", "verify", "match.replay")
    fray.write("sample/a.json", '{"fps": 1}')
    assert "a.json" in fray.run("replay", "verify", "match.replay", status=1).stderr


def test_a_native_game_is_told_the_same(fray):
    folder = write_files(fray.folder / "measuring", FILES)
    compile_game(folder, Path(__file__).with_name("measuring_game.c"))
    said = fray.run("match", "measuring", "random", "--trust").stderr
    assert "4 frames; turn is 2, and lasts 0.5; top is 4 by 2; no foot" in said
