"""What a 3D picture costs at the worst: its draw calls, and a long replay's size and seeking."""

import itertools
import random

import pytest
from baked_builder import Level, part, replay_of
from harness import shared
from space_games import plain
from space_page import SpacePage, export_level, write_space_page
from toolchains import require_openarena
from viewer_page import export_match

pytestmark = pytest.mark.acceptance

# Of the 200 that a frame may take. From this far, the whole of a level is in view.
LEVELS_SHARE = 120
AFAR = (-40_000, 0, 0, 0, 0)
SIZE = (160, 90)
# By the counts in their files: the most materials, parts, vertices and lightmaps.
WORST = ["oa_shouse", "oacmpdm10", "oa_thor", "oa_minia"]


def calls_for_all(browser, path):
    with SpacePage(browser, path, SIZE) as page:
        page.look(AFAR)
        return page.draw_calls


def test_hundreds_of_materials_and_parts_take_few_draw_calls(browser, tmp_path):
    level, chance = Level(), random.Random(7)
    kinds = ["solid", "cutout", "blended", "added", "multiplied"]
    looks = itertools.product(kinds, [16, 128, 256, 512], [False, True], [False, True], range(8))
    for kind, side, liquid, moves, _ in looks:
        frames = [level.picture(plain(tuple(chance.randbytes(3)), (side, 16)))]
        corner = [chance.uniform(-999, 999) for _ in range(3)]
        number = chance.randint(1, 200) * moves
        level.face(
            corner, (0, -64, 0), (0, 0, -64), number, kind=kind, frames=frames, liquid=liquid
        )
    replay = replay_of([level], [[part(number) for number in range(201)]])
    assert len(level.materials) == 640
    assert 0 < calls_for_all(browser, write_space_page(tmp_path, replay)) <= LEVELS_SHARE


@pytest.mark.parametrize("name", WORST)
def test_the_openarena_maps_with_most_to_draw_take_few_draw_calls(fray, browser, name):
    path = export_level(fray, f"maps/{name}.bsp", "--mount", require_openarena())
    assert 0 < calls_for_all(browser, path) <= LEVELS_SHARE


def test_the_largest_sample_map_takes_few_draw_calls(fray, browser):
    samples = shared("samples/librequake")
    largest = max(samples.glob("maps/*.map"), key=lambda path: path.stat().st_size)
    path = export_level(fray, f"maps/{largest.name}", "--mount", samples)
    assert 0 < calls_for_all(browser, path) <= LEVELS_SHARE


def test_ten_minutes_of_eight_players_are_a_small_replay_whose_page_opens_at_its_end(fray, browser):
    path = export_match(fray, "arena", *["house"] * 8, "--set", "frag_limit=0")
    assert (fray.folder / "match.replay").stat().st_size < 5e6
    assert path.stat().st_size < 32 << 20
    with SpacePage(browser, path, SIZE) as page:
        assert page.look(tick=35_999, view=8) != page.look(tick=18_000, view=8)
        assert page.draw_calls <= 200
