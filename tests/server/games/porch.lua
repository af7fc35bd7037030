-- Its state logs all that it hears. A seat scores its numbers, and the bonus with each.
local fray = require("fray")
local game = fray.game {
  name = "porch",
  author = "Tests",
  version = "1.0.0",
  turn_ms = 60000,
  players = { min = 1, max = 4 },
  max_ticks = 1000000,
  types = { Sky = fray.enum { "sun", "rain" } },
  player_state = { "log: string[]", "score: int" },
  player_action = { "number: int 0..9" },
  options = {
    "ticks: int 0.. = 1000000",
    "bonus: int 0..9 = 0 -- added to each number",
    "motto: string",
    "sky: Sky",
    "lucky: int[]",
    "ballast: int = 0",
  },
  live_options = { "ticks", "bonus", "motto", "sky" },
  console = { "shout -- writes in the log" },
}
function game.init(state, match)
  state.log, state.scores, state.ballast = {}, {}, {}
  for seat = 1, match.players do
    state.scores[seat] = 0
  end
  for i = 1, fray.options.ballast do
    state.ballast[i] = math.random(0)
  end
  assert(fray.options.motto ~= "fail", "a fault in init")
end
function game.join(state, seat) table.insert(state.log, "join " .. seat) end
function game.leave(state, seat) table.insert(state.log, "leave " .. seat) end
function game.command(state, seat, name, argument)
  table.insert(state.log, name .. " " .. seat .. " " .. argument)
end
function game.observe(state, seat)
  assert(fray.present(seat), "a vacant seat is observed")
  return { log = state.log, score = state.scores[seat] }
end
function game.step(state, actions)
  state.add = state.add or require("adder")()
  state.chance = math.random(1000)
  for seat, action in pairs(actions) do
    state.scores[seat] = state.add(state.scores[seat], action.number + fray.options.bonus)
    fray.set_score(seat, state.scores[seat])
    fray.send(seat, "whisper", { words = "whisper at " .. fray.tick() })
  end
  if fray.tick() + 1 >= fray.options.ticks then fray.finish(state.scores) end
end
function game.house(_, memory)
  memory.turns = (memory.turns or 0) + 1
  return { number = (memory.turns + math.random(5)) % 10 }
end
function game.render(_, scene, seat)
  scene:grid(4, 4)
  local words = (seat and "secret" or "for all") .. " at " .. fray.tick()
  scene:draw { id = "words", text = words, position = { 0, 0 }, size = { 4, 1 } }
end
return game
