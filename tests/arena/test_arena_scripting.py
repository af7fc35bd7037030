"""What arena offers to scripts: the effect of each hook and function."""

import json
from pathlib import Path

import pytest
from entity_maps import box, entity
from proof_runs import scores_of
from proving_ground import BLUE, RED, ROCKETS, flags_of, rest, thing
from scripted_maps import outcome_of, write_map

MEDDLER = Path(__file__).parent / "mods/meddler.lua"

# `one` and `two` are the players. `at` calls a function at the end of a tick.
HELPERS = """
local one, two = fray.player(1), fray.player(2)
local function at(tick, call)
  fray.on_tick(function() if fray.tick() == tick then call() end end)
end
local function say(...) print(("%s "):rep(select("#", ...)):format(...):sub(1, -2)) end
""".replace("\n", " ")


def stage(fray, script, *things, first=(), ticks=10, flags=(), **options):
    """Seat 1 is red and stands at the origin, and seat 2 is blue, 200 to the east of it."""
    write_map(fray, None, thing(RED, 0, 0), thing(BLUE, 200, 0), *things)
    fray.write("yard/test.lua", f'local fray = require("fray") {HELPERS}\n{script}')
    players = [
        fray.moves("one.jsonl", [*first, *rest(ticks)]),
        fray.moves("two.jsonl", rest(ticks)),
    ]
    settings = flags_of({"map": "yard/test.map", "act_every": 1, "teams": 2, **options})
    done = fray.run("match", "arena", *players, "--max-ticks", ticks, "--json", *settings, *flags)
    return outcome_of(done)


def prints_of(fray, script, *things, **keywords):
    outcome = stage(fray, script, *things, **keywords)
    assert outcome.warnings == []
    return outcome.prints


def test_hooks_come_in_order_through_a_life_a_shot_a_death_and_a_pickup(fray):
    script = """
    for name in ([[join spawn_point respawn stage fire launch impact damage damaged pain drop frag
        die pickup activate picked_up finish]]):gmatch("%S+") do
      fray["on_" .. name](function() say(name) end)
    end
    at(0, function() one.weapons, one.weapon, one.ammo_rockets, two.health = 32, 5, 9, 150 end)
    at(30, function() fray.give(two, "weapon_railgun") fray.teleport(two, { 200, 0, 24 }) end)
    at(70, function() fray.spawn("item_quad", { origin = one.origin }) end)
    at(75, fray.finish_map)
    """
    life, shot = (
        ["join", "spawn_point", "respawn"],
        ["fire", "launch", "impact", "damage", "damaged"],
    )
    assert prints_of(fray, script, first=rest(1) + rest(60, fire=True), ticks=80) == [
        *life * 2,
        "stage",
        *[*shot, "pain"],
        *[*shot, "drop", "frag", "die"],
        *["pickup", "activate", "picked_up", "finish"],
    ]


def test_damage_is_scaled_cancelled_and_redirected_before_armour(fray):
    script = """
    fray.on_damage("player", function(hit)
      if hit.mod == fray.MOD_LAVA then return false end
      if hit.mod == fray.MOD_SLIME then hit.target = one end
      if hit.mod == fray.MOD_CRUSH then
        hit.damage, hit.knockback, hit.direction = 30, 2, { 0, 0, 9 }
      end
    end)
    fray.on_pain(function(hit) say(hit.target.seat, hit.mod, hit.taken, hit.absorbed) end)
    at(0, function()
      say(fray.damage(two, 50, nil, fray.MOD_LAVA))
      fray.damage { target = two, damage = 7, mod = fray.MOD_SLIME }
      two.armor = 100
      say(fray.damage(two, 1, one, fray.MOD_CRUSH), two.velocity_z, one.health, two.health)
    end)
    """
    # Armour takes 0.66 of 30, rounded up.
    assert prints_of(fray, script) == ["0", "1 slime 7 0", "2 crush 10 20", "10 60.0 93 90"]


