"""A script's mistakes are warnings with a file and a line, and the match goes on."""

from proving_ground import run, thing
from scripted_games import run_game, write_flat_game
from scripted_maps import run_script, write_script

# Each is one line, and is followed by what its warning says.
MISTAKES = {
    'local e = fray.spawn("item_quad") e:remove() print(e.x)': "entity that has been removed",
    'fray.on_tick("item", print)': "tick is about no entity, so it takes no class",
    'fray.on_damage(print, "after")': "damage comes at one moment, and takes no timing",
    'fray.on_touch("item", print, "instead")': "timing",
    'fray.on_damage("playr", print)': "did you mean 'player'?",
    'fray.class("item_quad", {})': "there is a class 'item_quad' already",
    'fray.class("ghost", { extends = "player" })': "no class can extend player",
    'fray.class("ghost", { health = "much" })': "in the class 'ghost', health",
    "fray.options.sv_gravity = 1": "use fray.set_option",
}


def test_each_mistake_is_named_with_its_line(fray):
    script = "".join(f"fray.after(0, function() {line} end)\n" for line in MISTAKES)
    outcome = run_script(fray, script + 'fray.after(0.1, function() print("alive") end)')

    assert outcome.prints == ["alive"]
    for number, (warning, words) in enumerate(
        zip(outcome.warnings, MISTAKES.values(), strict=True), start=2
    ):
        assert warning.startswith(f"yard/test.lua:{number}: ")
        assert words in warning


def test_a_wrong_detail_or_class_is_named(fray):
    script = """
    fray.on_damage(function(hit) hit.dammage = 0 end)
    fray.on_damage(function(hit) hit.mod = fray.MOD_LAVA end)
    fray.on_damage(function(hit) hit.target = 3 end)
    fray.on_spawn("item_qaud", print)
    fray.after(0, function() fray.damage({ target = fray.player(1), damage = 1 }) end)
    fray.after(0, function() fray.damage({ target = fray.player(1), dammage = 1 }) end)
    fray.after(0, function() fray.damage() end)
    """
    slip, *others = run_script(fray, script).warnings

    assert "hooks the class 'item_qaud'" in slip
    assert "did it mean 'item_quad'?" in slip
    assert others == [
        "yard/test.lua:2: damage has no 'dammage'; did you mean 'damage'?",
        "yard/test.lua:3: after this fray.on_damage, mod cannot be changed",
        "yard/test.lua:4: after this fray.on_damage, target: expected an entity, got 3",
        "yard/test.lua:7: fray.damage has no 'dammage'; did you mean 'damage'?",
        "yard/test.lua:8: fray.damage: target: expected an entity, got nil",
    ]


def test_a_script_that_keeps_failing_gives_its_entities_back_to_the_game(fray):
    write_script(fray, "yard/broken.lua", "this is no Lua")
    write_script(
        fray, "yard/witness.lua", "fray.after(1, function() print(fray.player(1).armor > 0) end)"
    )
    script = """
    fray.on_spawn("item", function(self) self.touch = function() error("not mine") end end)
    """
    things = [
        thing("item_armor_body", 60, 0, script="witness"),
        thing("item_armor_shard", 500, 0, script="broken"),
    ]
    outcome = run_script(
        fray, script, *things, actions=run(14), ticks=61, flags=["--record", "m.replay"]
    )

    assert outcome.warnings[0].startswith("yard/broken.lua is switched off: yard/broken.lua:2: ")
    assert outcome.warnings[1:] == ["yard/test.lua:2: not mine"] * 9 + [
        "yard/test.lua is switched off: it has failed 10 times, last at yard/test.lua:2: not mine"
    ]
    assert outcome.prints == ["true"]
    fray.run("replay", "verify", "m.replay")


def test_a_hook_that_sets_itself_off_is_stopped(fray):
    script = """
    local depth = 0
    fray.on_use("world", function(self) depth = depth + 1 fray.use(self) end)
    fray.after(0, function() fray.use(fray.world()) print(depth) end)
    """
    outcome = run_script(fray, script)

    assert outcome.prints == ["15"]  # The timer is the first of 16.
    assert outcome.warnings == [
        "yard/test.lua:3: a hook is within 16 others; does it set itself off?"
    ]


def test_a_field_that_is_a_letter_off_and_used_nowhere_else_is_warned_of(fray):
    script = """
        fray.class("gem", { sprit = "gem.png", mode = 1, spawn = function() end })
        local gem = fray.spawn("gem")
        for _ = 1, 2 do gem.modle = "gem.mdl" end
        gem.owners, gem.whatever = gem.mode, gem.opacty
        print(gem.owners)
    """
    write_flat_game(fray, script)
    assert run_game(fray).warnings == [
        f"first.lua:{line}: nothing else uses an entity's '{typed}'; did you mean '{meant}'?"
        for line, typed, meant in [
            (2, "sprit", "sprite"),
            (4, "modle", "model"),
            (5, "opacty", "opacity"),
        ]
    ]
