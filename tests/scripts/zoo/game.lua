-- A game for scripts to maltreat, on a level from Tiled or in 3D. It relies on nothing but the
-- engine's promises, so any mistake in it is the engine's. The tests write its levels.
local fray = require("fray")

local game = fray.game {
  name = "zoo",
  author = "Tests",
  version = "1",
  players = { min = 2, max = 2 },
  tick_rate = 20,
  capabilities = { "entities", "movement" },
  options = { "map: string" },
  types = { Mood = fray.enum { "calm", "wild" }, Diet = { "meals: int 0..9", "likes: string[]" } },
  entities = {
    fields = { "health: int = 5", "mood: Mood", "prey: entity", "home: vector", "cry: string?" },
    traits = { "diet: Diet", "weight: float = 1" },
    spawn_parameters = { "health", "cry" },
  },
  scripting = {
    hooks = { bite = { "biter: entity", "out victim: entity?", "out damage: int 0..9 = 1" } },
    functions = { feed = { "animal: entity", "meals: int 0..9 = 1", "out health: int" } },
  },
  player_state = { "x: float", "near: int" },
  player_action = {
    "forward: float -1..1",
    "side: float -1..1",
    "yaw: float -180..180",
    "pitch: float -89..89",
    "jump: bool",
    "crouch: bool",
  },
}

local function heal(animal, amount)
  animal.health = math.max(-99, math.min(99, animal.health + amount))
  return animal.health
end

local wolf = { solid = "box", movetype = "fly", shape = "circle", size = { 8, 8, 8 } }

function wolf:spawn() self.next_think = fray.time() end

function wolf:think()
  self.velocity = { math.random(-50, 50), math.random(-50, 50) }
  self.next_think = fray.time() + 0.2
end

function wolf:touch(other)
  local bite = { biter = self, victim = other }
  if fray.hook("bite", bite) and fray.exists(bite.victim) then heal(bite.victim, -bite.damage) end
end

game.classes = {
  wolf = wolf,
  cage = { solid = "trigger", size = { 40, 40, 40 }, touch = wolf.touch },
  player = { solid = "box", shape = "rect" },
}

game.functions = { feed = function(_, animal, meals) return heal(animal, meals) end }

function game.init(state, match) state.in_3d = match.level:find("%.map$") ~= nil end

function game.client_fields() return { "health", "mood", "prey", "home", "cry" } end

function game.put_in_server(state, player)
  player.movetype = state.in_3d and "walk" or "fly"
  player.origin = { 50 * player.seat, 0, state.in_3d and 24 or 0 }
end

function game.step()
  fray.sound("missing.wav")
  fray.after(0.1, function() fray.emit("moon", { at = fray.tick() }) end)
  if fray.tick() % 10 == 0 then fray.spawn("wolf", { origin = { 0, 30, 30 } }) end
end

function game.observe(_, seat)
  local player = fray.player(seat)
  return { x = player.x, near = #fray.find { point = player.origin, radius = 99 } }
end

return game
