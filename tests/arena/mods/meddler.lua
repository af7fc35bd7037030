-- Does something rash in each of arena's hooks, to the entities that the hook is about.
local fray = require("fray")

local HOOKS = [[damage damaged pain die fire launch impact pickup picked_up drop activate join leave
  respawn spawn_point frag stage finish]]
local PARTIES =
  { "target", "attacker", "inflictor", "player", "projectile", "item", "other", "point" }
local PARENTS =
  { "item", "item_quad", "weapon_railgun", "projectile", "grenade", "func_door", "func_train" }
local NUMBERS =
  { 0, 1, -1, 2, 7, 100, 999, 1e6, -1e6, 2147483647, -2147483648, 1e308, -1e308, 1e-300 }
local NUMBER_FIELDS =
  [[health armor weapon weapons ammo_rockets ammo_machine_gun power frags deaths team
  spawnflags speed wait random delay dmg count lip height phase t_width eye next_think]]
local PLACE_FIELDS = { "origin", "velocity", "angles", "mins", "maxs", "objective" }
local MOST_MADE = 150

local function words(text)
  local list = {}
  for word in text:gmatch("%S+") do
    list[#list + 1] = word
  end
  return list
end

local function pick(list) return list[math.random(#list)] end
local function anything() return pick(fray.find {}) end
local function player() return fray.player(math.random(#fray.players())) end

local classes = words("errand sensor fixture mover door lift button train item projectile")
for _, name in ipairs(fray.actors()) do
  classes[#classes + 1] = name
end
for _, parent in ipairs(PARENTS) do
  fray.class("own_" .. parent, { extends = parent, supply = { armor = 1, landmark = true } })
  for _ = 1, 5 do
    classes[#classes + 1] = "own_" .. parent
  end
end

local function place()
  if math.random(6) > 1 then
    return player().origin + { math.random(-60, 60), math.random(-60, 60) }
  end
  return { pick { 0, 1e6, -1e6 }, pick { 0, 1e6, 9 }, pick { 0, 1e6, -1e6 } }
end

local number_fields, made = words(NUMBER_FIELDS), {}

local function keep(entity)
  made[#made + 1] = entity
  if #made > MOST_MADE then table.remove(made, 1):remove() end
end

-- stylua: ignore
local DEEDS = {
  function(it) it:remove() end,
  function(it) it[pick(number_fields)] = pick(NUMBERS) end,
  function(it) it[pick(number_fields)] = pick(NUMBERS) end,
  function(it) it[pick(PLACE_FIELDS)] = place() end,
  function(it) it[pick { "leader", "owner" }] = anything() end,
  function(it) it[pick { "name", "target", "killtarget", "map" }] = pick { "a", "b" } end,
  function(it) it.movetype = pick { "none", "fly", "toss", "bounce", "push" } end,
  function(it) it.solid = pick { "not", "trigger", "box", "part" } end,
  function(it) it.spectating = math.random(4) == 1 end,
  function(it) fray.use(it, anything()) end,
  function(it) fray.fire_targets(it, anything()) end,
  function(it) fray.damage(it, pick { 1, 50, 1e6 }, anything(), pick { "rail", "lava" }) end,
  function(it) fray.kill(it, anything()) end,
  function(it) fray.respawn(it) end,
  function() player().spectating = false fray.respawn(player()) end,
  function(it) fray.teleport(it, place(), place(), place()) end,
  function(it) fray.give(it, pick(classes)) end,
  function(it) keep(fray.drop(it, pick(classes))) end,
  function(it) keep(fray.launch(it, pick { 4, 5, 8 }, place(), place())) end,
  function() keep(fray.spawn(pick(classes), { origin = place(), part = pick { 0, 1 } })) end,
  function(it) fray.status(it, ("é\n"):rep(math.random(0, 99))) end,
  function(it) fray.add_score(it, pick { -1000000, 3 }) end,
  function() fray.finish_map(("é"):rep(99)) end,
}

local depth = 0

local function meddle(entity)
  if depth < 4 and math.random(3) == 1 then
    depth = depth + 1
    pcall(function() pick(DEEDS)(entity or anything()) end)
    depth = depth - 1
  end
  return math.random(12) > 1
end

for _, hook in ipairs(words(HOOKS)) do
  fray["on_" .. hook](function(details)
    local parties = {}
    for _, name in ipairs(PARTIES) do
      local party = rawget(details, name)
      parties[#parties + 1] = type(party) ~= "string" and party or nil
    end
    return meddle(parties[1] and pick(parties)) and hook ~= "finish"
  end)
end

for _, timing in ipairs { "before", "after" } do
  for _, hook in ipairs(words("spawn use blocked arrived")) do
    fray["on_" .. hook](
      function(self) return fray.tick() == 0 and math.random(9) > 1 or meddle(self) end,
      timing
    )
  end
end
fray.on_free(meddle)
fray.on_tick(function() meddle(math.random(2) == 1 and player() or nil) end)
