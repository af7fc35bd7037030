"""People play in Chromium, against the real server."""

import io
import re
import subprocess
import sys
import zipfile

import pytest
from cables import Cable
from live_page import GAMES, Tab, invitation
from playwright.sync_api import expect
from serving import wait_for


def redness(picture, x, y):
    red, green, _ = bytes.fromhex(picture.at(x, y)[1:])
    return red - green


@pytest.mark.acceptance
def test_two_people_play_connect_four_to_the_end_and_one_refreshes(server, visit):
    match = server.create("connect4", ["human", "human"], names=["Ada", "Grace"], pace_ms=0)
    ada = Tab(visit(server, invitation(match, 1)).page)
    ada.expect_prompt("Grace")
    assert ada.page.url == f"{server.url}/m/{match['id']}?seat=1"
    grace = Tab(visit(server, invitation(match, 2)).page)

    for tick, column in enumerate([0, 6, 1, 6, 2, 6, 3]):
        mover, waiter = (grace, ada) if tick % 2 else (ada, grace)
        if tick == 3:
            grace.page.reload()
        mover.expect_turn(tick)
        waiter.expect_prompt("Waiting for")
        mover.page.mouse.click(*mover.point(column + 1, 3, columns=8))

    expect(ada.result).to_contain_text("You win")
    expect(grace.result).to_contain_text("Ada wins")
    players = server.wait_until_ended(match["id"])["result"]["players"]
    assert [(each["score"], each["missed"]) for each in players] == [(1, 0), (0, 0)]

    grace.page.reload()
    expect(grace.result).to_contain_text("four in a line")
    grace.expect_drawn(7)
    picture = grace.picture(columns=8)
    assert redness(picture, 4, 6.2) > 100 > redness(picture, 7, 6.2) > 0  # Red, and yellow.

    grace.button("Play again").click()
    grace.expect_prompt("Waiting for one more player")
    assert match["id"] not in grace.page.url
    assert grace.page.url.endswith("?seat=2")


@pytest.mark.acceptance
def test_a_seat_outlasts_a_cut_cable_a_hidden_tab_and_a_second_tab(server, visit):
    match = server.create("connect4", ["human", "house"], pace_ms=0)
    with Cable(server) as cable:
        first = Tab(visit(cable, invitation(match, 1)).page)
        first.expect_turn(0)
        cable.unplug()
        first.expect_prompt("Reconnecting")
        cable.plugged = True
        first.expect_turn(0)

        first.set_hidden(True)
        wait_for(lambda: server.match(match["id"])["viewers"] == 0)
        assert server.match(match["id"])["seats"][0]["connected"]
        expect(first.page).to_have_title(re.compile("^Your turn"))

        second = first.open_beside(f"/m/{match['id']}")
        second.expect_turn(0)
        second.target("column 3").click()
        second.expect_turn(2)
        first.expect_drawn(0)
        first.set_hidden(False)
        first.expect_drawn(2)
        first.expect_prompt("played elsewhere")

        first.button("Play here").click()
        first.expect_turn(2)
        second.expect_prompt("played elsewhere")
        first.button("Leave").click()
        first.button("Leave the match").click()
        assert server.wait_until_ended(match["id"])["result"]["players"][0]["rank"] == 2


@pytest.mark.acceptance
def test_battleship_builds_one_action_from_taps_on_a_phone(server, visit):
    match = server.create("battleship", ["human", "house"], pace_ms=0)
    tab = Tab(visit(server, invitation(match, 1), phone=True).page)
    chosen = tab.page.get_by_role("option", selected=True)

    def tap_cell(x, y):
        tab.page.touchscreen.tap(*tab.point(1.5 + x, 2.5 + y, columns=23.5))

    tab.expect_turn(0)
    tap_cell(2, 2)
    tab.expect_prompt("x 2, y 2")
    tab.button("Cancel").tap()
    expect(chosen).to_have_count(0)

    tap_cell(1, 1)
    tap_cell(8, 3)
    expect(chosen).to_have_accessible_name("x 8, y 3")
    tab.target("heading across").tap()
    tab.expect_prompt("Not allowed")
    tab.target("heading down").tap()
    tab.expect_turn(1)
    expect(chosen).to_have_count(0)

    tab.button("Move by form").tap()
    state = tab.page.locator(".player-state")
    expect(state).to_contain_text('"length":5,"x":8,"y":3,"heading":"down"')
    tab.button("Enlarge the board").tap()
    expect(tab.target("x 0, y 0")).to_have_js_property("offsetWidth", 30)
    tab.expect_no_sideways_scroll()


