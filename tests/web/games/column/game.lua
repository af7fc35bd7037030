-- Played by clicks: take turns to claim cells of a 3 by 3 board. The middle column wins.
local fray = require("fray")

local game = fray.game {
  name = "column",
  author = "Fray",
  version = "1.0.0",
  players = { min = 2, max = 2 },
  player_state = { "owners: int[] -- of each cell, row by row from the top left, or 0" },
  player_action = { "cell: int 0..8" },
}

local COLORS = { [0] = "#27303f", "#5b9dff", "#ff6b6b" }

function game.init(state)
  state.owners, state.seat = { 0, 0, 0, 0, 0, 0, 0, 0, 0 }, 1
end

function game.waiting_for(state) return { state.seat } end
function game.observe(state) return { owners = state.owners } end

function game.legal(state)
  local actions = {}
  for place, owner in ipairs(state.owners) do
    if owner == 0 then actions[#actions + 1] = { cell = place - 1 } end
  end
  return actions
end

function game.step(state, actions)
  local seat, owners = state.seat, state.owners
  if not actions[seat] then return fray.finish() end
  owners[actions[seat].cell + 1] = seat
  state.seat = 3 - seat
  if owners[2] == seat and owners[5] == seat and owners[8] == seat then
    fray.set_score(seat, 1)
    fray.finish()
  end
end

function game.render(state, scene)
  scene:grid(3, 3)
  for cell = 0, 8 do
    scene:draw {
      id = "cell" .. cell,
      shape = "rect",
      color = COLORS[state.owners[cell + 1]],
      position = { cell % 3, cell // 3 },
      action = { cell = cell },
    }
  end
end

return game
