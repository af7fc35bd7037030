"""What a mod may be, what it adds to a game, and what is refused."""

import base64
import json

import pytest
from entity_games import thing, write_entity_game, write_level
from formats import read_replay
from modded_games import (
    FILES,
    flags_for,
    prints_of,
    refusal_of,
    scoring,
    script,
    write,
    write_field,
)
from mounted_maps import plain, write_zip

EXPORT = ("replay", "export", "replay", "page.html")
HELLO = script('print("hello")')


def test_mods_of_every_form_run_in_the_order_given_and_before_the_maps_script(fray):
    def says(word):
        return f'print("{word}")'

    write_field(
        fray,
        **{
            "mods/own/mod.lua": says("own"),
            "mods/small.lua": says("small"),
            "maps/lawn.lua": says("map"),
        },
    )
    write(fray, "own", {"mod.lua": says("not the bundled one")})
    write(fray, "My Folder", {"mod.lua": 'require("lib.word")', "lib/word.lua": says("folder")})
    write(fray, "named", {"mod.lua": says("by its script")})
    write(fray, "loose", {"lone.lua": 'require("friend")', "friend.lua": says("lone")})
    write(fray, "loose", {"mod.json": "not read", "maps/lawn.map": "nor this"})
    write_zip(fray.folder / "flat.pk3", {"mod.lua": says("flat")})
    litter = {"__MACOSX/deep-1.0/._mod.lua": "\0", "deep-1.0/actors/._a.json": "\0"}
    write_zip(fray.folder / "deep.zip", {"deep-1.0/mod.lua": says("deep"), **litter})
    mods = ["deep.zip", "own", "My Folder/", "loose/lone.lua", "flat.pk3", "named/mod.lua", "small"]
    assert prints_of(fray, "field", *flags_for(*mods)) == [
        *("deep", "own", "folder", "lone", "flat", "by its script", "small", "map")
    ]


def test_a_zipped_game_has_its_own_mods_too(fray):
    files = {**FILES, "mods/hello/mod.lua": HELLO}
    write_zip(fray.folder / "field.zip", {f"field/{name}": text for name, text in files.items()})
    assert prints_of(fray, "field.zip", "--mod", "hello") == ["hello"]


def test_options_defaults_and_actors_are_laid_over_each_other_in_order(fray):
    write_field(fray)
    first = {
        "mod.json": {
            "$comment": "for people",
            "game": "field",
            "options": ["lives: int 1..9 = 3", "motto: string = none", "wind: float = 1"],
            "live_options": ["lives"],
            "defaults": {"dew": 2, "wind": 0.5},
        },
        "actors/b.json": {"sheep": {"wool": 3}},
        "actors/a.json": {"sheep": {"wool": 2}, "ram": {"extends": "sheep"}},
        "mod.lua": script(
            "local set = fray.options\n"
            'print(set.dew, set.lives, set.motto, set.wind, fray.spawn("ram").wool)'
        ),
    }
    motto = 'a = "b" -- </c> é'
    second = {"mod.json": {"defaults": {"dew": 4, "motto": motto}}}
    third = {"actors/z.json": {"ram": {"wool": 8}}}
    write(fray, "first", first)
    mods = flags_for("first", write(fray, "second", second), write(fray, "third", third))
    assert prints_of(fray, "field", "--mod", "first") == ["2\t3\tnone\t0.5\t3"]
    assert prints_of(fray, "field", *mods, "--set", "lives=9") == [f"4\t9\t{motto}\t0.5\t8"]

    assert prints_of(fray, "field", *mods, "--set", "scripting=off", "--record", "off") == []
    assert json.loads(fray.run("replay", "info", "off", "--json").stdout)["options"]["dew"] == 4


def test_a_mod_adds_maps_and_overrides_the_games_and_an_earlier_mods(fray):
    write_field(fray)
    height = script(
        'fray.on_start(function() print(fray.level():objects("info_player_start")[1].origin.z) end)'
    )
    write(
        fray, "low", {"maps/lawn.map": plain(100), "maps/hill.map": plain(200), "mod.lua": height}
    )
    write_zip(fray.folder / "high.zip", {"high/maps/hill.map": plain(300)})
    mods = flags_for("low", "high.zip")
    assert prints_of(fray, "field", *mods) == ["124"]
    assert prints_of(fray, "field", *mods, "--set", "map=hill") == ["324"]
    assert (
        json.loads(fray.run("level", "hill", "--mod", "high.zip", "--json").stdout)["spawns"] == 1
    )


