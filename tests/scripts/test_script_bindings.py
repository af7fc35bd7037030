"""What scripts can do beside hooking: options, entities as keys, traits, events and files."""

import shutil
import subprocess

from entity_games import thing, write_entity_game
from entity_maps import entity, map_of
from harness import ROOT
from mounted_maps import plain
from proving_ground import spawn
from scripted_games import run_game, run_in_halves, write_flat_game
from scripted_maps import run_script, write_script

COURSE = ROOT / "tests/movement/course/game.lua"


def write_course(fray, script, attached=""):
    fray.write("sample/course.map", map_of(entity("portal", origin="900 0 0", script="gate")))
    shutil.copy(COURSE, fray.folder / "sample")
    write_script(fray, "sample/course.lua", script)
    write_script(fray, "sample/gate.lua", attached)


def test_an_option_lasts_while_its_script_runs_and_moves_players(fray):
    script = """
        print("top", fray.options.sv_gravity)
        if fray.server_flags() == 0 then fray.set_option("sv_gravity", 60) end
        for _, wrong in ipairs { { "x", 1 }, { "sv_gravity", -1 }, { "movement", "quake" } } do
          local _, why = pcall(fray.set_option, table.unpack(wrong))
          if fray.server_flags() == 0 then print(why) end
        end
        local speed = 0
        fray.on_tick(function()
          local player, tick = fray.player(1), fray.tick()
          local gained = math.floor(speed - player.velocity_z + 0.5)
          if tick > 0 and tick < 5 then print("fell", gained) end
          speed = player.velocity_z
          if tick == 3 then fray.set_option("sv_gravity", nil) end
          if tick == 4 then fray.set_option("movement", "quake2") end
          if tick == 5 then fray.set_server_flags(1) fray.change_level("course.map") end
          if tick == 6 then print(fray.options.movement) fray.finish() end
        end)
    """
    attached = """
        if fray.server_flags() == 0 then fray.set_option("sv_gravity", 120) end
        fray.on_tick(function() while fray.tick() == 2 do end end)
    """
    write_course(fray, script, attached)
    whole = run_in_halves(fray, 2, "--set", "z=900", "--set", "sv_gravity=600")
    assert whole.prints == [
        "top\t600.0",
        "fray.set_option: x is the host's; a script may set only those of movement",
        "fray.set_option: sv_gravity: expected float 0..10000, got -1",
        "fray.set_option: movement: MovementStyle has no value 'quake'; did you mean 'quake2'?",
        *("fell\t2", "fell\t2", "fell\t1", "fell\t10"),  # A sixtieth of the gravity, in each tick.
        "top\t600.0",
        "quakeworld",
    ]
    fray.run("replay", "verify", "whole.replay")


def test_entities_are_keys_in_the_order_of_their_handles_even_when_removed(fray):
    keyed = """
        local carried = { "first", word = "second", [true] = "third" }
        local function fill()
          local things = {}
          for i = 1, 30 do things[i] = fray.spawn("crate") end
          for i = 30, 1, -1 do carried[things[i]] = i end
          carried[fray.player(2)], carried[fray.player(1)] = "two", "one"
          things[7]:remove()
          return carried
        end
        local function show(table_)
          local by_pairs, by_next, key, value = {}, {}, next(table_)
          for _, each in pairs(table_) do by_pairs[#by_pairs + 1] = each end
          while key do
            by_next[#by_next + 1] = value
            key, value = next(table_, key)
          end
          print(table.concat(by_pairs, " "), table.concat(by_next, " "), table_[fray.player(2)])
        end
    """
    script = keyed + "fill() fray.after(0.3, function() show(carried) end)"
    top = keyed.replace("local carried =", "local function fill() local carried =")
    top = top.replace("        local function fill()\n", "") + "game.classes = { crate = {} }"
    step = "if fray.tick() == 3 then show(state.carried) end"
    write_flat_game(fray, script, top, init="state.carried = fill()", step=step)
    order = " ".join(["first second third one two", *map(str, range(1, 31))])
    assert run_in_halves(fray, 2).prints == [f"{order}\t{order}\ttwo"] * 2


