"""What the engine reads from each format of sprite."""

import json
import random

import pytest
from PIL import Image
from sprite_files import Aseprite, Quake, box, counter, encode, sheet, solid, strip, svg, tag
from sprite_games import delays, describe, record, runs, write_game

GROUPED = Quake.file(
    Quake.single(Quake.picture(-2, 3, 4, 4, 1)),
    Quake.group([0.25, 0.3, 0.7], [Quake.picture(-5, 1, 3, 6, index) for index in (2, 3, 4)]),
    kind=0,
    random=True,
)


def sideways():
    exif = Image.Exif()
    exif[0x112] = 6
    return encode(Image.new("RGB", (7, 13)), "JPEG", exif=exif, optimize=True)


def test_a_still_has_its_size_and_one_frame(fray):
    picture = solid((1, 2, 3, 128), (13, 7))
    files = {
        "a.png": encode(picture, "PNG"),
        "LOUD é.PNG": encode(picture, "PNG"),
        "really a png.jpg": encode(picture, "PNG"),
        "a.gif": encode(picture, "GIF"),
        "lossy.webp": encode(picture.convert("RGB"), "WEBP"),
        "lossless.webp": encode(picture, "WEBP", lossless=True),
        "alpha.webp": encode(picture, "WEBP"),
        "a.jpg": encode(picture.convert("RGB"), "JPEG"),
        "progressive.jpeg": encode(picture.convert("RGB"), "JPEG", progressive=True),
        "sideways.jpg": sideways(),
        "sized.svg": svg('width="13px" height="7" viewBox="0 0 1 1"'),
        "viewed.svg": svg('width="100%" viewBox="5,5, 13 7"'),
        "points.svg": svg('width="9.75pt" viewBox="0 0 130 70"'),
        "utf16.svg": svg('width="13" height="7"').encode("utf-16"),
        "windows.svg": '<?xml version="1.0" encoding="windows-1252"?>' + svg('viewBox="0 0 13 7"'),
    }
    sprites, warnings = describe(fray, files)
    assert warnings == []
    for name in files:
        sprite = sprites[name]
        seen = sprite["size"], sprite["origin"], len(sprite["frames"]), sprite["whole"]["duration"]
        assert seen == ([13, 7], [6.5, 3.5], 1, 0), name


@pytest.mark.parametrize(("kind", "plays"), [("PNG", 2), ("WEBP", 2), ("GIF", 3)])
def test_an_animation_has_its_delays_and_its_count_of_plays(fray, kind, plays):
    times = [0, 10, 20, 350]
    looping, ending = (f"{name}.{kind.lower()}" for name in ("looping", "ending"))
    files = {looping: counter(4, times, kind, loop=0), ending: counter(4, times, kind, loop=2)}
    sprites, _ = describe(fray, files)
    assert delays(sprites[looping]) == [100, 100, 20, 350]
    assert sprites[looping]["whole"]["duration"] is None
    assert sprites[ending]["whole"]["duration"] == pytest.approx(0.57 * plays)


def test_a_gif_that_does_not_ask_to_loop_plays_once(fray):
    sprites, _ = describe(fray, {"once.gif": counter(3, 50, "GIF")})
    assert sprites["once.gif"]["whole"]["duration"] == 0.15


def test_tags_last_as_long_as_their_directions_and_repeats_make_them(fray):
    directions = ["forward", "reverse", "pingpong", "pingpong_reverse"]
    tags = [
        ("loop", 0, 3, 0, 0),
        ("still", 2, 2, 0, 0),
        ("twice", 0, 1, 0, 2),
        ("back", 1, 3, 1, 1),
    ]
    tags += [("bounce", 0, 2, 2, 3), ("rebound", 0, 2, 3, 2)]
    exported = [tag(*each[:3], directions[each[3]], repeat=str(each[4])) for each in tags]
    files = {
        "a.aseprite": Aseprite.counter(Aseprite.tags(*tags)),
        "b.json": sheet(frameTags=exported),
        "strip.png": strip(),
    }
    sprites, warnings = describe(fray, files, "a.aseprite", "b.json")
    assert warnings == []
    for sprite in sprites.values():
        assert delays(sprite) == [100, 200, 300, 400]
        assert runs(sprite, "direction", "duration") == {
            "loop": ("forward", None),
            "still": ("forward", 0),
            "twice": ("forward", 0.6),
            "back": ("reverse", 0.9),
            "bounce": ("pingpong", 1.4),  # Frames 0 1 2 1 0 1 2.
            "rebound": ("pingpongReverse", 1.1),  # Frames 2 1 0 1 2.
        }


