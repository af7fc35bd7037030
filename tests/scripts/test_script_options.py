"""A script may set the options of movement, and navigation follows."""

import shutil

from entity_games import write_entity_game
from entity_maps import entity, map_of
from harness import ROOT
from mounted_maps import plain
from scripted_games import run_in_halves
from scripted_maps import write_script

COURSE = ROOT / "tests/movement/course/game.lua"


def write_course(fray, script, attached):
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
