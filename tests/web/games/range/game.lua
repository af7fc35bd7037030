-- For the stock client. A ball's place tells the tick, and the client data list what was sent.
local fray = require("fray")

local game = fray.game {
  name = "range",
  author = "Fray",
  version = "1.0.0",
  players = { min = 1, max = 3 },
  colors = { "#5b9dff", "#ff6b6b", "#3ddc97" },
  tick_rate = 20,
  snapshot_rate = 10,
  capabilities = { "commands" },
  player_state = { "tick: int" },
  player_action = { "x: float", "y: float", "fire: bool", "jump: bool", "buy: string" },
  controls = {
    pointer = { x = "x", y = "y", down = "fire" },
    keys = { j = { jump = true } },
  },
  options = { "camera: int = 0 -- how far to the right the view is" },
  live_options = { "camera" },
  console = { "finish -- ends the match" },
}

function game.init(state)
  state.sent = {}
  fray.precache("lamp.gif")
  fray.precache("ping.wav")
end

function game.join() end
function game.leave() end
function game.observe() return { tick = fray.tick() } end
function game.command() fray.finish(nil, "asked to") end

function game.step(state, _, commands)
  for seat, list in pairs(commands) do
    for _, command in ipairs(list) do
      local sent = { seat = seat, seen = command.seen_tick, tick = fray.tick() }
      for name, value in pairs(command.action) do
        sent[name] = value
      end
      table.insert(state.sent, sent)
      if sent.fire then fray.sound { name = "ping.wav", position = { sent.x, sent.y } } end
    end
  end
end

function game.render(state, scene)
  scene:grid(16, 9)
  scene:background("#102030")
  scene:camera(fray.options.camera, 0)
  scene:draw {
    id = "ball",
    shape = "circle",
    color = "#ff0000",
    position = { fray.tick() % 120 / 8, 4 },
  }
  scene:draw {
    id = "shop",
    color = "#0000ff",
    position = { 14, 0 },
    size = { 2, 1 },
    hud = true,
    action = { buy = "hat" },
  }
  scene:data { sent = state.sent }
end

return game
