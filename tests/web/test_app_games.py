"""A game's page: its rules, its errors, and the form that creates a match."""

import subprocess
import sys
import zipfile

import pytest
from authoring import lua_game
from glades import write_glade, write_mod
from harness import write_file
from mounted_maps import plain
from playwright.sync_api import expect

GAME = """\
local fray = require("fray")
local game = fray.game {
  name = "picnic", author = "<i>Ada</i>", version = "1", players = { min = 1, max = 3 },
  types = { Sky = fray.enum { "sun", "rain" }, Spot = { "x: int 1..9", "shade: bool" } },
  options = {
    "baskets: int 1..5 = 2 -- how many are packed",
    "wind: float 0..1 = 0.5",
    "ants: bool = true",
    "motto: string",
    "sky: Sky",
    "spots: Spot[..2]",
    "guests: int?",
  },
  player_state = { "hungry: bool" },
  player_action = { "eat: bool" },
}
function game.init() end
function game.observe() return {} end
function game.step() end
function game.render(_, scene) scene:grid(1, 1) end
return game
"""
RULES = """\
# Picnic

Eat **everything**. <script>document.title = "taken"</script> <img src=x onerror="alert(1)">

[Run](javascript:alert(1)), [read](https://example.invalid/), ![a spy](https://example.invalid/a.png)

| Food | Points |
| --- | ---: |
| Pie | 3 |
"""


def expect_rules_with_html_as_text(visitor):
    rules = visitor.section("Rules")
    expect(rules.locator("strong")).to_have_text("everything")
    expect(rules.get_by_role("cell")).to_have_text(["Pie", "3"])
    expect(rules).to_contain_text("<script>document.title")
    expect(rules.locator("script, img")).to_have_count(0)
    expect(rules.get_by_role("link")).to_have_text(["read"])
    expect(visitor.page.get_by_text("by <i>Ada</i>")).to_be_visible()


def fill_in_options(visitor):
    visitor.field("Baskets").fill("5")
    visitor.field("Wind").clear()
    visitor.field("Wind").press_sequentially("0.05")
    visitor.field("Ants").uncheck()
    visitor.field("Motto").fill('say "é"')
    visitor.field("Sky").select_option("rain")
    for _ in range(2):
        visitor.button("Add to spots").click()
    expect(visitor.button("Add to spots")).to_be_disabled()
    visitor.field("X").last.fill("7")
    visitor.button("Remove spots 1").click()
    visitor.field("Set guests").check()
    visitor.field("Guests").fill("-4")


@pytest.mark.acceptance
def test_an_author_sees_the_error_then_the_fix_then_plays_with_options(fray, serve, visit):
    fray.write("games/picnic/rules.md", RULES)
    fray.write("games/picnic/game.lua", GAME.replace("game.init() end", "game.init( end"))
    visitor = visit(serve("--open-rooms", "--games", "games"), "/games/picnic", phone=True)
    page = visitor.page
    expect(page.get_by_role("alert")).to_contain_text("game.lua, line 17")
    fray.write("games/picnic/game.lua", GAME)

    expect_rules_with_html_as_text(visitor)

    settings = page.get_by_text("Options and pace")
    settings.click()
    baskets = visitor.field("Baskets")
    expect(baskets).to_have_value("2")
    expect(baskets).to_have_accessible_description("how many are packed · 1 to 5")
    baskets.fill("6")
    settings.click()
    visitor.button("Create match").click()
    expect(baskets).to_be_focused()

    fill_in_options(visitor)
    visitor.field("Slow").check()
    visitor.button("Play a friend").click()
    visitor.button("Add a seat").click()
    visitor.field("Seat 3").select_option("random")
    visitor.expect_no_sideways_scroll()
    visitor.button("Create match").click()

    match = visitor.arrive_at_match()
    assert [seat["kind"] for seat in match["seats"]] == ["human", "human", "random"]
    assert (match["public"], match["pace_ms"]) == (False, 600)
    assert match["options"] == {
        "baskets": 5,
        "wind": 0.05,
        "ants": False,
        "motto": 'say "é"',
        "sky": "rain",
        "spots": [{"x": 7, "shade": False}],
        "guests": -4,
    }


