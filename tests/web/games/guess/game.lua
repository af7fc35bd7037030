-- No picture and no controls: find the number 7. A guess of 13 breaks the game.
local fray = require("fray")

local game = fray.game {
  name = "guess",
  author = "Fray",
  version = "1.0.0",
  players = { min = 1, max = 1 },
  player_state = { "hint: string -- how the last guess went" },
  player_action = { "number: int 0..20 -- your guess" },
}

function game.init(state) state.hint = "<img src=x onerror=alert(1)>" end
function game.observe(state) return { hint = state.hint } end

function game.allows(_, _, action)
  if action.number == 0 then return false, "<b>zero</b> is no guess" end
  return true
end

function game.step(state, actions)
  local number = actions[1] and actions[1].number or 0
  if number == 13 then error("<i>unlucky</i>") end
  if number == 7 then fray.finish({ 10 }, "found it") end
  state.hint = number < 7 and "too low" or "too high"
end

return game
