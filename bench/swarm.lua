-- Sixteen things that move and bounce, four of them steered. bench/colyseus/server.mjs is the same.
local fray = require("fray")

local SIDE, SPEED, DRONES = 1000, 120, 12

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

game.classes = { drone = {} }

local function launch(state, mover)
  local heading = math.random() * 2 * math.pi
  mover.shape, mover.size, mover.movetype = "circle", { 10, 10 }, fray.MOVE_TYPE_FLY
  mover.origin = { math.random() * SIDE, math.random() * SIDE }
  mover.velocity = { SPEED * math.cos(heading), SPEED * math.sin(heading) }
  table.insert(state.movers, mover)
end

function game.init(state) state.movers = {} end

game.classes.world = {
  spawn = function()
    for _ = 1, DRONES do
      launch(fray.state(), fray.spawn("drone"))
    end
  end,
}

game.put_in_server = launch

function game.start_frame(state)
  for _, mover in ipairs(state.movers) do
    if fray.exists(mover) then
      local x, y = mover.x, mover.y
      if x < 0 or x > SIDE then mover.velocity_x = x < 0 and SPEED or -SPEED end
      if y < 0 or y > SIDE then mover.velocity_y = y < 0 and SPEED or -SPEED end
    end
  end
end

function game.move(_, player, command)
  player.velocity_x, player.velocity_y = command.action.x * SPEED, command.action.y * SPEED
end

function game.observe(_, seat)
  local player = fray.player(seat)
  return { x = player.x, y = player.y }
end

return game
