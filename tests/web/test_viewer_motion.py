"""What is drawn between two ticks."""

from typing import Any

from browsing import Picture
from pytest import approx
from replay_builder import BLACK, BLUE, GREEN, RED, Json, line, rect, removed, replay
from viewer_page import OpenReplay


def half_way(
    open_replay: OpenReplay, before: list[Json], changes: list[Json], **options: Any
) -> Picture:
    viewer = open_replay(replay([before, changes], tick_rate=1), **options)
    viewer.expect_drawn(0)
    viewer.press("Space")
    viewer.wait(500)
    return viewer.picture(4)


def test_position_size_and_opacity_are_mixed(open_replay: OpenReplay) -> None:
    picture = half_way(
        open_replay,
        [rect("mover", 0, 0), rect("fader", 0, 3, GREEN)],
        [rect("mover", 2, 1, size=[2, 1]), rect("fader", 0, 3, GREEN, opacity=0)],
    )
    assert picture.red_bounds() == approx([1, 0.5, 2.5, 1.5], abs=0.03)
    assert picture.near(0.5, 3.5, "#008000")


def test_rotation_takes_the_shortest_way(open_replay: OpenReplay) -> None:
    """From 350 to 100 degrees, it passes 45. The long way passes 225, with the arm up and left."""
    arm = line("arm", [(2, 2), (3.5, 2)]) | {"size": [4, 4]}
    picture = half_way(open_replay, [arm | {"rotation": 350}], [arm | {"rotation": 100}])
    assert (picture.at(3, 3), picture.at(1, 1)) == (RED, BLACK)


def test_new_items_appear_quickly_and_removed_ones_fade_in_place(open_replay: OpenReplay) -> None:
    picture = half_way(
        open_replay,
        [rect("old", 0, 0, size=[2, 1]), rect("cover", 1, 0, BLUE)],
        [removed("old"), rect("new", 3, 3, GREEN, after="cover")],
    )
    assert picture.near(0.5, 0.5, "#800000")
    assert (picture.at(1.5, 0.5), picture.at(3.5, 3.5)) == (BLUE, GREEN)


def test_a_snake_slides_round_a_corner(open_replay: OpenReplay) -> None:
    picture = half_way(
        open_replay,
        [line("snake", [(3, 1), (1, 1)])],
        [line("snake", [(3, 3), (3, 1)])],
    )
    assert picture.red_bounds() == approx([1.8, 0.8, 3.2, 2.2], abs=0.03)
    assert (picture.at(3, 1), picture.at(2.5, 1.5)) == (RED, BLACK)


def test_a_snake_with_a_doubled_tail_grows(open_replay: OpenReplay) -> None:
    picture = half_way(
        open_replay,
        [line("snake", [(2, 1), (1, 1), (1, 1)])],
        [line("snake", [(2, 3), (2, 1), (1, 1)])],
    )
    assert picture.red_bounds() == approx([0.8, 0.8, 2.2, 2.2], abs=0.03)
    assert picture.at(2, 1) == RED


def test_other_lines_move_point_by_point(open_replay: OpenReplay) -> None:
    picture = half_way(
        open_replay, [line("bar", [(1, 1), (3, 1)])], [line("bar", [(1, 3), (3, 3)])]
    )
    assert picture.red_bounds() == approx([0.8, 1.8, 3.2, 2.2], abs=0.03)


def test_nothing_glides_for_someone_who_prefers_less_motion(open_replay: OpenReplay) -> None:
    picture = half_way(open_replay, [rect("a", 0, 0)], [rect("a", 3, 3)], reduced_motion="reduce")
    assert picture.red_bounds() == approx([0, 0, 1, 1], abs=0.03)
