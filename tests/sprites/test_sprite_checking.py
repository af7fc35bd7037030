"""`fray check` finds the names that a sprite does not have."""

import pytest
from sprite_files import encode, solid
from sprite_games import write_game

FILES = {
    "hero.png": encode(solid("red", (8, 8)), "PNG"),
    "hero.json": {"regions": {"head": [0, 0, 4, 4]}, "sequences": [{"name": "walk"}]},
}


def check(fray, fields, status=0):
    render = f'scene:draw {{ sprite = "hero.png", {fields} }}'
    write_game(fray, FILES, step="fray.finish()", render=render)
    return fray.run("check", "sample", "--matches", 1, status=status).stdout


def test_its_own_names_pass(fray):
    assert "FAILED" not in check(fray, 'sequence = "walk", region = "head"')


@pytest.mark.parametrize("field", ["sequence", "region"])
def test_a_misspelt_one_is_named(fray, field):
    report = check(fray, f'{field} = "wlak"', status=1)
    assert f"the sprite 'hero.png' has no {field} 'wlak'" in report
