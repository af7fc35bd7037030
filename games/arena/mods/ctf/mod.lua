-- Capture the flag: take the other team's, and bring it to your own while that is at home.
local fray = require("fray")
local coach = require("coach")
local news = require("news")
require("flags")

-- A player's own points, beside one for each frag. A team scores only by captures.
local POINTS = { capture = 5, rescue = 1, stopping_a_carrier = 2 }
local DEADLY = fray.CONTENTS_LAVA | fray.CONTENTS_SLIME
local VOID_MARGIN = 64 -- Below the level's lowest brush.

local flags = {} -- By team. On a map that cannot be played, it stays empty.
local void -- The height at which a falling flag is lost.

local function other_than(flag)
  return flags[flag.side == fray.TEAM_RED and fray.TEAM_BLUE or fray.TEAM_RED]
end

local function carried_by(player)
  for _, flag in ipairs(flags) do
    if flag.carrier == player then return flag end
  end
end

local function show_flags(player)
  local ours = flags[player.team]
  if ours then news.show(player, ours, other_than(ours)) end
end

local function tell(flag, event)
  news.announce(flag, event)
  for _, player in ipairs(fray.players()) do
    show_flags(player)
  end
end

-- What can happen to a flag

local function send_home(flag)
  flag:go_home()
  tell(flag, "returned")
end

local function drop(flag)
  flag:fall()
  tell(flag, "dropped")
end

local function capture(flag, player)
  flag:go_home()
  fray.add_score(player, POINTS.capture)
  fray.add_team_score(player.team, 1)
  fray.particles {
    position = player.origin,
    count = 120,
    spread = 260,
    color = flag.color,
    glowing = true,
  }
  tell(flag, "captured")
end

fray.on_touch("ctf_flag", function(flag, player)
  if not fray.is_alive(player) or fray.stage() ~= fray.STAGE_PLAY then return end
  local booty = carried_by(player)
  if player.team ~= flag.side then
    flag:go_with(player)
    tell(flag, "taken")
  elseif flag.place == "dropped" then
    fray.add_score(player, POINTS.rescue)
    send_home(flag)
  elseif booty then
    capture(booty, player)
  end
end)

fray.on_think("ctf_flag", send_home) -- It has lain on the ground for too long.

-- A map's pit is a trigger_hurt, or a trigger that sets off a target_kill.
local function is_pit(trigger)
  local target = trigger.target and fray.find { field = "name", value = trigger.target }[1]
  return trigger.class == "trigger_hurt" or target and target.class == "target_kill"
end

fray.on_touch("ctf_flag", function(flag, other)
  if flag.place == "dropped" and other.solid == fray.SOLID_TRIGGER and is_pit(other) then
    send_home(flag)
  end
end)

-- Carriers

fray.on_die("player", function(death)
  local flag, killer = carried_by(death.target), death.attacker
  if not flag then return end
  if killer and killer.team == flag.side then fray.add_score(killer, POINTS.stopping_a_carrier) end
  drop(flag)
end)

fray.on_leave(function(event)
  local flag = carried_by(event.player)
  if flag then drop(flag) end
end)

fray.on_join(function(event) show_flags(event.player) end)

local function mind(flag)
  if flag.place == "dropped" then
    if flag.z < void or fray.contents_at(flag.origin) & DEADLY ~= 0 then send_home(flag) end
  elseif flag.carrier and fray.is_alive(flag.carrier) then
    flag:follow()
  elseif flag.carrier then
    drop(flag) -- Its carrier has become a spectator.
  end
end

-- The match

fray.on_tick(function()
  if fray.stage() ~= fray.STAGE_PLAY then return end
  local limit = fray.options.capture_limit -- The host may change it at any time.
  for team, flag in ipairs(flags) do
    mind(flag)
    if limit > 0 and fray.team_score(team) >= limit then
      fray.finish_map("the capture limit was reached")
    end
  end
end)

fray.on_frag(function(frag)
  if #flags > 0 then frag.team_points = 0 end
end)

fray.on_stage(function(event)
  if event.stage ~= fray.STAGE_INTERMISSION then return end
  for _, flag in ipairs(flags) do
    flag:go_home()
  end
  for _, player in ipairs(fray.players()) do
    fray.status(player, nil)
  end
end)

fray.on_start(function()
  local red = fray.find { class = "team_CTF_redflag" }[1]
  local blue = fray.find { class = "team_CTF_blueflag" }[1]
  local obstacle = fray.options.teams ~= 2 and "Capture the flag needs two teams"
    or not (red and blue) and "This map lacks a flag"
  for _, flag in ipairs(fray.find { class = "ctf_flag" }) do
    if obstacle or flag ~= red and flag ~= blue then flag:remove() end
  end
  if obstacle then
    print(obstacle .. ", so frags count")
    fray.status(nil, obstacle .. ", so frags count")
    return
  end

  flags = { [fray.TEAM_RED] = red, [fray.TEAM_BLUE] = blue }
  void = fray.level().position.z - VOID_MARGIN
  red:plant()
  blue:plant()
  news.precache()
  fray.every(0.25, function() coach(red, blue) end)
end)
