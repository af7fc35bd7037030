-- Each seat bids once a tick, and the highest total wins. A seat's view names only that seat.
-- Tests put code in place of the marks in brackets.
local fray = require("fray")
local game = fray.game {
  name = "bids",
  author = "Tests",
  version = "1.0.0",
  turn_ms = 20000, --[[head]]
  players = { min = 2, max = 4 },
  options = { "turns: int 1..1000 = 2" },
  player_state = { "you: int", "turn: int" },
  player_action = { "bid: int 0..99" },
}
function game.init(state, match)
  state.turn, state.totals = 0, {}
  for seat = 1, match.players do
    state.totals[seat] = 0
  end
end
function game.observe(state, seat) return { you = seat, turn = state.turn } end
function game.step(state, actions)
  for seat, total in ipairs(state.totals) do
    state.totals[seat] = total + (actions[seat] and actions[seat].bid or 0) --[[step]]
  end
  state.turn = state.turn + 1
  if state.turn == fray.options.turns then fray.finish(state.totals) end
end
function game.house() return { bid = 50 } end
function game.render(state, scene, seat)
  scene:grid(4, 1)
  local text = (seat and "seat " .. seat or "spectator") .. " at " .. state.turn
  scene:draw { id = "view", position = { 0, 0 }, size = { 4, 1 }, text = text }
end
return game
