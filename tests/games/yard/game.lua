-- The least 3D game: a floor, stairs, a pool, a lift that never rests, a crate and two lights.
local fray = require("fray")

local game = fray.game {
  name = "yard",
  author = "Tests",
  version = "1",
  players = { min = 1, max = 8 },
  tick_rate = 60,
  capabilities = { "entities", "movement" },
  colors = { "red", "blue", "green", "yellow", "orange", "purple", "white", "gray" },
  options = { "map: string -- another level" },
  entities = { level = "yard.map", fields = { "height: float = 64", "speed: float = 100" } },
  types = { Point = { "x: float", "y: float", "z: float" } },
  player_state = { "origin: Point", "velocity: Point", "ground: string", "water_level: int" },
  player_action = {
    "forward: float -1..1",
    "side: float -1..1",
    "yaw: float -360..360",
    "pitch: float -90..90",
    "jump: bool",
    "crouch: bool",
  },
}

local lift = { movetype = fray.MOVE_TYPE_PUSH, solid = fray.SOLID_PART }

function lift:spawn()
  self.bottom = self.origin
  self:arrived()
end

function lift:arrived() self.next_think = fray.time() + 1 end

function lift:think()
  self.rising = not self.rising
  self:move_to(self.bottom + { 0, 0, self.rising and self.height or 0 }, self.speed)
end

lift.blocked = lift.think

game.classes = {
  player = {
    movetype = fray.MOVE_TYPE_WALK,
    solid = fray.SOLID_BOX,
    shape = "rect",
    mins = { -16, -16, -24 },
    maxs = { 16, 16, 32 },
    eye = 22,
  },
  info_player_start = {},
  func_plat = lift,
  crate = {
    movetype = fray.MOVE_TYPE_TOSS,
    solid = fray.SOLID_BOX,
    shape = "rect",
    size = { 32, 32, 32 },
    color = "#a07040",
  },
}

function game.init() end

function game.put_in_server(_, player)
  local starts = fray.find { class = "info_player_start" }
  local start = starts[(player.seat - 1) % math.max(#starts, 1) + 1]
  if start then
    player.origin, player.angles = start.origin, start.angles
  end
end

local function point(vector) return { x = vector.x, y = vector.y, z = vector.z } end

function game.observe(_, seat)
  local player = fray.player(seat)
  return {
    origin = point(player.origin),
    velocity = point(player.velocity),
    ground = player.ground and player.ground.class or "",
    water_level = player.water_level,
  }
end

return game
