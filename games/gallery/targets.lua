-- What can be shot. These classes say how things behave; actors.json gives each kind its figures.
local fray = require("fray")

local WIDTH = 1280
local CURTAIN, AWNING = 40, 60 -- How much of the booth these hide.
local CORK_SECONDS = 1.2
local BALLOON_SPEED = 130

local target = { movetype = fray.MOVE_TYPE_FLY }

function target:in_view()
  local between_curtains = self.x > CURTAIN and self.x < WIDTH - CURTAIN
  return between_curtains and self.y > AWNING
end

function target:worth() return self.sequence == "aim" and 2 * self.points or self.points end

function target:describe()
  return {
    id = self.id,
    kind = self.class,
    x = self.x,
    y = self.y,
    width = self.size.x,
    height = self.size.y,
    velocity_x = self.velocity_x,
    velocity_y = self.velocity_y,
    health = self.health,
    points = self:worth(),
    aiming = self.sequence == "aim",
  }
end

function target:remove_after(seconds)
  fray.after(seconds, function() self:remove() end, self)
end

-- Faces the far side of the booth. One that has a speed goes there, and is then gone.
function target:set_off()
  local heading = self.x < WIDTH / 2 and 1 or -1
  self.scale = { heading, 1 }
  self.velocity_x = heading * self.speed
  if self.speed > 0 then self:remove_after((WIDTH + self.size.x) / self.speed) end
end

-- It stays for as long as it takes to fall, but can no longer be hurt.
function target:fall()
  fray.cancel(self.routine)
  self.velocity = { 0, 0 }
  self.sequence = "die"
  self:remove_after(fray.sprite(self.sprite):sequence_duration("die"))
end

local duck = { extends = "target" }

function duck:spawn()
  local sprite = fray.sprite(self.sprite)
  self:set_off()
  self.sequence = "appear"
  self.routine = fray.sequence {
    sprite:sequence_duration("appear"),
    function() self.sequence = "idle" end,
    self.patience * (0.8 + 0.4 * math.random()),
    function() self:take_aim() end,
    self.aim,
    function() self:fire() end,
    rounds = math.huge,
    owner = self,
  }
end

function duck:take_aim()
  if not self:in_view() then return end
  self.sequence = "aim"
  local pitch = 0.8 + 0.4 * math.random()
  fray.sound { name = "sounds/quack.wav", position = self.origin, pitch = pitch }
end

function duck:fire()
  if self.sequence ~= "aim" or not self:in_view() then return end
  self.sequence = "fire"
  fray.spawn("cork", { origin = self.origin })
  fray.sound { name = "sounds/cork.wav", position = self.origin }
end

function duck:fall()
  target.fall(self)
  fray.send(nil, "feathers", { x = self.x, y = self.y, color = self.feathers })
end

-- A cork drifts towards the middle and grows, until it lands on the team or is shot down.
local projectile = { extends = "target", sequence = "idle", layer = 1 }

function projectile:spawn()
  local steps = 12
  self.velocity = (fray.vector(WIDTH / 2, 400, 0) - self.origin) * 0.25
  self.scale = 0.5
  self.routine = fray.every(CORK_SECONDS / steps, function(_, step)
    self.scale = 0.5 + (step / steps) ^ 2
    if step < steps then return end
    fray.emit("cork_landed", { x = self.x, y = self.y })
    self:remove()
  end, self)
end

local bystander = { extends = "target", sequence = "idle", spawn = target.set_off }

-- Nothing happens to a duckling, except that it hurries home in tears.
function bystander:fall()
  self.sequence = "cry"
  self.velocity_x = 4 * self.velocity_x
  fray.sound { name = "sounds/peep.wav", position = self.origin }
end

local prize = { extends = "target", sequence = "idle" }

function prize:spawn()
  self.velocity_y = -BALLOON_SPEED
  self:remove_after((self.y + self.size.y) / BALLOON_SPEED)
end

function prize:fall()
  target.fall(self)
  fray.emit("prize_won")
end

local function frontmost_first(list)
  table.sort(list, function(one, other) return one.layer > other.layer end)
  return list
end

return {
  target = target,
  duck = duck,
  projectile = projectile,
  bystander = bystander,
  prize = prize,
  frontmost_first = frontmost_first,
}
