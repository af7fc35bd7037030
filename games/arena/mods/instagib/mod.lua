-- Instagib: one shot kills. The railgun and its endless ammunition are figures, so they are in
-- actors/instagib.json. What figures cannot say is here.
local fray = require("fray")

-- Every weapon, box and power-up extends "item".
fray.on_spawn("item", function(item)
  local supply = item.supply
  local gives = supply.health + supply.armor + supply.power + #supply.weapons
  for _, shots in pairs(supply.ammo) do
    gives = gives + shots
  end
  -- One that gives nothing is another script's, such as a flag.
  if gives > 0 then item:remove() end
end)

-- However much health and armour a map or another mod has given the target.
fray.on_damage("player", function(hit)
  if hit.mod == fray.MOD_RAIL and hit.damage > 0 then
    hit.damage = hit.target.health + hit.target.armor
  end
end)
