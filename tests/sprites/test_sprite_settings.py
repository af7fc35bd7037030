"""A sprite's settings file."""

import json
import shutil

from sprite_files import Aseprite, counter, sheet, strip, tag
from sprite_games import describe, descriptions, record, runs, write_game

PLAIN = {
    "scale": 0.25,
    "origin": [1, 3.5],
    "blend": "additive",
    "filter": "nearest",
    "colorKey": {"color": "#ff00ff", "tolerance": 8},
    "orientation": "facingUpright",
    "phase": "global",
}
SETTINGS = PLAIN | {
    "fps": 5,
    "repeat": 2,
    "regions": {"tête": [0, 0, 2, 4]},
    "sequences": [
        {"name": "inherits", "from": 1, "to": 2},
        {"name": "own", "direction": "pingpong", "repeat": 1, "fps": 8},
        {"name": "turns", "rotations": 2},
        {"name": "loops", "repeat": 0},
    ],
}


def test_every_setting_reaches_the_description(fray):
    sprites, warnings = describe(fray, {"a.png": counter(), "a.json": SETTINGS}, "a.png")
    sprite = sprites["a.png"]
    assert warnings == []
    assert {key: sprite[key] for key in PLAIN} == PLAIN
    assert sprite["whole"]["duration"] == 1.6
    assert sprite["regions"] == [{"name": "tête", "box": [0, 0, 2, 4], "origin": [0.5, 3.5]}]
    assert runs(sprite, "from", "to", "rotations", "duration") == {
        "inherits": (1, 2, 1, 0.8),
        "own": (0, 3, 1, 0.5),
        "turns": (0, 3, 2, 0.8),
        "loops": (0, 3, 1, None),
    }


def test_a_bad_value_warns_and_is_skipped(fray):
    bad = [
        ("scale", 0),
        ("scale", "2"),
        ("origin", [1]),
        ("blend", "add"),
        ("filter", 3),
        ("colorKey", {"color": "pink"}),
        ("colorKey", "#ffffff"),
        ("orientation", "up"),
        ("fps", -1),
        ("repeat", 1.5),
        ("phase", None),
        ("regions", []),
        ("regions", {"wide": [2, 0, 3, 1]}),
        ("sequences", {}),
        ("sequences", [{"from": 0}]),
        ("sequences", [{"name": "a", "to": 4}]),
        ("sequences", [{"name": "a", "from": 2, "to": 1}]),
        ("fliter", "nearest"),
    ]
    pictures = dict.fromkeys(
        [f"{index}.png" for index in range(len(bad))] + ["none.png"], counter()
    )
    settings = {f"{index}.json": {key: value} for index, (key, value) in enumerate(bad)}
    sprites, warnings = describe(fray, pictures | settings, *pictures)
    for index, ((key, _), warning) in enumerate(zip(bad, warnings, strict=True)):
        assert f"{index}.json: {key}" in warning
        assert sprites[f"{index}.png"] == sprites["none.png"]
    assert "did you mean 'filter'" in warnings[-1]


def test_the_good_values_beside_a_bad_one_count(fray):
    sequence = {"name": "a", "to": 2, "direction": "up", "rotations": 2, "fps": 4, "repeat": -1}
    key = {"color": [255, 0, 16], "tolerance": 300}
    settings = {"scale": 3, "colorKey": key, "sequences": [7, sequence]}
    sprites, warnings = describe(fray, {"a.png": counter(), "a.json": settings}, "a.png")
    sprite = sprites["a.png"]
    assert len(warnings) == 5
    assert (sprite["scale"], sprite["colorKey"]) == (3, {"color": "#ff0010", "tolerance": 0})
    assert runs(sprite, "to", "direction", "rotations", "fps") == {"a": (2, "forward", 1, 4)}


def test_settings_that_are_not_json_are_skipped_with_their_line(fray):
    sprites, (warning,) = describe(
        fray, {"a.png": counter(), "a.json": '{\n"scale": 2,\n}'}, "a.png"
    )
    assert sprites["a.png"]["scale"] == 1
    assert "its settings are skipped: a.json:3:" in warning


def test_settings_override_what_came_from_aseprite(fray):
    tags = [tag("idle", 0, 0), tag("walk", 1, 3, "reverse")]
    chunks = Aseprite.tags(("idle", 0, 0, 0, 0), ("walk", 1, 3, 1, 0))
    settings = {"origin": [0, 0], "sequences": [{"name": "new"}, {"name": "walk", "repeat": 1}]}
    files = {
        "file.ase": Aseprite.counter(chunks, Aseprite.slice("a", (0, 0, 4, 4), (3, 3))),
        "file.json": settings,
        "same.json": sheet(image="same.png", frameTags=tags),
        "same.settings.json": settings,
        "other.sheet.json": sheet(image="other.png", frameTags=tags),
        "other.json": settings,
        "inline.json": sheet(frameTags=tags) | settings,
        **dict.fromkeys(["same.png", "other.png", "strip.png"], strip()),
    }
    names = ["file.ase", "same.json", "same.png", "other.sheet.json", "inline.json"]
    sprites, warnings = describe(fray, files, *names)
    assert warnings == []
    for name in names:
        assert sprites[name]["origin"] == [0, 0]
        assert list(runs(sprites[name], "from", "direction", "duration").items()) == [
            ("idle", (0, "forward", 0)),
            ("walk", (1, "reverse", 0.9)),
            ("new", (0, "forward", None)),
        ]


def test_settings_are_read_however_they_were_saved(fray):
    text = json.dumps(SETTINGS, indent=2, ensure_ascii=False)
    saved = {
        "clean.json": text,
        "mark.json": text.encode("utf-8-sig"),
        "windows.json": text.replace("\n", "\r\n").encode("utf-16"),
        "LOUD.JSON": text,
        "Other Case.Json": text,
        "remarks.json": {"$schema": "sprite.schema.json", **SETTINGS},
    }
    pictures = {name[:-5].lower() + ".png": counter() for name in saved}
    sprites, warnings = describe(fray, pictures | saved, *pictures)
    assert warnings == []
    assert list(sprites.values()) == [sprites["clean.png"]] * len(saved)
    assert sprites["clean.png"]["scale"] == 0.25


def test_precaching_can_say_that_there_are_no_settings(fray):
    files = {"a.png": counter(), "a.json": {"scale": 2}}
    write_game(fray, files, init='fray.precache("a.png", { settings = false })')
    record(fray)
    assert descriptions(fray)["a.png"]["scale"] == 1


def test_settings_are_found_in_a_zipped_game(fray):
    files = {"art/a.png": counter(), "art/a.json": {"scale": 2}, "b.png": counter()}
    init = 'fray.set_score(1, fray.sprite("art/a.png").scale * 10 + fray.sprite("b.png").scale)'
    write_game(fray, files, init=init)
    shutil.make_archive(fray.folder / "zipped", "zip", fray.folder, "sample")
    assert fray.match("zipped.zip", "random")["players"][0]["score"] == 21
