-- For a client module. Each shot is told of in every way there is, and knocks the crate down.
local fray = require("fray")

local game = fray.game {
  name = "booth",
  author = "Fray",
  version = "1.2.0",
  players = { min = 1, max = 2 },
  tick_rate = 20,
  snapshot_rate = 10,
  player_state = { "tick: int" },
  player_action = { "shoot: bool" },
  options = { "wind: int = 0" },
  live_options = { "wind" },
}

function game.init(state)
  state.shots = 0
  fray.precache("lamp.gif")
  fray.precache("ping.wav")
end

function game.join() end
function game.leave() end
function game.observe() return { tick = fray.tick() } end

function game.step(state, actions)
  if not (actions[1] and actions[1].shoot) then return end
  state.shots = state.shots + 1
  fray.set_score(1, 10 * state.shots)
  fray.send(nil, "shot", { tick = fray.tick() + 1 })
end

function game.render(state, scene)
  scene:grid(16, 8)
  scene:background("#000000")
  scene:draw { id = "post", color = "#ffffff", position = { 15, 0 } }
  if state.shots < 2 then
    local data, grey = { hits = state.shots }, "#888888"
    scene:draw { id = "crate", color = grey, position = { 2, 2 }, class = "crate", data = data }
  end
  scene:data { shots = state.shots }
end

return game
