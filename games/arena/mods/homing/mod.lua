-- Homing rockets: each steers toward the enemy who is nearest to its line of flight.
local fray = require("fray")

local STEER_SECONDS = 0.05
local WIDEST_ANGLE = math.rad(60) -- It does not notice anybody further from its line.

local function is_enemy(rocket, player)
  local owner = rocket.owner
  if not fray.is_alive(player) or player == owner then return false end
  return not owner or owner.team == 0 or owner.team ~= player.team
end

-- Gives the direction to its prey, or nil, and the angle between that and its heading.
local function find_prey(rocket, heading)
  local origin = rocket.origin
  local best, best_cosine = nil, math.cos(WIDEST_ANGLE)
  for _, player in ipairs(fray.players()) do
    local way = fray.unit(player.origin - origin)
    local cosine = fray.dot(way, heading)
    local is_nearer = cosine > best_cosine and is_enemy(rocket, player)
    if is_nearer and fray.can_see(origin, player.origin) then
      best, best_cosine = way, cosine
    end
  end
  return best, math.acos(math.min(best_cosine, 1))
end

local function steer(rocket)
  local heading = fray.unit(rocket.velocity)
  local way, angle = find_prey(rocket, heading)
  if not way then return end
  local turn = math.min(angle, math.rad(fray.options.turn_rate) * STEER_SECONDS)
  local aside = fray.unit(way - heading * fray.dot(way, heading))
  heading = heading * math.cos(turn) + aside * math.sin(turn)
  rocket.velocity = heading * rocket.velocity.length
  rocket.angles = fray.angles_of(heading)
end

-- A rocket's own think is its fuse, so the steering has a timer, which ends with the rocket.
fray.on_launch("rocket", function(shot)
  local rocket = shot.projectile
  fray.every(STEER_SECONDS, function() steer(rocket) end, rocket)
end)
