"""What flies, falls and bounces in a 3D level, against the formulas of mechanics."""

import math

import pytest
from entity_maps import GAP, box, entity, map_of, shown_by, wedge, write_3d_game
from pytest import approx
from snippets import cases, messages

THINGS = """
game.classes = {
  stone = { movetype = "toss", solid = "box", size = { 8, 8, 8 } },
  ball = { extends = "stone", movetype = "bounce" },
  dart = { movetype = "fly", solid = "box" },
}
"""


@pytest.mark.parametrize("rate", [10, 60])
def test_a_throw_follows_its_parabola_and_lands_where_that_ends(fray, rate):
    init = """
    state.stone = fray.spawn("stone", { origin = { 0, 0, 100 }, velocity = { 50, 0, 300 },
      spin = { 0, 400, 0 } })
    """
    step = f"""
    local stone = state.stone
    if fray.tick() + 1 == {rate // 2} or fray.tick() + 1 == {2 * rate} then
      show(stone.origin, stone.velocity, stone.ground == fray.world(), stone.rotation, stone.spin.y)
    end
    """
    flying, landed = shown_by(
        fray, map_of(), THINGS, rate=rate, ticks=2 * rate, init=init, step=step
    )
    assert flying == approx([25, 0, 100 + 150 - 100, 50, 0, -100, "false", 200, 400])
    seconds = (300 + math.sqrt(300**2 + 2 * 800 * 96)) / 800
    assert landed[0] == approx(50 * seconds, abs=0.1)
    assert landed[1:7] == approx([0, 4 + GAP, 0, 0, 0, "true"])
    assert landed[8] == 0


def test_each_bounce_keeps_its_share_of_the_speed_until_the_ball_rests(fray):
    top = THINGS + "function game.classes.ball:touch(_, trace) show(trace.velocity.z) end"
    init = f'state.ball = fray.spawn("ball", {{ z = {404 + GAP}, bounce = 0.6 }})'
    step = "if fray.tick() == 99 then show(state.ball.z, state.ball.ground.class) end"
    *impacts, rest = shown_by(fray, map_of(), top, ticks=100, init=init, step=step)
    assert [speed for (speed,) in impacts] == approx([-800 * 0.6**n for n in range(6)])
    assert rest == approx([4 + GAP, "world"])  # The next rebound, of 37, is too slow.


def test_gravity_is_the_games_option_times_the_worlds_and_the_entitys_shares(fray):
    init = 'state.stone = fray.spawn("stone", { z = 500, gravity = 2 }) fray.world().gravity = 0.25'
    declare = {"options": '{ "sv_gravity: int = 200" }'}
    step = "if fray.tick() == 19 then show(state.stone.z) end"
    said = shown_by(fray, map_of(), THINGS, declare=declare, ticks=20, init=init, step=step)
    assert said == [[approx(450)]]


def test_a_stone_slides_down_a_steep_slope_and_rests_on_a_gentle_one(fray):
    level = map_of(brushes=[wedge((0, 0, 0), (300, 64, 600)), wedge((0, 128, 0), (300, 192, 150))])
    init = """
    state.steep = fray.spawn("stone", { origin = { 250, 32, 512.1 } })
    state.gentle = fray.spawn("stone", { origin = { 250, 160, 140 } })
    """
    step = """
    if fray.tick() == 9 then show(state.steep.velocity) end
    if fray.tick() == 59 then show(state.steep.z, state.gentle.origin) end
    """
    sliding, rest = shown_by(fray, level, THINGS, ticks=60, init=init, step=step)
    speed = 800 * 0.5 * 2 / math.sqrt(5)
    assert sliding == approx([-speed / math.sqrt(5), 0, -2 * speed / math.sqrt(5)], abs=0.01)
    assert rest == approx([4, 250, 160, 131], abs=2 * GAP)


def test_a_dart_of_any_speed_slides_along_a_wall_and_into_a_corner(fray):
    walls = [box((100, -1024, 0), (101, 1024, 99)), box((-1024, 500, 0), (1024, 501, 99))]
    top = (
        THINGS
        + """
    function game.classes.dart:touch(other, trace) show("touch", other.class, trace.normal) end
    function game.classes.dart:blocked() show("blocked", self.velocity) end
    """
    )
    init = 'state.dart = fray.spawn("dart", { z = 50, velocity = { 90000, 90000, 0 } })'
    step = "show(state.dart.origin)"
    said = shown_by(fray, map_of(brushes=walls), top, ticks=1, init=init, step=step)
    assert said[:4] == [
        ["touch", "world", -1, 0, 0],
        ["blocked", 0, 90000, 0],
        ["touch", "world", 0, -1, 0],
        ["blocked", 0, 0, 0],
    ]
    assert said[4] == approx([100, 500, 50], abs=2 * GAP)


def test_what_stops_an_entity_depends_on_its_solid_unless_it_says(fray):
    init = """
    fray.spawn("stone", { z = 20, size = { 200, 200, 20 }, movetype = "none" })
    state.all = {
      fray.spawn("stone", { x = 0, z = 60 }),
      fray.spawn("stone", { x = 20, z = 60, solid = "not" }),
      fray.spawn("stone", { x = 40, z = 60, solid = "not", stopped_by = fray.MASK_SHOT }),
      fray.spawn("dart", { x = 60, z = 60, solid = "not", velocity_z = -100 }),
    }
    """
    step = "if fray.tick() == 19 then for _, each in ipairs(state.all) do show(each.z) end end"
    said = shown_by(fray, map_of(), THINGS, ticks=20, init=init, step=step)
    assert [z for (z,) in said] == approx([34 + GAP, 4 + GAP, 34 + GAP, -40])