def test_a_script_and_a_lua_game_see_each_others_traits_and_classes(fray):
    script = """
        fray.class("chief", { extends = "goblin", gun = { damage = 5 }, name = "boss" })
        fray.on_start(function()
          local chief = fray.spawn("chief", { gun = { delay = 2 } })
          print(chief.gun.damage, chief.gun.delay, chief.bounty)
          chief.bounty = 7
          chief.gun = nil
          print(select(2, pcall(function() chief.gun = { damage = 50 } end)))
          local actor = fray.actor("chief")
          print(actor.extends, actor.name, actor.gun.damage, table.concat(fray.actors("goblin")))
          print(#fray.find { class = "goblin" }, #fray.level("first.tmj"):objects("chief"))
          fray.after(0.2, function() print(chief.bounty, chief.overrides) end)
        end)
    """
    step = """
        local chief = fray.find({ class = "goblin" })[2]
        if fray.tick() == 1 then print(chief.class, chief.bounty, chief.gun.delay) end
        if fray.tick() == 1 then chief.bounty = 8 end
    """
    write_flat_game(
        fray,
        script,
        "game.classes = { goblin = { bounty = 3 } }",
        'traits = { "bounty: int", "gun: Gun" }',
        [thing(1, "chief")],
        declare={"types": '{ Gun = { "damage: int 1..9 = 1", "delay: float = 0.5" } }'},
        step=step,
        house='print(fray.actors()[1], fray.actor("chief").gun.damage) return {}',
    )
    assert run_in_halves(fray, 1).prints == [
        "5\t2.0\t3",
        "first.lua:8: gun.damage: expected int 1..9, got 50",
        "goblin\tboss\t5\tchief",
        "2\t1",
        "chief\t7\t0.5",
        '8\t{"bounty":7}',
    ]
    assert "seat 1] chief\t5\n" in fray.run("match", "sample", "house", "random").stderr


def test_a_native_game_acts_on_a_trait_that_a_script_has_set(fray):
    script = """
        fray.after(0.1, function()
          fray.player(1).health = 10
          local fields = { origin = fray.player(1).origin, supply = { health = 42 } }
          local item = fray.spawn("item_health", fields)
          print(item.supply.health, item.supply.respawn)
        end)
        fray.after(0.3, function() print(fray.player(1).health) end)
    """
    assert run_script(fray, script, spawn(0, 0), ticks=20).prints == ["42\t30.0", "52"]


def test_events_cross_between_scripts_and_the_game_as_copies(fray):
    script = """
        local data = { count = 1, share = 1.0, list = { "a", { b = true } } }
        data.at = fray.vector(1, 2)
        fray.listen("news", function(_, own) print("same", own == data) end)
        fray.listen("reply", function(_, who) print("reply", who == fray.player(2)) end)
        fray.on_start(function()
          data.who, data.by = fray.player(1), { [fray.player(2)] = "second" }
          fray.emit("news", data)
          print("kept", data.count)
          local loop = {}
          loop[1] = loop
          for _, wrong in ipairs { { list = { print } }, setmetatable({}, {}), loop } do
            print(select(2, pcall(fray.emit, "odd", wrong)))
          end
          fray.emit("unheard", print)
        end)
    """
    listener = """function(_, news)
        local second = news.by[fray.player(2)]
        print(news.count, news.share, news.list[2].b, news.at * 2, news.who.seat, second)
        news.count = 2
    end"""
    top = f"game.listeners = {{ news = {listener} }} game.classes = {{ crate = {{}} }}"
    step = "if fray.tick() == 0 then fray.emit('reply', fray.player(2)) fray.emit('odd', print) end"
    write_flat_game(fray, script, top, objects=[thing(1, "crate", {"script": "crate"})], step=step)
    write_script(
        fray, "sample/crate.lua", f"fray.listen('news', {listener}) fray.listen('odd', error)"
    )
    outcome = run_game(fray)
    heard = "1\t1.0\ttrue\t(2.0, 4.0, 0.0)\t1\tsecond"
    refusal = "fray.emit: 'odd' cannot reach a listener in another script: data"
    assert outcome.prints == [
        *(heard, "same\ttrue", heard, "kept\t1"),
        f"{refusal}.list[1]: it is a function",
        f"{refusal}: it has a metatable",
        f"{refusal}{'[1]' * 16}: it may have 4096 values, 64 KiB of text and 16 levels; "
        "does a table hold itself?",
        "reply\ttrue",
    ]
    assert outcome.warnings == [f"{refusal}: it is a function"]


