"""What a room's replay and result say of its scripts."""

import hashlib
import json

import pytest
from authoring import edited
from formats import CHECKPOINT, FILE, INCIDENT, Replay
from glades import GLADE, order, scoring, write_glade
from match_requests import await_running, command
from mounted_maps import plain
from seating import Person

GREEDY = """
local fray = require("fray")
fray.on_start(function()
  hoard = {}
  for i = 1, 3 do hoard[i] = tostring(i):rep(1024):rep(8192) end
  for _ = 1, 2000 do end
  fray.finish({ 99 })
end)
"""


@pytest.mark.acceptance
def test_a_checkpoint_stands_in_for_one_incident_among_others(fray, serve):
    scoring_dew = "function game.start_frame() fray.set_score(1, fray.options.dew) end"
    changes = {
        "  player_state": '  live_options = { "dew" },\n  player_state',
        "tick = fray.tick()": "tick = fray.options.dew",
        "return game": f"{scoring_dew}\nreturn game",
    }
    files = {"game.lua": edited(GLADE, changes), "maps/bog.map": plain(), "maps/bog.lua": GREEDY}
    server = serve(*write_glade(fray, **files))
    match = server.create("glade", ["human"], pace_ms=0, max_ticks=3)
    with Person(server, match) as person:
        await_running(server, match)
        for line in "set dew 4", "map bog", "changelevel lawn":
            command(server, match, line)
        person.play(0, 0, 0)
        data = server.replay(match["id"])
    assert server.match(match["id"])["result"]["players"][0]["score"] == 4
    kinds = [each.kind for chunk in Replay(data).chunks for each in chunk if each.kind != FILE]
    place = kinds.index(CHECKPOINT)
    assert kinds[place - 2 : place + 2] == [INCIDENT, INCIDENT, CHECKPOINT, INCIDENT]
    (fray.folder / "a.replay").write_bytes(data)
    verdict = fray.run("replay", "verify", "a.replay").stdout
    assert "is partly verified: 3 ticks" in verdict
    assert "maps/bog.lua was switched off" in verdict


def test_a_result_names_its_scripts_and_a_replay_only_its_own_sources(fray, serve):
    scripts = {"maps/bog.lua": 'require("lib.reeds")\n', "maps/lib/reeds.lua": scoring(3)}
    server = serve("--workers", 1, *write_glade(fray, **{"maps/bog.map": plain(), **scripts}))
    match = order(server, server.admin, options={"map": "bog"}).json()
    (fray.folder / "a.replay").write_bytes(server.replay(match["id"]))
    expected = [
        {"name": name, "hash": hashlib.sha256(text.encode()).hexdigest(), "off": False}
        for name, text in scripts.items()
    ]
    assert server.wait_until_stored(match["id"])["result"]["scripts"] == expected
    info = json.loads(fray.run("replay", "info", "a.replay", "--json").stdout)
    assert info["scripts"] == expected
    shown = fray.run("replay", "info", "a.replay").stdout
    assert f"{expected[1]['hash']}  maps/lib/reeds.lua\n" in shown

    # Without scripts, these share a worker.
    for name in "bog", "lawn":
        match = order(server, server.admin, options={"map": name, "scripting": "off"}).json()
        files = Replay(server.replay(match["id"])).records(FILE)
        assert [each.value[1] for each in files if each.value[0] == 0] == [
            "game.lua",
            f"maps/{name}.map",
        ]
        assert "scripts" not in server.match(match["id"])["result"]
