-- The picture: seat 1's sea on the left and seat 2's on the right. It is given only what its viewer
-- may know: { seat, phase, waters, last_shots }, with no seat for a spectator.
local fleet = require("fleet")

local picture = {}

picture.COLORS = { "#fbbf24", "#f472b6" }

local SIZE = fleet.SEA_SIZE
local LEFT = { 1, 12.5 }
local TOP = 2
local FOOTER = TOP + SIZE + 0.65
local MARK_PICTURES = { water = "splash.svg", hit = "fire.svg", sunk = "embers.svg" }
local WRECK_TINT = "#5a6a84"
local BUTTONS = {
  { heading = "across", label = "Across" },
  { heading = "down", label = "Down" },
  { heading = "anywhere", label = "Anywhere" },
}

local function corner(owner, x, y) return { LEFT[owner] + x, TOP + y } end

local function title_of(view, owner)
  if not view.seat then return ("Seat %d's fleet"):format(owner) end
  return view.seat == owner and "Your fleet" or "Enemy fleet"
end

local function draw_sea(scene, view, owner)
  scene:draw {
    id = "sea" .. owner,
    asset = "sea.svg",
    position = corner(owner, -1, -1),
    size = { SIZE + 2, SIZE + 2 },
  }
  scene:draw {
    id = "title" .. owner,
    text = title_of(view, owner),
    position = corner(owner, 0, -1.55),
    size = { SIZE, 0.7 },
    color = picture.COLORS[owner],
  }
end

-- A ship's picture lies across, and turns about its middle.
local function draw_ship(scene, owner, ship, sunk)
  local right, bottom = fleet.cell(ship, ship.length)
  scene:draw {
    id = ship.name .. owner,
    asset = ship.name .. ".svg",
    position = corner(owner, (ship.x + right + 1 - ship.length) / 2, (ship.y + bottom) / 2),
    size = { ship.length, 1 },
    rotation = ship.heading == "down" and 90 or 0,
    color = sunk and WRECK_TINT or nil,
    layer = 1,
  }
end

-- Draws the known ships, and returns the set of the names of those that have sunk.
local function draw_ships(scene, owner, waters)
  local sunk = {}
  for _, ship in ipairs(waters.ships) do
    sunk[ship.name] = waters.marks[ship.y + 1][ship.x + 1] == "sunk"
    draw_ship(scene, owner, ship, sunk[ship.name])
  end
  return sunk
end

-- The whole fleet in miniature, under its sea.
local function draw_tally(scene, owner, sunk)
  local x, scale, gap = LEFT[owner], 0.52, 0.29
  for _, ship in ipairs(fleet.SHIPS) do
    scene:draw {
      id = "tally " .. ship.name .. owner,
      asset = ship.name .. ".svg",
      position = { x, FOOTER + 0.1 },
      size = { ship.length * scale, scale },
      opacity = sunk[ship.name] and 0.15 or 1,
    }
    x = x + ship.length * scale + gap
  end
end

-- While placing, a click on one's own sea only picks the cell, and a button completes the action.
local function draw_cells(scene, view, owner)
  local placing = view.phase == "placing" and view.seat == owner
  local aiming = view.phase == "shooting" and view.seat == 3 - owner
  for row, marks in ipairs(view.waters[owner].marks) do
    for column, mark in ipairs(marks) do
      local x, y = column - 1, row - 1
      local cell = { position = corner(owner, x, y), layer = 2 }
      if mark ~= "unknown" then
        cell.id, cell.asset = ("mark %d %d %d"):format(owner, x, y), MARK_PICTURES[mark]
      elseif placing or aiming then
        cell.id, cell.action = ("cell %d %d %d"):format(owner, x, y), { x = x, y = y }
        cell.partial = placing
      end
      if cell.id then scene:draw(cell) end
    end
  end
end

local function draw_sight(scene, owner, shot)
  scene:draw {
    id = "sight" .. owner,
    asset = "sight.svg",
    position = corner(owner, shot.x - 0.2, shot.y - 0.2),
    size = { 1.4, 1.4 },
    color = picture.COLORS[3 - owner],
    layer = 3,
  }
end

local function draw_buttons(scene, owner, ship)
  scene:draw {
    id = "prompt",
    text = ("Click where your %s (%d) starts, then:"):format(ship.name, ship.length),
    position = { LEFT[owner], FOOTER - 0.35 },
    size = { SIZE, 0.45 },
    color = "#b6c6de",
  }
  for place, button in ipairs(BUTTONS) do
    local x, y = LEFT[owner] + (place - 1) * 3.4, FOOTER + 0.3
    scene:draw {
      id = "button " .. button.heading,
      position = { x, y },
      size = { 3.2, 0.75 },
      radius = 0.2,
      color = "#27456f",
      action = { heading = button.heading },
    }
    scene:draw {
      id = "label " .. button.heading,
      text = button.label,
      position = { x, y + 0.13 },
      size = { 3.2, 0.5 },
    }
  end
end

function picture.render(scene, view)
  scene:grid(23.5, 14.1)
  scene:background("#0d1a2e")
  for owner, waters in ipairs(view.waters) do
    draw_sea(scene, view, owner)
    local sunk = draw_ships(scene, owner, waters)
    draw_cells(scene, view, owner)
    if view.last_shots[owner] then draw_sight(scene, owner, view.last_shots[owner]) end
    if view.phase == "placing" and view.seat == owner then
      draw_buttons(scene, owner, fleet.SHIPS[#waters.ships + 1])
    else
      draw_tally(scene, owner, sunk)
    end
  end
end

return picture
