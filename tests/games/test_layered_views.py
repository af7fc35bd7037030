"""A 3D match is stored and sent thriftily, and still shows what drawing every view apart would."""

import json
import math
import random
from pathlib import Path

import formats
import pytest
from entity_maps import box, entity
from following import NEW_STREAM, SQUEEZED, Follower
from harness import Fray
from pytest import approx
from sample_games import page_of
from serving import Server
from toolchains import run_node_tool

HERE = Path(__file__).parent
GAME = (HERE / "bazaar/game.lua").read_text()
APART = (
    GAME.replace("own_scene = false", "own_scene = true")
    .replace("snapshot_rate = 20,", "")
    .replace("  if seat ~= 2", "  scene:default()\n  if seat ~= 2")
)
LEVEL = entity(
    "worldspawn", box((-4000, -4000, -16), (4000, 4000, 0)), box((-8, -500, 0), (8, 500, 400))
)
TICKS = 140
DRAWN = [*range(0, TICKS, 3), TICKS]


def any_action(chance):
    yaw = chance.uniform(-180, 180)
    return {
        "forward": chance.choice([1, 0.5, -0.0]),
        "side": 0,
        "yaw": chance.choice([yaw, round(yaw * 128) / 128, round(yaw, 2), round(yaw, 3), 1e300]),
        "pitch": 0,
        "jump": chance.random() < 0.2,
        "crouch": False,
        "count": chance.choice([7, 0, 2**31 - 1, -(2**31)]),
        "mood": chance.choice(["calm", "cross"]),
        "word": chance.choice([None, None, "é"]),
    }


ACTIONS = [any_action(random.Random(seed)) for seed in range(TICKS)]


def write_game(fray, text=GAME):
    fray.write("games/bazaar/bazaar.map", LEVEL)
    return Path(fray.write("games/bazaar/game.lua", text)).parent


def record(fray, text, name):
    players = fray.moves("moves.jsonl", ACTIONS), "random", "house"
    fray.match(write_game(fray, text), *players, "--record", name)
    return formats.read_replay(fray, name)


@pytest.fixture(scope="module")
def played(tmp_path_factory, cache):
    fray = Fray(tmp_path_factory.mktemp("bazaar"), cache)
    return fray, record(fray, APART, "apart.replay"), record(fray, GAME, "match.replay")


def items_of(replay):
    """By tick, view and id."""
    frames = replay.records(formats.FRAME)
    return [
        [{item["id"]: item for item in view[1]} for view in each.value["views"]] for each in frames
    ]


def places_of(items):
    places = {name.decode(): [item["x"] / 1000, item["y"] / 1000] for name, item in items.items()}
    return {
        name: place for name, place in places.items() if not name.startswith(("@self", "@solid"))
    }


def shown_by_the_page(**given):
    return json.loads(run_node_tool("tsx", HERE / "watch_packed.mjs", given=json.dumps(given)))


def test_layers_give_the_views_that_are_drawn_apart_and_a_house_bot_has_the_spectators(played):
    fray, apart, layered = played
    expected, found = items_of(apart), items_of(layered)
    for tick in DRAWN:
        assert found[tick][:3] == expected[tick][:3]
        assert found[tick][3] == expected[tick][0]
    assert all(found[tick] == found[tick - 1] for tick in range(TICKS) if tick not in DRAWN)
    spectator, first = expected[90][:2]
    assert spectator.keys() - first.keys()
    assert any(views[1].keys() - views[0].keys() for views in expected)
    fray.run("replay", "verify", "match.replay")

    fray.run("replay", "view", "match.replay", 2, "own.replay")
    own = items_of(formats.read_replay(fray, "own.replay"))
    assert [views[0] for views in own] == [views[2] for views in found]


def test_brief_commands_keep_every_bit(played):
    steps = played[2].records(formats.STEP)
    for step, action in zip(steps, ACTIONS, strict=True):
        ((sequence, seen, (fields, rest)),) = step.value[0]
        assert (sequence, seen, rest) == (0, 0, b"\x4a\2\xc3\xa9" if action["word"] else b"")
        assert fields | {"word": action["word"]} == action | {"mood": action["mood"] == "cross"}
        assert math.copysign(1, fields["forward"]) == math.copysign(1, action["forward"])


@pytest.fixture(scope="module")
def watched(played):
    """The frames of each view, as the page shows them."""
    return shown_by_the_page(replay=page_of(played[0])[0])["views"]


def test_the_viewer_shows_the_same_and_glides_over_ticks_that_were_not_drawn(played, watched):
    found = items_of(played[2])
    for view, frames in enumerate(watched):
        assert [frames[tick]["places"] for tick in DRAWN] == [
            places_of(found[tick][view]) for tick in DRAWN
        ]
    runner = next(name for name, item in found[0][0].items() if item["seat"] == 3).decode() + "#box"
    way = [frame["places"][runner][1] for frame in watched[0][126:130]]  # A chapter ends within it.
    assert way == approx([way[0] + step * 320 / 60 for step in range(4)], abs=0.1)


def test_the_viewer_gives_each_view_its_own_cues_with_all_their_figures(watched):
    sound, burst, news = next(
        each["cues"] for each in watched[1][2:TICKS] if len(each["cues"]) == 3
    )
    place = {"position": sound["data"]["position"]}
    assert sound["data"] == place | {"volume": 0.25, "pitch": 1.5, "maker": 2}
    figures = {"gravity": -2.5, "count": 3, "color": "#ff0000ff", "glowing": True}
    assert burst["data"] == place | figures
    assert news["name"] == "news"
    types = [[cue["type"] for frame in frames for cue in frame["cues"]] for frames in watched]
    assert types[0].count("sound") == TICKS > types[1].count("sound") > 0
    assert "event" not in types[2]


def test_squeezed_snapshots_show_the_replays_view_also_to_one_who_comes_late(fray):
    with Server(fray, "--games", fray.folder / write_game(fray)) as server:
        match = server.create("bazaar", ["human", "house", "house"], max_ticks=60)
        with Follower(server, match) as player:
            player.start()
            player.snapshot(lambda snapshot: snapshot.tick > 6)
            with Follower(server, match, watch_with=server.admin) as late:
                late.message("done")
            player.message("done")
        server.wait_until_stored(match["id"])
        data = server.replay(match["id"])
    (fray.folder / "match.replay").write_bytes(data)
    found = items_of(formats.Replay(data))
    for snapshot in player.snapshots + late.snapshots:
        items = {item["id"]: item for item in snapshot.scene[1]}
        assert places_of(items) == places_of(found[snapshot.tick][1])
    assert all(each.packed[0] & SQUEEZED for each in player.snapshots[1:])
    assert sum(bool(each.packed[0] & NEW_STREAM) for each in player.snapshots) == 2

    given = [each.packed.hex() for each in player.snapshots]
    decoded = shown_by_the_page(replay=page_of(fray)[0], snapshots=given)["snapshots"]
    for theirs, ours in zip(decoded, player.snapshots, strict=True):
        assert theirs["cues"] == [cue for cue in ours.cues if cue["type"] != "asset"]
        assert places_of(found[ours.tick][1]).items() <= theirs["places"].items()