def test_what_rests_falls_again_when_its_ground_goes_and_notices_water(fray):
    init = """
    state.shelf = fray.spawn("stone", { z = 100, movetype = "none" })
    state.stone = fray.spawn("stone", { z = 110 })
    """
    step = """
    local stone = state.stone
    if fray.tick() % 20 == 19 then
      show(stone.z, stone.ground.class, stone.water_level, stone.liquid == fray.CONTENTS_WATER)
      if fray.exists(state.shelf) then state.shelf:remove() end
    end
    """
    level = map_of(brushes=[box((-64, -64, 0), (64, 64, 6), "*water")])
    before, after = shown_by(fray, level, THINGS, ticks=40, init=init, step=step)
    assert before == approx([108 + GAP, "stone", 0, "false"])
    assert after == approx([4 + GAP, "world", 2, "true"])


TRIGGERS = (
    THINGS
    + """
game.classes.trigger_multiple = { solid = "trigger" }
function game.classes.trigger_multiple:touch(other)
  show(fray.tick(), self.name, other.name)
  if self.name == "gate" then other.origin, other.velocity = { 0, 900, 50 }, { 0, 0, 0 } end
end
"""
)


def trigger(name, *brushes):
    return entity("trigger_multiple", *brushes, targetname=name)


def test_a_fast_mover_touches_thin_triggers_in_their_order_until_one_sends_it_away(fray):
    places = {"late": 400, "second": 200, "gate": 300, "first": 100}
    level = map_of(*[trigger(name, box((x, -9, 0), (x + 1, 9, 99))) for name, x in places.items()])
    init = 'fray.spawn("dart", { name = "dart", z = 50, velocity_x = 20000 })'
    said = shown_by(fray, level, TRIGGERS, init=init)
    assert said == [[0, name, "dart"] for name in ("first", "second", "gate")]


def test_a_trigger_is_its_brushes_and_not_their_bounds(fray):
    level = map_of(trigger("ramp", wedge((0, -9, 0), (100, 9, 100), "trigger")))
    init = """
    fray.spawn("dart", { name = "over", origin = { 20, -50, 30 }, velocity_y = 2000 })
    fray.spawn("dart", { name = "through", origin = { 40, -50, 30 }, velocity_y = 2000 })
    """
    assert shown_by(fray, level, TRIGGERS, init=init) == [[0, "ramp", "through"]]


def test_a_moving_trigger_touches_what_it_passes_but_a_jump_touches_nothing_on_the_way(fray):
    level = map_of(trigger("broom", box((0, -9, 0), (1, 9, 99))))
    init = 'state.dart = fray.spawn("dart", { name = "dart", origin = { -100, 0, 50 } })'
    step = """
    if fray.tick() == 0 then state.dart.x = 100 end
    if fray.tick() == 1 then named("broom").movetype, named("broom").velocity_x = "push", 9000 end
    """
    assert shown_by(fray, level, TRIGGERS, init=init, step=step) == [[2, "broom", "dart"]]


FALLING = (
    THINGS
    + """
game.classes.player = { movetype = "toss" }
function game.put_in_server(_, player)
  if player.seat == 1 then show("in", player.warps, player.velocity) end
  player.origin = { player.seat == 1 and player.warps == 0 and 2000 or 0, 0, 9 }
end
function game.remove(_, entity) show("gone", fray.tick(), entity.class) end
"""
)


def test_a_player_who_falls_out_of_the_world_is_put_back_and_anything_else_removed(fray):
    init = """
    fray.spawn("stone", { x = 2000, z = 559 })
    fray.spawn("stone", { z = -9000, movetype = "none" })
    """
    said = shown_by(fray, map_of(), FALLING, ticks=60, init=init)
    assert said == [["in", 0, 0, 0, 0], ["in", 1, 0, 0, 0], ["gone", 39, "stone"]]  # After 2 s.


def test_a_game_may_deal_with_a_fall_itself(fray):
    top = FALLING + 'function game.fall(_, player) show("fell") player.origin = { 0, 0, 9 } end'
    assert shown_by(fray, map_of(), top, ticks=60) == [["in", 0, 0, 0, 0], ["fell"]]


@cases(
    ("init", "phrase"),
    {
        "a walking stone": ('fray.spawn("stone", { movetype = "walk" })', "only a player has"),
        "a part that is not there": ('fray.spawn("stone", { part = 3 })', "only parts up to 0"),
        "a goal for no pusher": ('fray.spawn("stone"):move_to({ 1, 2 }, 3)', "must be push"),
        "a goal at no speed": (
            'fray.spawn("stone", { movetype = "push" }):turn_to({ 1, 2 }, 0)',
            "turn_to: expected a speed above 0",
        ),
        "a trace to nowhere": ("fray.trace({ 0, 0 }, { 0 / 0, 0 })", "trace: expected numbers"),
        "a box inside out": (
            "fray.trace({ 0, 0 }, { 1, 0 }, { mins = { 1, 1 } })",
            "mins must not be above",
        ),
        "a misspelt option": ("fray.trace({ 0, 0 }, { 1, 0 }, { ignor = 1 })", "mean 'ignore'"),
    },
)
def test_a_mistake_is_named(fray, init, phrase):
    write_3d_game(fray, map_of(), THINGS, init=init)
    assert phrase in messages(fray, status=1)


def test_a_ball_that_gains_at_each_bounce_keeps_to_the_speed_limit(fray):
    level = map_of(brushes=[box((-64, -64, 64), (64, 64, 80))])
    init = """
    state.ball = fray.spawn("ball", { z = 32, bounce = 2, velocity = { 0, 0, 900000 } })
    """
    step = "show(math.abs(state.ball.velocity.z))"
    speeds = shown_by(fray, level, THINGS, ticks=3, init=init, step=step)
    assert speeds == [[approx(1_000_000, abs=100)]] * 3
