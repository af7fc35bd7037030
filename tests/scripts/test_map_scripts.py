"""Finding a map's scripts, and what they can hook."""

from entity_maps import box, entity
from mounted_maps import write_zip
from proving_ground import run, thing
from scripted_maps import run_map, run_script, write_map, write_script

FIXED_EXAMPLE = """
fray.on_spawn("misc_bobbing_crate", function(ent)
  ent.movetype = fray.MOVE_TYPE_PUSH
  ent.next_think = fray.time() + 0.1
  ent.think = function(self) self.next_think = fray.time() + 0.1 end
end)
fray.on_touch("misc_bobbing_crate", function(self, other, trace) end)
fray.on_damage(function(hit) if hit.mod == fray.MOD_TELEFRAG then hit.damage = 0 end end)
"""

CRATE = entity("misc_bobbing_crate", box((40, -32, 0), (100, 32, 64)))


def test_the_fixed_example_runs_and_survives_a_save_and_load(fray):
    witness = """
fray.after(0.55, function()
  local crate = fray.find({ class = "misc_bobbing_crate" })[1]
  print(crate.movetype, crate.solid, ("%.1f"):format(crate.next_think), fray.player(1).x < 40)
end)
"""
    walking = {"actions": run(40)}
    whole = run_script(fray, FIXED_EXAMPLE + witness, CRATE, ticks=40, **walking)
    run_map(fray, "--save", "half.save", ticks=20, **walking)
    (fray.folder / "yard/test.lua").unlink()
    rest_of_it = run_map(fray, "--load", "half.save", "--record", "m.replay", ticks=40, **walking)

    assert whole.prints == rest_of_it.prints == ["push\tpart\t0.6\ttrue"]
    assert whole.warnings == rest_of_it.warnings == []
    assert whole.result["hash"] == rest_of_it.result["hash"]
    fray.run("replay", "verify", "m.replay")


def test_hooks_come_before_after_or_in_place_of_the_games_own(fray):
    script = """
    local function report(when) return function(_, player) print(when, player.armor > 0) end end
    fray.on_touch("item_armor_shard", report("after"), "after")
    fray.on_touch("item_armor_shard", report("before"))
    fray.on_touch("item_health_mega", function(self) print("replaced") self:remove() end, "replace")
    fray.on_touch("item_health_mega", function() print("too late") end, "after")
    fray.on_touch("item_armor_body", function() return false end)
    fray.on_touch("item_armor_body", function() print("cancelled") end)
    fray.on_free("item", function(self) print("freed", self.class) end)
    fray.after(1.5, function() print(fray.player(1).health, fray.player(1).armor) end)
    """
    names = ["item_armor_shard", "item_health_mega", "item_armor_body"]
    things = [thing(name, 80 * place, 0) for place, name in enumerate(names, start=1)]
    outcome = run_script(fray, script, *things, actions=run(90), ticks=91)

    assert [line for line in outcome.prints if line != "before\ttrue"][:2] == [
        "before\tfalse",
        "after\ttrue",
    ]
    assert outcome.prints[-3:] == ["replaced", "freed\titem_health_mega", "100\t5"]


def test_a_script_defines_classes_that_extend_each_other(fray):
    script = """
    fray.class("beacon", {
      health = 7, size = { 8, 8, 8 }, greeting = "hello", next_think = 0,
      think = function(self) print("beacon", self.name, self.health, self:describe()) end,
      describe = function(self) return self.greeting end,
    })
    fray.class("loud_beacon", { extends = "beacon", greeting = "HELLO" })
    fray.class("bell", {
      extends = "beacon", think = function(self) print("bell") fray.use(self, fray.world()) end,
      use = function(_, activator) print("used by", activator.class) end,
    })
    fray.on_start(function()
      fray.spawn("bell")
      print(#fray.find({ class = "beacon" }))
    end)
    """
    things = [
        thing("beacon", 100, 0, targetname="a"),
        thing("loud_beacon", 200, 0, targetname="b", health=9),
    ]
    assert run_script(fray, script, *things, ticks=2).prints == [
        "3",
        "beacon\ta\t7\thello",
        "beacon\tb\t9\tHELLO",
        "bell",
        "used by\tworld",
    ]


def test_an_entitys_own_function_stands_in_until_it_is_taken_back(fray):
    script = """
    fray.on_start(function()
      local door = fray.find({ class = "func_door" })[1]
      door.use = function(self) print("stuck") self.use = nil end
      fray.sequence({
        0.1, function() fray.use(door) end, 0.1, function() print(door.z > 0) fray.use(door) end,
        0.1, function() print(door.z > 0) end,
      })
    end)
    """
    door = entity("func_door", box((400, -32, 0), (416, 32, 64)), angle=-1, targetname="door")
    assert run_script(fray, script, door, ticks=20).prints == ["stuck", "false", "true"]


