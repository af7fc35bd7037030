-- For `fray doctor`: a game in which every action is legal, so that any miss is a fault.
local fray = require("fray")

local game = fray.game {
  name = "checkup",
  author = "Fray",
  version = "1.0.0",
  players = { min = 1, max = 1 },
  max_ticks = 3,
  player_state = { "tick: int" },
  player_action = { "number: int 0..9" },
}

function game.init() end

function game.observe() return { tick = fray.tick() } end

function game.step() end

return game
