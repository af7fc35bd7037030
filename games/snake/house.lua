-- The house bot. It keeps room to move, shuns longer heads, and eats when it is hungry or short.
local fray = require("fray")
local grid = require("grid")

local house = {}

local HUNGRY = 40

local function own_snake(view)
  for _, snake in ipairs(view.snakes) do
    if snake.seat == view.you then return snake end
  end
end

-- For each cell of the board, the first turn from now on which a head may enter it.
local function opening_turns(view)
  local opens = {}
  for y = 0, view.height - 1 do
    local row = grid.key(view, { x = 0, y = y })
    for key = row, row + view.width - 1 do
      opens[key] = 0
    end
  end
  for _, snake in ipairs(view.snakes) do
    for place = #snake.body, 1, -1 do
      opens[grid.key(view, snake.body[place])] = #snake.body - place + 1
    end
  end
  return opens
end

-- Spreads over the board from cells entered on turn 1, and returns the turn on which each cell is
-- reached and how many are. With `rivals`, an earlier result, it stops where they come first.
local function spread(view, opens, starts, rivals)
  local row = grid.key(view, { x = 0, y = 1 }) - grid.key(view, { x = 0, y = 0 })
  local steps = { row, -row, -1, 1 }
  local reached, queue = {}, {}

  local function enter(key, turn)
    if reached[key] or not opens[key] or opens[key] > turn then return end
    if rivals and turn > 1 and rivals[key] and rivals[key] <= turn then return end
    reached[key] = turn
    queue[#queue + 1] = key
  end

  for _, start in ipairs(starts) do
    enter(grid.key(view, start), 1)
  end
  for _, key in ipairs(queue) do
    for side = 1, 4 do
      enter(key + steps[side], reached[key] + 1)
    end
  end
  return reached, #queue
end

-- What the bot works out once a turn, to judge each move by.
local function survey(view)
  local me, opens = own_snake(view), opening_turns(view)
  local rival_moves, deadly, longest = {}, {}, 0
  for _, snake in ipairs(view.snakes) do
    if snake ~= me then
      longest = math.max(longest, #snake.body)
      for _, direction in ipairs(grid.DIRECTIONS) do
        local cell = grid.neighbor(snake.body[1], direction)
        rival_moves[#rival_moves + 1] = cell
        if #snake.body >= #me.body then deadly[grid.key(view, cell)] = true end
      end
    end
  end
  return {
    me = me,
    opens = opens,
    deadly = deadly,
    rivals = spread(view, opens, rival_moves),
    appetite = me.health < HUNGRY and 30 or #me.body < longest and 3 or 0,
  }
end

local function turns_to_food(view, reached)
  local nearest = math.huge
  for _, food in ipairs(view.food) do
    nearest = math.min(nearest, reached[grid.key(view, food)] or math.huge)
  end
  return nearest
end

local function health_cost(view, cell)
  if grid.count(view.food, cell) > 0 then return 0 end
  return 1 + fray.options.hazard_damage * grid.count(view.hazards, cell)
end

local function worth_of(view, plan, cell)
  local reached, room = spread(view, plan.opens, { cell })
  local cost = health_cost(view, cell)
  if room == 0 or cost >= plan.me.health then return -math.huge end

  local _, territory = spread(view, plan.opens, { cell }, plan.rivals)
  local enough = #plan.me.body + 4
  local worth = 200 * math.min(room / enough, 1) + 60 * math.min(territory / enough, 1)
  if plan.deadly[grid.key(view, cell)] then worth = worth - 90 end
  worth = worth + plan.appetite / math.sqrt(turns_to_food(view, reached))
  return worth + territory / 20 - cost / 2 + math.random() / 4
end

function house.choose(view)
  local plan = survey(view)
  local best = { direction = "up", worth = -math.huge }
  for _, direction in ipairs(grid.DIRECTIONS) do
    local worth = worth_of(view, plan, grid.neighbor(plan.me.body[1], direction))
    if worth > best.worth then best = { direction = direction, worth = worth } end
  end
  return { direction = best.direction }
end

return house
