-- The picture, which is the same for every seat. Little of it changes from one turn to the next,
-- and that keeps replays small.
local grid = require("grid")
local rules = require("rules")

local picture = {}

picture.COLORS =
  { "#4ade80", "#60a5fa", "#fbbf24", "#e879f9", "#2dd4bf", "#fb923c", "#a78bfa", "#e2e8f0" }

local MARGIN = 0.5
local FOOTER = 0.5
local FACE_SIZE = 1.5
local ROTATIONS = { up = 0, right = 90, down = 180, left = 270 }
local LAYERS = { hazard = 1, food = 2, fallen = 3, living = 4 }

-- The top left corner of an item centred on a cell. The board's y rises, and the scene's falls.
local function corner(board, cell, size)
  local inset = MARGIN + (1 - size) / 2
  return { cell.x + inset, board.height - 1 - cell.y + inset }
end

-- Crossing stripes make a check from few items.
local function draw_ground(scene, width, height)
  scene:draw {
    position = { MARGIN - 0.15, MARGIN - 0.15 },
    size = { width + 0.3, height + 0.3 },
    radius = 0.25,
    color = "#33435f",
  }
  scene:draw { position = { MARGIN, MARGIN }, size = { width, height }, color = "#151e2f" }
  for x = 1, width - 1, 2 do
    scene:draw { position = { MARGIN + x, MARGIN }, size = { 1, height }, color = "#8fb3ff0d" }
  end
  for y = 1, height - 1, 2 do
    scene:draw { position = { MARGIN, MARGIN + y }, size = { width, 1 }, color = "#8fb3ff0d" }
  end
end

-- Draws the picture of this name once on each of the cells.
local function draw_cells(scene, board, cells, name)
  local drawn = {}
  for _, cell in ipairs(cells) do
    local key = grid.key(board, cell)
    if not drawn[key] then
      drawn[key] = true
      scene:draw {
        id = name .. key,
        asset = name .. ".svg",
        position = corner(board, cell, 1),
        layer = LAYERS[name],
      }
    end
  end
end

local function draw_snake(scene, board, snake)
  local points = {}
  for place, segment in ipairs(snake.body) do
    points[place] = { segment.x, board.height - 1 - segment.y }
  end
  local layer = snake.fate and LAYERS.fallen or LAYERS.living
  scene:draw {
    id = "body" .. snake.seat,
    shape = "line",
    position = { MARGIN + 0.5, MARGIN + 0.5 },
    points = points,
    stroke = 0.7,
    color = picture.COLORS[snake.seat],
    opacity = snake.fate and 0.35 or 1,
    layer = layer,
  }
  scene:draw {
    id = "head" .. snake.seat,
    asset = snake.fate and "dazed.svg" or "face.svg",
    position = corner(board, snake.body[1], FACE_SIZE),
    size = { FACE_SIZE, FACE_SIZE },
    rotation = ROTATIONS[snake.heading],
    layer = layer,
  }
end

-- A bar under the board for each seat's health.
local function draw_health(scene, board, seats)
  local slot = board.width / seats
  local function draw_bar(id, seat, share, color)
    scene:draw {
      id = id .. seat,
      position = { MARGIN + (seat - 0.95) * slot, board.height + 2 * MARGIN },
      size = { 0.9 * slot * share, 0.2 },
      radius = 0.1,
      color = color,
    }
  end

  for seat = 1, seats do
    draw_bar("gauge", seat, 1, picture.COLORS[seat] .. "26")
  end
  for _, snake in ipairs(board.snakes) do
    draw_bar("health", snake.seat, snake.health / rules.FULL_HEALTH, picture.COLORS[snake.seat])
  end
end

function picture.render(state, scene)
  local board = state.board
  scene:grid(board.width + 2 * MARGIN, board.height + 2 * MARGIN + FOOTER)
  scene:background("#0f1623")
  draw_ground(scene, board.width, board.height)
  draw_health(scene, board, state.seats)
  draw_cells(scene, board, board.hazards, "hazard")
  for _, snakes in ipairs { board.snakes, state.fallen } do
    for _, snake in ipairs(snakes) do
      draw_snake(scene, board, snake)
    end
  end
  draw_cells(scene, board, board.food, "food")
end

return picture
