-- A busy 3D game: players and sparks come and go on either side of a wall, with noise.
local fray = require("fray")

local game = fray.game {
  name = "bazaar",
  author = "Tests",
  version = "1",
  players = { min = 3, max = 3 },
  tick_rate = 60,
  snapshot_rate = 20,
  max_ticks = 140,
  capabilities = { "entities", "movement" },
  entities = { level = "bazaar.map", own_scene = false },
  types = { Mood = fray.enum { "calm", "cross" } },
  player_state = { "tick: int" },
  player_action = {
    "forward: float -1..1",
    "side: float -1..1",
    "yaw: float",
    "pitch: float",
    "jump: bool",
    "crouch: bool",
    "count: int = 7",
    "mood: Mood",
    "word: string?",
  },
}

game.classes = {
  player = { movetype = fray.MOVE_TYPE_WALK, shape = "rect", size = { 32, 32, 56 } },
  spark = {
    movetype = fray.MOVE_TYPE_FLY,
    shape = "rect",
    size = { 4, 4, 4 },
    think = function(self) self:remove() end,
  },
}

function game.init() end

function game.put_in_server(_, player) player.origin = { 900 * player.seat - 1500, 0, 30 } end

function game.start_frame()
  local place = { math.random(-900, 900), math.random(-900, 900), 50 }
  fray.spawn("spark", {
    origin = place,
    velocity = { 0, math.random(-2000, 2000), 0 },
    next_think = fray.time() + math.random() / 2,
    visible_to = math.max(math.random(-9, 3), 0),
  })
  fray.sound { name = "tick.wav", position = place, volume = 0.25, pitch = 1.5, maker = 2 }
  fray.particles { position = place, gravity = -2.5, count = 3, color = "red", glowing = true }
  fray.send(1, "news", { tick = fray.tick() })
end

function game.observe() return { tick = fray.tick() } end

function game.house() return { forward = 1, yaw = 90 } end

function game.render(_, scene, seat)
  if seat ~= 2 or fray.tick() % 40 < 20 then
    scene:draw { id = "clock", text = (seat or 0) .. ":" .. fray.tick() // 10, hud = true }
  end
end

return game