@pytest.mark.acceptance
def test_the_keyboard_alone_plays_a_game_of_clicks(serve, visit):
    server = serve("--games", GAMES)
    match = server.create("column", ["human", "human"], pace_ms=0)
    cross = Tab(visit(server, invitation(match, 1)).page)
    cross.expect_prompt("Waiting for")
    ring = cross.open_beside(invitation(match, 2))

    cross.expect_turn(0)
    cross.page.get_by_role("listbox").focus()
    for tick, keys, reply in [(0, [], 0), (2, ["ArrowUp"], 2), (4, ["ArrowDown"] * 2, None)]:
        cross.expect_turn(tick)
        for key in [*keys, "Enter"]:
            cross.page.keyboard.press(key)
        if reply is not None:
            ring.expect_turn(tick + 1)
            expect(ring.target("cell 4")).to_have_css("cursor", "default")
            expect(ring.target(f"cell {reply}")).to_have_css("cursor", "pointer")
            ring.page.get_by_role("button", name="Move by form").click()
            ring.page.locator(".legal-moves").get_by_text(f"cell {reply}").click()
            expect(ring.page.locator(".legal-moves button")).to_have_count(8 - tick)
            ring.page.get_by_role("button", name="Move by form").click()
    expect(cross.result).to_contain_text("You win")


def test_a_game_with_no_picture_is_played_by_form_and_its_text_stays_text(serve, visit):
    server = serve("--games", GAMES, "--open-rooms")
    tab = Tab(visit(server, invitation(server.create("guess", ["human"], pace_ms=0), 1)).page)
    state = tab.page.locator(".player-state")

    def guess(number):
        tab.expect_prompt("Your turn")
        tab.page.get_by_label("number").fill(str(number))
        tab.button("Play").click()

    expect(state).to_contain_text("<img src=x onerror=alert(1)>")
    guess(0)
    tab.expect_prompt("<b>zero</b> is no guess")
    guess(9)
    expect(state).to_contain_text("too high")
    guess(7)
    expect(tab.result).to_contain_text("Final score: 10")

    first = tab.page.url
    tab.button("Play again").click()
    expect(tab.page).not_to_have_url(first)
    assert server.match(re.search(r"/m/(\w+)", tab.page.url)[1])["pace_ms"] == 0
    guess(13)
    expect(tab.result).to_contain_text("Match aborted")
    expect(tab.result.locator(".game-error")).to_have_text("game.lua, line 23<i>unlucky</i>")


@pytest.mark.acceptance
def test_swipes_and_buttons_play_a_game_of_keys(server, visit):
    match = server.create("walk", ["human"], pace_ms=0, options={"size": 5})
    tab = Tab(visit(server, invitation(match, 1), phone=True).page)
    tab.expect_turn(0)
    tab.button("Move by form").tap()
    tab.page.evaluate("scrollTo(0, 0)")
    place = tab.page.locator(".player-state dl > div", has_text="where you stand")

    for tick in range(1, 9):
        tab.swipe(*((-60, 0) if tick % 2 else (0, 60)))
        tab.expect_turn(tick)
    expect(place).to_contain_text('{"x":0,"y":4}')
    for way, x, y in [("up", 0, 3), ("right", 1, 3), ("down", 1, 4), ("left", 0, 4), ("up", 0, 3)]:
        tab.expect_prompt("Your turn")
        tab.button(f"direction {way}").tap()
        expect(place).to_contain_text(f'{{"x":{x},"y":{y}}}')

    tab.page.locator(".move-form :is(input, select)").first.focus()
    tab.page.keyboard.press("ArrowLeft")  # It is the field's, so the next tick is the next key's.
    tab.page.evaluate("document.activeElement.blur()")
    tab.page.keyboard.press("ArrowRight")
    tab.expect_turn(14)
    expect(place).to_contain_text('{"x":1,"y":3}')