@pytest.mark.acceptance
def test_a_lobbys_starter_is_for_the_version_that_its_match_began_with(serve, visit, fray):
    path = fray.folder / "games/pebble/game.lua"
    write_file(path, lua_game(action="gather: bool"))
    visitor = visit(serve("--games", "games", "--open-rooms"), "/games/pebble?seats=bot")
    visitor.button("Create match").click()
    visitor.arrive_at_match()
    write_file(path, lua_game(action="scatter: bool"))

    _, saved = visitor.download("Python starter")
    with zipfile.ZipFile(saved) as packed:
        assert b"gather" in packed.read("fray_bot/messages.py")


@pytest.mark.acceptance
def test_the_command_that_is_copied_puts_a_bot_in_its_seat(server, visit, fray):
    visitor = visit(server, "/games/connect4?seats=bot")
    page = visitor.page
    visitor.context.grant_permissions(["clipboard-read"])
    page.get_by_text("Options and pace").click()
    visitor.field("No clock").check()
    visitor.button("Create match").click()
    match = visitor.arrive_at_match()
    assert not match["public"]

    name, saved = visitor.download("Python starter")
    assert name == "connect4-python.zip"
    zipfile.ZipFile(saved).extractall(fray.folder)
    # Outside a secure context, the clipboard cannot be written to in the usual way.
    page.evaluate("navigator.clipboard.writeText = null")
    visitor.button("Copy the command").click()
    command = page.evaluate("navigator.clipboard.readText()")
    starter = next(fray.folder.rglob("main.py")).parent
    (starter / ".venv").symlink_to(sys.prefix)  # Installing grpcio would need the network.
    subprocess.run(["/bin/sh", "-c", command], cwd=starter, env={}, timeout=60, check=True)

    assert server.wait_until_ended(match["id"])["status"] == "finished"
    page.goto(f"/m/{match['id']}/replay")
    expect(page.locator(".stage canvas")).to_be_visible()


def test_a_match_in_which_its_creator_has_no_seat_is_public(server, visit):
    visitor = visit(server, "/games/connect4")
    expect(visitor.field("Public")).not_to_be_checked()
    visitor.field("Seat 1").select_option("random")
    expect(visitor.field("Public")).to_be_checked()
    visitor.button("Create match").click()
    assert visitor.arrive_at_match()["public"]
    expect(visitor.page.locator(".stage canvas")).to_be_visible()


@pytest.mark.acceptance
def test_mods_are_chosen_and_ordered_and_bring_their_options_and_maps(fray, serve, visit):
    lives = {"options": ["lives: int 1..9 = 3"], "defaults": {"dew": 4}}
    flags = [
        *write_glade(fray),
        *write_mod(fray, "keep", files={"maps/keep.map": plain()}, title="<b>Keep</b>", **lives),
        *write_mod(fray, "mist", title="Mist", summary="Nobody sees far."),
    ]
    visitor = visit(serve("--open-rooms", *flags), "/games/glade?seats=friend")
    page = visitor.page
    page.get_by_text("Options and pace").click()
    expect(visitor.field("Scripting").get_by_role("option")).to_have_text(["off", "sandboxed"])
    expect(visitor.field("Dew")).to_have_value("1")
    visitor.field("<b>Keep</b>").check()
    expect(visitor.field("Dew")).to_have_value("4")
    visitor.field("Lives").fill("7")
    visitor.field("Map").select_option("keep")
    visitor.field("Mist").check()
    visitor.button("Move Mist up").click()
    expect(visitor.button("Create match")).to_be_enabled()
    visitor.button("Create match").click()
    match = visitor.arrive_at_match()
    assert match["mods"] == ["mist", "keep"]
    assert match["options"] == {"map": "keep", "dew": 4, "lives": 7, "scripting": "sandboxed"}
    tags = page.get_by_role("list", name="Mods").get_by_role("listitem")
    expect(tags).to_have_text(["Mist", "<b>Keep</b>"])
