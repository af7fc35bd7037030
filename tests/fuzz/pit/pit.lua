-- Leaves one of everything in a savegame: closures, classes, hooks, timers, listeners and options.
local fray = require("fray")

local Tally = {}
Tally.__index = Tally
function Tally:add(amount) self.sum = self.sum + amount end

local tally = setmetatable({ sum = 0.5, [true] = "yes" }, Tally)
tally.own = tally

fray.class("ball", { shape = "circle", size = { 8, 8, 8 }, movetype = fray.MOVE_TYPE_BOUNCE })

fray.on_start(function()
  local ball = fray.spawn("ball", { origin = { 0, 0, 90 } })
  ball.think = function(self)
    tally:add(self.origin.z)
    self.next_think = fray.time() + 0.05
  end
  ball.next_think = fray.time() + 0.05
  fray.every(0.1, function() fray.emit("beat", { sum = tally.sum }) end, ball)
  fray.sequence { function() fray.sound { name = "sounds/horn.wav" } end, 0.2, rounds = 9 }
  fray.set_option("sv_gravity", 500)
end)

fray.listen("beat", function(_, beat) fray.state().last = beat end)
fray.on_use("func_door", function() tally:add(1) end)
