-- The level's script.
local fray = require("fray")
local heard = {} -- luacheck: ignore 241 (it is there to be saved)

fray.class("gem", { extends = "crate", spawn = function(self) self.tags = { "new" } end })
fray.on_bid(function(bid) bid.amount = #fray.pay(bid.amount + 1) end)
fray.on_think("crate", function(crate) heard[crate] = crate.tags end)
fray.on_tick(function()
  fray.emit("news", { words = (("a b"):gsub("%a", string.upper)) })
  pcall(fray.after, 0, function() fray.spawn("gem"):remove() end)
end)
