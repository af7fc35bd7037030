"""What viewers are told of a level that a Lua game draws."""

import json
import re

from exported import export
from snippets import messages, printed, write_game
from tiled_maps import copy_yard


def first_update(fray, render, **keywords):
    write_game(fray, render=render, **keywords)
    said = messages(fray)
    return export(fray, "match.replay")["streams"][0][0], said


def test_viewers_are_told_only_what_is_drawn_and_the_same_for_either_format(fray):
    copy_yard(fray)
    xml, as_json = (first_update(fray, f'scene:level("yard.{end}")')[0] for end in ("tmx", "tmj"))
    (cue,) = [cue for cue in xml["cues"] if cue["type"] == "asset"]
    assert [each["data"] for each in as_json["cues"] if each["type"] == "asset"] == [cue["data"]]
    assert not re.search("gold|hoard|chest|Dig here|solid|Caf", json.dumps(xml))
    assert (xml["grid"], xml["background"][:7]) == ([96, 64], "#203040")
    drawn = [(item["layer"], item.get("region", item["frame"])) for item in xml["changes"]]
    assert drawn == [(-6, 0), (-5, 1), (-4, 2), (-3, 3), (-2, 4), (-2, "9"), (-2, "9")]


def test_a_games_own_grid_and_background_stand_and_it_may_leave_classes_out(fray):
    copy_yard(fray)
    render = """
        scene:grid(4, 3) scene:background("red")
        scene:level(fray.level("yard.tmx"), { with_classes = false })
    """
    update, _ = first_update(fray, render)
    assert (update["grid"], update["background"][:7]) == ([4, 3], "#ff0000")
    assert len(update["changes"]) == 5


def test_an_entity_game_leaves_classes_to_its_entities(fray):
    copy_yard(fray)
    declare = {"capabilities": '{ "entities" }', "tick_rate": "10"}
    update, _ = first_update(fray, 'scene:level("yard.tmx")', declare=declare)
    assert [item["frame"] for item in update["changes"] if item["type"] == "tiles"] == [*range(5)]


def test_a_level_that_is_only_drawn_may_be_missing(fray):
    update, said = first_update(fray, 'scene:level("gone.tmx")')
    assert [item["asset"] for item in update["changes"]] == ["gone.tmx"]
    assert len([line for (line,) in printed(said) if "gone.tmx" in line]) == 1
