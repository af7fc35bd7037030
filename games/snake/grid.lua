-- Points and directions on a board, whose (0, 0) is at the bottom left.
local grid = {}

grid.DIRECTIONS = { "up", "down", "left", "right" }

local STEPS = {
  up = { x = 0, y = 1 },
  down = { x = 0, y = -1 },
  left = { x = -1, y = 0 },
  right = { x = 1, y = 0 },
}

function grid.neighbor(point, direction)
  local step = STEPS[direction]
  return { x = point.x + step.x, y = point.y + step.y }
end

function grid.distance(one, other) return math.abs(one.x - other.x) + math.abs(one.y - other.y) end

function grid.same(one, other) return one.x == other.x and one.y == other.y end

function grid.inside(board, point)
  return point.x >= 0 and point.x < board.width and point.y >= 0 and point.y < board.height
end

-- How many times a list holds a point.
function grid.count(points, point)
  local count = 0
  for _, other in ipairs(points) do
    if grid.same(point, other) then count = count + 1 end
  end
  return count
end

-- A number that stands for a point as a table's key. A point just off the board has one too.
function grid.key(board, point) return (point.y + 1) * (board.width + 2) + point.x + 1 end

function grid.point_of(board, key)
  return { x = key % (board.width + 2) - 1, y = key // (board.width + 2) - 1 }
end

return grid
