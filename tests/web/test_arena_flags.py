"""The mod ctf in a live room, from the countdown to the intermission, as a person has it."""

import pytest
from arena_page import ArenaTab
from entity_maps import map_of
from following import Follower
from match_requests import give_up
from proving_ground import thing

# Each team starts on the other's flag.
YARD = map_of(
    thing("team_CTF_redspawn", 0, 0),
    thing("team_CTF_blueflag", 0, 0),
    thing("team_CTF_bluespawn", 200, 0),
    thing("team_CTF_redflag", 200, 0),
)


@pytest.mark.acceptance
def test_a_leaver_drops_the_flag_and_a_capture_ends_the_match(fray, serve, visit):
    path = str(fray.folder / fray.write("yard.map", YARD))
    options = {"map": path, "capture_limit": 1, "countdown": 1, "intermission": 60}
    server = serve()
    match = server.create("arena", ["human"] * 2, public=True, mods=["ctf"], options=options)
    with Follower(server, match, 2) as rival:
        rival.acknowledging = False  # So it is soon sent nothing more.
        tab = ArenaTab(visit, server, match)
        rival.start()
        tab.loaded().lock()
        tab.says("You have their flag, but yours must be at home")
        give_up(server, match, 2)
    tab.reads("The red flag was dropped")
    tab.keyboard.down("Tab")
    tab.reads("CTF", "Score")
    tab.says("First to 1")
    tab.keyboard.down("w")
    tab.reads("The match is over")
    tab.hears("flag_captured")
