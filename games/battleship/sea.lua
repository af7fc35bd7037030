-- One seat's sea: its ships, and the shots that have fallen there.
local fleet = require("fleet")

local sea = {}

function sea.new()
  local marks = {}
  for row = 1, fleet.SEA_SIZE do
    marks[row] = {}
    for column = 1, fleet.SEA_SIZE do
      marks[row][column] = "unknown"
    end
  end

  -- The luck for placing ships at random is drawn now. Drawn when needed, one seat's numbers would
  -- depend on how the other had placed its ships.
  local luck = {}
  for place = 1, #fleet.SHIPS do
    luck[place] = math.random()
  end
  return { ships = {}, marks = marks, hits = 0, luck = luck }
end

local function mark_at(self, x, y) return self.marks[y + 1][x + 1] end

local function set_mark(self, x, y, mark) self.marks[y + 1][x + 1] = mark end

local function ship_at(self, x, y)
  for _, ship in ipairs(self.ships) do
    if fleet.covers(ship, x, y) then return ship end
  end
end

local function has_sunk(self, ship) return mark_at(self, ship.x, ship.y) == "sunk" end

-- The { name, length } of the ship to place next, or nil once all are placed.
function sea.next_ship(self) return fleet.SHIPS[#self.ships + 1] end

local function next_ship_at(self, at)
  local kind = sea.next_ship(self)
  return { name = kind.name, length = kind.length, x = at.x, y = at.y, heading = at.heading }
end

function sea.allows_ship(self, at)
  if at.heading == "anywhere" then return true end
  local ship = next_ship_at(self, at)
  if not fleet.fits(ship) then return false, ("the %s would leave the sea"):format(ship.name) end
  for place = 1, ship.length do
    local other = ship_at(self, fleet.cell(ship, place))
    if other then return false, ("the %s would overlap your %s"):format(ship.name, other.name) end
  end
  return true
end

local function random_berth(self)
  local free = {}
  for _, berth in ipairs(fleet.berths(sea.next_ship(self).length)) do
    if sea.allows_ship(self, berth) then free[#free + 1] = berth end
  end
  return free[math.floor(self.luck[#self.ships + 1] * #free) + 1]
end

function sea.place(self, at)
  if at.heading == "anywhere" then at = random_berth(self) end
  table.insert(self.ships, next_ship_at(self, at))
end

function sea.allows_shot(self, at)
  if mark_at(self, at.x, at.y) == "unknown" then return true end
  return false, ("you have already shot at (%d, %d)"):format(at.x, at.y)
end

local function sink_if_all_hit(self, ship)
  for place = 1, ship.length do
    if mark_at(self, fleet.cell(ship, place)) ~= "hit" then return end
  end
  for place = 1, ship.length do
    local x, y = fleet.cell(ship, place)
    set_mark(self, x, y, "sunk")
  end
end

function sea.shoot(self, at)
  local ship = ship_at(self, at.x, at.y)
  self.last_shot = { x = at.x, y = at.y }
  set_mark(self, at.x, at.y, ship and "hit" or "water")
  if ship then
    self.hits = self.hits + 1
    sink_if_all_hit(self, ship)
  end
end

local function lengths_afloat(self)
  local lengths = {}
  for place, kind in ipairs(fleet.SHIPS) do
    local ship = self.ships[place]
    if not (ship and has_sunk(self, ship)) then lengths[#lengths + 1] = kind.length end
  end
  return lengths
end

function sea.is_cleared(self) return #lengths_afloat(self) == 0 end

function sea.seen_by_owner(self)
  return { marks = self.marks, ships = self.ships, afloat = lengths_afloat(self) }
end

function sea.seen_by_enemy(self)
  local wrecks = {}
  for _, ship in ipairs(self.ships) do
    if has_sunk(self, ship) then wrecks[#wrecks + 1] = ship end
  end
  return { marks = self.marks, ships = wrecks, afloat = lengths_afloat(self) }
end

return sea
