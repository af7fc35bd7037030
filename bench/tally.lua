-- A game that costs next to nothing, so that a turn of it shows what the server costs.
local fray = require("fray")

local game = fray.game {
  name = "tally",
  author = "Fray",
  version = "1.0.0",
  players = { min = 1, max = 1 },
  player_state = { "total: int", "filling: string -- brings a turn to about 200 bytes" },
  player_action = { "number: int 0..9" },
}

local FILLING = ("."):rep(180)

function game.init(state) state.total = 0 end
function game.observe(state) return { total = state.total, filling = FILLING } end
function game.step(state, actions) state.total = state.total + actions[1].number end

function game.render(state, scene)
  scene:grid(10, 1)
  scene:draw { id = "counter", shape = "circle", position = { state.total % 10, 0 } }
end

return game
