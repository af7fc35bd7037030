-- Only seat 1 is asked, three times. Its state lists what the game took from it.
local fray = require("fray")
local game = fray.game {
  name = "tally",
  author = "Tests",
  version = "1.0.0",
  turn_ms = 60000,
  players = { min = 1, max = 2 },
  player_state = { "taken: int[]" },
  player_action = { "number: int 0..9" },
}
function game.init(state, match)
  state.taken, state.seats = {}, match.players
end
function game.waiting_for() return { 1 } end
function game.observe(state) return { taken = state.taken } end
function game.allows(_, _, action) return action.number ~= 7, "seven is unlucky" end
function game.step(state, actions)
  table.insert(state.taken, actions[1] and actions[1].number or -1)
  if #state.taken == 3 then
    fray.finish({ table.unpack({ 2.5, 0 }, 1, state.seats) }, "three taken")
  end
end
function game.house() return { number = 4 } end
function game.render() end
return game
