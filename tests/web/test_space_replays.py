"""A match in a .map, from the real program to the pixels of its exported page."""

import pytest
from harness import Fray
from playwright.sync_api import expect
from space_games import BLUE, GREEN, GREY, RED, YELLOW, near, write_room
from space_page import SpacePage
from viewer_page import export_match

SIZE = (320, 180)
MIDDLE = (160, 90)
SIGNS_OF_3D = ["THREE.", "== three ", "WebAssembly", "wasm-unsafe-eval", "worker-src"]


@pytest.fixture(scope="module")
def exported(tmp_path_factory, cache):
    fray = Fray(tmp_path_factory.mktemp("room"), cache)
    write_room(fray.folder)
    return export_match(fray, "room", "house", "house", "--max-ticks", 330)


@pytest.fixture(scope="module")
def page(browser, exported):
    with SpacePage(browser, exported, SIZE) as opened:
        yield opened


def colors_in(picture):
    return {color for _, color in picture.getcolors(SIZE[0] * SIZE[1])}


def test_only_a_3d_matchs_page_holds_the_3d_viewer(fray, exported):
    flat = export_match(fray, "connect4", "random", "random").read_text()
    spatial = exported.read_text()
    assert [sign for sign in SIGNS_OF_3D if sign in flat] == []
    assert [sign for sign in SIGNS_OF_3D if sign in spatial] == SIGNS_OF_3D


def test_a_texture_lies_as_in_the_editor(page):
    """On a wall that faces along x, Quake's pictures run toward +y, and start anew at y = z = 0."""
    picture = page.look((96, 32, -32, 0, 0))
    seen = [picture.getpixel((x, y)) for y in (60, 120) for x in (190, 130)]
    assert seen == [RED, GREEN, BLUE, YELLOW]


def test_a_missing_texture_is_a_grid(page):
    colors = colors_in(page.look((-96, 0, 64, 0, 180)))
    assert len({color for color in colors if max(color) - min(color) <= 8}) >= 3
    assert any(red > green > blue for red, green, blue in colors)


def test_the_sky_has_two_layers_that_drift_and_no_nearer_place(page):
    first = page.look((60, -60, 120, -89, 0))
    assert {RED, BLUE} <= colors_in(first)
    assert (0, 0, 0) not in colors_in(first)
    assert page.look((-60, 60, 110, -89, 0)).getpixel((140, 70)) == near(first.getpixel((140, 70)))
    assert page.look((60, -60, 120, -89, 0), 60) != first


def test_water_ripples_and_tints_the_view_from_within(page):
    assert page.look((-96, 0, 0, 89, 0)) != page.look((-96, 0, 0, 89, 0), 60)
    assert page.look((-32, 0, -40, 89, 0)).getpixel(MIDDLE) == GREY
    red, green, blue = page.look((-96, 0, -40, 89, 0)).getpixel(MIDDLE)
    assert red < green < blue


def test_seeking_either_way_finds_a_part_and_the_actions_of_that_tick(page):
    """The door sinks by half a unit in each tick, and is 32 high."""
    for tick, seen in [(300, RED), (200, YELLOW), (127, RED), (231, YELLOW), (240, RED)]:
        assert page.look((32, 8, -1, 0, 0), tick).getpixel(MIDDLE) == seen, tick
        expect(page.page.locator(".action").first).to_have_text(f"echo {1000 + tick}")


def test_a_dynamic_light_falls_on_the_floor_within_its_radius(page):
    assert page.look((0, 0, -16, 89, 0), 129).getpixel(MIDDLE) == GREY
    lit = page.look((0, 0, -16, 89, 0), 130)
    red, green, blue = lit.getpixel(MIDDLE)
    assert (red > 180, green, blue) == (True, 100, 100)
    assert lit.getpixel((10, 90)) == GREY


def test_particles_are_in_the_air_however_their_tick_is_reached(page):
    for tick, flying in [(255, True), (249, False), (251, True), (330, False)]:
        red, green, blue = page.look((0, -40, 100, 0, 90), tick).getpixel(MIDDLE)
        assert (min(red, blue) > green) == flying, tick


def test_dragging_turns_the_free_camera_and_keys_fly_it(page):
    """A quarter turn to the left faces the green wall, and a step to the right nears the poster."""
    page.look((0, 0, 100, 0, 0))
    page.page.mouse.move(300, 90)
    page.page.mouse.down()
    page.page.mouse.move(-60, 90)
    page.page.mouse.up()
    page.wait(20)
    assert [page.photograph().getpixel((x, 150)) for x in (160, 250)] == [GREEN, GREEN]

    page.page.keyboard.down("d")
    page.wait(200)
    page.page.keyboard.up("d")
    page.wait(20)
    assert page.photograph().getpixel((290, 130)) == BLUE


def test_the_cameras_follow_the_chosen_player_and_a_seat_has_its_own_hud(page):
    assert page.look(camera="first", follow=1).getpixel(MIDDLE) == GREEN
    assert page.look(camera="first", follow=2).getpixel((160, 170)) != YELLOW
    own = page.look(view=2)
    assert [own.getpixel(MIDDLE), own.getpixel((160, 170))] == [BLUE, YELLOW]

    first, chased = (page.look(camera=mode, follow=1) for mode in ("first", "chase"))
    assert chased.getpixel((160, 60)) == GREEN
    assert chased.crop((150, 110, 170, 130)) != first.crop((150, 110, 170, 130))