def test_a_native_game_hears_the_flat_details_of_an_event_and_is_heard(fray):
    (fray.folder / "sample").mkdir()
    source = ROOT / "tests/scripts/listening_game.c"
    build = ["cc", "-shared", "-fPIC", f"-I{ROOT}/include", source, "-o", "sample/game.so"]
    subprocess.run(build, cwd=fray.folder, check=True)
    mod = """
        fray.listen("answer", function(_, answer) print(answer.count, answer.entity) end)
        fray.emit("news", {
          at = fray.vector(1, 2), count = 3, word = "hi", entity = fray.player(2),
          deep = { 1 }, deed = print, broken = "\\255", endless = math.huge,
        })
        fray.emit("news", 5)
    """
    write_script(fray, "crier.lua", mod)
    assert run_game(fray, "--trust", "--mod", "crier.lua").prints == [
        *("at: y 2", "count: int 3", "word: text hi", "7\tplayer @2.1"),
        *("value: int 5", "7\tnil"),
    ]


def test_only_an_elevated_script_reads_files_and_only_the_games(fray):
    names = ["data/waves.txt", "none.txt", "../secret.txt", "/etc/hostname", ".hidden", "link.txt"]
    names += ["game.lua", "@/first.lua"]
    script = f"""
        fray.after(0.2, function()
          for _, name in ipairs {{ {", ".join(map(repr, names))} }} do
            print(pcall(fray.read_file, name))
          end
        end)
    """
    write_flat_game(fray, script)
    fray.write("sample/data/waves.txt", "3 goblins")
    fray.write("sample/.hidden", "no")
    (fray.folder / "sample/link.txt").symlink_to(fray.folder / fray.write("secret.txt", "no"))
    sandboxed = run_game(fray).prints
    assert len(sandboxed) == len(names)
    assert all("--trust --set scripting=elevated" in line for line in sandboxed)

    read, missing, *refused = run_game(
        fray, "--trust", "--set", "scripting=elevated", "--record", "read.replay"
    ).prints
    assert read == "true\t3 goblins"
    assert missing == "true\tnil\tthere is no file 'none.txt'"
    assert [line.partition(":")[0] for line in refused] == ["false\tfray.read_file"] * 6
    fray.write("sample/data/waves.txt", "4 goblins")
    verdict = fray.run("replay", "verify", "read.replay", "--trust", status=1)
    assert "data/waves.txt" in verdict.stdout + verdict.stderr


def test_a_script_that_finishes_the_match_as_the_level_is_left_stops_once(fray):
    script = """
        fray.after(0.1, function() fray.change_level("first.tmj") end)
        fray.on_stop(function() print("stop") fray.finish() end)
    """
    write_flat_game(fray, script)
    assert run_game(fray).prints == ["stop"]


def test_a_result_tells_of_a_script_that_a_savegame_has_lost(fray):
    write_flat_game(fray, 'words = string.gmatch("a b", "%a")')
    saved = run_game(fray, "--max-ticks", 1, "--save", "a.save")
    loaded = run_game(fray, "--load", "a.save")
    assert [each.result["scripts"][0]["off"] for each in (saved, loaded)] == [False, True]


def test_navigation_follows_four_changes_in_a_row_and_catches_up_a_minute_later(fray):
    script = """
        local function seconds() return fray.travel_time({ -200, 0, 24 }, { 200, 0, 24 }) end
        local last
        local function report(word)
          print(word, seconds() ~= last)
          last = seconds()
        end
        for step = 1, 6 do
          fray.after(step / 10, function()
            for speed = 1, 9 do fray.set_option("sv_maxspeed", 100 + 50 * step + speed) end
            report(step)
          end)
        end
        fray.after(59, function() report("early") end)
        fray.after(61, function() report("late") end)
    """
    fray.write("sample/first.map", plain())
    write_script(fray, "sample/first.lua", script)
    actions = [f'"{name}: float -180..180"' for name in ("forward", "side", "yaw", "pitch")]
    declare = {
        "capabilities": '{ "entities", "movement" }',
        "player_action": "{ " + ", ".join(actions) + ', "jump: bool", "crouch: bool" }',
    }
    write_entity_game(fray, "", '{ level = "first.map", unused_classes = { "*" } }', 620, declare)
    followed = [f"{step}\t{'true' if step <= 4 else 'false'}" for step in range(1, 7)]
    assert run_in_halves(fray, 20).prints == [*followed, "early\tfalse", "late\ttrue"]
