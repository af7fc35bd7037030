"""Names, scores, views, actions, logs, results and damage."""

import pytest
from playwright.sync_api import expect
from replay_builder import BLUE, GREEN, RED, Json, rect, result, still_replay, stream
from viewer_page import OpenReplay


def eventful_replay() -> Json:
    replay = still_replay(10)
    replay["frames"][3].update(
        scores=[1200, 0.5],
        actions=[{"seat": 1, "action": {"column": 3}}],
        misses=[{"seat": 2, "reason": "ran out of time"}],
        logs=[{"seat": 0, "text": "the ship is at B4"}, {"seat": 2, "text": "Traceback\n  boom"}],
    )
    replay["frames"][7]["logs"] = [{"seat": 1, "text": "thinking"}]
    return replay


def test_a_tick_shows_its_scores_actions_misses_and_logs(open_replay: OpenReplay) -> None:
    page = open_replay(eventful_replay(), "#tick=3").page
    expect(page.locator(".player .name")).to_have_text(["ada", "bob"])
    expect(page.locator(".score")).to_have_text(["1,200", "0.5"])
    expect(page.locator(".event")).to_contain_text(["is at B4", "column 3", "ran out of time"])
    assert page.locator(".log").last.inner_text() == "Traceback\n  boom"


def test_a_seats_view_has_only_its_own_picture_and_events(open_replay: OpenReplay) -> None:
    replay = eventful_replay()
    replay["streams"] = [stream([[rect("a", 1, 1, color)]] * 10) for color in (RED, GREEN, BLUE)]
    replay["streamOf"] = [2, 0, 1]
    viewer = open_replay(replay, "#tick=3")
    for seat, color, text in [(1, RED, "column 3"), (2, GREEN, "boom")]:
        viewer.watch_seat(seat)
        expect(viewer.page.locator(".event")).to_have_count(1)
        expect(viewer.page.locator(".event")).to_contain_text(text)
        assert viewer.picture(4, 3).at(1.5, 1.5) == color
    viewer.press("v")
    expect(viewer.page.locator(".event")).to_have_count(3)
    assert viewer.picture(4, 3).at(1.5, 1.5) == BLUE


def test_ticks_with_logs_or_misses_are_marked_and_can_be_jumped_to(open_replay: OpenReplay) -> None:
    viewer = open_replay(eventful_replay())
    expect(viewer.page.locator(".miss-marks")).to_have_attribute("d", "M333 0v1")
    expect(viewer.page.locator(".log-marks")).to_have_attribute("d", "M778 0v1")
    for tick in (3, 7):
        viewer.button("Next log or miss").click()
        viewer.expect_drawn(tick)
    expect(viewer.button("Next log or miss")).to_be_disabled()
    viewer.press("p")
    viewer.expect_drawn(3)
    viewer.watch_seat(2)
    expect(viewer.button("Next log or miss")).to_be_disabled()


@pytest.mark.parametrize(
    ("teams", "ending", "headline", "detail"),
    [
        ([0, 0], result("loss", "win", reason="in a row"), "house (seat 2) wins", "in a row"),
        ([0, 0], result("draw", "draw", end="tick_limit"), "Draw", "Tick limit reached"),
        ([0, 0], result("win", "loss", end="aborted", reason="oops"), "Match aborted", "oops"),
        ([1, 2, 2], result("loss", "win", "win"), "Team 2 wins", "Finished after 2 ticks"),
        ([0], result("win"), "Final score: 3", "Finished"),
    ],
    ids=["win", "draw", "aborted", "teams", "solo"],
)
@pytest.mark.acceptance
def test_the_result_is_told_only_at_the_end(
    open_replay: OpenReplay, teams: list[int], ending: Json, headline: str, detail: str
) -> None:
    players = [{"name": "house", "team": team} for team in teams]
    viewer = open_replay(still_replay(3, players=players, result=ending))
    status = viewer.page.get_by_role("status")
    expect(status).to_be_empty()
    viewer.seek(2)
    expect(status.get_by_role("heading")).to_have_text(headline)
    expect(status).to_contain_text(detail)


def test_the_details_list_the_seed_options_and_shortcuts(open_replay: OpenReplay) -> None:
    viewer = open_replay(still_replay(3, seed="tuesday", options={"width": 11}))
    viewer.button("Details and shortcuts").click()
    dialog = viewer.page.get_by_role("dialog")
    expect(dialog.get_by_role("definition")).to_contain_text(["tuesday", "11", "Space"])
    viewer.press("Escape")
    expect(dialog).to_be_hidden()


def test_a_damaged_replay_says_so_and_shows_what_is_left(open_replay: OpenReplay) -> None:
    viewer = open_replay(still_replay(3, damage="The file ends after tick 2."), "#tick=2")
    expect(viewer.page.get_by_role("alert")).to_contain_text("The file ends after tick 2.")
    viewer.expect_drawn(2)


def test_a_replay_without_frames_says_so(open_replay: OpenReplay) -> None:
    viewer = open_replay(still_replay(0, damage="The file ends in its header."), "")
    viewer.press("Space", "ArrowRight", "End", "n", "v")
    viewer.wait(1000)
    expect(viewer.page.get_by_text("This replay has no ticks to show.")).to_be_visible()
    expect(viewer.page.get_by_role("alert")).to_be_visible()
