"""Arena's client module, in Chromium, against the real server."""

import pytest
from arena_page import ArenaTab
from entity_maps import map_of
from following import Follower
from harness import Fray
from playwright.sync_api import expect
from proving_ground import spawn, thing
from serving import Server

NO_WAIT = {"countdown": 0}
ONLY_ONCE = r"{\"respawn\": 0}"
STATUS_SCRIPT = """
local fray = require("fray")
fray.status(nil, 'Red has "it"')
fray.on_frag(function(frag) fray.message(frag.target, "Alas") end)
fray.on_die(function(hit) fray.status(hit.target, "You lost it") end)
"""


@pytest.fixture(scope="module")
def browser(whole_browser):
    return whole_browser


@pytest.fixture(scope="module")
def server(tmp_path_factory, cache):
    fray = Fray(tmp_path_factory.mktemp("arena"), cache)
    fray.write("alone.map", map_of(spawn(0, 0)))
    rails = [thing("weapon_railgun", x, 0, supply=ONLY_ONCE) for x in (0, 300)]
    fray.write("duel.map", map_of(spawn(0, 0), spawn(300, 0, angle=180), *rails))
    fray.write("told.map", map_of(spawn(0, 0), message="A title"))
    fray.write("told.lua", STATUS_SCRIPT)
    with Server(fray, "--open-rooms") as running:
        yield running


def create(server, name, seats, **options):
    path = str(server.fray.folder / f"{name}.map")
    return server.create("arena", seats, public=True, options={"map": path, **NO_WAIT, **options})


def test_the_hud_counts_a_shot_which_is_heard_once(server, visit):
    tab = ArenaTab(visit, server, create(server, "alone", ["human"])).loaded()
    tab.lock()
    tab.reads("100", "to 20")
    tab.forget_sounds()
    tab.tap_trigger()
    tab.reads("99")
    tab.order("kill")  # Its sound comes after the server's of the shot.
    tab.reads("You gave up", "-1")
    tab.hears("death")
    assert tab.times_played("machine_gun") == 1
    expect(tab.page.get_by_text("client module")).to_have_count(0)


@pytest.mark.acceptance
def test_the_hud_has_a_scripts_line_for_everybody_until_a_player_has_its_own(server, visit):
    tab = ArenaTab(visit, server, create(server, "told", ["human"])).loaded()
    tab.lock()
    tab.reads('Red has "it"')
    tab.order("kill")
    tab.reads("You lost it", "Alas")


@pytest.mark.acceptance
def test_a_frag_is_shown_to_the_killer_and_ends_the_match_with_the_scores(server, visit):
    match = create(server, "duel", ["human", "human"], frag_limit=1, intermission=60)
    with Follower(server, match, 2) as victim:
        tab = ArenaTab(visit, server, match)
        victim.acknowledging = False  # So it is soon sent nothing more.
        victim.start()
        tab.loaded().lock()
        tab.reads("10")
        tab.keyboard.down("Tab")
        tab.reads("Deathmatch", "Frags")
        tab.keyboard.up("Tab")
        tab.forget_sounds()
        tab.tap_trigger()
        tab.reads("9")
        tab.hears("hit")
        tab.page.mouse.wheel(0, -100)
        tab.hears("switch")
        tab.page.mouse.down()
        tab.reads("You win", "The match is over")
        assert (tab.times_played("rail"), tab.times_played("frag")) == (1, 1)
        assert tab.times_played("machine_gun") > 0


@pytest.mark.acceptance
def test_the_menu_lets_a_player_spectate_and_follow_another(server, visit):
    tab = ArenaTab(visit, server, create(server, "duel", ["human", "random"])).loaded()
    tab.open_menu("This match")
    tab.choose("Spectate")
    tab.reads("Spectating")
    tab.lock()
    tab.tap_trigger()
    tab.reads("Watching ")


@pytest.mark.acceptance
def test_play_starts_the_match_that_the_person_prefers(server, visit):
    visitor = visit(server, "/healthz")
    visitor.page.evaluate("localStorage.setItem('fray.preference.arena.teams', 'true')")
    visitor.page.goto("/")
    visitor.button("Play Arena").first.click()
    match = visitor.arrive_at_match()
    assert [seat["kind"] for seat in match["seats"]] == ["human", *["house"] * 5]
    assert (match["options"]["teams"], match["options"]["rotation"]) == (2, "skyway")
