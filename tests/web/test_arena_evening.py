"""Two people and four house bots, from the home page to the result of a match of two maps."""

import pytest
from arena_page import ArenaTab
from match_requests import assert_verifies, command
from playwright.sync_api import expect
from real_time_page import data_in, spectate

OPTIONS = {"Frag limit": 0, "Rotation": "skyway", "Countdown": 2}


class Player(ArenaTab):
    def say(self, text):
        self.keyboard.press("t")
        self.page.get_by_label("Say something").fill(text)
        self.keyboard.press("Enter")

    def bout_when(self, wanted, line=None):
        """What a spectator is told. A slow page would miss a short stage, so the admin types."""
        with spectate(self.server, self.match) as follower:
            bout = data_in(follower.snapshot())
            if line:
                command(self.server, self.match, line)
            while not wanted(bout):
                assert follower.snapshots[-1].tick - follower.snapshots[0].tick < 60 * 60, bout
                bout = data_in(follower.snapshot())
            return bout


def has_a_frag(bout):
    return bout["stage"] == "play" and any(frags > 0 for _, frags, *_ in bout["rows"])


def is_in(stage):
    return lambda bout: bout["stage"] == stage


def set_up_match(host):
    visitor = host.visitor
    host.page.goto("/")
    visitor.section("Games").get_by_role("link", name="Arena", exact=True).click()
    visitor.field("Your name").fill("Ada")
    for _ in range(2):
        visitor.button("Add a seat").click()
    visitor.field("Seat 2").select_option("human")
    host.page.get_by_text("Options and pace").click()
    for label, value in OPTIONS.items():
        visitor.field(label).fill(str(value))
    visitor.button("Create match").click()
    return visitor.arrive_at_match()


@pytest.mark.acceptance
def test_two_people_and_four_bots_go_from_the_menu_through_a_match_and_a_level_change(serve, visit):
    server = serve("--open-rooms", "--patience", 3600)
    host, guest = Player(visit, server), Player(visit, server)
    host.match = guest.match = match = set_up_match(host)
    assert [seat["kind"] for seat in match["seats"]] == ["human"] * 2 + ["house"] * 4
    guest.page.goto(host.page.locator(".lobby-seat pre").inner_text())
    for player in host, guest:
        player.loaded()

    guest.say("Good luck")
    expect(host.chat).to_contain_text("Good luck")
    assert "only for the match's host" in guest.ask("restart")
    guest.stop_drawing()  # It is costly.
    assert host.ask("set intermission 4") == "intermission = 4"
    host.bout_when(has_a_frag)

    held = guest.hold_back("assets/**")
    first = host.bout_when(is_in("intermission"), "set frag_limit 1")
    assert first["next"] == "skyway"
    command(server, match, "set frag_limit 0")
    host.reads("Waiting for players")
    waiting = host.bout_when(lambda bout: not bout["rows"][0][3])
    assert (waiting["stage"], bool(held)) == ("waiting", True)
    assert [seat for seat, _, _, marks in waiting["rows"] if marks] == [2]
    guest.page.unroute("**/assets/**")
    guest.loaded()

    host.bout_when(has_a_frag)
    second = host.bout_when(is_in("intermission"), "set time_limit 0.01")
    for player in host, guest:
        expect(player.result).to_be_visible()
    totals = [one[1] + other[1] for one, other in zip(first["rows"], second["rows"], strict=True)]
    assert [player["score"] for player in server.match(match["id"])["result"]["players"]] == totals
    assert_verifies(server, match)
