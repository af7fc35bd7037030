-- Gallery: a co-operative light-gun shooter, in which the tin ducks shoot back.
local fray = require("fray")
local gun = require("gun")
local house = require("house")
local picture = require("picture")
local show = require("show")
local targets = require("targets")

local game = fray.game {
  name = "gallery",
  author = "Fray",
  version = "1.0.0",
  players = { min = 1, max = 8 },
  teams = 1,
  colors = {
    "#5ee6ff",
    "#b6f55a",
    "#ff9ad5",
    "#ffffff",
    "#ffb347",
    "#b9a5ff",
    "#fff275",
    "#5affc3",
  },
  tick_rate = 20,
  snapshot_rate = 10,
  capabilities = { "entities", "commands" },
  types = {
    Kind = fray.enum {
      "bandit",
      "paddler",
      "aviator",
      "ironclad",
      "cork -- a duck's shot",
      "duckling -- do not shoot",
      "balloon -- gives a heart back",
    },
    Target = {
      "id: int -- the same for as long as it lasts",
      "kind: Kind",
      "x: float -- its centre",
      "y: float",
      "width: float -- of the box that a shot must hit",
      "height: float",
      "velocity_x: float -- a second",
      "velocity_y: float",
      "health: int -- hits to bring it down",
      "points: int -- what that is worth now, before your multiplier",
      "aiming: bool -- a duck that is about to fire is worth double",
    },
    Player = {
      "seat: int",
      "x: float -- the crosshair",
      "y: float",
      "score: int",
      "multiplier: int -- 1 to 4; it rises with every five hits in a row",
      "streak: int -- hits in a row",
      "ammo: int",
      "ready_in: int -- ticks until the gun can fire; 0 is now",
    },
  },
  player_state = {
    "wave: int",
    "hearts: int -- the team's; the game is over at 0",
    "you: Player",
    "others: Player[]",
    "targets: Target[] -- those in view, the frontmost first",
  },
  player_action = {
    "x: float 0..1280 = 640 -- where to aim, from the left",
    "y: float 0..720 = 360 -- from the top",
    "fire: bool -- the trigger: while it is held, the gun fires whenever it can",
    "reload: bool -- reload now; an empty gun does so by itself",
  },
  options = {
    "waves: int 1..30 = 10 -- the last wave",
    "first_wave: int 1..30 = 1 -- the wave to start with",
    "hearts: int 1..10 = 5 -- how many corks the team can take",
    "pace: float 0.25..4 = 1 -- how often ducks appear: 2 is twice as often",
    "rewind_ms: int 0..1000 = 750 -- how much of a player's delay is made up for",
  },
  live_options = { "pace", "rewind_ms" },
  controls = {
    pointer = { x = "x", y = "y", down = "fire" },
    keys = { r = { reload = true } },
  },
  entities = {
    level = "booth.tmj",
    actors = { "actors.json" },
    fields = {
      "habitat: string -- of a spot, and of the targets that appear at such spots",
      "health: int = 1",
      "ammo: int",
      "reloading: bool",
      "streak: int",
      "multiplier: int = 1",
    },
    traits = {
      "points: int",
      "speed: float -- across the booth",
      "first_wave: int = 1",
      "patience: float -- seconds before a duck takes aim",
      "aim: float -- and then before it fires",
      "feathers: string -- their colour",
    },
  },
}

game.classes = {
  world = { spawn = show.open },
  spot = {},
  effect = picture.effect,
  target = targets.target,
  duck = targets.duck,
  projectile = targets.projectile,
  bystander = targets.bystander,
  prize = targets.prize,
}

game.listeners = { cork_landed = show.lose_heart, prize_won = show.gain_heart }

function game.client_fields()
  return { "player.seat", "player.ammo", "player.reloading", "player.streak", "player.multiplier" }
end

function game.init(state, match)
  picture.precache()
  state.hearts = match.options.hearts
  state.wave = math.min(match.options.first_wave, match.options.waves)
end

function game.put_in_server(_, player)
  picture.dress(player)
  gun.issue(player)
end

-- Called for each of a player's commands, so a click that is shorter than a tick still counts.
function game.move(state, player, command)
  local action = command.action
  player.origin = { action.x, action.y }
  if action.fire and not state.over then gun.fire(player, command.seen_tick) end
  if action.reload then gun.reload(player) end
end

function game.post_think(_, player) gun.update(player) end

function game.observe(state, seat)
  local view = { wave = state.wave, hearts = state.hearts, others = {}, targets = {} }
  view.you = { seat = seat }
  for _, player in ipairs(fray.players()) do
    if player.seat == seat then
      view.you = gun.describe(player)
    else
      table.insert(view.others, gun.describe(player))
    end
  end
  for _, target in ipairs(targets.frontmost_first(fray.find { class = "target" })) do
    if target:in_view() and not target.fell_at then
      table.insert(view.targets, target:describe())
    end
  end
  return view
end

game.render = picture.render
game.house = house

return game
