"""Lifts and doors: they carry, shove, stop for what cannot give way, and arrive exactly."""

import itertools
import math
import shutil

import pytest
from entity_maps import GAP, box, entity, map_of, shown_by, write_3d_game
from mounted_maps import YARD
from pytest import approx
from snippets import play, resume

CLASSES = """
game.classes = {
  mover = { movetype = fray.MOVE_TYPE_PUSH, solid = fray.SOLID_PART },
  crate = { movetype = "toss", solid = "box", size = { 16, 16, 16 } },
  coin = { movetype = "toss", solid = "trigger", size = { 4, 4, 4 } },
  ball = { extends = "crate", movetype = "bounce" },
}
function game.classes.mover:arrived() show("arrived", fray.tick(), self.origin, self.angles) end
local function at(tick) return fray.tick() == tick end
"""
TELLS = (
    CLASSES
    + 'function game.classes.mover:blocked(other) show("blocked", fray.tick(), other.name) end'
)


def mover(mins, maxs, hinge=None):
    brushes = [box(mins, maxs)]
    if hinge:
        brushes.append(box([n - 1 for n in hinge], [n + 1 for n in hinge], "origin"))
    return entity("mover", *brushes, targetname="mover")


LIFT = mover((-64, -64, 400), (64, 64, 416))
DOOR = mover((-8, -64, 0), (0, 64, 100))
WALL = box((100, -512, 0), (116, 512, 200))


@pytest.mark.parametrize("goal", [(0, 0, 333), (0, 0, -333), (222, -111, 222)])
def test_a_lift_carries_a_stack_and_an_item_and_arrives_exactly(fray, goal):
    init = """
    state.all = {
      fray.spawn("crate", { origin = { 20, 0, 460 } }),
      fray.spawn("crate", { origin = { 0, 0, 425 } }),
      fray.spawn("crate", { origin = { 10, 0, 442 } }),
      fray.spawn("crate", { origin = { 0, 16.05, 425 } }),
      fray.spawn("coin", { origin = { -40, 0, 420 } }),
    }
    """
    step = f"""
    if at(9) then named("mover"):move_to({{ {str(goal)[1:-1]} }}, 700) end
    if at(9) or at(19) then for _, each in ipairs(state.all) do show(each.origin) end end
    """
    said = shown_by(fray, map_of(LIFT), TELLS, ticks=30, init=init, step=step)
    before, arrival, after = said[:5], said[5], said[6:]
    assert [z for _, _, z in before] == approx([456, 424, 440, 424, 418], abs=4 * GAP)
    assert arrival == ["arrived", 9 + math.ceil(333 / 35), *goal, 0, 0, 0]
    for start, end in zip(before, after, strict=True):
        assert end == approx([a + b for a, b in zip(start, goal, strict=True)])


@pytest.mark.parametrize("speed", [-200, 200])
def test_a_ball_comes_to_rest_on_a_lift_that_moves(fray, speed):
    init = 'state.ball = fray.spawn("ball", { z = 3000 })'
    step = f"""
    local ball, lift = state.ball, named("mover")
    if at(0) then lift.z, lift.velocity_z = 2400, {speed} end
    if at(299) then show(ball.z - lift.z, ball.ground == lift, ball.velocity) end
    """
    said = shown_by(fray, map_of(LIFT), TELLS, rate=60, ticks=300, init=init, step=step)
    assert said == [approx([424 + GAP, "true", 0, 0, 0])]


def test_a_door_shoves_a_row_to_the_wall_waits_there_and_still_arrives(fray):
    init = """
    state.far = fray.spawn("crate", { name = "far", x = 60, z = 9 })
    state.near = fray.spawn("crate", { name = "near", x = 30, z = 9 })
    """
    step = """
    if at(4) then named("mover"):move_to({ 75, 0, 0 }, 200) end
    if at(12) then show(named("mover").x, state.near.x, state.far.x) state.far:remove() end
    if at(19) then show(state.near.x, state.near.ground.class) end
    """
    said = shown_by(fray, map_of(DOOR, brushes=[WALL]), TELLS, ticks=20, init=init, step=step)
    assert said[:2] == [["blocked", 11, "near"], ["blocked", 12, "near"]]
    assert said[2] == approx([60, 68 + GAP, 84 + 2 * GAP])
    assert said[3:] == [["arrived", 14, 75, 0, 0, 0, 0, 0], approx([83 + GAP, "world"])]


def test_a_thin_door_of_any_speed_does_not_pass_through(fray):
    init = 'state.crate = fray.spawn("crate", { name = "crate", x = 50, z = 9 })'
    step = """
    if at(4) then named("mover"):move_to({ 900, 0, 0 }, 90000) end
    if at(5) then show(state.crate.x) end
    """
    free = shown_by(fray, map_of(DOOR), TELLS, ticks=6, init=init, step=step)
    assert free[1] == approx([908 + GAP])
    walled = shown_by(fray, map_of(DOOR, brushes=[WALL]), TELLS, ticks=6, init=init, step=step)
    assert walled == [["blocked", 5, "crate"], [50]]


