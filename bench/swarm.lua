-- Four players steer, and twelve drones turn about once a second. bench/colyseus/server.mjs is the
-- same game.
local fray = require("fray")

local SIDE, SPEED, HASTE, DRONES = 1000, 120, 0.3, 12

local game = fray.game({
  name = "swarm",
  author = "Fray",
  version = "1.0.0",
  players = { min = 1, max = 4 },
  tick_rate = 20,
  capabilities = { "entities" },
  entities = { grid = { SIDE, SIDE } },
  player_state = { "x: float", "y: float" },
  player_action = { "x: float -1..1", "y: float -1..1" },
})

local function place(mover)
  mover.shape, mover.size, mover.movetype = "circle", { 10, 10 }, fray.MOVE_TYPE_FLY
  mover.origin = { math.random() * SIDE, math.random() * SIDE }
end

local function wander(drone)
  drone.velocity_x = (math.random() * SIDE - drone.x) * HASTE
  drone.velocity_y = (math.random() * SIDE - drone.y) * HASTE
  drone.next_think = fray.time() + 0.5 + math.random()
end

game.classes = {
  world = {
    spawn = function()
      for _ = 1, DRONES do
        fray.spawn("drone")
      end
    end,
  },
  drone = {
    spawn = function(drone)
      place(drone)
      wander(drone)
    end,
    think = wander,
  },
}

function game.init() end

function game.put_in_server(_, player) place(player) end

function game.move(_, player, command)
  player.velocity_x, player.velocity_y = command.action.x * SPEED, command.action.y * SPEED
end

function game.observe(_, seat)
  local player = fray.player(seat)
  return { x = player.x, y = player.y }
end

return game