def test_the_example_saves_a_player_from_a_telefrag_and_both_can_walk_away(fray):
    example = (
        "fray.on_damage(function(hit) if hit.mod == fray.MOD_TELEFRAG then hit.damage = 0 end end)"
    )
    report = """
    at(2, function() say(two.health, (one.origin - two.origin).length >= 32, one.x > 100) end)
    at(59, function() say(one.y > 100) end)
    """
    things = [
        entity("trigger_teleport", box((-40, -40, 0), (40, 40, 60)), target="there", speed=1),
        thing("misc_teleporter_dest", 200, 0, targetname="there"),
    ]
    keywords = {"first": rest(3) + rest(57, forward=1, yaw=90), "ticks": 60}
    assert prints_of(fray, report, *things, **keywords)[0] == "0 false true"
    assert prints_of(fray, example + report, *things, **keywords) == ["100 true true", "true"]


def test_a_shot_is_cancelled_or_changed_and_so_is_its_blast(fray):
    script = """
    local shots = 0
    fray.on_respawn(function(life) fray.give(life.player, "weapon_rocketlauncher") end)
    fray.on_fire(function(shot)
      shots, shot.delay = shots + 1, 0.05
      say("fire", fray.tick(), shot.weapon, one.ammo_rockets)
      return shots > 1
    end)
    fray.on_launch("rocket", function(shot) shot.projectile.next_think = fray.time() end)
    fray.on_impact(function(impact)
      say("impact", impact.player.seat, impact.other, impact.splash_radius)
      impact.splash_radius, impact.splash_damage, impact.knockback = 4096, 10, 0
    end)
    at(19, function() say(two.health, one.ammo_rockets) end)
    """
    assert prints_of(fray, script, first=rest(12) + rest(4, fire=True), ticks=20) == [
        f"fire 12 {ROCKETS} 10",
        f"fire 15 {ROCKETS} 10",
        "impact 1 nil 120.0",
        "90 9",
    ]


def test_a_script_launches_projectiles_of_its_own_class_or_only_spawns_them(fray):
    script = """
    fray.class("dart", { extends = "plasma_bolt" })
    fray.on_impact("grenade", function(impact) say("dud", impact.weapon) return false end)
    fray.on_pain(function(hit)
      say(hit.inflictor.class, hit.mod, hit.taken, hit.attacker == one)
    end)
    at(0, function()
      local dart = fray.launch { owner = one, weapon = fray.WEAPON_PLASMA, class = "dart",
        origin = { 200, 100, 24 }, direction = { 0, -5, 0 } }
      say(dart.velocity_y, dart.angles.y)
    end)
    at(9, function() fray.spawn("dart", { origin = { 200, 0, 99 }, velocity = { 0, 0, -900 } }) end)
    at(19, function() fray.spawn("grenade", { origin = { 200, 50, 24 }, next_think = 0 }) end)
    at(24, function() say(#fray.find { class = "projectile" }) end)
    """
    assert prints_of(fray, script, ticks=25) == [
        "-2000.0 -90.0",
        "dart plasma 20 true",
        "dart plasma 20 false",
        "dud 4",
        "1",
    ]


def test_a_dropped_item_flies_falls_is_taken_once_and_expires(fray):
    script = """
    local thrown, doomed
    fray.on_drop("item_quad", function() return false end)
    fray.on_picked_up(function(got) say(got.player.seat, got.item.class, got.player.armor) end)
    at(0, function()
      thrown, doomed = fray.drop(one, "item_armor_combat"), fray.drop(two, "item_armor_body", 0.9)
      say(fray.drop(one, "item_quad"))
    end)
    at(50, function()
      say(math.floor(thrown.z), thrown.x > 100, fray.exists(doomed))
      fray.teleport(one, thrown.origin + { 0, 0, 7 })
    end)
    at(58, function() say(one.armor, fray.exists(doomed)) end)
    at(62, function() say(#fray.find { class = "item" }) end)
    """
    assert prints_of(fray, script, ticks=63) == [
        "nil",
        "18 true true",
        "0 false",
        "1 item_armor_combat 50",
        "0",
    ]


