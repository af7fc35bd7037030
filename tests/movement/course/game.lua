-- A player who tells all that movement has told of it. course.py draws the level.
local fray = require("fray")

local game = fray.game {
  name = "course",
  author = "Tests",
  version = "1",
  players = { min = 1, max = 2 },
  tick_rate = 60,
  capabilities = { "entities", "movement" },
  options = {
    "x: float",
    "y: float",
    "z: float = 24",
    "flying: bool",
    "spin: float",
    "again: bool",
    "over: bool",
  },
  live_options = { "again", "over" },
  entities = { level = "course.map" },
  player_state = {
    "origin: float[]",
    "velocity: float[]",
    "yaw: float",
    "eye: float",
    "ground: string",
    "touched: string",
    "water_level: int",
    "crouched: bool",
    "jumped: bool",
    "landing_speed: float",
  },
  player_action = {
    "forward: float -1..1",
    "side: float -1..1",
    "yaw: float -360..360",
    "pitch: float -89..89",
    "jump: bool",
    "crouch: bool",
  },
}

local lift = { movetype = fray.MOVE_TYPE_PUSH, solid = fray.SOLID_PART }

function lift:arrived() self.next_think = fray.time() + 0.5 end

function lift:think() self:move_to({ 0, 0, self.z > 0 and 0 or 150 }, 100) end

function lift:spawn()
  if fray.options.spin == 0 then return self:arrived() end
  self.spin = { 0, fray.options.spin, 0 }
end

local portal = { solid = fray.SOLID_TRIGGER }

function portal.touch(_, player)
  player.origin, player.velocity, player.angles = { 3000, 0, 24 }, { 0, 0, 0 }, { 0, 90, 0 }
  player.warps = player.warps + 1
end

local walker = { solid = fray.SOLID_BOX, shape = "rect" }

function walker:touch(other)
  if other.class ~= "world" then self.touched = other.class end
end

game.classes = { player = walker, lift = lift, portal = portal }

function game.init() end

function game.put_in_server(_, player)
  local options = fray.options
  player.movetype = options.flying and fray.MOVE_TYPE_SPECTATE or fray.MOVE_TYPE_WALK
  player.origin = { options.x, options.y + 100 * (player.seat - 1), options.z }
end

function game.step()
  if fray.options.again and fray.server_flags() == 0 then
    fray.set_server_flags(1)
    fray.change_level("course.map")
  end
  if fray.options.over then fray.finish() end
end

local function list(vector) return { vector.x, vector.y, vector.z } end

function game.observe(_, seat)
  local player = fray.player(seat)
  return {
    origin = list(player.origin),
    velocity = list(player.velocity),
    yaw = player.angles.y,
    eye = player.eye,
    ground = player.ground and player.ground.class or "",
    touched = player.touched or "",
    water_level = player.water_level,
    crouched = player.crouched,
    jumped = player.jumped,
    landing_speed = player.landing_speed,
  }
end

return game
