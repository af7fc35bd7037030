-- A plate that uses its target for as long as something heavy is on it. In vault.map, one
-- func_wall has the key "script" "vault_plate.lua", so a hook without a class hears only that one.
local fray = require("fray")

local function weight_on(plate)
  local above = plate.origin + (plate.mins + plate.maxs) / 2 + { 0, 0, 16 }
  for _, thing in ipairs(fray.find { point = above, radius = 14 }) do
    if thing.class == "func_crate" or fray.is_alive(thing) then return thing end
  end
end

fray.on_spawn(function(plate)
  fray.every(0.1, function()
    local weight = weight_on(plate)
    plate.color = weight and "#80ff90" or nil
    if weight then fray.fire_targets(plate, weight) end
  end, plate)
end)
