"""The home page, and signing in."""

import pytest
from playwright.sync_api import expect

MARKUP = "<b>Ada</b> & co"
SHOWS_A_PICTURE = """canvas => {
    const { data } = canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height);
    return new Set(new Uint32Array(data.buffer)).size > 20;
}"""


@pytest.mark.acceptance
def test_a_visitor_sees_a_match_at_once_and_is_playing_after_one_click(server, visit):
    visitor = visit(server, "/", phone=True)
    page = visitor.page
    expect(page.locator(".screen canvas")).to_be_in_viewport(ratio=1)
    expect(page.locator(".screen .lineup b").first).to_be_visible()
    play = page.locator(".hero").get_by_role("button", name="Play")
    expect(play).to_be_in_viewport(ratio=1)
    visitor.expect_no_sideways_scroll()

    visitor.field("Play as").fill(MARKUP)
    visitor.button("Play Connect Four").last.tap()
    match = visitor.arrive_at_match()
    assert [seat["kind"] for seat in match["seats"]] == ["human", "house"]
    assert match["seats"][0]["name"] == MARKUP

    page.goto("/")
    expect(visitor.field("Play as")).to_have_value(MARKUP)
    yours = visitor.section("Your matches").get_by_role("link")
    expect(yours).to_contain_text(MARKUP)
    yours.tap()
    assert visitor.arrive_at_match()["id"] == match["id"]


@pytest.mark.acceptance
def test_the_featured_match_gives_way_to_the_next_and_open_ones_are_listed(serve, visit):
    server = serve()
    endless = {"public": True, "pace_ms": 10_000}
    first = server.create("connect4", ["house", "house"], **endless)["id"]
    waiting = server.create("connect4", ["open", "house"], public=True)["id"]
    server.create("battleship", ["open", "house"])
    visitor = visit(server, "/")
    screen = visitor.page.locator(".screen")
    expect(screen).to_have_attribute("data-match", first)
    joinable = visitor.section("Open to join").get_by_role("link")
    expect(joinable).to_have_attribute("href", f"/m/{waiting}?join")

    second = server.create("battleship", ["house", "house"], **endless)["id"]
    expect(visitor.section("Live now")).to_contain_text("Battleship")
    expect(screen).to_have_attribute("data-match", first)
    server.request("DELETE", f"/api/matches/{first}", server.admin)
    expect(screen).to_have_attribute("data-match", second)


@pytest.mark.acceptance
def test_a_closed_server_shows_its_games_and_lets_the_admin_in_by_keyboard(serve, visit):
    server = serve()
    visitor = visit(server, "/", webgl=True)
    page = visitor.page
    previews = visitor.section("Games").locator('.preview[data-state="shown"] canvas')
    expect(previews).to_have_count(len(server.get("/api/games")))
    assert all(preview.evaluate(SHOWS_A_PICTURE) for preview in previews.all())

    visitor.link("Connect Four").press("Enter")
    expect(page).to_have_title("Connect Four · Fray")
    expect(page.get_by_role("main")).to_be_focused()
    page.keyboard.press("Tab")
    page.keyboard.press("Enter")
    visitor.field("Token").fill("ADMIN-wrong")
    page.keyboard.press("Enter")
    expect(page.get_by_role("alert")).to_contain_text("token")
    visitor.field("Token").fill(f" {server.admin} ")
    page.keyboard.press("Enter")
    expect(visitor.button("Create match")).to_be_visible()

    visitor.link("Admin").click()
    visitor.button("Sign out").click()
    visitor.expect_heading("Sign in with a token")
    assert page.request.get("/api/session").json()["admin"] is False

    page.goto(f"/sign-in#{server.admin}")  # From this page, only the fragment changes.
    expect(visitor.link("Admin")).to_be_visible()


@pytest.mark.acceptance
def test_pages_say_when_there_is_nothing_there_and_when_the_server_is_gone(serve, visit):
    server = serve()
    visitor = visit(server, "/no/such/page")
    visitor.expect_heading("There is no such page")
    visitor.page.goto("/games/chess")
    visitor.expect_heading("There is no such game")

    visitor.link("See the games").click()
    visitor.expect_heading("Games")
    server.stop()
    expect(visitor.page.get_by_role("alert")).to_contain_text("not answering")
    visitor.link("Replays").first.click()
    visitor.expect_heading("The server is not answering")

    serve("--listen", f"127.0.0.1:{server.port}")
    visitor.expect_heading("No replays yet")
