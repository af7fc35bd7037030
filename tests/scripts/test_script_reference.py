"""The annotations, and the reference that is made from them, describe what Lua really has."""

import json
import re
from collections import defaultdict

import pytest
from entity_maps import map_of, write_3d_game
from harness import ROOT, Fray
from lua_annotations import TEMPLATES, read_entries, read_sections
from reference import pages
from scripted_maps import run_script
from snippets import spaced_prints

SURVEY = (ROOT / "tests/scripts/survey.lua").read_text()
WORDS_IN_TICK = 20  # So that the survey stays well within a script's time.
RECORDS = ["Entity", "Vector", "Trace", "Level", "SpriteInfo", "ModelInfo"]

SCRIPT = """
    local survey = require("survey")
    survey.level = "yard/test.map"
    for _, name in ipairs { "_G", "math", "os", "string", "table", "utf8" } do
      survey.keys(name, _G[name])
    end
    survey.keys("fray", fray)
    for _, hook in ipairs(HOOKS) do
      fray[hook](function(details) survey.keys("game." .. hook, details) end)
    end
    fray.class("probe", {})
    fray.every(0, function(_, round) survey.words(WORDS[round] or {}) end)
    fray.after(0.05, function()
      local player = fray.player(1)
      fray.spawn("item_armor_body", { origin = player.origin })
      fray.after(0.05, function() fray.damage { target = player, damage = 1000 } end)
    end)
"""

GAME = """
    local survey = require("survey")
    survey.level = "test.map"
    game.classes = { probe = {} }
"""


@pytest.fixture(scope="module")
def library(tmp_path_factory, cache):
    fray = Fray(tmp_path_factory.mktemp("mapper"), cache)
    fray.run("sdk", "arena", "lua", ".")
    return fray.folder / ".fray"


def names_of(entries, owner):
    """Its fields and functions, with those of the class that it extends."""
    entry = entries.get(owner)
    prefixes = (f"{owner}.",) if "." not in owner else (owner.removeprefix("fray.") + ":",)
    return {
        *(each.name for each in (entry.members if entry else []) if each.name[0] != "["),
        *(names_of(entries, entry.base) if entry and entry.base else []),
        *(
            re.split("[.:]", name)[1]
            for name, each in entries.items()
            if each.kind == "function" and name.startswith(prefixes)
        ),
    }


def words_to_try(entries, *folders):
    """Every name that is annotated, and every word that the C source has in quotes."""
    sources = "".join(path.read_text() for each in folders for path in (ROOT / each).rglob("*.c"))
    words = set(re.findall(r'"([a-z][a-z_0-9]*)[":]', sources))
    words = sorted(words.union(*(names_of(entries, f"fray.{each}") for each in RECORDS)))
    return [words[first : first + WORDS_IN_TICK] for first in range(0, len(words), WORDS_IN_TICK)]


def in_lua(name, value):
    return f"local {name} = {json.dumps(value).translate(str.maketrans('[]', '{}'))}\n"


def found_in(lines):
    found = defaultdict(set)
    for owner, *names in map(str.split, lines):
        found[owner].update(names)
    return found


def assert_annotated(entries, found, owner):
    """Only a field that may be nil can go unseen; but all of an entity's can be told."""
    optional = {each.name for each in entries[owner].members if each.optional}
    annotated = names_of(entries, owner)
    assert found[owner] - annotated == set(), f"templates/annotations has no entry in {owner}"
    excused = set() if owner == "fray.Entity" else optional | {"class"}
    assert annotated - found[owner] - excused == set(), f"{owner} has no such binding"


def test_a_script_has_just_what_is_annotated(fray, library):
    entries = read_entries(*library.glob("*.lua"))
    words = words_to_try(entries, "src/script", "src/match", "games/arena/scripts")
    hooks = [name.removeprefix("game.") for name in entries if name.startswith("game.on_")]
    fray.write("yard/survey.lua", SURVEY)
    script = in_lua("WORDS", words) + in_lua("HOOKS", hooks) + SCRIPT
    outcome = run_script(fray, script, ticks=len(words) + 30)
    assert outcome.warnings == []
    found = found_in(outcome.prints)

    heard = {name for name in found if name.startswith("game.on_")}
    assert heard >= {f"game.on_{name}" for name in ("damage", "die", "frag", "pickup", "respawn")}
    for owner in ["fray", *heard, *(f"fray.{each}" for each in RECORDS)]:
        assert_annotated(entries, found, owner)

    prose = read_sections(library / "script.lua")["Lua's own library"].prose
    rows = [re.findall(r"`(\w+)`", line) for line in prose if line.startswith("| `")]
    listed = {owner: set(names) for owner, *names in rows} | {"os": names_of(entries, "os")}
    assert listed == {
        owner: found[owner] for owner in ("_G", "math", "os", "string", "table", "utf8")
    }


def test_a_game_has_just_what_is_annotated(fray):
    entries = read_entries(TEMPLATES / "fray.lua", TEMPLATES / "game.lua")
    words = words_to_try(entries, "src/script", "src/match")
    fray.write("sample/survey.lua", SURVEY)
    init = 'survey.keys("fray", fray) for _, some in ipairs(WORDS) do survey.words(some) end'
    write_3d_game(fray, map_of(), in_lua("WORDS", words) + GAME, init=init)
    found = found_in(spaced_prints(fray))
    for owner in ["fray", *(f"fray.{each}" for each in RECORDS)]:
        assert_annotated(entries, found, owner)


def test_every_entry_has_a_description(library):
    """What the generator adds, such as a range or a default, does not count as one."""
    added = r"(From|At most) [-\d][^ ]*( to [^ ]*)?|Default: `.*`\.|\*\*.*\*\*|^`[^`]*`\.|\s"
    entries = read_entries(*library.glob("*.lua"), TEMPLATES / "game.lua").values()
    texts = {each.name: each.description for each in entries if each.kind == "function"}
    for entry in entries:
        if entry.kind == "class" and not entry.name.startswith("game.arguments."):
            fields = [each for each in entry.members if each.name != "[string]"]
            texts |= {f"{entry.name}.{each.name}": each.description for each in fields}
    assert [name for name, text in texts.items() if not re.sub(added, "", text)] == []


def test_the_reference_is_up_to_date(library):
    for name, text in pages(library).items():
        assert (ROOT / "docs" / name).read_text() == text, "run `make reference`"
