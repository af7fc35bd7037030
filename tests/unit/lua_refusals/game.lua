-- For test_lua_refusals.c: a game that allocates in many ways.
local fray = require("fray")

local game = fray.game {
  name = "yard",
  author = "Tests",
  version = "1",
  players = { 1, 1 },
  capabilities = { "entities" },
  tick_rate = 10,
  console = { "shout" },
  entities = { level = "first.tmj", traits = { "tags: string[]" } },
  player_state = { "crates: int[]" },
  player_action = { "move: int 0..3" },
  scripting = {
    hooks = { bid = { "out amount: int" } },
    functions = { pay = { "amount: int", "out word: string" } },
  },
}

game.classes = {
  crate = {
    tags = { "old" },
    size = { 2, 2 },
    shape = "rect",
    think = function(self) self.text = tostring(self.origin) end,
    next_think = 0,
  },
}

game.functions = { pay = function(_, amount) return ("$"):rep(amount) end }

game.listeners = { news = function(state, data) state.news = fray.to_json(data) end }

local function dive(depth) return depth > 0 and 1 + dive(depth - 1) or 0 end

function game.init(state)
  local rounds = 0
  fray.every(0.1, function() rounds = rounds + dive(40) end)
  state.seen = fray.parse_json('{"b": [3, 1, 2], "a": {}}')
end

function game.command(state, _, _, text) state.shout = text:upper() end

function game.step(state, actions)
  local details = { amount = actions[1].move }
  fray.hook("bid", details)
  state[fray.spawn("crate", { x = details.amount })] = require("late").mark
  state.caught = { pcall(fray.spawn, "crate", { x = {} }) }
  state.handled = { xpcall(error, function(why) return why .. "!" end, "no") }
  table.sort(state.seen.b, function(a, b) return tostring(a) > tostring(b) end)
end

function game.observe() return { crates = { #fray.find { class = "crate" } } } end

function game.legal() return { { move = 1 }, { move = 2 } } end

function game.allows(_, _, action) return action.move > 0, "too low" end

function game.render(state, scene) scene:data { said = state.shout } end

function game.house(view, memory)
  memory[#memory + 1] = view
  return { move = 2 }
end

return game
