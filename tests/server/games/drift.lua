-- A dot drifts until tick `moving`. A seat that pokes gets a point, a badge that only it sees for a
-- few ticks, and a whisper.
local fray = require("fray")
local game = fray.game {
  name = "drift",
  author = "Tests",
  version = "2.0.0",
  tick_rate = 100,
  snapshot_rate = 25,
  players = { min = 1, max = 2 },
  capabilities = { "commands" },
  player_state = { "tick: int" },
  player_action = { "poke: bool" },
  options = { "moving: int = 1000000", "out: int = 1000000", "toil: float = 0" },
}
function game.init(state)
  state.poked = {}
  fray.precache("ping.wav")
end
function game.waiting_for() return fray.tick() < fray.options.out and { 1, 2 } or { 2 } end
function game.observe() return { tick = fray.tick() } end
function game.house() return { poke = fray.tick() % 7 == 0 } end
function game.step(state, _, commands)
  for _ = 1, fray.options.toil do
    state.toil = state.toil
  end
  for seat, list in ipairs(commands) do
    for _, command in ipairs(list) do
      if command.action.poke and fray.tick() < fray.options.moving + 1000 * (2 - seat) then
        state.poked[seat] = fray.tick()
        fray.set_score(seat, fray.tick())
        fray.send(seat, "whisper", { seat = seat, seen = command.seen_tick })
        fray.sound { name = "ping.wav", position = { seat, 0.5 } }
      end
    end
  end
end
function game.render(state, scene, seat)
  scene:draw { id = "dot", position = { math.min(fray.tick(), fray.options.moving) / 8, 0 } }
  if state.poked[seat] and fray.tick() < state.poked[seat] + 6 then
    scene:draw { id = "badge", text = seat, class = "badge", data = { at = state.poked[seat] } }
  end
end
return game
