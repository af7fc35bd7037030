-- Battlesnake's HTTP API, version 1, so that its bots play this game unchanged.
--
-- `memory` holds the server's `customizations`, its last `shout`, the latest `view`, and its `own`
-- snake as that was last seen alive.
local fray = require("fray")
local picture = require("picture")

local battlesnake = {}

local PATHS = { start = "/start", turn = "/move", ["end"] = "/end" }
local MOVES = { up = true, down = true, left = true, right = true }
local USUAL_TIMEOUT = 500 -- Bots plan by the timeout, so they get one even when there is no clock.
local LONGEST_SHOUT = 256
local LONGEST_QUOTE = 60

-- Royale and squads are never played, but bots in typed languages insist on their settings.
local function describe_game(exchange)
  local options = fray.options
  return {
    id = exchange.match_id,
    map = "standard",
    source = "custom",
    timeout = exchange.turn_ms > 0 and exchange.turn_ms or USUAL_TIMEOUT,
    ruleset = {
      name = exchange.players == 1 and "solo" or "standard",
      version = "fray",
      settings = {
        foodSpawnChance = options.food_chance,
        minimumFood = options.minimum_food,
        hazardDamagePerTurn = options.hazard_damage,
        royale = { shrinkEveryNTurns = 0 },
        squad = {
          allowBodyCollisions = false,
          sharedElimination = false,
          sharedHealth = false,
          sharedLength = false,
        },
      },
    },
  }
end

-- A seat hears nothing from other players, so only its own snake has a shout, a latency and a look.
local function describe_snake(snake, exchange, memory)
  local is_own = snake.seat == exchange.seat
  local look = is_own and memory.customizations or {}
  return {
    id = ("%s-%d"):format(exchange.match_id, snake.seat),
    name = ("Seat %d"):format(snake.seat),
    health = snake.health,
    body = snake.body,
    head = snake.body[1],
    length = #snake.body,
    latency = tostring(is_own and exchange.latency_ms or 0),
    shout = is_own and memory.shout or "",
    squad = "",
    customizations = {
      color = look.color or picture.COLORS[snake.seat],
      head = look.head or "default",
      tail = look.tail or "default",
    },
  }
end

function battlesnake.request(exchange, memory)
  if exchange.occasion == "greeting" then return { path = "" } end

  local view, snakes = exchange.view or memory.view, {}
  memory.view = view
  for place, snake in ipairs(view.snakes) do
    if snake.seat == exchange.seat then memory.own = snake end
    snakes[place] = describe_snake(snake, exchange, memory)
  end
  if not memory.own then return nil end -- The seat was out from the start.

  local body = fray.to_json {
    game = describe_game(exchange),
    turn = view.turn,
    board = {
      width = view.width,
      height = view.height,
      food = view.food,
      hazards = view.hazards,
      snakes = snakes,
    },
    you = describe_snake(memory.own, exchange, memory),
  }
  memory.shout = nil
  return { path = PATHS[exchange.occasion], body = body }
end

local function shorten(text, length)
  local cut = utf8.offset(text, length + 1)
  return cut and text:sub(1, cut - 1) or text
end

local function quote(value) return shorten(fray.to_json(value), LONGEST_QUOTE) end

local function text_or_nil(value)
  if type(value) == "string" and value ~= "" then return value end
end

-- Returns the fields by their names in lower case, as bots in C# send "Move"; or nil and why not.
local function read_object(body)
  if not body:find("%S") then return nil, "the reply is empty" end
  local parsed, value = pcall(fray.parse_json, body)
  if not parsed then return nil, "the reply is " .. value end
  if type(value) ~= "table" or not body:find("^%s*{") then
    return nil, "the reply is not a JSON object"
  end
  local fields = {}
  for name, field in pairs(value) do
    fields[name:lower()] = field
  end
  return fields
end

local function read_greeting(fields, memory)
  local version = fields.apiversion
  if version ~= nil and version ~= "1" and version ~= 1 then
    return nil, ('its apiversion is %s, and only "1" is spoken here'):format(quote(version))
  end
  memory.customizations = {
    color = text_or_nil(fields.color),
    head = text_or_nil(fields.head),
    tail = text_or_nil(fields.tail),
  }
end

-- A shout goes to the log, but not again and again.
local function read_move(fields, memory)
  local shout = text_or_nil(fields.shout)
  memory.shout = shout and shorten(shout, LONGEST_SHOUT)
  if shout and shout ~= memory.logged_shout then print(memory.shout) end
  memory.logged_shout = shout

  if fields.move == nil then return nil, 'the reply has no "move"' end
  if not MOVES[fields.move] then
    return nil, ("unknown move %s: expected up, down, left or right"):format(quote(fields.move))
  end
  return { direction = fields.move }
end

function battlesnake.reply(exchange, body, memory)
  local fields, problem = read_object(body)
  if not fields then return nil, problem end
  return (exchange.occasion == "greeting" and read_greeting or read_move)(fields, memory)
end

return battlesnake
