"""Playing, pausing, stepping and seeking."""

import pytest
from playwright.sync_api import expect
from replay_builder import BLUE, GREEN, RED, rect, removed, replay, still_replay
from viewer_page import OpenReplay


def test_plays_by_itself_to_the_end_and_can_play_again(open_replay: OpenReplay) -> None:
    viewer = open_replay(still_replay(6), "")
    expect(viewer.button("Pause")).to_be_visible()
    viewer.wait(1000)
    viewer.expect_counter(4)
    viewer.wait(1000)
    viewer.expect_drawn(5)
    viewer.button("Play again").click()
    viewer.wait(250)
    viewer.expect_counter(1)


def test_pausing_finishes_the_move_and_stays_there(open_replay: OpenReplay) -> None:
    viewer = open_replay(still_replay(20), "")
    viewer.wait(600)
    viewer.expect_counter(2)
    assert viewer.page.locator(".stage").get_attribute("data-tick") is None
    viewer.button("Pause").click()
    viewer.wait(1000)
    viewer.wait(1000)
    viewer.expect_drawn(3)


@pytest.mark.parametrize(("tick_rate", "ticks_a_second"), [(0, 4), (20, 20)])
@pytest.mark.acceptance
def test_speeds_multiply_the_games_rate(
    open_replay: OpenReplay, tick_rate: int, ticks_a_second: int
) -> None:
    viewer = open_replay(still_replay(400, tick_rate=tick_rate))
    for speed in (0.25, 0.5, 1, 2, 4, 8, 16):
        viewer.choose_speed(f"{speed}\N{MULTIPLICATION SIGN}")
        viewer.press("Home", "Space")
        viewer.wait(1000)
        viewer.expect_counter(int(speed * ticks_a_second))


def test_buttons_step_and_leave_the_space_bar_to_play(open_replay: OpenReplay) -> None:
    viewer = open_replay(still_replay(20))
    expect(viewer.button("Step back")).to_be_disabled()
    for name in ("Step forward", "Step forward", "Step forward", "Step back"):
        viewer.button(name).click()
    viewer.wait(1000)
    viewer.expect_drawn(2)
    viewer.press("Space")
    expect(viewer.button("Pause")).to_be_visible()


def test_keys_move_through_the_replay(open_replay: OpenReplay) -> None:
    viewer = open_replay(still_replay(50))
    viewer.page.get_by_role("slider").focus()
    for key, tick in [
        ("ArrowLeft", 0),
        ("ArrowRight", 1),
        ("Shift+ArrowRight", 11),
        ("End", 49),
        ("ArrowRight", 49),
        ("Shift+ArrowLeft", 39),
        ("ArrowLeft", 38),
        ("Home", 0),
    ]:
        viewer.press(key)
        viewer.expect_counter(tick)
    viewer.press("+", "+", "-")
    expect(viewer.page.get_by_label("Speed")).to_have_value("2")


def test_the_address_names_a_tick_and_a_view(open_replay: OpenReplay) -> None:
    viewer = open_replay(still_replay(10, first_tick=100), "#tick=104&view=2")
    viewer.wait(1000)
    viewer.expect_drawn(104)
    expect(viewer.page.locator(".player[aria-pressed=true]")).to_contain_text("bob")
    expect(viewer.page.get_by_role("link")).to_have_attribute("href", "#tick=104&view=2")

    for fragment, tick in [("tick=999&view=9", 109), ("tick=3&view=x", 100)]:
        viewer.page.evaluate("fragment => location.hash = fragment", fragment)
        viewer.expect_drawn(tick)
        expect(viewer.button("Spectator")).to_have_attribute("aria-pressed", "true")


def test_seeking_and_stepping_show_the_same_tick_of_a_long_replay(open_replay: OpenReplay) -> None:
    """Tick N adds a square under the others, and takes away the one from five ticks before."""
    colors = (RED, GREEN, BLUE)
    changes = [
        [removed(str(tick - 5)), rect(str(tick), tick % 4, 0, colors[tick % 3], after=None)]
        for tick in range(10_000)
    ]
    viewer = open_replay(replay(changes, grid=(4, 1)))

    def expect_squares(tick: int) -> None:
        picture = viewer.picture(4, tick)
        for oldest in range(tick - 4, tick):
            assert picture.at(oldest % 4 + 0.5, 0.5) == colors[oldest % 3]

    for tick in (9_999, 63, 64, 5_000):
        viewer.seek(tick)
        expect_squares(tick)
    viewer.seek(125)
    for key, tick in [("ArrowRight", 129), ("ArrowLeft", 125)]:
        viewer.press(*[key] * 4)
        viewer.wait(1000)
        expect_squares(tick)
