-- Shows every part of a level but the triggers, where the mapper put it.
local fray = require("fray")
local game = fray.game {
  name = "surveyor",
  author = "Tests",
  version = "1",
  players = { min = 1, max = 1 },
  tick_rate = 1,
  options = { "map: string" },
  player_state = { "nothing: bool" },
  player_action = { "nothing: bool" },
}
function game.init() end
function game.observe() return {} end
function game.step() end
function game.render(_, scene)
  local level = fray.level(fray.options.map)
  scene:draw { id = "world", level = level.name, part = 0 }
  for _, object in ipairs(level:objects()) do
    if (object.part or 0) > 0 and not object.class:find("^trigger") then
      scene:draw {
        id = "part" .. object.part,
        level = level.name,
        part = object.part,
        position = object.origin,
      }
    end
  end
end
return game
