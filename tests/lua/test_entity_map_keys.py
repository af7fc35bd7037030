"""A 3D level's objects become entities, however sloppy their keys."""

import math

from entity_maps import box, entity, map_of, shown_by, write_3d_game
from pytest import approx
from snippets import messages, printed

FIELDS = """
fields = { "message: string", "wait: int = 3", "speed: float = 1", "target: entity" },
traits = { "health: int 1..99 = 5", "armor: int = 0" }
"""
CLASSES = 'game.classes = { thing = {}, door = { solid = "part" }, light = {} }\n'
BLOCK = box((10, 20, 30), (40, 60, 80))


def log_of(fray):
    """Without the warning that the map's textures are missing."""
    return [line for (line,) in printed(messages(fray)) if "texture" not in line]


def test_entities_take_their_place_their_part_and_their_fields(fray):
    keys = {"wait": " 4.000 ", "Speed": ".5", "target": "gate", "health": 7, "sounds": 2}
    level = map_of(
        entity("thing", targetname="thing", origin="1 2 3", angle=90, model="a.obj", **keys),
        entity("door", BLOCK, targetname="gate", angle=180),
        entity("light", targetname="lamp", light=300),
        message="Hello",
        light=20,
    )
    step = """
    local thing, gate = named("thing"), named("gate")
    show(thing.origin, thing.angles, thing.model, thing.wait, thing.speed, thing.health)
    show(thing.target == gate, thing:level_object().properties.sounds, fray.world():level_object())
    show(gate.part, gate.mins, gate.maxs, gate.angles, gate:level_direction())
    show(fray.world().message, fray.world().light, named("lamp").light)
    """
    assert shown_by(fray, level, CLASSES, FIELDS, ticks=1, step=step) == [
        [1, 2, 3, 0, 90, 0, "a.obj", 4, 0.5, 7],
        ["true", 2, "nil"],
        [1, 10, 20, 30, 40, 60, 80, 0, 0, 0, -1, 0, 0],
        ["Hello", 0, 0],
    ]


def test_an_angle_may_point_up_or_down_and_angles_win_over_it(fray):
    keys = [{"angle": -1}, {"angle": -2}, {"mangle": "30 90 0", "angle": 5}, {"angles": "x"}]
    level = map_of(*[entity("thing", **each) for each in keys])
    step = """
    for _, each in ipairs(fray.find { class = "thing" }) do
      show(each.angles, each:level_direction())
    end
    """
    assert shown_by(fray, level, CLASSES, ticks=1, step=step) == [
        [0, 0, 0, 0, 0, 1],
        [0, 0, 0, 0, 0, -1],
        approx([30, 90, 0, 0, math.sqrt(0.75), -0.5]),
        [0, 0, 0, 1, 0, 0],
    ]


def test_a_bad_value_is_skipped_with_its_line_and_an_unknown_class_is_counted(fray):
    bad = entity(
        "thing", targetname="bad", wait="soon", target="nobody", health=0, armor=2, speed=""
    )
    others = [entity(name) for name in ["monster_ogre", "light_torch", "info_null"] * 3]
    level = map_of(bad, *others)
    step = 'local bad = named("bad") show(bad.wait, bad.health, bad.armor, bad.speed)'
    write_3d_game(fray, level, CLASSES, FIELDS, ticks=1, step=step)
    *warnings, values = log_of(fray)
    line = level[: level.index(bad)].count("\n") + 1
    assert values == "3 5 2 1"
    assert warnings[0].startswith("warning: test.map: 3 objects are left out, as the game has no")
    assert "'monster_ogre'" in warnings[0]
    assert [each.split(": ")[1:4] for each in warnings[1:]] == [
        [f"test.map:{line}", "a key of this thing is skipped", key]
        for key in ("health", "target", "wait")
    ]


def test_unused_classes_need_no_warning_and_the_rest_are_there_once_populated(fray):
    others = [entity(name) for name in ("monster_ogre", "Monster_dog", "monster_king", "speaker")]
    level = map_of(entity("thing", team="left", rotation="0 1 0"), *others, entity("thing", team=2))
    top = """
    game.classes = { thing = {}, monster_king = {} }
    function game.populated()
      for _, each in ipairs(fray.find {}) do show(each.class, each.team) end
    end
    """
    write_3d_game(fray, level, top, 'unused_classes = { "monster_*" }', ticks=1)
    assert log_of(fray) == [
        "warning: test.map: 1 object is left out, as the game has no class 'speaker'",
        *["world nil", "thing nil", "monster_king nil", "thing 2"],
    ]


def test_a_game_cannot_load_one_map_under_endless_names(fray):
    init = 'for i = 2, 300 do fray.level("test@" .. i .. ".map") end'
    write_3d_game(fray, map_of(), init=init)
    assert "test@257.map: a game may load 256 3D levels" in messages(fray, status=1)
