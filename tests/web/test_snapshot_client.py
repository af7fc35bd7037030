"""The page's decoder of snapshots, under Node, as it needs no screen."""

import json

import pytest
from following import Follower
from harness import Fray
from live_page import GAMES
from page_code import run_script
from serving import Server
from watching import Stream


@pytest.fixture(scope="module")
def server(tmp_path_factory, cache):
    with Server(Fray(tmp_path_factory.mktemp("decoder"), cache), "--games", GAMES) as running:
        yield running


@pytest.mark.parametrize(
    ("seed", "rate"), [("1", 70), pytest.param("2", 200, marks=pytest.mark.acceptance)]
)
def test_snapshots_decode_to_the_scenes_of_the_json_events(server, seed, rate):
    match = server.create("kaleidoscope", ["human"], seed=seed, snapshot_rate=rate)
    with Follower(server, match) as player:
        player.start()
        player.message("done")
    events = [json.loads(event) for event in Stream(server, match, "seat=1")]
    given = {
        "snapshots": [snapshot.packed.hex() for snapshot in player.snapshots],
        "events": [event for event in events if "tick" in event],
        "root": player.messages[0]["asset_root"],
    }
    decoded = json.loads(run_script("decode_snapshots.mjs", given=json.dumps(given)))

    by_tick = {scene["tick"]: scene for scene in decoded["json"]}
    assert len(decoded["binary"]) > 50
    for scene in decoded["binary"]:
        assert scene == by_tick[scene["tick"]]
    kinds = {item["type"] for scene in decoded["binary"] for item in scene["items"]}
    assert kinds == {"area", "shape", "object", "text", "sprite", "model", "light"}
    assert decoded["cutsAccepted"] == 0
