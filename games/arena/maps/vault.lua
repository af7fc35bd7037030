-- The rules of vault.map: three rooms, and a riddle in each. The plate has vault_plate.lua.
local fray = require("fray")

local function named(name) return fray.find { field = "name", value = name }[1] end

-- The hall of stones: a hook on a class that the game has. Each button's key `count` is its turn.

local STONES = 4
local awake = {}

fray.on_start(function() fray.status(nil, "Wake the stones, from the least to the greatest") end)

local function put_to_sleep()
  for _, lamp in ipairs(awake) do
    lamp:remove()
  end
  awake = {}
end

fray.class("vault_lamp", { shape = "circle", size = { 14, 14, 14 }, light = 220 })

fray.on_use("func_button", function(stone, player)
  if stone.count <= #awake then return false end -- It is awake, so it is not even pressed.
  if stone.count > #awake + 1 then
    put_to_sleep()
    fray.message(player, "The stones fall asleep")
    fray.sound { name = "sounds/horn.wav", pitch = 0.7 }
    return
  end
  local above = stone.origin + (stone.mins + stone.maxs) / 2 + { 0, 0, 48 }
  table.insert(awake, fray.spawn("vault_lamp", { origin = above, color = stone.color }))
  fray.sound { name = "sounds/health.wav", pitch = 0.6 + 0.15 * #awake }
  if #awake == STONES then
    fray.use(named("first_gate"), player)
    fray.status(nil, "The next gate wants a weight that stays")
  end
end)

-- The weighing room: a class of our own. A crate slides by its width, away from whoever pushes it.

local PATIENCE = 20 -- Seconds until a crate that has been left off the plate goes back.
local SLACK = fray.vector(4, 4, 4) -- It slides over the plate, and along a wall.

local crate = { solid = fray.SOLID_PART, movetype = fray.MOVE_TYPE_PUSH }

function crate:spawn() self.start = self.origin end

function crate:has_room(from, to)
  local way =
    fray.trace(from, to, { mins = self.mins + SLACK, maxs = self.maxs - SLACK, ignore = self })
  return way.fraction == 1 and not way.starts_inside
end

function crate:touch(player)
  if not fray.is_alive(player) or self.sliding or player.ground == self then return end
  local away = self.origin + (self.mins + self.maxs) / 2 - player.origin
  local step = math.abs(away.x) > math.abs(away.y) and { away.x, 0, 0 } or { 0, away.y, 0 }
  local goal = self.origin + fray.unit(step) * (self.maxs.x - self.mins.x)
  if self:has_room(self.origin, goal) then
    self.sliding, self.left = true, self.origin
    self:move_to(goal, 120)
    fray.sound { name = "sounds/door_start.wav", position = player.origin, pitch = 0.7 }
  end
end

function crate:blocked() self:move_to(self.left, 120) end

function crate:arrived()
  self.sliding, self.next_think = false, fray.time() + PATIENCE
end

-- Otherwise one that is pushed into a corner would be the end of the puzzle.
function crate:think()
  local below = self.origin + (self.mins + self.maxs) / 2 + { 0, 0, -32 }
  if self.sliding or #fray.find { class = "func_wall", point = below } > 0 then return end
  if self:has_room(self.start, self.start) then
    self.origin, self.warps = self.start, self.warps + 1
    fray.sound { name = "sounds/item_return.wav" }
  else
    self.next_think = fray.time() + 1
  end
end

fray.class("func_crate", crate)

-- The well: an option, and timers. Its ledges are too high for a jump, until everybody is light.

local LIGHT_GRAVITY, LIGHT_SECONDS = 200, 20
local countdown

local function count_down(_, second)
  fray.status(nil, ("You are as light as a feather, for %d seconds"):format(LIGHT_SECONDS - second))
  if second == LIGHT_SECONDS then
    fray.cancel(countdown)
    fray.set_option("sv_gravity", nil) -- The end of the map would do this too.
    fray.status(nil, "Touch the feather stone again")
  end
end

fray.class("feather_stone", {
  model = "models/power.obj",
  spin = { 0, 90, 0 },
  movetype = fray.MOVE_TYPE_FLY,
  solid = fray.SOLID_TRIGGER,
  size = { 48, 48, 48 },
  light = 120,
  touch = function(_, player)
    if not fray.is_alive(player) or fray.pending(countdown) then return end
    fray.set_option("sv_gravity", LIGHT_GRAVITY)
    fray.sound { name = "sounds/power.wav" }
    countdown = fray.every(1, count_down)
    count_down(nil, 0)
  end,
})

-- The way out.

fray.class("trigger_treasure", {
  solid = fray.SOLID_TRIGGER,
  touch = function(self, player)
    if not fray.is_alive(player) or fray.stage() ~= fray.STAGE_PLAY then return end
    self:remove()
    fray.add_score(player, 10)
    fray.cancel(countdown)
    fray.status(nil, nil)
    fray.finish_map("the treasure was found")
  end,
})