def test_pickups_are_refused_power_is_changed_and_a_scripts_own_item_is_taken(fray):
    script = """
    fray.class("flag", { extends = "item", supply = { respawn = 0 } })
    fray.on_spawn("item_health_mega", function(item) item.movetype, item.solid = "fly", "not" end)
    fray.on_pickup("item_armor_body", function(pickup) return pickup.player.seat == 2 end)
    fray.on_activate(function(power) power.seconds = 2 return power.player == one end)
    fray.on_picked_up("flag", function(pickup) say(pickup.player.seat, pickup.item.visible) end)
    at(5, function()
      local mega = fray.find({ class = "item_health_mega" })[1]
      say(one.armor, two.armor, math.ceil(one.power), two.power, one.health, mega.z, mega.visible)
    end)
    """
    things = [thing(name, x, 0) for name in ("item_armor_body", "item_quad") for x in (0, 200)]
    things += [thing("flag", 0, 0), thing("item_health_mega", 0, 0, 40)]
    fray.write("prompt/actors/prompt.json", json.dumps({"item_quad": {"supply": {"wait": 0}}}))
    assert prints_of(fray, script, *things, flags=("--mod", "prompt")) == [
        "1 false",
        "0 100 2 0.0 100 40.0 true",
    ]


def test_scripts_score_and_decide_when_the_map_ends(fray):
    script = """
    fray.on_frag(function(frag)
      say(frag.scorer.seat, frag.mod, frag.points)
      frag.points, frag.team_points = 5, 2
      return frag.target == two
    end)
    fray.on_finish(function(finish)
      say(fray.tick(), finish.ending, finish.reason, fray.stage())
      finish.reason = finish.reason .. "!"
      return finish.ending == fray.ENDING_SCRIPT
    end)
    at(0, function()
      fray.kill(two, one, fray.MOD_RAIL)
      fray.kill(one)
      fray.add_score(two, 7)
      fray.add_team_score(fray.TEAM_BLUE, 3)
      say(one.frags, two.frags, one.deaths, fray.team_score(1), fray.team_score(2))
    end)
    at(2, function() fray.finish_map("the flag is home") end)
    """
    outcome = stage(fray, script, frag_limit=3)
    assert outcome.prints == [
        "1 rail 1",
        "1 unknown -1",
        "5 7 1 2 3",
        "1 frags the frag limit was reached play",
        "2 frags the frag limit was reached play",
        "3 script the flag is home play",
    ]
    assert (outcome.result["reason"], scores_of(outcome)) == ("the flag is home!", [2, 3])


def test_a_script_places_moves_kills_and_revives_players(fray):
    script = """
    fray.on_spawn_point(function(entry)
      if fray.tick() > 0 then entry.origin, entry.angles = { -300, 0, 24 }, { 0, 45 } end
    end)
    fray.on_die(function(hit) say("die", hit.target.seat, hit.mod) end)
    at(1, function()
      fray.respawn(one)
      fray.respawn(two)
      say(one.x, one.angles.y, (one.origin - two.origin).length // 40)
      fray.teleport(two, one.origin, { 0, 90 }, { 0, 50 })
      say(fray.is_alive(one), fray.is_alive(two), fray.is_alive(fray.world()), two.velocity_y)
      say(fray.give(one, "item_quad"))
      one.health, two.health = 100, 0
    end)
    at(2, function() say(one.health) fray.respawn(one) one.spectating = true end)
    at(3, function() say(one.movetype) one.spectating = false end)
    at(160, function() say(fray.is_alive(one), fray.is_alive(two)) end)
    """
    assert prints_of(fray, script, ticks=161) == [
        "-300.0 45.0 1.0",
        "die 1 telefrag",
        "false true false 50.0",
        "false",
        "die 2 unknown",
        "0",
        "spectate",
        "true true",
    ]


