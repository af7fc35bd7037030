-- In real time: the score counts the ticks in which the puck is pushed. A boosted push ends it.
local fray = require("fray")

local game = fray.game {
  name = "slide",
  author = "Fray",
  version = "1.0.0",
  players = { min = 1, max = 1 },
  tick_rate = 20,
  player_state = { "pushes: int" },
  player_action = { "push: bool", "boost: bool" },
  controls = { keys = { d = { push = true }, Space = { boost = true } } },
}

function game.init(state) state.pushes = 0 end
function game.observe(state) return { pushes = state.pushes } end

function game.step(state, actions)
  local action = actions[1]
  if not action or not action.push then return end
  state.pushes = state.pushes + 1
  fray.set_score(1, state.pushes)
  if action.boost then fray.finish(nil, "boosted") end
end

function game.render(state, scene)
  scene:grid(10, 3)
  scene:draw { id = "puck", shape = "circle", position = { state.pushes / 4 % 9, 1 } }
end

return game
