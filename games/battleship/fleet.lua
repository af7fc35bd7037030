-- The ships, and where they can lie. A ship is { name, length, x, y, heading }.
local fleet = {}

fleet.SEA_SIZE = 10

-- In the order in which they are placed.
fleet.SHIPS = {
  { name = "carrier", length = 5 },
  { name = "battleship", length = 4 },
  { name = "cruiser", length = 3 },
  { name = "submarine", length = 3 },
  { name = "destroyer", length = 2 },
}

-- The x and y of a ship's cell, counted from 1 at its left or top.
function fleet.cell(ship, place)
  if ship.heading == "across" then return ship.x + place - 1, ship.y end
  return ship.x, ship.y + place - 1
end

function fleet.covers(ship, x, y)
  local right, bottom = fleet.cell(ship, ship.length)
  return x >= ship.x and x <= right and y >= ship.y and y <= bottom
end

function fleet.fits(ship) return math.max(fleet.cell(ship, ship.length)) < fleet.SEA_SIZE end

-- Every way that a ship of this length can lie in an empty sea.
function fleet.berths(length)
  local berths = {}
  for side = 0, fleet.SEA_SIZE - 1 do
    for start = 0, fleet.SEA_SIZE - length do
      berths[#berths + 1] = { length = length, x = start, y = side, heading = "across" }
      berths[#berths + 1] = { length = length, x = side, y = start, heading = "down" }
    end
  end
  return berths
end

return fleet
