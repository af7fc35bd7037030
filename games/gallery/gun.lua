-- A player's gun and score. A client says only where it aims and that it pulls the trigger: whether
-- the gun fires, and what it hits, is decided here.
local fray = require("fray")
local picture = require("picture")
local targets = require("targets")

local TICK_MS = 50
local MAGAZINE = 6
local SHOT_TICKS, RELOAD_TICKS = 5, 24
local HITS_A_STEP, MOST_MULTIPLIER = 5, 4

local gun = {}

local function set_streak(player, streak)
  player.streak = streak
  player.multiplier = math.min(1 + streak // HITS_A_STEP, MOST_MULTIPLIER)
end

local function set_score(player, score)
  player.score = math.max(score, 0)
  fray.set_score(player.seat, player.score)
end

function gun.issue(player)
  player.ammo, player.ready_at = MAGAZINE, 0
  set_score(player, 0)
end

function gun.reload(player)
  if player.reloading or player.ammo == MAGAZINE then return end
  player.reloading, player.ready_at = true, fray.tick() + RELOAD_TICKS
  fray.sound { name = "sounds/reload.wav", seat = player.seat }
end

function gun.update(player)
  if player.reloading and fray.tick() + 1 >= player.ready_at then
    player.ammo, player.reloading = MAGAZINE, false
  end
end

-- The frontmost target under the crosshair in the picture that the player saw. What had already
-- fallen there stops no shot.
local function target_seen(player, seen_tick)
  local tick = math.max(seen_tick, fray.tick() - fray.options.rewind_ms // TICK_MS)
  local found = fray.find { class = "target", point = player.origin, tick = tick }
  for _, target in ipairs(targets.frontmost_first(found)) do
    if not target.fell_at or target.fell_at >= tick then return target end
  end
end

local function reward(player, target)
  local points = target.bounty > 0 and target.bounty * player.multiplier or target.bounty
  set_score(player, player.score + points)
  picture.show_points(player, points)
end

-- All who hit a target in the tick in which it falls get its points, so no seat has the edge. A
-- shot that comes later, from a player who could not know, earns nothing and costs nothing.
local function strike(player, target)
  if not target.fell_at then
    target.health = target.health - 1
    if target.health == 0 then
      target.fell_at, target.bounty = fray.tick(), target:worth()
      target:fall()
    end
  elseif target.fell_at < fray.tick() then
    return
  end
  if target.fell_at then reward(player, target) end
  set_streak(player, target.points > 0 and player.streak + 1 or 0)
end

function gun.fire(player, seen_tick)
  if fray.tick() < player.ready_at then return end
  player.ammo, player.ready_at = player.ammo - 1, fray.tick() + SHOT_TICKS

  local target = target_seen(player, seen_tick)
  if target then
    strike(player, target)
  else
    set_streak(player, 0)
  end
  picture.show_shot(player, target ~= nil)
  if player.ammo == 0 then gun.reload(player) end
end

function gun.describe(player)
  return {
    seat = player.seat,
    x = player.x,
    y = player.y,
    score = player.score,
    multiplier = player.multiplier,
    streak = player.streak,
    ammo = player.ammo,
    ready_in = math.max(player.ready_at - fray.tick(), 0),
  }
end

return gun
