"""What games ask of models, and how they draw in 3D."""

import json

import pytest
from exported import read_page, scene
from model_files import PALETTE, frame, mdl
from sprite_games import record, write_game

FILES = {
    "a.mdl": mdl(
        [frame("run1"), frame("run2", [(0, 0, 9)] * 3)], [bytes(8)] * 2, offset=(-5, 0, 1)
    ),
    "a.json": {"scale": 2, "sequences": [{"name": "run", "repeat": 3}]},
    "palette.lmp": PALETTE,
}


def test_a_game_is_told_bounds_and_sequences(fray):
    init = """
    for _, name in ipairs { "a.mdl", "lost.obj" } do
      local model = fray.model(name)
      print(model.missing, model.mins.x, model.mins.z, model.maxs.y, model.maxs.z,
        model.frame_count, model.skin_count, model.triangle_count,
        model:sequence_index("run"), model:sequence_duration("run"))
    end
    state.model = fray.model("a.mdl")
    """
    write_game(fray, FILES, init=init)
    told = [[json.loads(word) for word in line.split()] for line in record(fray)]
    assert told == [
        [False, -10, 2, 20, 20, 2, 2, 1, 0, 0.6],
        [True, -16, -16, 16, 16, 1, 1, 12, -1, 0],
    ]
    fray.run("replay", "verify", "match.replay")


def test_a_savegame_loads_only_with_the_model_that_it_had(fray):
    write_game(fray, FILES, ticks=4, step='fray.set_score(1, fray.model("a.mdl").maxs.y)')
    whole = fray.match("sample", "random")
    fray.run("match", "sample", "random", "--max-ticks", 2, "--save", "a.save")
    assert fray.match("sample", "random", "--load", "a.save")["hash"] == whole["hash"]
    (fray.folder / "sample/a.mdl").write_bytes(mdl())
    refusal = fray.run("match", "sample", "random", "--load", "a.save", status=1).stderr
    assert "the model a.mdl has changed since the save" in refusal


def test_a_missing_model_is_warned_of_once(fray):
    write_game(
        fray,
        {},
        ticks=5,
        render='scene:draw { model = "lost.mdl" } scene:draw { model = "lost.mdl" }',
    )
    (warning,) = record(fray)
    assert warning.startswith("warning: a placeholder is drawn:")
    assert "lost.mdl" in warning


@pytest.mark.parametrize(
    ("item", "finding"),
    [
        ('model = "lost.mdl"', "an asset is missing"),
        ('model = "a.mdl", sequence = "fly"', "the model 'a.mdl' has no sequence 'fly'"),
        ('model = "a.mdl", skin = 2', "the model 'a.mdl' has no skin 2"),
    ],
)
def test_the_check_finds_what_a_model_lacks(fray, item, finding):
    write_game(fray, FILES, render=f"scene:draw {{ {item} }}")
    done = fray.run("check", "sample", status=1)
    assert finding in done.stdout + done.stderr


def test_items_and_particles_reach_viewers_in_three_dimensions(fray):
    render = """
    scene:draw { id = "hero", model = "a.mdl", position = { 1.06, -2.07, 3.2 }, scale = 2, skin = 1,
      rotation = 90.01, pitch = -10, seat = 1, eye = 26, warps = 3, light = 100 }
    scene:draw { id = "lamp", light = 200, color = "red", position = { 0, 0, 5.001 } }
    """
    init = """
    fray.particles { position = { 1, 2, 3 }, trail = { 0, 4 }, count = 5, color = "#f00" }
    fray.particles { count = 0 }
    """
    write_game(fray, FILES, init=init, render=render)
    assert record(fray) == []
    replay = read_page(fray)
    hero, lamp = (
        {key: value for key, value in item.items() if key != "after"}
        for item in scene(replay, 0, 0).values()
    )
    assert hero == {
        "id": "hero",
        "type": "model",
        "asset": "a.mdl",
        "layer": 0,
        "skin": 1,
        "light": 100,
        "position": [1, -2.125],
        "z": 3.25,
        "size": [2, 2],
        "depth": 2,
        "rotation": 90,
        "pitch": -10,
        "seat": 1,
        "eye": 26,
        "warps": 3,
    }
    assert lamp.items() >= {"type": "light", "radius": 200, "color": "#ff0000", "z": 5.001}.items()
    bursts = [cue["data"] for cue in replay["streams"][0][0]["cues"] if cue["type"] == "particles"]
    assert bursts == [{"position": [1, 2, 3], "trail": [0, 4], "count": 5, "color": "#ff0000ff"}]


@pytest.mark.parametrize(
    ("call", "lua", "complaint"),
    [
        (
            "render",
            'scene:draw { model = "a.mdl", size = { 1, 1 } }',
            "a model has a size of its own",
        ),
        ("render", 'scene:draw { model = "a.mdl", sprite = "a.png" }', "an item has only one of"),
        ("render", "scene:draw { skin = 1 }", "only a model has a skin"),
        (
            "render",
            'scene:draw { text = "a", light = 9 }',
            "only a model, a sprite or a part can shine",
        ),
        ("render", "scene:draw { seat = 65 }", "seat: expected 1 to 64, got 65"),
        ("init", "fray.particles { count = 1025 }", "count: expected 0 to 1024, got 1025"),
        ("init", 'fray.particles { color = "rde" }', "color: expected"),
        ("init", 'fray.precache("a.png", { mesh = true })', "only a model has a mesh"),
    ],
)
def test_a_mistake_is_named(fray, call, lua, complaint):
    write_game(fray, FILES, **{call: lua})
    assert (
        complaint in fray.run("match", "sample", "random", "--record", "a.replay", status=1).stderr
    )
