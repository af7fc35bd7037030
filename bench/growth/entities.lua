-- `size` entities of one class, on a square that grows with them, so that each has as much room.
-- With a map, it is in 3D.
local fray = require("fray")

local ROOM = 64

local game = fray.game {
  name = "entities",
  author = "Fray",
  version = "1.0.0",
  players = { min = 1, max = 1 },
  tick_rate = 20,
  capabilities = { "entities" },
  entities = { grid = { 100, 100 }, fields = { "target: entity" } },
  options = { "work: string", "size: int", "map: string" },
  player_state = { "count: int" },
  player_action = { "number: int 0..9" },
}

local function nothing() end
local function spread(width) return (math.random() - 0.5) * width end

local function scatter(class)
  local side = ROOM * math.sqrt(fray.options.size)
  return fray.spawn(class, {
    origin = { spread(side), spread(side), fray.options.map == "" and 0 or 9 },
    velocity = { spread(200), spread(200) },
  })
end

local function in_each_tick(act)
  return function(self)
    self.next_think = fray.time() + 0.05
    act(self)
  end
end

local function look_around(self, tick)
  return fray.find { point = self.origin, radius = ROOM, tick = tick }
end

local function trace_ahead(self, tick)
  return fray.trace(self.origin, self.origin + self.velocity, { ignore = self, tick = tick })
end

local function lately() return fray.tick() - math.random(12) end

game.classes = {
  drifting = { shape = "rect", size = { 16, 16, 16 }, movetype = "fly" },
  colliding = {
    extends = "drifting",
    solid = "box",
    blocked = function(self, _, trace) self.velocity = trace.velocity * -1 end,
  },
  touching = { extends = "drifting", solid = "trigger", touch = nothing },
  searching = {
    extends = "drifting",
    next_think = 0,
    think = in_each_tick(look_around),
  },
  naming = {
    extends = "searching",
    spawn = function(self) self.name = "number " .. self.id end,
    think = in_each_tick(function(self)
      fray.find { field = "name", value = self.name }
      fray.find { class = "player" }
    end),
  },
  tracing = { extends = "colliding", next_think = 0, think = in_each_tick(trace_ahead) },
  rewinding = {
    extends = "tracing",
    think = in_each_tick(function(self)
      look_around(self, lately())
      trace_ahead(self, lately())
    end),
  },
  herded = { extends = "colliding", spawn = look_around },
  fleeting = {
    extends = "drifting",
    spawn = function(self)
      self.name, self.next_think = "number " .. self.id, fray.time() + 0.5 * math.random()
      fray.after(1, nothing, self)
    end,
    think = function(self)
      self:remove()
      scatter("fleeting")
    end,
  },
  mapped = {},
}

function game.init() end

function game.populated()
  for _ = 1, fray.options.size do
    scatter(fray.options.work)
  end
end

function game.step()
  for _, one in ipairs(fray.find { class = "herded" }) do
    one.x = one.x + spread(1)
    look_around(one)
    trace_ahead(one)
  end
end

function game.observe() return {} end

return game
