-- The house bot. It counts the ways in which the enemy's ships could still lie, and shoots at the
-- cell that most of them cover.
local fleet = require("fleet")

local house = {}

-- How much likelier a berth is for each hit that it would explain.
local WEIGHT_OF_A_HIT = 40

local BERTHS = {}
for _, ship in ipairs(fleet.SHIPS) do
  BERTHS[ship.length] = fleet.berths(ship.length)
end

local function likelihood(marks, berth)
  local weight = 1
  for place = 1, berth.length do
    local x, y = fleet.cell(berth, place)
    local mark = marks[y + 1][x + 1]
    if mark == "water" or mark == "sunk" then return 0 end
    if mark == "hit" then weight = weight * WEIGHT_OF_A_HIT end
  end
  return weight
end

local function key(x, y) return y * fleet.SEA_SIZE + x end

local function chances_by_cell(enemy)
  local chances = {}
  for _, length in ipairs(enemy.afloat) do
    for _, berth in ipairs(BERTHS[length]) do
      local weight = likelihood(enemy.marks, berth)
      for place = 1, length do
        local cell = key(fleet.cell(berth, place))
        chances[cell] = (chances[cell] or 0) + weight
      end
    end
  end
  return chances
end

function house.choose(view)
  if view.phase == "placing" then return { heading = "anywhere" } end

  local chances = chances_by_cell(view.enemy)
  local best = { chance = -1 }
  for y = 0, fleet.SEA_SIZE - 1 do
    for x = 0, fleet.SEA_SIZE - 1 do
      local chance = chances[key(x, y)] * (1 + math.random() / 5)
      local untried = view.enemy.marks[y + 1][x + 1] == "unknown"
      if untried and chance > best.chance then best = { x = x, y = y, chance = chance } end
    end
  end
  return { x = best.x, y = best.y }
end

return house
