-- Reads the `position` option: a board as JSON, in the form of a PlayerState.
local fray = require("fray")
local grid = require("grid")
local rules = require("rules")

local position = {}

local LONGEST_SIDE = 50
local LAST_TURN = 1000000000

local function describe(value)
  if value == nil then return "nothing" end
  if type(value) == "table" then return value[1] == nil and "an object" or "a list" end
  return type(value) == "string" and ("%q"):format(value) or tostring(value)
end

local function refuse(path, problem, ...) error(("option %s: " .. problem):format(path, ...)) end

local function read_integer(value, path, low, high)
  local integer = type(value) == "number" and math.tointeger(value)
  if not integer or integer < low or integer > high then
    refuse(path, "expected a whole number from %d to %d, got %s", low, high, describe(value))
  end
  return integer
end

local function check_object(value, path, fields)
  local names = table.concat(fields, ", ")
  if type(value) ~= "table" or value[1] ~= nil then
    refuse(path, "expected an object with %s, got %s", names, describe(value))
  end
  local known = {}
  for _, field in ipairs(fields) do
    known[field] = true
  end
  for field in pairs(value) do
    if not known[field] then refuse(path, "unknown field %q; the fields are %s", field, names) end
  end
end

-- A list that is left out is empty. Paths count from 0, as JSON tools do.
local function read_list(value, path, read_item, ...)
  if value == nil then return {} end
  if type(value) ~= "table" or type(next(value)) == "string" then
    refuse(path, "expected a list, got %s", describe(value))
  end
  local list = {}
  for _ in pairs(value) do -- Not ipairs, which would stop at a null and drop what follows it.
    local place = #list + 1
    list[place] = read_item(value[place], ("%s[%d]"):format(path, place - 1), ...)
  end
  return list
end

local function read_point(value, path, board)
  check_object(value, path, { "x", "y" })
  return {
    x = read_integer(value.x, path .. ".x", 0, board.width - 1),
    y = read_integer(value.y, path .. ".y", 0, board.height - 1),
  }
end

local function read_body(value, path, board)
  local body = read_list(value, path, read_point, board)
  if #body == 0 then refuse(path, "expected at least a head") end
  for place = 2, #body do
    if grid.distance(body[place], body[place - 1]) > 1 then
      refuse(("%s[%d]"):format(path, place - 1), "expected a cell on or beside the one before")
    end
  end
  return body
end

-- The last move, which a miss repeats, led from the neck to the head.
local function heading_of(body)
  for _, direction in ipairs(grid.DIRECTIONS) do
    if body[2] and grid.same(grid.neighbor(body[2], direction), body[1]) then return direction end
  end
  return "up"
end

local function read_snake(value, path, board)
  check_object(value, path, { "seat", "health", "body" })
  local body = read_body(value.body, path .. ".body", board)
  return {
    seat = read_integer(value.seat, path .. ".seat", 1, 8),
    health = read_integer(value.health, path .. ".health", 1, rules.FULL_HEALTH),
    body = body,
    heading = heading_of(body),
  }
end

local function read_snakes(value, path, board, seats)
  local snakes = read_list(value, path, read_snake, board)
  if #snakes == 0 then refuse(path, "expected at least one snake") end
  table.sort(snakes, function(one, other) return one.seat < other.seat end)
  for place = 2, #snakes do
    local seat = snakes[place].seat
    if seat == snakes[place - 1].seat then refuse(path, "seat %d has two snakes", seat) end
  end
  local last = snakes[#snakes].seat
  if last > seats then refuse(path, "seat %d has no player; add --players %d", last, last) end
  return snakes
end

-- Returns the board, or raises an error. A seat without a snake is out from the start.
function position.parse(text, seats)
  local parsed, value = pcall(fray.parse_json, text)
  if not parsed then refuse("position", "%s", value) end
  check_object(value, "position", { "turn", "you", "width", "height", "snakes", "food", "hazards" })

  local board = {
    turn = read_integer(value.turn or 0, "position.turn", 0, LAST_TURN),
    width = read_integer(value.width or fray.options.width, "position.width", 1, LONGEST_SIDE),
    height = read_integer(value.height or fray.options.height, "position.height", 1, LONGEST_SIDE),
  }
  board.snakes = read_snakes(value.snakes, "position.snakes", board, seats)
  board.food = read_list(value.food, "position.food", read_point, board)
  board.hazards = read_list(value.hazards, "position.hazards", read_point, board)
  return board
end

return position
