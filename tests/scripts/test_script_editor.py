"""`fray sdk GAME lua DIR` gives an editor what it needs, as the real language server judges."""

import json
import shutil
import subprocess

import pytest
from entity_games import write_entity_game
from harness import ROOT
from modding_guide import follow_guide
from toolchains import require_tool

SLIPS = """
    local fray = require("fray")
    fray.on_damage(function(hit) hit.damage = hit.damge end)
    fray.on_touch("item", function(_, _, trace) print(trace and trace.normel) end)
    fray.on_spawn(function(self) self.health = "full" end, "after")
    fray.on_pickups(print)
    print(fray.MOD_ROCKET)
    print(fray.options.fraglimit)
    fray.world().supply = "health"
    fray.give { player = fray.player(1) }
    fray.game {}
    io.write("hello")
    fray.damage { target = fray.player(1), damage = os.time(), mod = fray.MOD_LAVA }
"""

# Its names are Lua's keywords, or no names at all.
AWKWARD_OFFER = """{
  types = { Suit = fray.enum { "no-trump", 'a "b"' } },
  hooks = { ["bid -- a bid\\nis made"] = { "suit: Suit", "out end: int" } },
  functions = { ["goto"] = { "in: Suit", "private: int", "out until: int" } },
  constants = { "RESERVE: int = 5" },
}"""

AWKWARD_SCRIPT = """
    local fray = require("fray")
    fray.on_bid(function(bid) bid["end"] = fray["goto"](fray["SUIT_NO-TRUMP"], fray.RESERVE) end)
    fray["goto"] { ["in"] = "no-trump", private = 1 }
    fray["goto"]("trump")
"""


def findings_in(fray, folder):
    """Each warning, as its file's name, its line and its text."""
    work = fray.folder / "language-server"
    report = work / "check.json"
    report.unlink(missing_ok=True)
    command = [require_tool("lua-language-server"), "--check", fray.folder / folder]
    command += ["--check_format=json", "--logpath", work, "--metapath", work / "meta"]
    done = subprocess.run(command, capture_output=True, encoding="utf-8", check=False, timeout=120)
    assert "Diagnosis complete" in done.stdout, done.stdout + done.stderr
    files = json.loads(report.read_text()) or {} if report.exists() else {}
    return sorted(
        (address.rpartition("/")[2], each["range"]["start"]["line"] + 1, each["message"])
        for address, findings in files.items()
        for each in findings
    )


def test_the_annotations_are_renewed_and_a_mappers_files_are_kept(fray):
    fields = '{ fields = { "fuel: int 0..9 -- what is left" } }'
    game = write_entity_game(fray, entities=fields)
    fray.write("maps/.luarc.json", "{}")
    fray.write("maps/.fray/declared.lua", "-- Stale.")
    assert 'add ".fray" to its "workspace.library"' in fray.run("sdk", game, "lua", "maps").stdout
    assert (fray.folder / "maps/.luarc.json").read_text() == "{}"
    declared = (fray.folder / "maps/.fray/declared.lua").read_text()
    assert "---@field fuel integer What is left. From 0 to 9.\n" in declared


def test_a_game_that_takes_no_scripts_has_no_annotations(fray):
    assert "connect4 takes no scripts" in fray.run("sdk", "connect4", "lua", "x", status=1).stderr
    assert not (fray.folder / "x").exists()


@pytest.mark.acceptance
def test_the_language_server_finds_each_slip(fray):
    fray.write("maps/slips.lua", SLIPS)
    fray.run("sdk", "arena", "lua", "maps")
    assert [line for _, line, _ in findings_in(fray, "maps")] == list(range(2, 12))


@pytest.mark.acceptance
def test_the_language_server_accepts_the_guides_scripts(fray):
    follow_guide(fray)
    assert findings_in(fray, "maps") + findings_in(fray, "vampire") == []


@pytest.mark.acceptance
@pytest.mark.parametrize(
    "folder",
    [ROOT / "games/arena/maps", *sorted((ROOT / "games/arena/mods").iterdir())],
    ids=lambda folder: folder.name,
)
def test_the_language_server_accepts_a_bundled_example(fray, folder):
    shutil.copytree(folder, fray.folder / "copy")
    assert list(folder.glob("*.lua"))
    fray.run("sdk", "arena", "lua", "copy", *(["--mod", folder.name] * (folder.name != "maps")))
    assert findings_in(fray, "copy") == []


@pytest.mark.acceptance
def test_the_language_server_accepts_a_new_game(fray):
    fray.run("new", "game", "pebbles")
    assert findings_in(fray, "pebbles") == []


@pytest.mark.acceptance
def test_the_language_server_knows_what_a_lua_game_offers(fray):
    functions = 'game.functions = { ["goto"] = function() return 1 end }'
    game = write_entity_game(fray, functions, declare={"scripting": AWKWARD_OFFER})
    fray.write("maps/my.lua", AWKWARD_SCRIPT)
    fray.run("sdk", game, "lua", "maps")
    assert [each[:2] for each in findings_in(fray, "maps")] == [("my.lua", 4)]
