-- The standard starting board.
local grid = require("grid")
local rules = require("rules")

local setup = {}

local function point(x, y) return { x = x, y = y } end

local function shuffled(list)
  for last = #list, 2, -1 do
    local other = math.random(last)
    list[last], list[other] = list[other], list[last]
  end
  return list
end

-- The four corners and the four edge midpoints, one cell in. A coin decides which come first.
local function start_cells(board, center)
  local x, y, right, top = center.x, center.y, board.width - 2, board.height - 2
  local corners = { point(1, 1), point(1, top), point(right, 1), point(right, top) }
  local midpoints = { point(1, y), point(x, 1), point(x, top), point(right, y) }
  local first, second = table.unpack(shuffled { shuffled(corners), shuffled(midpoints) })
  return table.move(second, 1, #second, #first + 1, first)
end

local function is_corner(board, cell)
  return (cell.x == 0 or cell.x == board.width - 1) and (cell.y == 0 or cell.y == board.height - 1)
end

-- Puts a food diagonal to a head and away from the centre. A crowded board may have no room for it.
local function add_first_food(board, head, center)
  local cells = {}
  for dx = -1, 1, 2 do
    for dy = -1, 1, 2 do
      local cell = point(head.x + dx, head.y + dy)
      local outwards = dx * (head.x - center.x) > 0 or dy * (head.y - center.y) > 0
      if outwards and not is_corner(board, cell) and grid.count(board.food, cell) == 0 then
        cells[#cells + 1] = cell
      end
    end
  end
  if #cells > 0 then table.insert(board.food, cells[math.random(#cells)]) end
end

function setup.standard_board(width, height, seats)
  local board = { turn = 0, width = width, height = height, snakes = {}, food = {}, hazards = {} }
  local center = point((width - 1) // 2, (height - 1) // 2)
  local cells = start_cells(board, center)
  for seat = 1, seats do
    local head = cells[seat]
    local body = { head, head, head }
    board.snakes[seat] = { seat = seat, health = rules.FULL_HEALTH, body = body, heading = "up" }
    add_first_food(board, head, center)
  end
  table.insert(board.food, center)
  return board
end

return setup
