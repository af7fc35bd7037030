-- What is seen and heard. The engine draws the level and the entities; this adds the rest.
--
-- All of it works without the client module, as in a replay. The module hides the items of the
-- class "stock_hud", and draws finer ones.
local fray = require("fray")

local WIDTH, COUNTER = 1280, 684
local INK = "#2b1533"
local HUD, CROSSHAIR, IMPACT = "art/hud.svg", "art/crosshair.svg", "art/impact.json"
local SOUNDS = "cork defeat fanfare heart hit miss ouch peep quack reload shot"
local EFFECT_LAYER, CROSSHAIR_LAYER, HUD_LAYER = 2, 3, 4

local picture = {}

function picture.precache()
  for _, sprite in ipairs { HUD, CROSSHAIR, IMPACT } do
    fray.precache(sprite)
  end
  for _, kind in ipairs(fray.actors("target")) do
    fray.precache(fray.actor(kind).sprite)
  end
  for sound in SOUNDS:gmatch("%a+") do
    fray.precache("sounds/" .. sound .. ".wav")
  end
end

-- A player's entity is its crosshair.
function picture.dress(player)
  player.sprite, player.layer = CROSSHAIR, CROSSHAIR_LAYER
  player.origin = { WIDTH * player.seat / 9, 560 }
end

picture.effect = {
  movetype = fray.MOVE_TYPE_FLY,
  layer = EFFECT_LAYER,
  spawn = function(self) self.next_think = fray.time() + self.seconds end,
  think = function(self) self:remove() end,
}

function picture.show_shot(player, hit)
  local outcome = hit and "hit" or "miss"
  fray.spawn("effect", {
    origin = player.origin,
    sprite = IMPACT,
    sequence = outcome,
    color = player.color,
    seconds = 0.25,
  })
  fray.sound {
    name = "sounds/" .. outcome .. ".wav",
    position = player.origin,
    pitch = 1 + 0.03 * math.min(player.streak, 15),
  }
  if not hit then fray.send(nil, "miss", { x = player.x, y = player.y }) end
end

function picture.show_points(player, points)
  local function float(offset, color, layer)
    fray.spawn("effect", {
      origin = { player.x + offset, player.y - 60 + offset },
      velocity = { 0, -60 },
      size = { 160, 46 },
      text = ("%+d"):format(points),
      color = color,
      layer = layer,
      seconds = 0.8,
    })
  end
  float(3, INK, EFFECT_LAYER - 1) -- A shadow.
  float(0, points > 0 and player.color or "#ff5555", EFFECT_LAYER)
end

local function draw_stock(scene, item)
  item.layer, item.class = HUD_LAYER, "stock_hud"
  scene:draw(item)
end

local function draw_plaque(scene, player, x)
  local id = "seat " .. player.seat
  local function text(name, words, top, height)
    local position, size = { x - 60, COUNTER + top }, { 120, height }
    draw_stock(
      scene,
      { id = id .. name, text = words, position = position, size = size, color = player.color }
    )
  end
  draw_stock(
    scene,
    { id = id, sprite = HUD, region = "plaque", position = { x, COUNTER }, color = player.color }
  )
  text(" score", tostring(player.score), -26, 32)
  text(" ammo", player.reloading and "reloading" or ("● "):rep(player.ammo), 4, 18)
end

local function draw_hearts(scene, hearts)
  local most = fray.options.hearts
  local width = 54 * most + 24
  scene:draw {
    id = "hearts",
    color = INK,
    position = { (WIDTH - width) / 2, 4 },
    size = { width, 60 },
    radius = 30,
    layer = HUD_LAYER,
  }
  for heart = 1, most do
    scene:draw {
      id = "heart " .. heart,
      sprite = HUD,
      region = heart <= hearts and "heart" or "lost_heart",
      position = { WIDTH / 2 + 54 * (heart - (most + 1) / 2), 35 },
      layer = HUD_LAYER,
    }
  end
end

local function draw_banner(scene, text)
  scene:draw { id = "ribbon", sprite = HUD, region = "ribbon", position = { WIDTH / 2, 150 } }
  scene:draw {
    id = "banner",
    text = text,
    position = { WIDTH / 2 - 220, 112 },
    size = { 440, 68 },
    color = "#fff3d6",
  }
end

-- It has no `seat` parameter, so it runs once for all who play or watch.
function picture.render(state, scene)
  local backdrop = fray.level("booth.tmj"):layer("backdrop")
  scene:data { wave = state.wave, hole_layer = backdrop.layer }
  local players = fray.players()
  for place, player in ipairs(players) do
    draw_plaque(scene, player, WIDTH / 2 + 152 * (place - (#players + 1) / 2))
  end
  draw_hearts(scene, state.hearts)
  if state.banner then draw_banner(scene, state.banner) end
end

return picture