def test_slices_are_regions_and_the_first_pivot_is_the_origin(fray):
    slices = [
        ("plain", (0, 0, 2, 4), ()),
        ("foot", (1, 2, 3, 2), (1, 2)),
        ("eye", (0, 0, 1, 1), (0, 0)),
    ]
    exported = [
        {
            "name": name,
            "keys": [
                {"bounds": box(*bounds)}
                | ({"pivot": dict(zip("xy", pivot, strict=True))} if pivot else {})
            ],
        }
        for name, bounds, pivot in slices
    ]
    files = {
        "a.ase": Aseprite.counter(*(Aseprite.slice(*each) for each in slices)),
        "b.json": sheet(slices=exported),
        "strip.png": strip(),
    }
    sprites, _ = describe(fray, files, "a.ase", "b.json")
    for sprite in sprites.values():
        assert sprite["origin"] == [2, 4]
        assert sprite["regions"] == [
            {"name": "plain", "box": [0, 0, 2, 4], "origin": [1, 2]},
            {"name": "foot", "box": [1, 2, 3, 2], "origin": [1, 2]},
            {"name": "eye", "box": [0, 0, 1, 1], "origin": [0, 0]},
        ]


def test_a_hash_of_frames_is_taken_in_its_written_order(fray):
    exported = sheet()
    exported["frames"] = dict(zip(["f 9", "f 10", "f 11", "a"], exported["frames"], strict=True))
    sprites, _ = describe(fray, {"a.json": exported, "strip.png": strip()}, "a.json")
    assert delays(sprites["a.json"]) == [100, 200, 300, 400]


def test_a_partial_export_keeps_what_it_can_of_its_tags(fray):
    files = {
        "some.json": sheet(frameTags=[tag("in", 0, 1), tag("over", 2, 9), tag("out", 10, 12)]),
        "one.json": sheet(frameTags=[tag("walk", 6, 9)]),
        "strip.png": strip(),
    }
    sprites, (over, out) = describe(fray, files, "some.json", "one.json")
    assert runs(sprites["some.json"], "from", "to") == {"in": (0, 1), "over": (2, 3)}
    assert runs(sprites["one.json"], "from", "to") == {"walk": (0, 3)}
    assert "some.json: the tag 'over' is cut short" in over
    assert "some.json: the tag 'out' is skipped" in out


def test_a_sheet_finds_its_picture_however_that_was_exported(fray):
    paths = [
        "../../art/strip.png",
        "..\\..\\art\\strip.png",
        "C:\\Users\\Zoë\\near.png",
        "gone.png",
    ]
    sheets = {f"a/b/{index}.json": sheet(image=path) for index, path in enumerate(paths)}
    pictures = dict.fromkeys(["art/strip.png", "a/b/near.png", "a/b/3.png"], strip())
    sprites, warnings = describe(fray, sheets | pictures, *sheets, "a/b/3.png")
    assert warnings == []
    assert [len(sprite["frames"]) for sprite in sprites.values()] == [4] * 5


def test_a_sheet_and_its_picture_find_each_other_in_any_spelling(fray):
    files = {"héro.json": sheet(image="héro.png"), "he\u0301ro.png": strip()}
    files |= {"foe.json": sheet(image="foe.png"), "FOE.PNG": strip()}
    sprites, warnings = describe(fray, files)
    assert ([len(sprite["frames"]) for sprite in sprites.values()], warnings) == ([4] * 4, [])


def test_frames_of_a_sheet_that_have_one_name_are_not_silently_lost(fray):
    frames = ",\n".join(f'"walk": {json.dumps(frame)}' for frame in sheet()["frames"])
    sprites, (said,) = describe(
        fray, {"a.json": '{"frames": {' + frames + "}}", "a.png": strip()}, "a.json"
    )
    assert sprites == {"a.json": None}
    assert "a.json:2: duplicate object key near '\"walk\"'" in said


def test_a_number_that_a_sheet_has_as_text_is_warned_of(fray):
    _, (said,) = describe(fray, {"a.json": sheet((100, "250")), "strip.png": strip()}, "a.json")
    assert "a 'duration' in its sheet is no number" in said


def test_a_tag_that_is_named_in_latin1_keeps_its_accent(fray):
    file = Aseprite.counter(Aseprite.tags(("ber?hrt", 0, 1, 0, 0))).replace(b"r?h", b"r\xfch")
    sprites, _ = describe(fray, {"a.ase": file})
    assert [each["name"] for each in sprites["a.ase"]["sequences"]] == ["berührt"]


def test_each_unsupported_feature_of_an_aseprite_file_is_named(fray):
    features = {
        "blend mode 'subtract'": Aseprite.layer("Shade", blend=17),
        "blend mode 'divide'": Aseprite.layer("Light", blend=18),
        "group's blend mode and opacity": Aseprite.layer("Arm", kind=1, opacity=9),
        "reference layer 'Photo'": Aseprite.layer("Photo", flags=65),
        "layers of kind 7": Aseprite.layer("New", kind=7),
        "cels of kind 9": Aseprite.any_cel(0, 9, b""),
        "external tilesets": Aseprite.tileset([solid("red")], flags=1),
        "color profiles": Aseprite.chunk(0x2007, b"\2" + bytes(19)),
        "user data": Aseprite.chunk(0x2020, b"\1\0\0\0" + Aseprite.string("note")),
        "9-slices": Aseprite.slice("panel", (0, 0, 4, 4), centre=(1, 1, 2, 2)),
        "slices that change": Aseprite.slice("hand", (0, 0, 4, 4), keys=2),
        "direction 8": Aseprite.tags(("odd", 0, 1, 8, 0)),
        "chunks of type 0x2099": Aseprite.chunk(0x2099, b""),
    }
    file = Aseprite.counter(*features.values(), flags=3, ratio=(2, 1))
    sprites, warnings = describe(fray, {"a.aseprite": file})
    assert len(sprites["a.aseprite"]["frames"]) == 4
    for feature, warning in zip(["pixel ratio of 2:1", *features], warnings, strict=True):
        assert feature in warning
        assert "a.aseprite" in warning


