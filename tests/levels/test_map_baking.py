"""What the brushes and textures of a .map become."""

import pytest
from entity_maps import box, entity
from map_files import (
    CLIP,
    DOWN,
    LADDER,
    LAVA,
    OPAQUE,
    SKY,
    SLICK,
    SLIME,
    SOLID,
    UP,
    WATER,
    Baked,
    cube,
    png,
    report,
    wad,
    world,
)

PALETTE = bytes(byte for index in range(256) for byte in (index, 255 - index, 7))


def color(index):
    return (index, 255 - index, 7, 255)


def test_a_textures_name_or_flags_say_what_its_brush_is_made_of(fray):
    kinds = [
        ("stone", "", SOLID | OPAQUE),
        ("*04water", "", WATER),
        ("STAR_Lava1_fbr", "", LAVA),
        ("*slimeskip", "", SLIME),
        ("sky4", "", SOLID | OPAQUE | SKY),
        ("common/clip", "", CLIP),
        ("caulk", "", SOLID),
        ("ladder", "", CLIP | LADDER),
        ("{fence", "", SOLID),
        ("hint", "", None),
        ("pool", " 32 8 0", WATER),
        ("rungs", " 536870913 2 0", SOLID | OPAQUE | LADDER | SLICK),
        ("glass", " 2 32 0", SOLID),
    ]
    cubes = [
        cube(place, name, placing="0 0 0 1 1" + flags)
        for place, (name, flags, _) in enumerate(kinds)
    ]
    others = [
        entity("func_detail_illusionary", cube(20, "vine")),
        entity("func_detail_wall", cube(21, "skip", top="lid")),
        entity("trigger_push", cube(22, "unseen")),
        entity("func_wall", cube(23, "pane"), alpha=0.25),
    ]
    baked = Baked(fray, "".join([world(*cubes, _wateralpha=0.5), *others]))
    wanted = {place: contents for place, (_, _, contents) in enumerate(kinds) if contents}
    found = {bounds[0] // 128: contents for bounds, contents in baked.brushes}
    assert found == {**wanted, 21: SOLID | OPAQUE, 22: SOLID, 23: SOLID}
    assert {
        name: (each["kind"], round(each["opacity"], 2), each["liquid"])
        for name, each in baked.materials.items()
    } == {
        **dict.fromkeys(["stone", "rungs", "vine", "lid"], ("solid", 1, False)),
        **dict.fromkeys(["*04water", "pool"], ("blended", 0.5, True)),
        "*lava1": ("solid", 1, True),
        "sky4": ("sky", 1, False),
        "{fence": ("cutout", 1, False),
        "glass": ("blended", 0.66, False),
        "pane": ("blended", 0.25, False),
    }


# Each is for the corner (64, 32, 16), on the faces toward +z, +x and +y.
@pytest.mark.parametrize(
    ("placing", "places"),
    [
        ("0 0 0 0 0", [(64, -32), (32, -16), (64, -16)]),
        ("5 7 0 2 -0.5", [(37, 71), (21, 39), (37, 39)]),
        ("0 0 90 1 1", [(32, 64), (16, 32), (16, 64)]),
        ("0 0 30 1 1", [(71.4256, 4.2872), (35.7128, 2.1436), (63.4256, 18.1436)]),
        ("[ 0.6 0.8 0 3 ] [ 0 0 -1 -4 ] 45 2 0.25", [(35, -68)] * 3),
    ],
)
def test_a_picture_lies_where_the_editor_shows_it(fray, placing, places):
    baked = Baked(fray, world(box((0, 0, 0), (64, 32, 16), placing=placing)))
    for normal, place in zip([UP, (1, 0, 0), (0, 1, 0)], places, strict=True):
        assert baked.place_in_picture((64, 32, 16), normal) == pytest.approx(place, abs=1e-3)


def test_an_origin_brush_does_not_move_the_picture(fray):
    pivot = box((0, 0, 0), (20, 20, 20), "origin")
    baked = Baked(fray, world() + entity("func_rotating", cube(0), pivot))
    assert baked.place_in_picture((54, 54, 54), UP) == (64, -64)


def test_hidden_faces_are_dropped_and_overlaps_are_drawn_once(fray):
    brushes = [
        box((0, 0, 0), (128, 128, 16), "floor"),
        box((32, 32, 0), (64, 64, 16), "inlay"),
        box((96, 96, 4), (100, 100, 8), "buried"),
        box((0, 96, 16), (16, 112, 32), "crate"),
        box((96, 0, -64), (112, 16, 64), "post"),
        box((96, 0, -128), (112, 16, 0), "footing"),
        box((0, 0, 8), (16, 16, 16), "{decal"),
    ]
    door = entity("func_door", box((70, 70, 4), (80, 80, 8), "door"))
    baked = Baked(fray, world(*brushes) + door)
    assert (baked.area("floor", UP), baked.area("inlay", UP)) == (128**2 - 32**2, 32**2)
    assert not {"buried", "{decal"} & set(baked.materials)
    assert (baked.area("crate", DOWN), baked.area("crate", UP)) == (0, 16**2)
    assert baked.area("post", (1, 0, 0)) == 16 * (48 + 1)  # One unit reaches into the floor.
    assert baked.area("door", UP) == 100


def test_an_edge_gets_the_corners_of_the_faces_that_meet_it(fray):
    tiles = [box((x, 64, 0), (x + 16, 80, 16), "tile") for x in (8, 40, 24)]
    baked = Baked(fray, world(box((0, 0, 0), (64, 64, 16), "slab"), *tiles))
    rims = [baked.vertices[first:][:count] for _, _, _, first, count, _, _ in baked.surfaces]
    slab = next(rim for rim in rims if rim[0][3:6] == UP)
    assert sorted(x for x, y, *_ in slab if y == 64) == [0, 8, 24, 40, 56, 64]
    assert baked.area("slab", UP) == 64 * 64


def test_a_liquid_shows_only_its_outside(fray):
    brushes = [
        box((0, 0, 0), (64, 64, 32), "*water"),
        box((32, 0, 0), (128, 64, 32), "*water"),
        box((0, 0, -32), (128, 64, 0), "*water"),
        box((128, 0, -32), (144, 64, 16), "wall"),
    ]
    baked = Baked(fray, world(*brushes))
    assert baked.area("*water", UP) == baked.area("*water", DOWN) == 128 * 64
    assert baked.area("*water", (-1, 0, 0)) == 64 * 64
    assert baked.area("*water", (1, 0, 0)) == 64 * 16
    assert baked.area("wall", (-1, 0, 0)) == 64 * 48


def test_loose_pictures_are_found_by_any_spelling_and_the_nearest_wins(fray):
    pictures = {
        "Stone": ["maps/STONE.PNG"],
        "base/wall": ["textures/Base/wall.png"],
        "*lava": ["maps/textures/star_lava_fbr.png"],
        "+1key": ["textures/plus_0key.png", "textures/+1key.png", "textures/plus_2key_fbr.png"],
        "plus_akey": ["textures/plus_akey.png"],
        "lamp": ["textures/lamp.png"],
        "absent": [],
    }
    others = ["textures/stone.png", "textures/lamp_glow.png"]
    names = [*others, *(name for frames in pictures.values() for name in frames)]
    text = world(*(cube(place, name) for place, name in enumerate(pictures)))
    baked = Baked(fray, text, {name: png((index, 0, 0)) for index, name in enumerate(names)})
    assert [each["frames"] for each in baked.heading["materials"]] == list(pictures.values())
    assert baked.materials["+1key"]["frameRate"] == 5
    assert baked.materials["lamp"]["glow"] == "textures/lamp_glow.png"


def test_a_sky_is_the_box_that_the_world_names_unless_a_side_is_missing(fray):
    sides = [f"gfx/env/dawn_{side}.png" for side in ("rt", "lf", "bk", "ft", "up", "dn")]
    text = world(cube(0, "sky1"), sky="dawn_")
    files = dict.fromkeys(["textures/sky1.png", *sides[:-1]], png("blue"))
    assert report(fray, text, files)["missing_textures"] == ["dawn_dn"]
    sky = Baked(fray, text).materials["sky1"]
    assert (sky["frames"], sky["skyBox"]) == (["textures/sky1.png"], [])
    assert Baked(fray, text, {sides[-1]: png("blue")}).materials["sky1"]["skyBox"] == sides


@pytest.mark.parametrize("own_palette", [True, False])
def test_textures_come_from_a_wad_that_was_on_another_machine(fray, own_palette):
    textures = {
        "BRICK": (2, [1, 2, 3, 4]),
        "{sixteen_letters": (2, [9, 255]),
        "lamp": (2, [5, 250]),
    }
    files = {
        "wads/Base.wad": wad(textures, PALETTE if own_palette else None),
        "gfx/palette.lmp": bytes(768) if own_palette else PALETTE,
    }
    cubes = [cube(place, name) for place, name in enumerate(textures)]
    baked = Baked(fray, world(*cubes, wad=r"/home/me/gone.wad;C:\quake\new\base.wad"), files)
    brick, fence, lamp = baked.heading["materials"]
    assert baked.pixels(brick["frames"][0]) == [color(index) for index in (1, 2, 3, 4)]
    assert baked.pixels(fence["frames"][0]) == [color(9), (0, 0, 0, 0)]
    assert baked.pixels(lamp["frames"][0]) == [color(5), (0, 0, 0, 255)]
    assert baked.pixels(lamp["glow"]) == [(0, 0, 0, 255), color(250)]
    assert brick["glow"] is fence["glow"] is None


def test_missing_textures_share_a_warning_and_bad_wads_are_named(fray):
    whole = wad({"a": (2, [1, 2, 3, 4])}, PALETTE)
    files = {
        "cut.wad": whole[:-5],
        "half.wad": b"WAD3" + whole[4:],
        "odd.wad": whole.replace(b"\2\0\0\0\2\0\0\0", b"\2\0\0\0\3\0\0\0"),
    }
    cubes = [cube(0, "a"), cube(1, "b"), cube(2, "B"), cube(3)]
    level = report(fray, world(*cubes, wad="cut.wad; half.wad;odd.wad;x/gone.wad;"), files)
    assert level["missing_textures"] == ["a", "b"]
    assert level["warnings"] == [
        "cut.wad is passed over: it is cut short",
        "half.wad is passed over: it is Half-Life's WAD3, not a WAD2",
        "odd.wad: 'a' is damaged",
        "a grid is shown for missing textures: a, b; these WADs were not found: gone.wad",
    ]
