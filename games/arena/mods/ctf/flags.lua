-- The two flags. Each is at home, carried or dropped. This file moves them; mod.lua has the rules.
local fray = require("fray")

local SECONDS_ON_THE_GROUND = 30
local FLOOR = fray.CONTENTS_SOLID | fray.CONTENTS_CLIP
local SUSPENDED = 1 -- In `spawnflags`: it stays in the air.
local LONGEST_STRIDE = 64 -- A carrier who gets further in one tick has been teleported.

local flag = {
  model = "models/flag.obj",
  solid = fray.SOLID_TRIGGER,
  mins = { -16, -16, 0 },
  maxs = { 16, 16, 56 },
  stopped_by = FLOOR,
  light = 120,
}

-- Mappers leave it a little way above the floor.
function flag:plant()
  if self.spawnflags & SUSPENDED == 0 then
    local drop = fray.trace(self.origin, self.origin - { 0, 0, 256 }, { mask = FLOOR })
    if drop.fraction < 1 then self.origin = drop.end_position end
  end
  self.home = self.origin
  fray.spawn("ctf_stand", { origin = self.home, color = self.color })
  self:go_home()
end

function flag:put(place, origin, movetype)
  self.place, self.carrier, self.next_think = place, nil, nil
  self.origin, self.velocity, self.movetype = origin, { 0, 0, 0 }, movetype
  self.solid, self.scale, self.spin = fray.SOLID_TRIGGER, 1, { 0, 0, 0 }
end

function flag:go_home()
  self:put("home", self.home, fray.MOVE_TYPE_FLY)
  self.spin = { 0, 40, 0 } -- So that nobody sees only its edge.
  self.warps = self.warps + 1 -- Or it would be seen to glide there.
end

function flag:go_with(player)
  self:put("carried", self.origin, fray.MOVE_TYPE_NONE)
  self.carrier, self.solid, self.scale = player, fray.SOLID_NOT, 0.8
end

-- It falls from its carrier's feet, and thinks once it has lain there for long enough.
function flag:fall()
  self:put("dropped", self.carrier.origin + { 0, 0, self.carrier.mins.z }, fray.MOVE_TYPE_TOSS)
  self.next_think = fray.time() + SECONDS_ON_THE_GROUND
end

-- It rides on the carrier's back, high enough to be out of their own view.
function flag:follow()
  local carrier = self.carrier
  local forward = fray.axes { 0, carrier.rotation, 0 }
  local origin = carrier.origin - forward * 11 + { 0, 0, carrier.eye - 20 }
  if (origin - self.origin).length > LONGEST_STRIDE then self.warps = self.warps + 1 end
  self.origin, self.rotation = origin, carrier.rotation
end

-- Where a player has to stand to touch it.
function flag:spot() return self.carrier and self.carrier.origin or self.origin + { 0, 0, 24 } end

fray.class("ctf_flag", flag)
fray.class("ctf_stand", { model = "models/flag_stand.obj" })

-- These are the names that Quake III's maps use.
fray.class(
  "team_CTF_redflag",
  { extends = "ctf_flag", side = fray.TEAM_RED, title = "red", color = "#ff4038" }
)
fray.class(
  "team_CTF_blueflag",
  { extends = "ctf_flag", side = fray.TEAM_BLUE, title = "blue", color = "#3e8bff" }
)
