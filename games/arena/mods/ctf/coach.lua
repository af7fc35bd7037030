-- Tells the bots where to go. A house bot makes for its player's `objective`, and fights on the
-- way. Without one, it gathers weapons and hunts.
local fray = require("fray")

local LEASH = 600 -- A defender is free to roam so far from its flag.
local ESCORT_GAP = 250
local DETOUR_LENGTH = 1.5 -- Of the straight way.
local DETOUR_SECONDS, ARRIVAL = 20, 160
local PLAYERS_PER_DEFENDER = 3

local function distance(player, flag) return (flag:spot() - player.origin).length end

local function unless_within(reach, player, flag)
  return distance(player, flag) > reach and flag:spot() or nil
end

-- If all attackers took the shortest way, they would only ever meet the other team's in the middle.
-- So in each life, one first makes for an item that is not far out of its way.
local function plan_detour(player, theirs)
  local longest = distance(player, theirs) * DETOUR_LENGTH
  local places = {}
  for _, item in ipairs(fray.find { class = "item" }) do
    local rest = distance(item, theirs)
    if (item.origin - player.origin).length + rest < longest and rest < longest / 2 then
      table.insert(places, item.origin)
    end
  end
  local place = #places > 0 and places[math.random(#places)] or nil
  return { place = place, deadline = fray.time() + DETOUR_SECONDS }
end

local function way_of_attack(player, theirs)
  player.detour = player.detour or plan_detour(player, theirs)
  local detour = player.detour
  local is_there = detour.place and (detour.place - player.origin).length < ARRIVAL
  if is_there or fray.time() > detour.deadline then detour.place = nil end
  return theirs.place == "home" and detour.place or theirs:spot()
end

fray.on_respawn(function(event) event.player.detour = nil end)

-- Takes so many out of a list, and sends them after a flag: those who are nearest to it.
local function send_nearest(idle, count, flag)
  table.sort(idle, function(one, other) return distance(one, flag) < distance(other, flag) end)
  for _ = 1, math.min(count, #idle) do
    table.remove(idle, 1).objective = flag:spot()
  end
end

local function coach_team(ours, theirs)
  local idle, size = {}, 0
  for _, player in ipairs(fray.players()) do
    if player.team == ours.side then
      size = size + 1
      if player ~= theirs.carrier and not fray.has_page(player.seat) then
        table.insert(idle, player)
      end
    end
  end

  -- The carrier runs home, unless there is nobody else to get our own flag back.
  if theirs.carrier then
    local is_alone = #idle == 0 and ours.place ~= "home"
    theirs.carrier.objective = is_alone and ours:spot() or ours.home + { 0, 0, 24 }
  end

  -- Half of the team goes after a flag that is away. If we hold theirs, they all do.
  local defenders = size // PLAYERS_PER_DEFENDER
  if ours.place ~= "home" then
    send_nearest(idle, theirs.carrier and #idle or (#idle + 1) // 2, ours)
    defenders = 0
  end

  for number, player in ipairs(idle) do
    local goal
    if number <= defenders then
      goal = unless_within(LEASH, player, ours)
    elseif theirs.carrier then
      goal = unless_within(ESCORT_GAP, player, theirs)
    else
      goal = way_of_attack(player, theirs)
    end
    player.objective = goal or { 0, 0, 0 }
  end
end

return function(red, blue)
  coach_team(red, blue)
  coach_team(blue, red)
end
