-- Every seat is asked at every tick. Its state lists what the game took from it.
local fray = require("fray")
local game = fray.game {
  name = "ledger",
  author = "Tests",
  version = "1.0.0",
  turn_ms = 60000,
  players = { min = 1, max = 4 },
  player_state = { "taken: int[]" },
  player_action = { "number: int 0..9" },
  options = { "ticks: int 1.. = 3", "fault: string" },
}
function game.init(state, match)
  assert(fray.options.fault ~= "init", "a fault in init")
  state.taken = {}
  for seat = 1, match.players do
    state.taken[seat] = {}
  end
end
function game.observe(state, seat) return { taken = state.taken[seat] } end
function game.allows(_, _, action) return action.number ~= 7, "seven is unlucky" end
function game.step(state, actions)
  assert(fray.options.fault ~= "step", "a fault in step")
  while fray.options.fault == "loop" do
  end
  local sums = {}
  for seat, taken in ipairs(state.taken) do
    table.insert(taken, actions[seat] and actions[seat].number or -1)
    sums[seat] = 0
    for _, number in ipairs(taken) do
      sums[seat] = sums[seat] + number
    end
  end
  if fray.tick() + 1 == fray.options.ticks then fray.finish(sums) end
end
function game.house() return { number = 4 } end
function game.render() end
return game
