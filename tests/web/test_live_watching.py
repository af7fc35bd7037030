"""Lobbies and spectators in Chromium, against the real server."""

import re
from types import SimpleNamespace

import pytest
from live_page import Tab, invitation
from match_requests import command
from playwright.sync_api import expect
from serving import wait_for

HOSTILE = "<img src=x onerror=alert(1)>\"&'W"


def test_a_guest_joins_by_the_link_and_a_hostile_name_stays_text(server, visit):
    match = server.create("walk", ["human", "open", "open"], options={"turns": 1}, pace_ms=0)
    address = f"/m/{match['id']}"
    host = Tab(visit(server, invitation(match, 1)).page)
    host.button("Rename").click()
    host.page.get_by_label("Your name").fill("W" * 32)
    host.button("Save").click()

    guest = Tab(visit(server, address + "?join", phone=True).page)
    stranger = Tab(visit(server, address).page)
    expect(guest.page.get_by_role("list", name="Seats")).to_contain_text("W" * 32)
    guest.expect_prompt("Waiting for 2 more players")
    guest.page.get_by_label("Your name").fill(HOSTILE)
    guest.button("Join").tap()
    expect(guest.button("Rename")).to_be_visible()
    expect(stranger.page.get_by_role("list", name="Seats")).to_contain_text(HOSTILE)
    guest.expect_no_sideways_scroll()

    host.button("Start now with house bots").click()
    expect(stranger.page.get_by_role("heading", level=1)).to_have_text("This match is private")
    for tab in host, guest:
        tab.expect_turn(0)
        tab.page.keyboard.press("ArrowUp")
    expect(guest.result).to_be_visible()
    expect(host.page.get_by_role("region", name="Players")).to_contain_text(HOSTILE)
    guest.expect_no_sideways_scroll()


def test_a_page_says_why_there_is_nothing_to_show(server, visit):
    match = server.create("connect4", ["human", "human"])
    tab = Tab(visit(server, invitation(match, 1)[:-4]).page)
    heading = tab.page.get_by_role("heading", level=1)
    expect(heading).to_have_text("This invitation is not valid")
    assert "#" not in tab.page.url
    tab.button("Go on without it").click()
    expect(heading).to_have_text("This match is private")

    tab.page.goto(invitation(match, 1))
    tab.button("Cancel the match").click()
    expect(heading).to_have_text("This match never began")
    assert server.match(match["id"])["status"] == "aborted"

    tab.page.goto("/m/" + "0" * len(match["id"]) + f"#{server.admin}")
    expect(heading).to_have_text("There is no such match")


def test_a_match_that_is_stopped_keeps_its_scores_on_show(serve, visit):
    server = serve()
    match = server.create("snake", ["house"] * 4, public=True, seed="long")
    tab = Tab(visit(server, f"/m/{match['id']}").page)
    score = tab.page.locator(".score").first
    expect(score).to_have_text(re.compile("[1-9]"))
    server.stop()
    expect(tab.result).to_contain_text("Match aborted")
    assert int(score.inner_text()) > 0


@pytest.mark.acceptance
def test_an_exhibition_offers_no_replay(server, visit):
    visitor = visit(server, "/")
    visitor.page.locator(".screen").get_by_role("link", name="Watch").click()
    exhibition = visitor.arrive_at_match()["id"]
    wait_for(lambda: server.match(exhibition)["tick"] > 0)
    server.request("DELETE", f"/api/matches/{exhibition}", server.admin)
    expect(Tab(visitor.page).result.get_by_role("link")).to_have_text(
        ["Play this game", "Watch another"]
    )


@pytest.mark.acceptance
def test_whoever_has_left_a_match_only_watches_it(server, visit):
    match = server.create("walk", ["human", "human"])
    leaver = visit(server, invitation(match, 1))
    stayer = Tab(visit(server, invitation(match, 2)).page)
    stayer.expect_turn(0)
    leaver.button("Leave").click()
    leaver.button("Leave the match").click()
    expect(stayer.page.locator(".contender").first).to_contain_text("Left")

    leaver.expect_heading("Rules")
    leaver.page.go_back()
    Tab(leaver.page).expect_prompt("Watching")
    with leaver.page.expect_response("**/api/matches?*"):
        leaver.link("Fray").click()
    leaver.expect_heading("Games")
    expect(leaver.section("Your matches")).to_have_count(0)


def test_the_admin_chooses_whose_view_to_watch(server, visit):
    match = server.create("battleship", ["house", "house"], max_ticks=5)
    server.wait_until_ended(match["id"])
    tab = Tab(visit(server, f"/m/{match['id']}#{server.admin}").page)
    tab.expect_drawn(5)

    def seas():
        image = tab.picture(columns=23.5).image
        scale = image.width / 23.5
        boxes = [(left, 2, left + 10, 12) for left in (1, 12.5)]
        return [image.crop([round(edge * scale) for edge in box]).tobytes() for box in boxes]

    both_fleets = seas()
    tab.page.get_by_label("View").select_option("1")
    wait_for(lambda: [a == b for a, b in zip(seas(), both_fleets, strict=True)] == [True, False])


@pytest.mark.acceptance
@pytest.mark.parametrize(("scheme", "event_sources"), [("http", 0), ("https", 10)])
def test_ten_tabs_of_one_browser_watch_at_once(server, visit, scheme, event_sources):
    match = server.create("walk", ["house"] * 4, public=True, options={"turns": 10000})
    address = f"/m/{match['id']}"
    origin = SimpleNamespace(url=server.url.replace("http", scheme))
    visitor = visit(origin, "/sign-in", webgl=True)
    kinds = []
    visitor.context.on("request", lambda request: kinds.append(request.resource_type))
    tabs = [Tab(visitor.page).open_beside(address) for _ in range(10)]
    for tab in tabs:
        tab.page.emulate_media(reduced_motion="no-preference")
    wait_for(lambda: server.match(match["id"])["viewers"] == 10)

    later = server.match(match["id"])["tick"] + 10
    for tab in tabs:
        wait_for(lambda tab=tab: tab.tick >= later)
    assert kinds.count("eventsource") == event_sources  # Over HTTP/1.1, they are WebSockets.
    assert server.match(match["id"])["viewers"] == 10

    server.request("DELETE", f"/api/matches/{match['id']}", server.admin)
    last = server.wait_until_ended(match["id"])["result"]["ticks"]
    for tab in tabs:
        expect(tab.result).to_contain_text("Match aborted")
        tab.expect_drawn(last)


def test_a_paused_match_is_not_called_live(server, visit):
    match = server.create("connect4", ["human", "house"])
    tab = Tab(visit(server, invitation(match, 1)).page)
    tab.expect_turn(0)
    tag = tab.page.locator(".live-header .tag")
    command(server, match, "pause")
    expect(tag).to_have_text("Paused")
    expect(tab.page).to_have_title(re.compile("^Paused"))
    command(server, match, "resume")
    expect(tag).to_have_text("Live")