def test_a_crusher_moves_nothing_while_blocked_and_closes_over_an_item(fray):
    top = (
        CLASSES
        + """
    function game.classes.mover:blocked(other)
      show(self.z, other.z, named("rider").z)
      other.hits = (other.hits or 0) + 1
      if other.hits == 2 then other:remove() end
    end
    """
    )
    init = """
    fray.spawn("crate", { z = 9 })
    fray.spawn("crate", { name = "rider", z = 425 })
    state.coin = fray.spawn("coin", { x = 40, z = 3 })
    """
    step = """
    if at(4) then named("mover"):move_to({ 0, 0, -400 }, 1000) end
    if at(19) then named("mover"):move_to({ 0, 0, 0 }, 1000) end
    if at(29) then show(state.coin.z) end
    """
    said = shown_by(fray, map_of(LIFT), top, ticks=30, init=init, step=step)
    assert said[:2] == [approx([-350, 8 + GAP, 74 + GAP])] * 2
    assert [line[:2] for line in said[2:4]] == [["arrived", 14], ["arrived", 27]]
    assert said[4] == approx([2], abs=2 * GAP)


def test_a_rider_that_meets_a_wall_is_left_behind_and_falls(fray):
    level = map_of(LIFT, brushes=[box((100, -512, 417), (116, 512, 500))])
    init = 'state.crate = fray.spawn("crate", { z = 425 })'
    step = """
    if at(4) then named("mover"):move_to({ 400, 0, 0 }, 400) end
    if at(49) then show(state.crate.origin) end
    """
    arrival, rest = shown_by(fray, level, TELLS, ticks=50, init=init, step=step)
    assert arrival[:2] == ["arrived", 24]
    assert rest == approx([92 - GAP, 0, 8 + GAP])


def test_a_turntable_carries_a_crate_round_and_turns_it(fray):
    level = map_of(mover((136, -64, 0), (264, 64, 16), hinge=(200, 0, 8)))
    init = 'state.crate = fray.spawn("crate", { x = 240, z = 25 })'
    step = """
    if at(4) then named("mover"):turn_to({ 0, 450, 0 }, 400) end
    if at(29) then show(state.crate.origin, state.crate.rotation) end
    """
    arrival, rest = shown_by(fray, level, TELLS, ticks=30, init=init, step=step)
    assert arrival == ["arrived", 27, 200, 0, 8, 0, 450, 0]
    assert rest == approx([200, 40, 24 + GAP, 90])


SWING = mover((0, -4, 0), (128, 4, 100), hinge=(0, 0, 50))


def test_a_swinging_door_sweeps_a_crate_ahead_of_it(fray):
    init = 'state.crate = fray.spawn("crate", { x = 60, y = 30, z = 9 })'
    step = """
    local door = named("mover")
    if at(4) then door:turn_to({ 0, 90, 0 }, 60) end
    if fray.tick() > 4 then show("at", door.rotation, state.crate.origin) end
    if at(39) then show("hit", fray.trace({ 99, 100, 50 }, { -99, 100, 50 }).end_position.x) end
    """
    said = shown_by(fray, map_of(SWING), TELLS, ticks=40, init=init, step=step)
    assert [line[:2] for line in said if line[0] in ("arrived", "blocked")] == [["arrived", 34]]
    places = [line[1:] for line in said if line[0] == "at"]
    for yaw, x, y, _ in places:
        sine, cosine = math.sin(math.radians(yaw)), math.cos(math.radians(yaw))
        assert y * cosine - x * sine >= 4 + 8 * (sine + cosine)  # Its corner is out of the door.
    assert places[-1][1] == approx(-12, abs=2 * GAP)
    assert said[-1] == approx(["hit", 4], abs=2 * GAP)


def test_a_swinging_door_stops_for_a_crate_in_a_corner(fray):
    corner = [box((-200, 40, 0), (200, 56, 99)), box((30, 20, 0), (50, 40, 99))]
    init = 'fray.spawn("crate", { name = "crate", x = 60, y = 30, z = 9 })'
    step = """
    if at(4) then named("mover"):turn_to({ 0, 90, 0 }, 20) end
    if at(39) then show(named("mover").rotation) end
    """
    *calls, (yaw,) = shown_by(
        fray, map_of(SWING, brushes=corner), TELLS, ticks=40, init=init, step=step
    )
    assert {call[0] for call in calls} == {"blocked"}
    assert 14 <= yaw <= 17  # Its face meets the crate's corner, at (67, 24), at 16.5 degrees.


