-- A map's script: 1,000 entities that think on every tick.
local fray = require("fray")

fray.class("thinker", {
  spawn = function(self) self.next_think = fray.time() end,
  think = function(self)
    self.health = self.health % 100 + 1
    self.next_think = fray.time() + 1 / 60
  end,
})

fray.on_start(function()
  for _ = 1, 1000 do
    fray.spawn("thinker")
  end
end)
