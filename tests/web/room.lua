-- Moves things about in the room of space_games.py, by the tick alone.
local fray = require("fray")
local game = fray.game {
  name = "room",
  author = "Tests",
  version = "1",
  players = { min = 2, max = 2 },
  tick_rate = 60,
  player_state = { "tick: int" },
  player_action = { "echo: int" },
}
function game.init(state) state.tick = 0 end
function game.observe(state) return { tick = state.tick } end
function game.house(state) return { echo = 1000 + state.tick } end
function game.step(state)
  state.tick = state.tick + 1
  if state.tick == 250 then
    fray.particles { position = { 0, 0, 100 }, count = 1, size = 16, life = 1, color = "#ff00ff" }
  end
end
function game.render(state, scene, seat)
  local tick = state.tick
  scene:draw { id = "world", level = "room.map", part = 0 }
  scene:draw { id = "door", level = "room.map", part = 1, position = { 0, 0, 100 - tick / 2 } }
  for number, yaw in ipairs { 90, -90 } do
    scene:draw {
      id = "player" .. number,
      seat = number,
      eye = 8,
      rotation = yaw,
      color = "white",
      shape = "rect",
      position = { 0, 0, 40 * number - 40 },
      size = { 8, 8, 8 },
    }
  end
  if tick >= 130 then
    scene:draw { id = "lamp", light = 48, color = "red", position = { 0, 0, -56 } }
  end
  if seat == 2 then
    scene:draw {
      id = "badge",
      hud = true,
      shape = "rect",
      color = "#c8c800",
      size = { 16, 1 },
      position = { 0, 8 },
    }
  end
end
return game