def test_a_pusher_that_the_game_sends_another_way_never_arrives(fray):
    step = """
    local door = named("mover")
    if at(0) then door:move_to({ 100, 0, 0 }, 200) end
    if at(2) then door.velocity = { 200, 20, 0 } end
    if at(19) then show(door.origin) door:move_to(door.origin, 1) end
    """
    passed, arrival = shown_by(fray, map_of(DOOR), TELLS, ticks=21, step=step)
    assert passed == approx([190, 17, 0])
    assert arrival[:2] == ["arrived", 20]


MILL = """
function game.classes.mover:spawn() self.home = self.origin self:arrived() end
function game.classes.mover:arrived()
  if math.random(2) == 1 then self:turn_to({ math.random(-9, 9), math.random(360), 0 }, 200)
  else self:move_to(self.home + { math.random(-50, 50), 0, math.random(0, 30) }, 90) end
end
function game.classes.mover:blocked(other) if math.random(9) == 1 then other:remove() end end
function game.move(_, player, command)
  fray.spawn(({ "crate", "coin", "ball", "ball" })[command.action.move + 1],
    { origin = { math.random(-60, 90), math.random(-60, 60), 130 } })
  local seen = fray.trace({ -200, 1, 20 }, { 200, 1, 20 }, { tick = command.seen_tick - 5 })
  player.score = (player.score or 0) + seen.fraction
  fray.set_score(player.seat, player.score)
end
"""


def test_a_match_that_is_saved_half_way_ends_as_one_that_is_not(fray):
    level = map_of(SWING, mover((-64, -64, 0), (0, 64, 16), hinge=(-32, 0, 8)), brushes=[WALL])
    write_3d_game(fray, level, CLASSES + MILL, ticks=50)
    whole = play(fray, "--record", "whole.replay")
    assert 0 < whole["players"][0]["score"] < 50
    fray.run("replay", "verify", "whole.replay")
    play(fray, "--max-ticks", 27, "--save", "saved")
    assert resume(fray, "saved")["hash"] == whole["hash"]


def test_a_game_of_pushers_passes_its_check(fray):
    write_3d_game(fray, map_of(SWING, brushes=[WALL]), CLASSES + MILL, ticks=12)
    fray.run("check", "sample")


def test_a_player_rides_a_lift_up_and_down(fray):
    lift = entity("func_plat", box((-64, -64, 0), (64, 64, 8)), height=200, speed=400)
    shutil.copytree(YARD, fray.folder / "yard")
    fray.write("yard/lift.map", map_of(lift, entity("info_player_start", origin="0 0 33")))
    flags = ("--set", "map=lift.map", "--max-ticks", 200)
    states = [
        line["states"][0] for line in fray.trace("./yard", fray.moves("idle", [{}] * 200), *flags)
    ]
    assert {state["ground"] for state in states[10:]} == {"func_plat"}
    heights = [states[tick]["origin"]["z"] for tick in (50, 75, 120, 199)]
    assert heights == approx([32, 132, 232, 32], abs=0.1)


JOSTLE = """
game.classes.mover = { movetype = "push", solid = "part" }
function game.classes.mover:spawn() self:arrived() end
function game.classes.mover:arrived()
  if math.random(2) == 1 then self:turn_to({ math.random(-15, 15), math.random(360), 0 }, 150)
  else self:move_to({ math.random(-90, 90), math.random(-90, 90), math.random(0, 40) }, 200) end
end
function game.classes.mover:blocked(other)
  fray.set_score(other.seat, 1)
  self:arrived()
end
function game.step()
  for _, player in ipairs(fray.players()) do
    local body = { mins = player.mins, maxs = player.maxs, ignore = player }
    local trace = fray.trace(player.origin, player.origin, body)
    if trace.starts_inside then error(("%s is in %s"):format(player, trace.entity)) end
  end
end
return game
"""


@pytest.mark.parametrize("ticks", [600, pytest.param(10000, marks=pytest.mark.acceptance)])
def test_players_who_are_jostled_by_pushers_never_enter_a_solid(fray, ticks):
    shutil.copytree(YARD, fray.folder / "yard")
    fray.write("yard/game.lua", (YARD / "game.lua").read_text().replace("return game\n", JOSTLE))
    corners = [(-160, -160), (160, -160), (160, 160), (-160, 160), (-160, -160)]
    walls = [
        box((min(x, u) - 8, min(y, v) - 8, 0), (max(x, u) + 8, max(y, v) + 8, 900))
        for (x, y), (u, v) in itertools.pairwise(corners)
    ]
    starts = [entity("info_player_start", origin=f"{x} 9 150") for x in range(-120, 121, 34)]
    movers = [mover((-70, -70, -16), (70, 70, 0)), mover((-90, -4, -40), (90, 4, 70))]
    fray.write("yard/yard.map", map_of(*movers, *starts, brushes=walls))
    result = fray.match("./yard", *["random"] * 8, "--max-ticks", ticks)
    assert result["ticks"] == ticks
    assert any(player["score"] for player in result["players"])  # One has blocked a pusher.


@pytest.mark.acceptance
def test_the_yard_passes_its_check(fray):
    fray.run("check", YARD, timeout=600)
