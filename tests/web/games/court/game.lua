-- For the 3D client, on the yard's map. Its data says what the server has made of the input.
local fray = require("fray")

local game = fray.game {
  name = "court",
  author = "Fray",
  version = "1",
  players = { min = 1, max = 3 },
  tick_rate = 60,
  snapshot_rate = 20,
  capabilities = { "entities", "movement" },
  colors = { "#ff0000", "#0000ff", "#00ff00" },
  entities = {
    level = "yard.map",
    fields = { "shots: int", "weapon: int", "firing: bool", "pushing: bool" },
  },
  player_state = { "tick: int" },
  player_action = {
    "forward: float -1..1",
    "side: float -1..1",
    "yaw: float",
    "pitch: float",
    "jump: bool",
    "crouch: bool",
    "fire: bool",
    "weapon: int",
  },
  controls = {
    keys = { Mouse1 = { fire = true }, WheelUp = { weapon = 2 }, ["3"] = { weapon = 3 } },
  },
  console = { "put -- takes x, y and yaw", "again -- loads the level anew" },
}

game.classes = {
  player = {
    movetype = fray.MOVE_TYPE_WALK,
    solid = fray.SOLID_BOX,
    shape = "rect",
    mins = { -16, -16, -24 },
    maxs = { 16, 16, 32 },
    eye = 22,
  },
}

local function put(player, x, y, yaw)
  player.origin, player.angles, player.velocity = { x, y, 24.5 }, { 0, yaw, 0 }, { 0, 0, 0 }
  player.warps = player.warps + 1
end

function game.init(state)
  state.seen = 0
  fray.precache("block.obj")
end

function game.join() end
function game.leave() end
function game.observe() return { tick = fray.tick() } end

-- The first two face each other.
function game.put_in_server(_, player)
  put(player, -200 * (player.seat - 1), 0, player.seat == 1 and 180 or 0)
end

function game.move(state, player, command)
  local action = command.action
  if action.fire and not player.firing then
    player.shots, state.seen = player.shots + 1, command.seen_tick
    fray.send(nil, "shot", { seat = player.seat })
  end
  player.firing, player.pushing = action.fire, action.forward ~= 0
  if action.weapon > 0 then player.weapon = action.weapon end
end

function game.command(_, seat, name, argument)
  if name == "again" then return fray.change_level("yard.map") end
  local x, y, yaw = argument:match("(%S+) (%S+) (%S+)")
  put(fray.player(seat), tonumber(x), tonumber(y), tonumber(yaw))
end

function game.render(state, scene)
  local players = {}
  for _, player in ipairs(fray.find { class = "player" }) do
    local origin, angles = player.origin, player.angles
    players[#players + 1] = {
      place = { origin.x, origin.y, origin.z },
      pitch = angles.x,
      yaw = angles.y,
      shots = player.shots,
      weapon = player.weapon,
      pushing = player.pushing,
    }
  end
  scene:data { players = players, seen = state.seen }
end

return game
