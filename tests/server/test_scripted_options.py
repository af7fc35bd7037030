"""The options that a script sets, beside those that the host does."""

import shutil

from entity_maps import map_of
from harness import ROOT
from match_requests import assert_verifies, await_running, command, load, save
from scripted_maps import write_script
from seating import Person
from watching import Stream

SCRIPT = """
fray.set_option("sv_gravity", 60)
fray.set_option("sv_friction", 1)
fray.on_tick(function()
  if fray.options.sv_maxspeed ~= 1 then return end
  fray.set_score(1, fray.options.sv_gravity + fray.options.sv_friction)
  fray.set_option("sv_gravity", nil)
  fray.set_option("sv_friction", nil)
  fray.finish { fray.score(1) * 1000 + fray.options.sv_gravity + fray.options.sv_friction }
end)
"""


def test_clients_hear_of_them_and_the_hosts_choice_is_kept_beneath(fray, serve):
    fray.write("games/course/course.map", map_of())
    shutil.copy(ROOT / "tests/movement/course/game.lua", fray.folder / "games/course")
    write_script(fray, "games/course/course.lua", SCRIPT)
    server = serve("--games", "games")
    first = server.create("course", ["human"], options={"sv_friction": 5})
    with Person(server, first):
        await_running(server, first)
        saved = save(server, first)

    match = load(server, saved)
    assert server.match(match["id"])["options"]["sv_friction"] == 5
    with Person(server, match):
        await_running(server, match)
        command(server, match, "set sv_gravity 300")
        command(server, match, "set sv_maxspeed 1")
        result = server.wait_until_stored(match["id"])["result"]
    assert result["players"][0]["score"] == (300 + 1) * 1000 + 300 + 5
    heard = "".join(Stream(server, match))
    for name, value in [("sv_gravity", 60), ("sv_friction", 1), ("sv_friction", 5)]:
        assert f'{{"type":"option","name":"{name}","data":{value}}}' in heard
    assert_verifies(server, match)