def test_a_quake_sprite_has_its_groups_and_encloses_its_frames(fray):
    palette = random.Random(1).randbytes(768)
    files = {"a.spr": GROUPED, "gfx/palette.lmp": palette, "palette.lmp": bytes(768)}
    sprites, warnings = describe(fray, files, "a.spr")
    sprite = sprites["a.spr"]
    assert warnings == []
    assert delays(sprite) == [100, 250, 50, 400]
    assert runs(sprite, "from", "to") == {"group1": (1, 3)}
    assert (sprite["size"], sprite["origin"]) == ([7, 8], [5, 3])
    assert [frame["box"] for frame in sprite["frames"][:2]] == [[3, 0, 4, 4], [0, 2, 3, 6]]
    assert (sprite["orientation"], sprite["phase"]) == ("parallelUpright", "random")
    assert sprite["palette"] == palette.hex()


def test_a_quake_sprite_without_a_palette_says_so(fray):
    sprites, (warning,) = describe(fray, {"a.spr": GROUPED})
    assert "palette" not in sprites["a.spr"]
    assert "a.spr: it is drawn in greys: the game has no gfx/palette.lmp" in warning


def test_a_sprite_that_cannot_be_read_has_one_warning_with_the_cause(fray):
    faults = {
        "cut.png": (counter()[:-20], "PNG file is cut short"),
        "text.gif": ("hello", "not a PNG, GIF, WebP, JPEG or SVG"),
        "sizeless.svg": (svg(""), "needs a width and a height, or a viewBox"),
        "bare.svg": ('<svg width="1" height="1"/>', "xmlns"),
        "huge.png": (encode(Image.new("1", (5000, 1)), "PNG"), "1 to 4096 pixels a side"),
        "half-life.spr": (Quake.file(version=2), "version 1 is supported, and this is 2"),
        "cut.ase": (Aseprite.counter()[:-1], "frame 3 is cut short"),
        "comma.json": ('{\n"frames": [,]}', "comma.json:2:"),
        "settings.json": ({"scale": 2}, "name their picture"),
        "orphan.json": (sheet(image="lost.png"), "no picture 'lost.png'"),
        "outside.json": (sheet([100] * 5), "frame 4: expected a 'frame'"),
        "empty.json": (sheet([]), "expected 1 to 4096 frames"),
        "notes.txt": ("hello", "not a picture"),
    }
    files = {name: content for name, (content, _) in faults.items()} | {"strip.png": strip()}
    sprites, warnings = describe(fray, files, *faults, "absent.png")
    assert set(sprites.values()) == {None}
    assert "absent.png" in warnings.pop()
    for (name, (_, cause)), warning in zip(faults.items(), warnings, strict=True):
        assert name in warning
        assert cause in warning


WHOLE_FILES = {
    "png": counter(2),
    "gif": counter(2, kind="GIF", loop=0),
    "webp": counter(2, kind="WEBP", lossless=True),
    "jpg": sideways(),
    "svg": svg('width="2mm" viewBox="0 0 4 4"').encode(),
    "spr": GROUPED,
    "ase": Aseprite.counter(
        Aseprite.tags(("a", 0, 1, 2, 3)),
        Aseprite.slice("b", (0, 0, 2, 2), (1, 1)),
        durations=(9, 90),
    ),
    "json": json.dumps(sheet([100, 100], frameTags=[tag("a", 0, 1, repeat="2")])).encode(),
}


@pytest.mark.parametrize("garblings", [20, pytest.param(2000, marks=pytest.mark.acceptance)])
@pytest.mark.parametrize("ending", WHOLE_FILES)
def test_a_file_cut_at_any_length_or_garbled_does_no_harm(fray, ending, garblings):
    whole, dice = WHOLE_FILES[ending], random.Random(ending)
    versions = [whole[:length] for length in range(len(whole) + 1)]
    for _ in range(garblings):
        garbled = bytearray(whole)
        for place in dice.sample(range(len(whole)), 3):
            garbled[place] = dice.choice([0, 0x7F, 0x80, 0xFF, dice.randrange(256)])
        versions.append(bytes(garbled))
    files = {f"{index}.{ending}": content for index, content in enumerate(versions)}
    ask = "print(fray.sprite(given[fray.tick() + 1]).missing)"
    write_game(fray, files | {"strip.png": strip()}, list(files), len(files), step=ask)
    missing = [line == "true" for line in record(fray) if line in ("true", "false")]
    assert len(missing) == len(versions)
    assert not missing[len(whole)]
    # A GIF is whole after any frame, and a JPEG's size is known before its pixels.
    assert all(missing[: 40 if ending in ("gif", "jpg") else len(whole)])
