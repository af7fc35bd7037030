-- The twin of the game in test_entity_order.c: it prints each call that it gets.
local fray = require("fray")

local game = fray.game({
  name = "order",
  author = "Tests",
  version = "1",
  players = { min = 2, max = 2 },
  teams = 2,
  colors = { "red", "blue" },
  tick_rate = 10,
  capabilities = { "entities", "commands" },
  console = { "retouch", "next", "finish" },
  player_state = {},
  player_action = { "push: int" },
  entities = {
    level = "first.tmj",
    fields = { "ammo: int", "keys: int" },
    spawn_parameters = { "ammo" },
  },
})

local function say(format, ...) print(format:format(...)) end

local function spawn(self) say("spawn %s", self.class) end

local function think(self)
  say("think %s at %g", self.class, fray.time())
  if self.class == "ball" then
    fray.spawn("spark", { next_think = fray.time() })
  elseif self.class == "spark" then
    self:remove()
  end
end

local function touch(self, other, trace)
  say("touch %s %s%s", self.class, other.class, trace and " with a trace" or "")
end

local function blocked(self, other) say("blocked %s %s", self.class, other.class) end

game.classes = {}
for _, name in ipairs({ "world", "player", "ghost", "ball", "wall", "pad", "coin", "spark" }) do
  game.classes[name] = { spawn = spawn, think = think, touch = touch, blocked = blocked }
end

function game.client_fields()
  say("client_fields")
  return { "ammo" }
end

function game.init(state, match)
  say("init %s with flags %d and %d frames", match.level, match.server_flags, state.frames or 0)
end

function game.prepare(_, entity)
  say("prepare %s", entity.class)
  return entity.class ~= "ghost"
end

function game.remove(_, entity) say("remove %s", entity.class) end

function game.start_frame(state)
  state.frames = (state.frames or 0) + 1
  say("start_frame %d at %g", state.frames, fray.time())
end

function game.pre_think(_, player, _, commands)
  say("pre_think %d with %d commands", player.seat, #commands)
end

function game.move(_, player, command)
  say("move %d by %d", player.seat, command.action.push)
  player.x = player.x + command.action.push
end

function game.post_think(_, player) say("post_think %d", player.seat) end

function game.step() say("step") end

function game.prepare_player(_, player, restored)
  local suffix = restored and ", restored" or ""
  say("prepare_player %d, %s, team %d%s", player.seat, player.color, player.team, suffix)
end

function game.connect(_, player)
  say("connect %d with %d ammo and %d keys", player.seat, player.ammo, player.keys)
end

function game.put_in_server(_, player)
  say("put_in_server %d", player.seat)
  player.ammo, player.keys = 7, 3
  player.y, player.solid, player.next_think = 100, fray.SOLID_BOX, fray.time()
end

function game.begin(_, player, restored)
  say("begin %d%s", player.seat, restored and ", restored" or "")
end

function game.join(_, seat) say("join %d", seat) end

function game.leave(_, seat) say("leave %d", seat) end

function game.kill(_, player) say("kill %d", player.seat) end

function game.disconnect(_, player) say("disconnect %d", player.seat) end

function game.shutdown(_, reason) say("shutdown %s", reason) end

function game.command(_, _, name)
  if name == "retouch" then
    fray.force_retouch(1)
  elseif name == "next" then
    fray.set_server_flags(5)
    fray.change_level("second.tmj")
  else
    fray.finish()
  end
end

function game.observe() return {} end

return game
