"""What docs/modding.md builds does what it says."""

import re

import pytest
from entity_maps import map_of
from following import Follower
from harness import Fray
from match_requests import await_running, command, take_seat
from modding_guide import BLOCKS, DOOR, follow_guide
from mounted_maps import write_zip
from proving_ground import duel, rest, run
from scripted_maps import run_map
from serving import wait_for

# Added to the map's script, so that what is shown is also printed.
WITNESS = """
for _, name in ipairs { "message", "status" } do
  local show = fray[name]
  fray[name] = function(player, text) print(text) show(player, text) end
end
fray.on_launch(function(shot) print("launched", fray.time(), shot.projectile.velocity.y > 0) end)
fray.on_drop(function(drop) print("dropped", drop.item.class) end)
fray.after(10.5, function()
  local player = fray.player(1)
  print("passed", player.x > DOOR, "with armour", player.armor)
  print("fell", fray.damage { target = player, damage = 20, mod = fray.MOD_LANDING })
  player.armor = 0
  print("hurt itself", fray.damage(player, 40, player))
  fray.kill(player)
end)
"""


@pytest.fixture(scope="module")
def reader(tmp_path_factory, cache):
    fray = Fray(tmp_path_factory.mktemp("reader"), cache)
    follow_guide(fray)
    return fray


def test_the_guides_map_plays_as_told_from_a_pk3(reader, fray):
    names = ("maps/keep.map", "maps/keep.lua", "maps/turret.lua")
    files = {name: (reader.folder / name).read_text() for name in names}
    files["maps/keep.lua"] += WITNESS.replace("DOOR", str(DOOR))
    write_zip(fray.folder / "keep.pk3", files)
    outcome = run_map(fray, "--mount", "keep.pk3", map="keep", actions=run(175), ticks=640)
    assert outcome.warnings == []
    assert outcome.prints == [
        "seat\t1\tis here",
        "Welcome to the keep",
        "Find the gems first",
        "Gems left: 1",
        "Gems left: 0",
        *(f"launched\t{seconds}.0\ttrue" for seconds in (3, 6, 9)),
        "passed\ttrue\twith armour\t5",
        "fell\t0",
        "hurt itself\t20",
        "dropped\titem_health_large",
    ]


def test_the_guides_mod_heals_an_attacker_by_its_option(reader):
    shot = rest(70) + rest(1, fire=True) + rest(5)
    attacker, target = duel(reader, 100, shot, flags=("--mod", "./vampire"), thirst=1)
    lost = target[0]["health"] - target[-1]["health"]
    assert lost > 0
    assert attacker[-1]["health"] == attacker[0]["health"] + lost


def test_a_slip_gives_the_warning_that_the_guide_shows(reader, fray):
    fray.write("maps/keep.map", map_of())
    script = (reader.folder / "maps/keep.lua").read_text()
    fray.write("maps/keep.lua", script.replace("fray.message", "fray.mesage"))
    (shown,) = [text for language, text in BLOCKS if language == "text"]
    flags = ("--set", "map=maps/keep.map", "--max-ticks", 1)
    assert shown in fray.run("match", "arena", "random", *flags).stderr


@pytest.mark.acceptance
@pytest.mark.parametrize(("step", "name"), [(0, "maps/keep.lua"), (1, "vampire/mod.lua")])
def test_the_guides_servers_play_each_save(fray, serve, step, name):
    server = serve(*follow_guide(fray)[step])
    (room,) = server.get("/api/rooms")
    match = await_running(server, {"id": room["match"]["id"], "seats": [{}]})
    take_seat(server, match)
    with Follower(server, match) as mapper:
        mapper.start()
        wait_for(lambda: server.match(match["id"])["tick"] > 0)
        script = fray.folder / name
        script.write_text(script.read_text() + 'print("anew")')
        wait_for(lambda: "anew" in server.log)
        assert f"{name}: running" in command(server, match, "scripts")
    assert not re.search("warning: .*lua", server.log)
