"""The mod riders, on its own map and on one with a killtarget."""

from entity_maps import box, entity
from proof_runs import play_twice
from proving_ground import rest, thing
from scripted_maps import run_script, write_script

# A second mod, which watches an item and the train under it.
WATCHER = """
    local player = fray.player(1)
    local function item(class) return fray.find { class = class }[1] end
    local function show(class)
      local it = item(class)
      local under = fray.trace(it.origin, it.origin - { 0, 0, 24 }, { mask = fray.CONTENTS_SOLID })
      local x, state = math.floor(it.x / 10 + 0.5) * 10, it.visible and "there" or "gone"
      print(("%s %d %s on %s"):format(class, x, state, under.entity and under.entity.class))
      return under.entity
    end
    fray.after(1, function()
      show("weapon_railgun")
      fray.teleport(player, item("weapon_railgun").origin + { 0, 0, 8 })
    end)
    fray.after(1.5, function()
      print(player.ammo_rail > 0)
      show("weapon_railgun")
      fray.teleport(player, item("item_health_mega").origin + { 0, 0, 8 })
    end)
    fray.after(2, function() fray.teleport(player, { 768, 160, 25 }) end)
    fray.after(3, function() fray.damage(show("item_armor_combat"), 149) end)
    fray.after(4, function() fray.damage(show("item_armor_combat"), 1) end)
    fray.after(4.5, function() show("item_armor_combat") end)
    fray.after(6, function() print(show("item_armor_combat").health) end)
    fray.after(7, function() show("weapon_railgun"); show("item_health_mega") end)
    fray.after(9, function() show("weapon_railgun") end)
    fray.after(10.5, function() show("weapon_railgun"); show("item_health_mega") end)
"""


def test_items_ride_trains_which_come_back_with_them(fray):
    watcher = write_script(fray, "watcher.lua", WATCHER)
    player = fray.moves("rest.jsonl", rest(220))
    mods = ("--mod", "riders", "--mod", watcher)
    outcome = play_twice(fray, [player], 640, 270, *mods, train_respawn=1)
    # Both go from -392 to 392: the freight at 120 a second, and the ferry at 160. The railgun lies
    # 48 behind the middle, and the other two 48 before it.
    assert outcome.prints == [
        "weapon_railgun -320 there on func_train",
        "true",
        "weapon_railgun -260 gone on func_train",
        "item_armor_combat 140 there on func_train",
        "item_armor_combat 300 there on func_train",  # The ferry loses its last point of health.
        "item_armor_combat 300 gone on nil",
        "item_armor_combat -180 there on func_train",
        "150",
        "weapon_railgun 340 there on func_train",  # It is back after its 5 seconds.
        "item_health_mega 440 gone on func_train",  # This would take 35.
        "weapon_railgun 340 gone on nil",
        "weapon_railgun -320 there on func_train",
        "item_health_mega -230 there on func_train",
    ]


def test_a_rider_may_be_placed_at_the_first_stop_and_be_removed_on_the_way(fray):
    things = [
        entity("func_train", box((500, 500, 0), (628, 628, 16)), target="start"),
        thing("path_corner", 200, -300, 100, targetname="start", target="end"),
        thing("path_corner", 200, -280, 100, targetname="end"),
        thing("weapon_railgun", 232, -268, 180),
        thing("weapon_shotgun", 296, -204, 116, targetname="doomed"),
        thing("weapon_lightning", 400, -268, 180),
        thing("trigger_always", 0, 0, killtarget="doomed", wait=0.1),
    ]
    script = """
        fray.after(0.6, function()
          for _, item in ipairs(fray.find { class = "item" }) do
            print(("%s %.0f %s"):format(item.class, item.z, item.visible))
          end
        end)
    """
    flags = ("--mod", "riders")
    outcome = run_script(fray, script, *things, flags=flags, ticks=40, train_respawn=0.3)
    assert outcome.prints == ["weapon_railgun 134 true", "weapon_lightning 18 true"]
    assert outcome.warnings == []
