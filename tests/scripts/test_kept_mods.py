"""How replays, savegames and `fray check` treat mods and scripts."""

import json
import shutil

from harness import ROOT
from modded_games import refusal_of, scoring, script, write, write_field

COUNTER = {
    "mod.json": {"options": ["stride: int = 2"]},
    "actors/herd.json": {"sheep": {"wool": 5}},
    "mod.lua": script(
        'local total, sheep = 0, fray.spawn("sheep")\n'
        "fray.on_tick(function()\n"
        "  total = total + fray.options.stride * sheep.wool\n"
        "  fray.set_score(1, total)\n"
        "end)"
    ),
}
PLAY = ("match", "field", "random", "--json")


def verdict(fray, *flags, status=1):
    return fray.run("replay", "verify", "replay", *flags, status=status).stderr


def test_a_replay_finds_its_mods_again_and_names_what_has_changed(fray):
    write_field(fray)
    write(fray, "counter", COUNTER)
    whole = fray.run(*PLAY, "--mod", "counter", "--record", "replay").stdout
    assert json.loads(whole)["players"][0]["score"] == 6 * 2 * 5
    assert f"mod      {fray.folder}/counter" in fray.run("replay", "info", "replay").stdout
    assert fray.run(*PLAY, "--load", "replay", "--at", 3).stdout == whole

    shutil.move(fray.folder / "counter", fray.folder / "attic/counter")
    assert "the mod counter has gone; say where it is with --mod" in verdict(fray)
    verdict(fray, "--mod", "attic/counter", status=0)
    fray.run("replay", "feed", "replay", "random", "--mod", "attic/counter")
    assert "without the mod 'attic'" in verdict(fray, "--mod", "attic", status=2)

    write(fray, "counter", {**COUNTER, "mod.lua": scoring(1)})
    assert "counter/mod.lua has changed since this was recorded" in verdict(fray)
    write(fray, "counter", {**COUNTER, "actors/late.json": {"sheep": {"wool": 6}}})
    assert "counter/actors/late.json is new since this was recorded" in verdict(fray)


def test_a_savegame_goes_on_as_it_began_after_its_mod_or_script_was_edited_or_removed(fray):
    bonus = script("fray.on_tick(function() fray.state().ticks = fray.tick() end)")
    write_field(fray, **{"maps/lawn.lua": bonus})
    write(fray, "counter", COUNTER)
    whole = fray.run(*PLAY, "--mod", "counter").stdout
    fray.run(*PLAY, "--mod", "counter", "--max-ticks", 3, "--save", "half")

    def warning_on_loading(*flags):
        done = fray.run(*PLAY, "--load", "half", *flags)
        assert done.stdout == whole
        return done.stderr

    write_field(fray, **{"maps/lawn.lua": "this is no Lua"})
    assert "maps/lawn.lua has changed since the save" in warning_on_loading()
    write(fray, "counter", {"mod.json": "{", "mod.lua": "(", "actors/new.json": "["})
    assert "counter/mod.json has changed since the save" in warning_on_loading()
    shutil.rmtree(fray.folder / "counter")
    assert "the mod counter has gone since the save" in warning_on_loading("--record", "replay")
    verdict(fray, status=0)


def test_a_replay_verifies_on_a_tiled_level_that_a_mod_has_put_over_the_games(fray):
    level = json.loads((ROOT / "games/gallery/booth.tmj").read_text())
    write(fray, "redone", {"booth.tmj": {**level, "backgroundcolor": "#123456"}})
    flags = ("--mod", "redone", "--max-ticks", 2, "--record", "replay")
    fray.run("match", "gallery", "random", *flags)
    verdict(fray, status=0)
    write(fray, "redone", {"booth.tmj": {**level, "backgroundcolor": "#654321"}})
    assert "booth.tmj has changed" in verdict(fray)


def test_elevated_scripts_need_trust_to_play_to_check_to_verify_and_to_load(fray):
    write_field(fray)
    write(fray, "bold", {"mod.json": {"defaults": {"scripting": "elevated"}}})
    elevated = ("--set", "scripting=elevated")
    said = [
        refusal_of(fray, "field", *elevated, "--record", "replay", status=2),
        refusal_of(fray, "field", "--mod", "bold", status=2),
        fray.run("check", "field", *elevated, status=2).stderr,
    ]
    assert not (fray.folder / "replay").exists()
    fray.run(*PLAY, *elevated, "--trust", "--max-ticks", 3, "--record", "replay", "--save", "half")
    said += [verdict(fray), refusal_of(fray, "field", "--load", "half", status=2)]
    assert all("it needs --trust" in each for each in said)
    verdict(fray, "--trust", status=0)


def test_check_saves_and_loads_scripts_and_takes_their_warnings_for_mistakes(fray):
    write_field(fray)
    quick = ("check", "field", "--matches", 1, "--players", 1, "--mod")
    assert "passes every check" in fray.run(*quick, write(fray, "counter", COUNTER)).stdout

    slip = script("fray.on_tick(function()\n  if fray.tick() == 3 then fray.no_such() end\nend)")
    said = fray.run(*quick, write(fray, "slip", {"mod.lua": slip}), status=1).stdout
    assert "a script has a mistake: slip/mod.lua:3: " in said
    assert "That was at tick 4" in said

    unsaved = script('Words = ("a b"):gmatch("%a")')
    write_field(fray, **{"maps/lawn.lua": unsaved})
    said = fray.run(*quick, "counter", status=1).stdout
    assert "maps/lawn.lua will be off in a savegame" in said
