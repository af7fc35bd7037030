"""`fray check` finds the names that a sprite does not have."""

import json

import pytest
from PIL import Image

SETTINGS = {"regions": {"head": [0, 0, 4, 4]}, "sequences": [{"name": "walk"}]}


def write_game(fray, fields):
    source = f"""
        local fray = require("fray")
        local game = fray.game {{
          name = "pose", author = "Tests", version = "1.0.0", players = {{ min = 1, max = 1 }},
          player_state = {{ "tick: int" }}, player_action = {{ "wave: bool" }},
        }}
        function game.init() end
        function game.observe() return {{ tick = fray.tick() }} end
        function game.step() fray.finish() end
        function game.render(_, scene) scene:draw {{ sprite = "hero.png", {fields} }} end
        return game
    """
    fray.write("pose/game.lua", source)
    fray.write("pose/hero.json", json.dumps(SETTINGS))
    Image.new("RGB", (8, 8)).save(fray.folder / "pose" / "hero.png")


def test_its_own_names_pass(fray):
    write_game(fray, 'sequence = "walk", region = "head"')
    assert "FAILED" not in fray.run("check", "pose", "--matches", "1").stdout


@pytest.mark.parametrize("field", ["sequence", "region"])
def test_a_misspelt_one_is_named(fray, field):
    write_game(fray, f'{field} = "wlak"')
    report = fray.run("check", "pose", "--matches", "1", status=1).stdout
    assert f"the sprite 'hero.png' has no {field} 'wlak'" in report
