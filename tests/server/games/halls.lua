-- A game of several levels, which tells a player who has begun, who loads and what is carried.
local fray = require("fray")
local game = fray.game {
  name = "halls",
  author = "Tests",
  version = "1",
  players = { min = 1, max = 3 },
  tick_rate = 50,
  capabilities = { "entities", "loading" },
  options = { "map: string = east" },
  entities = { fields = { "coins: int" }, spawn_parameters = { "coins" } },
  console = { "earn", "finish" },
  player_action = { "number: int" },
  player_state = {
    "level: string",
    "log: string[]",
    "loading: bool[]",
    "pages: bool[]",
    "coins: int",
    "flags: int",
    "score: float",
  },
}
game.classes = { trap = { spawn = function() error("a trap was sprung") end } }
function game.init(state, match)
  state.level, state.log = match.level, {}
end
function game.begin(state, player, restored)
  table.insert(state.log, (restored and "resume " or "begin ") .. player.seat)
end
function game.disconnect(state, player) table.insert(state.log, "leave " .. player.seat) end
function game.command(_, seat, name)
  if name == "finish" then return fray.finish() end
  fray.player(seat).coins = fray.player(seat).coins + 1
  fray.set_server_flags(fray.server_flags() + 4)
  fray.set_score(seat, fray.score(seat) + 10)
end
function game.observe(state, seat)
  return {
    level = state.level,
    log = state.log,
    loading = { fray.loading(1), fray.loading(2) },
    pages = { fray.has_page(1), fray.has_page(2) },
    coins = fray.player(seat).coins,
    flags = fray.server_flags(),
    score = fray.score(seat),
  }
end
return game
