-- One turn of snake.
--
-- A board is { turn, width, height, snakes, food, hazards }, and holds only the living snakes.
-- A snake is { seat, health, body, heading }, and gains a `fate` when it goes out.
local grid = require("grid")

local rules = {}

rules.FULL_HEALTH = 100

local function move(snake, action)
  if action then snake.heading = action.direction end
  table.insert(snake.body, 1, grid.neighbor(snake.body[1], snake.heading))
  table.remove(snake.body)
end

-- Hunger, hazards and food. Food undoes the other two, so a snake that eats needs neither.
local function update_health(board, snake, hazard_damage)
  local body = snake.body
  if grid.count(board.food, body[1]) > 0 then
    snake.health = rules.FULL_HEALTH
    body[#body + 1] = body[#body]
  else
    local damage = hazard_damage * grid.count(board.hazards, body[1])
    snake.health = snake.health - 1 - damage
    if snake.health <= 0 then snake.fate = damage > 0 and "died on a hazard" or "starved" end
  end
end

local function remove_food_at(board, point)
  for place = #board.food, 1, -1 do
    if grid.same(board.food[place], point) then table.remove(board.food, place) end
  end
end

local function bites(snake, other)
  for place = 2, #other.body do
    if grid.same(snake.body[1], other.body[place]) then return true end
  end
  return false
end

local function loses_head_on(snake, other)
  return other ~= snake and grid.same(snake.body[1], other.body[1]) and #snake.body <= #other.body
end

-- The fate of a snake that has collided, else nil.
local function collision(snake, snakes)
  if bites(snake, snake) then return "ran into itself" end
  for _, other in ipairs(snakes) do
    if bites(snake, other) then return "ran into seat " .. other.seat end
  end
  for _, other in ipairs(snakes) do
    if loses_head_on(snake, other) then return "lost head to head with seat " .. other.seat end
  end
end

-- Moves the snakes that have met a fate from the board to `fallen`.
local function remove_fallen(board, fallen)
  local living = {}
  for _, snake in ipairs(board.snakes) do
    table.insert(snake.fate and fallen or living, snake)
  end
  board.snakes = living
end

-- The keys of the cells with no food or snake on them, and no head beside them.
local function keys_for_food(board)
  local taken = {}
  for _, food in ipairs(board.food) do
    taken[grid.key(board, food)] = true
  end
  for _, snake in ipairs(board.snakes) do
    for _, segment in ipairs(snake.body) do
      taken[grid.key(board, segment)] = true
    end
    for _, direction in ipairs(grid.DIRECTIONS) do
      taken[grid.key(board, grid.neighbor(snake.body[1], direction))] = true
    end
  end

  local keys = {}
  for y = 0, board.height - 1 do
    local first = grid.key(board, { x = 0, y = y })
    for key = first, first + board.width - 1 do
      if not taken[key] then keys[#keys + 1] = key end
    end
  end
  return keys
end

local function add_food(board, options)
  local wanted = options.minimum_food - #board.food
  if wanted <= 0 then wanted = math.random(100) <= options.food_chance and 1 or 0 end
  if wanted == 0 then return end

  local keys = keys_for_food(board)
  for _ = 1, math.min(wanted, #keys) do
    table.insert(board.food, grid.point_of(board, table.remove(keys, math.random(#keys))))
  end
end

-- Plays a turn, and returns the snakes that went out in it.
function rules.play_turn(board, actions, options)
  for _, snake in ipairs(board.snakes) do
    move(snake, actions[snake.seat])
    update_health(board, snake, options.hazard_damage)
    if not snake.fate and not grid.inside(board, snake.body[1]) then snake.fate = "hit the wall" end
  end
  for _, snake in ipairs(board.snakes) do
    remove_food_at(board, snake.body[1])
  end

  -- The snakes that are out by now block nobody, but those that collide still block each other.
  local fallen = {}
  remove_fallen(board, fallen)
  for _, snake in ipairs(board.snakes) do
    snake.fate = collision(snake, board.snakes)
  end
  remove_fallen(board, fallen)

  add_food(board, options)
  board.turn = board.turn + 1
  return fallen
end

return rules
