"""The default scene, and what a game's own render does to it."""

from entity_games import thing, write_entity_game, write_level
from entity_maps import box, entity, map_of, write_3d_game
from exported import record, scene
from formats import FRAME, read_replay
from snippets import messages

PART, MODEL, LIGHT = 8, 9, 10  # Kinds of item, as docs/formats.md numbers them.

CLASSES = """
game.classes = {
  crate = { shape = "rect", size = { 4, 2 }, color = "#102030" },
  hero = { sprite = "hero.png", sequence = "walk" },
  marker = {},
}
"""


def items_of(fray, view=0, tick=0):
    return scene(record(fray, "sample", "random", "random"), view, tick)


def part(item, *keys):
    return [item.get(key) for key in keys]


def test_visible_entities_are_drawn_with_their_class_and_client_fields(fray):
    names = '"health", "hero.owner", "hero.health", "player.seat"'
    top = CLASSES + "function game.client_fields() return { " + names + " } end"
    init = """
    local crate = fray.spawn("crate", { origin = { 10, 10 }, velocity_x = 10, movetype = "fly" })
    crate.opacity, crate.layer, crate.rotation = 0.5, 3, 90
    fray.spawn("hero", { x = 1, y = 2, scale = { -2, 2 }, since = 1, frame = 2, owner = crate })
    fray.spawn("crate", { visible = false })
    fray.spawn("marker")
    """
    entities = '{ fields = { "health: int = 3" }, grid = { 40, 30 } }'
    write_entity_game(fray, top, entities, init=init)
    items = items_of(fray, tick=2)
    assert list(items) == ["@1.1", "@2.1", "@3.1", "@4.1"]
    assert part(items["@2.1"], "class", "data") == ["player", {"health": 3, "seat": 2}]
    crate, hero = items["@3.1"], items["@4.1"]
    assert part(crate, "position", "size", "layer", "rotation") == [[10, 9], [4, 2], 3, 90]
    assert part(crate, "opacity", "class", "data") == [0.5, "crate", {"health": 3}]
    assert crate["color"].startswith("#102030")
    assert part(hero, "type", "asset", "position", "size") == [
        "sprite",
        "hero.png",
        [1, 2],
        [-2, 2],
    ]
    assert part(hero, "sequence", "since", "frame") == ["walk", 1, 2]
    assert hero["data"] == {"health": 3, "owner": "@3.1"}


def test_a_private_entity_reaches_only_its_seat(fray):
    write_entity_game(fray, CLASSES, init='fray.spawn("crate", { visible_to = 2 })')
    page = record(fray, "sample", "random", "random")
    assert [list(scene(page, view, 1)) for view in range(3)] == [[], [], ["@3.1"]]
    assert page["streamOf"][1] == page["streamOf"][0]


def test_the_level_is_drawn_and_a_tile_object_is_drawn_by_its_entity(fray):
    write_level(fray, [thing(1, "marker", gid=1, x=20, y=30, width=10, height=10)], ["#"])
    step = 'fray.find({ field = "solid", value = "box" })[1].x = 35'
    write_entity_game(fray, CLASSES, '{ level = "first.tmj" }', step=step)
    floor, tile = items_of(fray, tick=1).values()
    assert part(floor, "type", "asset") == ["tiles", "first.tmj"]
    assert part(tile, "type", "class", "position", "size") == [
        "tiles",
        "marker",
        [30, 20],
        [10, 10],
    ]
    assert tile["region"]


def test_render_adds_to_the_default_scene_or_replaces_it(fray):
    def ids(entities, render):
        write_entity_game(fray, CLASSES, entities, init='fray.spawn("crate")', render=render)
        return list(items_of(fray))

    own = 'scene:draw({ id = "own", color = "red" })'
    assert ids("{}", own) == ["@3.1", "own"]
    assert ids("{ own_scene = true }", own) == ["own"]
    assert ids("{ own_scene = true }", own + " scene:default()") == ["own", "@3.1"]


def test_the_default_scene_of_a_3d_level_has_parts_models_boxes_lights_and_players(fray):
    top = """
    game.classes = {
      player = { shape = "rect", size = { 32, 32, 56 }, z = 28, eye = 22 },
      door = { solid = "part", movetype = "push", velocity_z = 20 },
      trigger_once = { solid = "trigger" },
      thing = {},
    }
    """
    init = """
    fray.spawn("thing", { model = "ogre.mdl", light = 90, angles = { 1, 2, 3 }, warps = 4 })
    fray.spawn("thing", { sprite = "flame.png", z = 7 })
    fray.spawn("thing", { shape = "rect", size = { 2, 4, 6 } })
    fray.spawn("thing", { light = 200, color = "red" })
    """
    block = box((10, 20, 30), (40, 60, 80))
    level = map_of(entity("door", block), entity("trigger_once", block))
    write_3d_game(fray, level, top, init=init)
    messages(fray)
    frames = read_replay(fray).records(FRAME)
    items = {item["id"].decode(): item for item in frames[2].value["views"][0][1]}
    expected = {  # Lengths are in thousandths, and a frame is 1 + a part.
        "#level": {"kind": PART, "content": b"test.map", "frame": 1},
        "@1.1#box": {"x": -16000, "z": 0, "depth": 56000, "seat": 0},
        "@1.1": {"seat": 1, "eye": 22000, "z": 28000},
        "@2.1#box": {"seat": 0},
        "@2.1": {"seat": 2},
        "@3.1": {"kind": MODEL, "radius": 90000, "pitch": 1000, "roll": 3000, "warps": 4},
        "@4.1": {"content": b"flame.png", "z": 7000},
        "@5.1": {"z": -3000, "width": 2000, "height": 4000, "depth": 6000},
        "@6.1": {"kind": LIGHT, "radius": 200000},
        "@7.1": {"kind": PART, "frame": 2, "z": 2000},
    }
    assert list(items) == list(expected)
    for name, members in expected.items():
        assert {key: items[name][key] for key in members} == members