@pytest.mark.acceptance
def test_in_real_time_a_key_counts_while_it_is_down(serve, visit):
    server = serve("--games", GAMES)
    tab = Tab(visit(server, invitation(server.create("slide", ["human"]), 1)).page)
    score = tab.page.locator(".score")

    def score_after(ticks):
        tab.wait_ticks(ticks)
        return int(score.inner_text())

    tab.expect_prompt("Playing")
    tab.page.keyboard.down("d")
    wait_for(lambda: int(score.inner_text()) >= 10)
    tab.page.keyboard.up("d")
    assert score_after(20) == score_after(10)

    tab.page.keyboard.down("d")
    tab.page.keyboard.down("Space")
    expect(tab.result).to_contain_text("boosted")


DOOMED = """{"width": 25, "height": 25, "snakes": [
    {"seat": 1, "health": 100, "body": [{"x": 0, "y": 0}]},
    {"seat": 2, "health": 100, "body": [{"x": 4, "y": 20}]},
    {"seat": 3, "health": 100, "body": [{"x": 20, "y": 4}]}]}"""


@pytest.mark.acceptance
def test_a_snake_that_is_out_can_play_again_while_the_others_go_on(server, visit):
    match = server.create("snake", ["human", "house", "house"], options={"position": DOOMED})
    tab = Tab(visit(server, invitation(match, 1)).page)
    tab.expect_prompt("Press an arrow key to start")
    tab.page.keyboard.press("ArrowLeft")
    tab.expect_prompt("You are out")
    tab.page.reload()
    tab.expect_prompt("You are out")
    tab.button("Play again").press("Enter")
    tab.expect_prompt("Press an arrow key to start")
    assert match["id"] not in tab.page.url
    expect(tab.page.locator(".contender .name")).to_have_text(["Player 1", *["House bot"] * 2])


CIRCLING_BOT = """
    from fray_bot import Direction, PlayerAction, run

    WAYS = [Direction.UP, Direction.RIGHT, Direction.DOWN, Direction.LEFT]
    run(lambda state: PlayerAction(direction=WAYS[state.turn % 4]))
"""
POSITION = """{"width": 11, "height": 11, "snakes": [
    {"seat": 1, "health": 100, "body": [{"x": 2, "y": 2}, {"x": 1, "y": 2}, {"x": 0, "y": 2}]},
    {"seat": 2, "health": 100, "body": [{"x": 8, "y": 8}, {"x": 8, "y": 7}, {"x": 8, "y": 6}]}]}"""


@pytest.mark.acceptance
def test_a_person_plays_snake_against_a_remote_bot(server, visit, fray):
    options = {"position": POSITION, "food_chance": 0, "minimum_food": 0}
    match = server.create("snake", ["human", "remote"], options=options, turn_ms=0)
    tab = Tab(visit(server, invitation(match, 1)).page)
    tab.expect_prompt("Waiting for")

    kit = server.request("GET", "/api/clients/python?game=snake", server.admin)
    zipfile.ZipFile(io.BytesIO(kit.body)).extractall(fray.folder)
    folder = next(fray.folder.rglob("fray_bot")).parent
    fray.write(folder / "main.py", CIRCLING_BOT)
    address = {"SERVER_NAME": server.url, "FRAY_TOKEN": match["seats"][1]["token"]}
    bot = subprocess.Popen([sys.executable, "main.py"], cwd=folder, env=fray.environment | address)
    try:
        tab.expect_prompt("Press an arrow key to start")
        assert server.match(match["id"])["tick"] == 0
        tab.page.keyboard.press("ArrowRight")
        tab.page.keyboard.press("ArrowUp")
        expect(tab.result).to_contain_text("wins")
        assert bot.wait(60) == 0
    finally:
        bot.kill()

    # One step to the right, then up until the wall: from y = 2, the ninth step up is fatal.
    result = server.wait_until_ended(match["id"])["result"]
    assert result["ticks"] == 10
    assert [(each["rank"], each["missed"]) for each in result["players"]] == [(2, 0), (1, 0)]
