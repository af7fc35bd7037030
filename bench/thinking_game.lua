-- The thinkers of bench/thinkers.lua, as a game's own: no instruction is counted, and no time.
local fray = require("fray")

local game = fray.game({
  name = "thinking",
  author = "Fray",
  version = "1.0.0",
  players = { min = 1, max = 1 },
  tick_rate = 60,
  capabilities = { "entities" },
  options = { "thinkers: int = 0" },
  entities = { fields = { "health: int" } },
  player_state = { "tick: int" },
  player_action = { "nothing: bool" },
})

game.classes = {
  thinker = {
    spawn = function(self) self.next_think = fray.time() end,
    think = function(self)
      self.health = self.health % 100 + 1
      self.next_think = fray.time() + 1 / 60
    end,
  },
  world = {
    spawn = function()
      for _ = 1, fray.options.thinkers do
        fray.spawn("thinker")
      end
    end,
  },
}

function game.init() end

function game.observe() return { tick = fray.tick() } end

return game
