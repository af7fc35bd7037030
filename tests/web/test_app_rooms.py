"""Standing rooms, drop-in matches and savegames, in the app's pages."""

import pytest
from harness import Fray
from match_requests import await_running, give_up, save, take_seat
from playwright.sync_api import expect
from porches import write_porches
from serving import Server, wait_for


@pytest.fixture(scope="module")
def server(tmp_path_factory, cache):
    fray = Fray(tmp_path_factory.mktemp("rooms"), cache)
    rooms = "--room", "veranda=porch,house=1", "--room", "nook=porch,players=1"
    with Server(fray, *write_porches(fray), *rooms, "--open-rooms") as started:
        yield started


@pytest.mark.acceptance
def test_a_standing_room_asks_a_name_once_and_a_full_one_offers_to_watch(server, visit):
    veranda, nook = (room["match"] for room in server.get("/api/rooms"))
    take_seat(server, nook)
    visitor = visit(server, "/", phone=True)
    rows = visitor.section("Drop in").get_by_role("link")
    expect(rows).to_contain_text(["3 open seats", "Watch"])
    visitor.expect_no_sideways_scroll()
    rows.first.click()
    visitor.field("Your name").fill("<b>Ada</b>")
    visitor.button("Join").click()
    match = visitor.arrive_at_match()
    assert (match["id"], match["seats"][0]["name"]) == (veranda["id"], "<b>Ada</b>")

    visitor.page.goto("/r/veranda")  # The seat is still hers.
    assert [seat["kind"] for seat in visitor.arrive_at_match()["seats"]].count("human") == 1

    visitor.page.goto("/r/nook")
    visitor.expect_heading("This room is full")
    expect(visitor.link("Watch")).to_have_attribute("href", f"/m/{nook['id']}?seat=0")
    give_up(server, nook)
    assert visitor.arrive_at_match()["seats"][0]["name"] == "<b>Ada</b>"

    visitor.page.goto("/r/attic")
    visitor.expect_heading("There is no such room")


@pytest.mark.acceptance
def test_a_hosted_room_is_drop_in_and_its_savegames_are_loaded_and_deleted(server, visit):
    visitor = visit(server, "/games/porch")
    expect(visitor.button("Host a room")).to_be_visible()
    expect(visitor.section("Savegames")).to_have_count(0)
    visitor.button("Host a room").click()
    expect(visitor.field("Drop-in")).to_be_checked()
    visitor.field("Fill with bots").select_option("Up to 3 players")
    visitor.button("Create match").click()
    match = await_running(server, visitor.arrive_at_match())
    assert [seat["name"] for seat in match["seats"][1:]] == ["open", "house", "house"]
    assert match["drop_in"] is True
    assert [seat["kind"] for seat in match["seats"]] == ["human", "open", "open", "open"]

    saves = [save(server, match, name=name) for name in ("<i>Dawn</i>", "Noon", "Dusk")]
    visitor.page.evaluate("saves => localStorage['fray.saves'] = JSON.stringify(saves)", saves)
    server.request("DELETE", f"/api/saves/{saves[2]['id']}")
    visitor.page.goto("/games/porch")
    rows = visitor.section("Savegames").get_by_role("listitem")
    visitor.button("Load Dusk").click()
    expect(visitor.section("Savegames").get_by_role("alert")).to_contain_text("no such savegame")
    rows.nth(1).get_by_role("button", name="Delete", exact=True).click()
    visitor.button("Delete the savegame").click()
    expect(rows).to_contain_text(["<i>Dawn</i>"])
    expect(rows).to_have_count(1)
    assert server.get("/api/saves", server.admin) == saves[:1]
    visitor.button("Load <i>Dawn</i>").click()
    assert visitor.arrive_at_match()["restored"]


@pytest.mark.acceptance
@pytest.mark.parametrize("game", ["porch", "breeze"])
def test_whoever_has_the_link_of_a_private_drop_in_match_joins_it(server, visit, game):
    match = await_running(server, server.create(game, ["open", "house"], drop_in=True))
    visitor = visit(server, f"/m/{match['id']}")
    visitor.button("Join").click()
    wait_for(lambda: server.match(match["id"])["tick"] > 0)  # The page has said that it is ready.
    expect(visitor.section("Join this match")).to_have_count(0)
    assert server.match(match["id"])["seats"][0]["connected"]


@pytest.mark.acceptance
def test_substitutes_have_call_signs_and_their_seats_can_be_joined(server, visit):
    match = server.create("breeze", ["open"] * 3, drop_in=True, fill=3, public=True)
    visitor = visit(server, f"/m/{await_running(server, match)['id']}")
    names = visitor.page.locator(".contender .name")
    expect(names).to_have_text(["Bolt-1", "Cog-2", "Rivet-3"])
    expect(visitor.section("Players")).to_contain_text("3 open seats")
    visitor.button("Invite someone").click()
    expect(visitor.page.get_by_text("works only on this machine")).to_be_visible()
    visitor.field("Your name").fill("Ada")
    visitor.button("Join").click()
    expect(names).to_have_text(["Ada", "Cog-2", "Rivet-3"])
    wait_for(lambda: server.match(match["id"])["tick"] > 5)