def test_a_game_without_scripts_takes_a_mods_pictures_and_the_page_has_none_of_its_rules(fray):
    picture = '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 7 7"/>'
    write(fray, "theme", {"red.svg": picture, "mod.json": {"summary": "a secret"}})
    fray.run("match", "connect4", "random", "random", "--mod", "theme", "--record", "replay")
    fray.environment["XDG_CACHE_HOME"] = str(fray.folder / "no cache")
    (fray.folder / "theme").rename(fray.folder / "old")
    write(fray, "moved/theme", {"red.svg": picture})
    assert "warning" not in fray.run(*EXPORT, "--mod", "moved/theme").stderr
    page = (fray.folder / "page.html").read_text()
    assert base64.b64encode(picture.encode()).decode() in page
    assert "a secret" not in page

    write(fray, "theme", {"red.svg": "<svg>private</svg>"})  # The replay never knew this one.
    assert "'red.svg' cannot be found" in fray.run(*EXPORT).stderr
    assert read_replay(fray, "replay").header["mods"] == [f"{fray.folder}/theme"]


def manifest(**members):
    return {"mod.json": {"title": "On line 2", **members}}


BAD_MODS = [
    ({"mod.json": '{\n"title": "a",\n}'}, "bad/mod.json:3: not JSON"),
    (manifest(option=[]), "bad/mod.json:3: there is no key 'option'; did you mean 'options'?"),
    (manifest(console="drop"), 'bad/mod.json:3: console: expected something like ["drop -- '),
    (manifest(game="arena"), "bad/mod.json:3: this mod is for the game arena, not for field"),
    (manifest(options=["a: int = 1", "b: itn"]), 'bad/mod.json:5: in options, "b: itn": '),
    (manifest(options=["dew: int"]), "bad/mod.json:4: the game field has an option 'dew' already"),
    (
        manifest(options=["lives: int"]),
        "bad/mod.json:4: the mod good has an option 'lives' already",
    ),
    (manifest(live_options=["dew"]), "bad/mod.json:4: live_options: this mod adds no option 'dew'"),
    (
        manifest(defaults={"dev": 1}),
        "json:4: defaults: field has no option 'dev'; did you mean 'dew",
    ),
    (manifest(defaults={"dew": 10}), "bad/mod.json:4: defaults.dew: expected int 0..9, got 10"),
    (manifest(defaults={"dew": None}), "json:4: defaults.dew: expected int, got null"),
    (manifest(defaults={"map": "/tmp/a.map"}), "json:4: map: expected a map's name, and no path"),
    (manifest(console=["shout"]), "bad/mod.json:4: the game field has a command 'shout' already"),
    (manifest(console=["drop"]), "bad/mod.json:4: the mod good has a command 'drop' already"),
    ({"actors/a.json": {"ram": {"wol": 1}}}, "bad/actors/a.json:3: ram: there is no field or"),
    ({"main.lua": HELLO}, "the mod bad has main.lua, but no mod.lua"),
]


@pytest.mark.parametrize(("files", "complaint"), BAD_MODS)
def test_a_bad_mod_is_refused_with_its_file_and_line(fray, files, complaint):
    write_field(fray)
    write(fray, "good", manifest(options=["lives: int = 3"], console=["drop"]))
    said = refusal_of(fray, "field", *flags_for("good", write(fray, "bad", files)))
    assert complaint in said
    assert "game.lua" not in said


def test_what_is_no_mod_or_no_fit_is_refused(fray):
    write_field(fray, **{"mods/hello/mod.lua": HELLO})
    write(fray, ".", {"hello.lua": HELLO, "notes.txt": "", "herd/actors/a.json": "{}"})
    for game, mods, status, complaint in [
        ("field", ["helo"], 1, "the game has no mod called 'helo'; did you mean 'hello'?"),
        ("field", ["./nowhere"], 1, "there is no mod at ./nowhere"),
        ("field", ["notes.txt"], 2, "notes.txt is no mod"),
        ("field", ["./field"], 2, "field is a game, and no mod"),
        ("field", ["hello", "hello.lua"], 2, "the game has a mod called 'hello' already"),
        ("connect4", ["hello.lua"], 1, "hello/hello.lua:1: connect4 takes no scripts"),
        ("connect4-c", ["herd"], 1, "fray: herd/actors/a.json:1: connect4"),
    ]:
        assert complaint in refusal_of(fray, game, *flags_for(*mods), status=status)


