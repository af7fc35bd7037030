-- Each seat goes from its `start` to its `goal`, or with `roam`, from one random place to the next.
local fray = require("fray")

local game = fray.game {
  name = "errands",
  author = "Tests",
  version = "1",
  players = { min = 1, max = 16 },
  tick_rate = 60,
  capabilities = { "entities", "movement" },
  options = { "act_every: int 1..30 = 3", "roam: bool" },
  entities = { level = "yards.map" },
  player_state = {
    "origin: float[]",
    "velocity: float[]",
    "grounded: bool",
    "water_level: int",
    "goal: float[]",
    "travels: string -- the kinds of link on its path",
    "trips: int",
    "mishaps: int -- deaths, and trips that took far longer than was said",
  },
  player_action = {
    "forward: float -1..1",
    "side: float -1..1",
    "yaw: float",
    "pitch: float",
    "jump: bool",
    "crouch: bool",
  },
}

local function named(name) return fray.find({ field = "name", value = name })[1] end

local function list(vector) return { vector.x, vector.y, vector.z } end

local function travels_of(path)
  local seen, kinds = {}, {}
  for _, point in ipairs(path or {}) do
    if not seen[point.travel] then table.insert(kinds, point.travel) end
    seen[point.travel] = true
  end
  return table.concat(kinds, " ")
end

local function send(player)
  local origin = player.origin
  player.goal = fray.options.roam and fray.random_place(origin)
    or named("goal" .. player.seat).origin
  local path, seconds = fray.find_path(origin, player.goal)
  player.travels, player.due = travels_of(path), fray.time() + 2 * (seconds or 100) + 2
end

function game.put_in_server(_, player)
  if player.mishaps then print("mishap at", table.unpack(list(player.origin))) end
  player.movetype, player.solid = fray.MOVE_TYPE_WALK, fray.SOLID_BOX
  player.origin, player.velocity = named("start" .. player.seat).origin, { 0, 0, 0 }
  player.trips, player.mishaps = player.trips or 0, (player.mishaps or -1) + 1
  send(player)
end

function game.post_think(state, player)
  local way = player.goal - player.origin
  if player.liquid & fray.CONTENTS_LAVA ~= 0 or fray.time() > player.due then
    game.put_in_server(state, player)
  elseif fray.dot(way, way) < 24 ^ 2 then
    player.trips = player.trips + 1
    fray.set_score(player.seat, player.trips)
    send(player)
  end
end

local pad = { solid = fray.SOLID_TRIGGER }
local PUSH = { 260, 0, 700 }
function pad:spawn() fray.declare_passage("pad", self, { velocity = PUSH }) end
function pad.touch(_, player) player.velocity = PUSH end

local portal = { solid = fray.SOLID_TRIGGER }
function portal:spawn() fray.declare_passage("teleporter", self, { to = named("exit").origin }) end
function portal.touch(_, player)
  player.origin, player.velocity = named("exit").origin, { 0, 0, 0 }
end

local fire = { solid = fray.SOLID_TRIGGER }
function fire:spawn() fray.declare_passage("hazard", self) end
function fire.touch(_, player) game.put_in_server(nil, player) end

local wall = { solid = fray.SOLID_PART }
function wall:spawn() fray.declare_passage("fixture", self) end

local UP = { 0, 0, 120 }
local function mover(kind)
  local class = { movetype = fray.MOVE_TYPE_PUSH, solid = fray.SOLID_PART }
  function class:spawn() fray.declare_passage(kind, self, { to = UP, speed = 200 }) end
  function class:touch()
    if self.z == 0 then self:move_to(UP, 200) end
  end
  return class
end

game.classes = {
  mark = {},
  pad = pad,
  portal = portal,
  fire = fire,
  wall = wall,
  lift = mover("lift"),
  door = mover("door"),
}

function game.init() end

function game.observe(_, seat)
  local player = fray.player(seat)
  return {
    origin = list(player.origin),
    velocity = list(player.velocity),
    grounded = player.ground ~= nil,
    water_level = player.water_level,
    goal = list(player.goal),
    travels = player.travels,
    trips = player.trips,
    mishaps = player.mishaps,
  }
end

-- It looks anywhere but where it goes.
function game.house(me, memory)
  return (fray.steer(memory, me, me.goal, { math.random(-60, 60), math.random(-180, 180) }))
end

return game
