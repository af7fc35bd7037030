"""In a crowd, the engine looks only at what is near. It must find what a look at all would."""

from entity_games import said_by
from entity_maps import map_of, shown_by

# Some fly, some are moved by another's hand, some are huge, and a few come and go in each tick.
CROWD = """
local crowd, boxes, hits, faults = {}, {}, 0, 0
local function anywhere() return { math.random(-900, 900), math.random(-900, 900), 20 } end
local function enlist(place)
  local side = place % 100 == 0 and 1500 or 16
  crowd[place] = fray.spawn("member", {
    origin = anywhere(), size = { side, 16, 16 },
    velocity = { math.random(-2000, 2000), math.random(-2000, 2000) },
    next_think = place % 40 == 0 and fray.time() or nil,
  })
end
local function meets(one, low, high)
  return one.x + one.mins.x <= high[1] and one.x + one.maxs.x >= low[1]
    and one.y + one.mins.y <= high[2] and one.y + one.maxs.y >= low[2]
end
local function judge(right, found) faults, hits = faults + (right and 0 or 1), hits + found end
local ask
game.classes = { member = { movetype = "fly", solid = SOLID, think = function(self)
  self.next_think = fray.time() + 0.01
  local moved = crowd[math.random(#crowd)]
  moved.origin = anywhere()
  ask(moved)
  ask(crowd[math.random(#crowd)])
  enlist(#crowd + 1)
end } }
function game.populated() for place = 1, 600 do enlist(place) end end
function game.shutdown() print(faults .. " " .. (hits > 100 and "many" or "few")) end
"""

SEARCH = """
function ask(near)
  local low, high = { near.x - 50, near.y - 50, 0 }, { near.x + 50, near.y + 50, 40 }
  local found, place = fray.find { class = "member", box = { low, high } }, 0
  for _, one in ipairs(crowd) do
    if meets(one, low, high) then
      place = place + 1
      judge(found[place] == one, 1)
    end
  end
  judge(#found == place, 0)
end
"""

TRACE = """
function ask(near)
  local x, y = near.x + math.random(-6, 6) + 0.3, near.y + math.random(-6, 6) + 0.3
  local hit, under = fray.trace({ x, y, 99 }, { x, y, 5 }).entity, false
  for _, one in ipairs(crowd) do under = under or meets(one, { x, y }, { x, y }) end
  judge(under == (hit ~= nil), 1)
end
"""


def test_a_search_in_a_moving_crowd_finds_all_that_is_there_in_order(fray):
    top = CROWD.replace("SOLID", '"not"') + SEARCH
    assert said_by(fray, top, ticks=6) == ["0 many"]


def test_a_trace_in_a_moving_crowd_meets_what_is_there(fray):
    top = CROWD.replace("SOLID", '"box"') + TRACE
    assert shown_by(fray, map_of(), top, ticks=12) == [[0, "many"]]