def test_a_key_attaches_a_script_with_globals_of_its_own(fray):
    write_script(fray, "yard/parts/words.lua", 'return { word = "mine" }')
    write_script(
        fray,
        "yard/lamp.lua",
        """
        owner = require("parts.words").word
        fray.on_spawn(function(self) print(self.name, owner, secret) end)
        """,
    )
    things = [
        thing("item_quad", 300, 0, targetname="lit", script="lamp"),
        thing("item_quad", 400, 0, targetname="plain"),
        thing("item_quad", 500, 0, targetname="also", script="Lamp.lua"),
        thing("item_quad", 600, 0, script="missing"),
    ]
    outcome = run_script(fray, "secret = 1 fray.on_start(function() print(owner) end)", *things)

    assert outcome.prints == ["lit\tmine\tnil", "also\tmine\tnil", "nil"]
    assert outcome.warnings == ["a script is not run: there is no file yard/missing.lua"]


def test_a_script_is_found_beside_a_map_in_a_pk3_unless_scripting_is_off(fray):
    write_map(fray, 'print("packed")')
    sources = {"maps/packed.map": "yard/test.map", "maps/PACKED.lua": "yard/test.lua"}
    files = {name: (fray.folder / source).read_text() for name, source in sources.items()}
    write_zip(fray.folder / "pack.pk3", files)

    assert run_map(fray, "--mount", "pack.pk3", map="packed").prints == ["packed"]
    assert run_map(fray, "--mount", "pack.pk3", map="packed", scripting="off").prints == []


def test_a_maps_script_ends_with_its_level_and_a_mod_keeps_its_state(fray):
    counter = """
    local state = fray.state()
    visits, state.visits = (visits or 0) + 1, (state.visits or 0) + 1
    print(NAME, visits, state.visits, os.time(), ("%.2f"):format(os.clock()))
    """
    write_script(fray, "tally.lua", counter.replace("NAME", '"mod"'))
    leaving = """
    fray.on_stop(function() print("stop") end)
    fray.after(1.25, function() fray.change_level("yard/test.map") end)
    """
    script = counter.replace("NAME", '"map"') + leaving
    assert run_script(fray, script, flags=["--mod", "tally.lua"], ticks=80).prints == [
        "mod\t1\t1\t0\t0.00",
        "map\t1\t1\t0\t0.00",
        "stop",
        "mod\t1\t2\t1\t1.25",
        "map\t1\t1\t1\t1.25",
    ]


def test_all_that_a_script_holds_is_saved(fray):
    write_script(fray, "yard/counter.lua", "local n = 0 return function() n = n + 1 return n end")
    script = """
    local count, player = require("counter"), fray.player(1)
    total, tonumber = math.random(1000), nil
    function string.shout(text) return text:upper() end
    setmetatable(_G, { __index = function(_, name) return "no " .. name end })
    fray.class("clock", { next_think = 0, think = function(self)
      self.ticks = (self.ticks or 0) + 1
      self.next_think = fray.time() + 0.05
    end })
    local clock = fray.spawn("clock")
    fray.on_tick(function() total = total + count() end)
    fray.every(0.1, function(_, round)
      local later = round * 2
      fray.on_use("clock", function() print(later) end)
    end)
    fray.after(0.3, function()
      print(total, clock.ticks, ("a"):shout(), tonumber, player == fray.player(1))
      print(require("counter") == count)
      fray.use(clock)
    end)
    """
    whole = run_script(fray, script, ticks=20)
    run_map(fray, "--save", "half.save", ticks=9)
    rest_of_it = run_map(fray, "--load", "half.save", ticks=20)

    assert whole.prints[0].endswith("\t6\tA\tno tonumber\ttrue")
    assert whole.prints[1:] == ["true", "2", "4", "6"]
    assert (rest_of_it.prints, rest_of_it.result["hash"]) == (whole.prints, whole.result["hash"])


def test_a_script_that_cannot_be_saved_goes_on_and_says_why(fray):
    script = """
    words = ("a b"):gmatch("%a")
    fray.after(0.1, function() print(words()) end)
    """
    outcome = run_script(fray, script, flags=["--record", "m.replay"])

    assert outcome.prints == ["a"]
    (warning,) = outcome.warnings
    assert warning.startswith("yard/test.lua will be off in a savegame, as script._G.words cannot")
    fray.run("replay", "verify", "m.replay")