def test_one_who_cannot_die_of_the_void_is_put_back(fray):
    script = """
    fray.on_damage(function() return false end)
    at(0, function() one.z, two.x = -9000, 900000 end)
    at(3, function() say(one.x, two.x, one.movetype, one.health) end)
    """
    assert prints_of(fray, script) == ["0.0 200.0 walk 100"]


def test_a_breakable_dies_and_a_scripts_entity_fires_its_targets(fray):
    script = """
    fray.on_spawn("crate", function(crate) crate.health = 10 end)
    fray.on_pain("crate", function(hit) say("pain", hit.target.health) end)
    fray.on_die("crate", function(hit)
      fray.fire_targets(hit.target, hit.attacker)
      hit.target:remove()
    end)
    at(9, function() say(one.weapons >> fray.WEAPON_RAIL, #fray.find { class = "crate" }) end)
    """
    things = [
        entity("crate", box((80, -50, 0), (120, 50, 90)), target="reward"),
        thing("target_give", 0, 500, targetname="reward", target="gun"),
        thing("weapon_railgun", 0, 500, targetname="gun"),
    ]
    assert prints_of(fray, script, *things, first=rest(8, fire=True)) == ["pain 3", "1 0"]


def test_a_later_script_is_not_told_of_what_an_earlier_has_removed(fray):
    fray.write("duds.lua", 'require("fray").on_launch(function(it) it.projectile:remove() end)')
    script = """
    fray.on_launch(function(shot) say(shot.projectile.class) end)
    at(0, function() say(fray.launch { origin = { 0, 0, 99 } }) end)
    """
    assert prints_of(fray, script, flags=("--mod", "duds.lua")) == ["nil"]


def test_misuse_is_the_scripts_error_and_names_its_cause(fray):
    script = """
    local function try(...) say((select(2, pcall(...)):gsub("^.*:%d+: ", ""))) end
    try(fray.respawn, one)
    at(0, function()
      try(fray.kill, fray.world())
      try(fray.give, one, "rocket")
      try(fray.drop, one, "item_qaud")
      try(fray.launch, { weapon = fray.WEAPON_RAIL })
      try(fray.team_score, fray.TEAM_GREEN)
    end)
    """
    prints = prints_of(fray, script)
    assert "item_quad" in prints.pop(3)
    assert prints == [
        "fray.respawn: seat 1 has no player yet; wait for fray.on_join",
        "fray.kill: expected a player, got a world",
        "fray.give: the class 'rocket' does not extend 'item'",
        "fray.launch: weapon 7 fires no projectile; name a class",
        "fray.team_score: there is no team 3, as the option teams is 2",
    ]


@pytest.mark.acceptance
@pytest.mark.parametrize(("level", "teams"), [("foundry", 0), ("skyway", 2)])
def test_a_script_that_meddles_in_every_hook_neither_aborts_nor_unsettles_a_match(
    fray, level, teams
):
    flags = ("arena", "--players", 5, "--mod", MEDDLER, "--json")
    options = flags_of({"map": level, "teams": teams})
    done = fray.run("match", *flags, *options, "--max-ticks", 2000, "--record", "rash.replay")
    whole = json.loads(done.stdout)
    assert [line for line in done.stderr.splitlines() if "warning: maps/" not in line] == []
    assert (whole["end"], [each["missed"] for each in whole["players"]]) == ("tick_limit", [0] * 5)
    fray.run("replay", "verify", "rash.replay")
    fray.run("match", *flags, *options, "--max-ticks", 1000, "--save", "half.save")
    resumed = fray.run("match", *flags, "--max-ticks", 2000, "--load", "half.save")
    assert json.loads(resumed.stdout)["hash"] == whole["hash"]
