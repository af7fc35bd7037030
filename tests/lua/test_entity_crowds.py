"""In a crowd, the engine looks only at a few entities. It must find what a look at all would."""

import pytest
from entity_games import said_by
from entity_maps import box, entity, map_of, shown_by

# Some fly, some are moved by another's hand, some are huge, and a few come and go in each tick.
CROWD = """
local crowd, hits, faults = {}, 0, 0
local function anywhere() return { math.random(-900, 900), math.random(-900, 900), 20 } end
local function anyone() return crowd[math.random(#crowd)] end
local function enlist(place)
  local side = place % 100 == 0 and 1500 or 16
  crowd[place] = fray.spawn(place % 7 == 0 and "officer" or "member", {
    origin = anywhere(), size = { side, 16, 16 },
    velocity = { math.random(-2000, 2000), math.random(-2000, 2000) },
    next_think = place % 20 == 0 and fray.time() or nil,
  })
end
local function meets(one, origin, low, high)
  return origin.x + one.mins.x <= high[1] and origin.x + one.maxs.x >= low[1]
    and origin.y + one.mins.y <= high[2] and origin.y + one.maxs.y >= low[2]
end
local function judge(right, found) faults, hits = faults + (right and 0 or 1), hits + found end
local function compare(search, is_wanted)
  local found, place = fray.find(search), 0
  for _, one in ipairs(crowd) do
    if is_wanted(one) then
      place = place + 1
      judge(found[place] == one, 1)
    end
  end
  judge(#found == place, 0)
end
local ask
local function stir()
  local moved = anyone()
  moved.origin = anywhere()
  ask(moved)
  ask(anyone())
  enlist(#crowd + 1)
end
game.classes = { member = { movetype = "fly", solid = SOLID }, officer = { extends = "member" } }
function game.populated() for place = 1, 600 do enlist(place) end end
function game.shutdown() print(faults .. " " .. (hits > 50 and "many" or "few")) end
"""

OCCASIONS = {
    "thinks": "function game.classes.member:think() self.next_think = 0 stir() end",
    "one step": "function game.step() for _ = 1, 30 do stir() end end",
    "timers": "function game.start_frame() for _ = 1, 30 do fray.after(0.1, stir) end end",
}

SEARCH = """
function ask(near)
  local low, high = { near.x - 50, near.y - 50, 0 }, { near.x + 50, near.y + 50, 40 }
  compare({ class = "member", box = { low, high } }, function(one)
    return meets(one, one.origin, low, high)
  end)
end
"""

TRACE = """
function ask(near)
  local x, y = near.x + math.random(-6, 6) + 0.3, near.y + math.random(-6, 6) + 0.3
  local hit, under = fray.trace({ x, y, 99 }, { x, y, 5 }).entity, false
  for _, one in ipairs(crowd) do under = under or meets(one, one.origin, { x, y }, { x, y }) end
  judge(under == (hit ~= nil), 1)
end
"""

# As a tick begins, the entities are where they are shown at that tick.
PAST = """
local shown = {}
function game.start_frame()
  shown[fray.tick()] = {}
  for _, one in ipairs(crowd) do shown[fray.tick()][one] = one.origin end
end
function ask(near)
  local tick = math.max(fray.tick() - math.random(0, 5), 0)
  local origin = shown[tick][near] or near.origin
  local x, y = origin.x + 0.3, origin.y + 0.3
  local under = false
  compare({ point = { x, y, 20 }, tick = tick }, function(one)
    local there = shown[tick][one] and meets(one, shown[tick][one], { x, y }, { x, y })
    under = under or there
    return there
  end)
  judge(not under == not fray.trace({ x, y, 99 }, { x, y, 5 }, { tick = tick }).entity, 0)
end
"""


@pytest.mark.parametrize("occasion", OCCASIONS)
def test_a_search_in_a_moving_crowd_finds_all_that_is_there_in_order(fray, occasion):
    top = CROWD.replace("SOLID", '"not"') + OCCASIONS[occasion] + SEARCH
    assert said_by(fray, top, ticks=3) == ["0 many"]


@pytest.mark.parametrize("occasion", OCCASIONS)
def test_a_trace_in_a_moving_crowd_meets_what_is_there(fray, occasion):
    top = CROWD.replace("SOLID", '"box"') + OCCASIONS[occasion] + TRACE
    assert shown_by(fray, map_of(), top, ticks=3) == [[0, "many"]]


def test_searches_and_traces_in_a_crowds_past_find_what_was_shown(fray):
    top = CROWD.replace("SOLID", '"box"') + OCCASIONS["one step"] + PAST
    assert shown_by(fray, map_of(), top, ticks=7) == [[0, "many"]]


@pytest.mark.parametrize(
    ("field", "value"),
    [
        ("name", '"number " .. math.random(9)'),
        ("owner", "crowd[math.random(9)]"),
        ("rank", "math.random(9)"),
        ("weight", "math.random(-1, 1) * math.random(0, 3) * -0.5"),  # With both zeros.
        ("next_think", "fray.time() + 0.1"),  # The engine clears it.
    ],
)
def test_a_search_by_field_in_a_crowd_finds_all_that_have_just_been_given_the_value(
    fray, field, value
):
    ask = f"""
    function ask(one)
      local value = {value}
      one.{field} = value
      compare({{ class = "member", field = "{field}", value = value }}, function(other)
        return other.{field} == value
      end)
    end
    """
    top = CROWD.replace("SOLID", '"not"') + OCCASIONS["one step"] + ask
    entities = '{ fields = { "rank: int", "weight: float = 7" } }'
    assert said_by(fray, top, entities=entities, ticks=2) == ["0 many"]


def test_a_search_by_class_keeps_up_with_a_crowd_that_doubles_in_one_call(fray):
    ask = """
    function ask()
      for _ = 1, 10 do enlist(#crowd + 1) end
      compare({ class = "officer" }, function(one) return one.class == "officer" end)
      judge(#fray.find { class = "member" } == #crowd, 0)
    end
    """
    top = CROWD.replace("SOLID", '"not"') + OCCASIONS["one step"] + ask
    assert said_by(fray, top, ticks=1) == ["0 many"]


def test_a_trace_in_a_crowds_past_meets_brushes_that_reach_beyond_their_entitys_box(fray):
    top = """
    game.classes = { bystander = {}, wall = { solid = "part" } }
    function game.populated()
      for _ = 1, 600 do fray.spawn("bystander", { size = { 32, 32, 32 } }) end
      named("wall").size = { 1, 1, 1 }
    end
    function game.step()
      local met = 0
      named("wall").y = 900
      for _ = 1, 40 do
        local hit = fray.trace({ 500, 0, 99 }, { 500, 0, 5 }, { tick = 0 }).entity
        met = met + (hit == named("wall") and 1 or 0)
      end
      show(met)
    end
    """
    wall = entity("wall", box((-512, -8, 0), (512, 8, 64)), name="wall")
    assert shown_by(fray, map_of(*[entity("bystander")] * 8, wall), top, ticks=2) == [[40], [40]]
