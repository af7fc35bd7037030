-- This file runs as each level begins. mod.json declares the option and the command, and an editor
-- with the Lua language server completes `fray.on_` with all that the game lets you hook.
local fray = require("fray")

-- Only this table outlasts a level.
local state = fray.state()
state.greetings = state.greetings or 0

local function greet(whom)
  state.greetings = state.greetings + 1
  print(("%s, %s! That makes %d."):format(fray.options.my_mod_greeting, whom, state.greetings))
end

fray.on_start(function() greet("world") end)

fray.on_command(function(command)
  if command.name == "my_mod_greet" then greet("seat " .. command.seat) end
end)
