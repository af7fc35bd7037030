-- Its every picture can be foreseen from the tick and the seat.
local fray = require("fray")
local game = fray.game {
  name = "lanterns",
  author = "Tests",
  version = "1.0.0",
  players = { min = 2, max = 2 },
  max_ticks = 100000,
  player_state = { "tick: int" },
  player_action = { "wish: int 0..9" },
  options = { "ticks: int = 20", "padding: int = 0 -- makes each event this much larger" },
}
function game.init(state, match) state.options = match.options end
function game.observe() return { tick = fray.tick() } end
function game.step(state)
  fray.set_score(1, fray.tick() + 1)
  if fray.tick() + 1 == state.options.ticks then fray.finish(nil, "dawn") end
end
function game.render(state, scene, seat)
  local tick = fray.tick()
  scene:grid(8, 8)
  scene:draw { id = "moon", asset = "full moon.svg", position = { 0, 0 } }
  scene:draw { id = "lantern" .. tick // 3, shape = "rect", position = { tick % 8, 1 } }
  local words = (seat and "secret of " .. seat or "for all") .. " at " .. tick
  local padding = seat and "" or string.rep("~", state.options.padding)
  scene:draw { id = "words", text = words .. padding, position = { 0, 2 } }
end
return game
