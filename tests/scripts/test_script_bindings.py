"""What a script shares with its game: entities as keys, traits, files, and the match's end."""

from entity_games import thing
from proving_ground import spawn
from scripted_games import run_game, run_in_halves, write_flat_game
from scripted_maps import run_script


def test_entities_are_keys_in_the_order_of_their_handles_even_when_removed(fray):
    keyed = """
        local function fill()
          local carried = { "first", word = "second", [true] = "third" }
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
    script = keyed + "local carried = fill() fray.after(0.3, function() show(carried) end)"
    top = keyed + "game.classes = { crate = {} }"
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