def test_an_elevated_mod_reads_its_own_files_first_and_a_savegame_keeps_them(fray):
    write_field(fray, **{"motto.txt": "the game's", "rules.txt": "no running"})
    reading = """fray.on_tick(function()
      local read = fray.read_file
      print(read("motto.txt"), read("rules.txt"), read("actors/old/list.json"))
    end)"""
    own = {"motto.txt": "the mod's", "actors/old/list.json": "[1]"}
    write(fray, "reader", {"mod.lua": script(reading), **own})
    flags = ("--mod", "reader", "--trust", "--set", "scripting=elevated", "--max-ticks", 1)
    line = "the mod's\tno running\t[1]"
    assert prints_of(fray, "field", *flags, "--record", "a.replay", "--save", "a.save") == [line]
    fray.run("replay", "verify", "a.replay", "--trust")
    fray.write("reader/motto.txt", "a newer one")
    assert prints_of(fray, "field", "--load", "a.save", "--trust") == [line] * 5


def test_a_result_only_counts_the_scripts_that_its_list_has_no_room_for(fray):
    names = [f"{number:086}" for number in range(40)]
    files = {f"{name}.lua": "" for name in names}
    requiring = "".join(f'require("{name}")\n' for name in [*names, "z"])
    write_field(fray)
    write(fray, "many", {**files, "z.lua": "", "mod.lua": requiring})
    result = fray.match("field", "random", "--mod", "many", "--record", "a.replay")

    # Of 4,096 bytes, each takes 34 and its name: 46 for the first, then 129 each.
    listed = ["many/mod.lua", *(f"many/{name}.lua" for name in names[:31])]
    assert [each["name"] for each in result["scripts"]] == listed
    assert result["more_scripts"] == 10
    assert fray.run("replay", "verify", "a.replay").stdout.startswith("a.replay is verified")


def test_a_tournament_plays_with_its_mods(fray):
    write_field(fray)
    write(fray, ".", {"tilt.lua": scoring(5)})
    arguments = ("tournament", "field", "random", "house", "--matches", 2, "--json")
    standings = json.loads(fray.run(*arguments, "--mod", "tilt.lua").stdout)["standings"]
    assert [(each["wins"], each["draws"]) for each in standings] == [(1, 0), (1, 0)]


def test_a_new_mod_works_at_once_and_is_never_written_over(fray):
    write_field(fray)
    said = fray.run("new", "mod", "./field", "2 Cool").stdout
    assert "fray match ./field --mod './2 Cool' --players 2" in said
    assert "mod_2_cool_greeting" in (fray.folder / "2 Cool/.fray/declared.lua").read_text()
    assert prints_of(fray, "field", "--mod", "2 Cool") == ["Hello, world! That makes 1."]
    assert "already exists" in fray.run("new", "mod", "./field", "2 Cool", status=1).stderr
    assert "takes no scripts" in fray.run("new", "mod", "connect4", "other", status=1).stderr
    assert not (fray.folder / "other").exists()


@pytest.mark.parametrize("name", ["first.tmj", "second.tmj", "maps/third.tmx"])
def test_a_mod_with_a_2d_level_that_cannot_be_read_is_refused_before_any_match(fray, name):
    write_level(fray)
    write_entity_game(fray, entities='{ level = "first.tmj" }')
    write(fray, "bad", {name: "{ <"})
    done = fray.run("match", "sample", "random", "random", "--mod", "bad", "--json", status=1)
    assert done.stdout == ""
    assert done.stderr.startswith(f"fray: {name}:1: this is not valid ")
    assert "the level is a mod's" in done.stderr


def test_a_wrong_property_in_a_mods_2d_level_is_a_warning(fray):
    write_level(fray, [thing(1, "crate", {"opacity": "thick"})], name="../odd/second.tmj")
    write_level(fray)
    step = 'if fray.tick() == 1 then fray.change_level("second.tmj") end'
    write_entity_game(fray, "game.classes = { crate = {} }", '{ level = "first.tmj" }', step=step)
    said = fray.run(
        "match", "sample", "random", "random", "--mod", "odd", "--record", "replay"
    ).stderr
    assert "warning: second.tmj: object 1, a crate: opacity: expected float" in said
    fray.run("replay", "verify", "replay")
