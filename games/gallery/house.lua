-- The house bot has a person's faults: it takes a moment to choose, its hand has to travel and is
-- not quite steady, and it does not look out for ducklings.
local HAND_SPEED = 70 -- A tick.
local TREMOR = 58 -- A little more than half a duck.

local function urgency(target, you)
  local danger = target.kind == "cork" and 900 or target.aiming and 500 or 0
  local distance = math.sqrt((target.x - you.x) ^ 2 + (target.y - you.y) ^ 2)
  return danger - distance / 2 + 400 * math.random()
end

local function choose(view)
  local best, most = nil, -math.huge
  for _, target in ipairs(view.targets) do
    local level = urgency(target, view.you)
    if target.points > 0 and level > most then
      best, most = target, level
    end
  end
  return best
end

local function find(view, id)
  for _, target in ipairs(view.targets) do
    if target.id == id then return target end
  end
end

local function tremor() return TREMOR * (math.random() - math.random()) * 1.3 end

-- An action that moves the crosshair towards a place, and whether it gets there.
local function reach(you, x, y, speed)
  x, y = math.max(0, math.min(x, 1280)), math.max(0, math.min(y, 720))
  local share = math.min(speed / math.sqrt((x - you.x) ^ 2 + (y - you.y) ^ 2), 1)
  return { x = you.x + (x - you.x) * share, y = you.y + (y - you.y) * share }, share == 1
end

local function idle(view, memory)
  memory.rest = memory.rest or { x = math.random(300, 980), y = math.random(220, 480) }
  local action, arrived = reach(view.you, memory.rest.x, memory.rest.y, 6)
  if arrived then memory.rest = nil end
  action.reload = view.you.ammo <= 3
  return action
end

return function(view, memory)
  local plan = memory.plan
  local target = plan and find(view, plan.id)
  if not target then
    target = choose(view)
    if not target then return idle(view, memory) end
    local wait = #view.targets > 5 and math.random(2, 5) or math.random(5, 18)
    plan = { id = target.id, wait = wait, x = tremor(), y = tremor() }
    memory.plan = plan
  end

  plan.wait = plan.wait - 1
  local speed = plan.wait > 0 and HAND_SPEED / 5 or HAND_SPEED
  local action, arrived = reach(view.you, target.x + plan.x, target.y + plan.y, speed)
  action.fire = arrived and plan.wait <= 0 and view.you.ready_in == 0
  if action.fire then
    plan.x, plan.y = tremor(), tremor()
  end
  return action
end
