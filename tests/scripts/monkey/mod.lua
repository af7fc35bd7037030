-- Calls every function of `fray`, and sets every field, with random and hostile values. It catches
-- its own errors, so it is never switched off. A call that has worked is varied from then on.
local fray = require("fray")
local words = require("words") -- Every name that the game's annotations have. The test writes it.

-- So that it stays well within a script's time.
local ACTS_IN_TICK, MOST_ADDED_ENTITIES = 40, 30
local rations = { every = 4, sequence = 8, listen = 20, hook = 20 } -- On each level.

local HUGE = math.huge
local NAN = 0 / 0
-- stylua: ignore
local NUMBERS = {
  0, 0, 1, 1, 2, 3, -1, 0.5, 0.001, 7, 24, 64, 65, 100, 300, -300, 1000, 65535, 999999, 1e6, -1e6,
  1e6 + 1, 2147483646, 2147483647, -2147483648, 1e300, -1e300, 1e-300, HUGE, -HUGE, NAN,
  math.maxinteger, math.mininteger,
}
-- stylua: ignore
local TEXTS = {
  "", " ", "red", "#12", "\0", "\255\254", "a\nb", '"', "%s%n", "../x", "@/x.lua", "missing.png",
  "missing.obj", "missing.wav", "{}", '{"a":[1,2]}', "phase", "option", "before", "after",
  "replace", "door", "pad", "quake2", "sv_gravity", "movement", ("x"):rep(300), ("y"):rep(5000),
}

local tally = fray.state()
tally.worked, tally.refused = tally.worked or 0, tally.refused or 0

local function pick(list) return list[math.random(#list)] end
local function one_in(count) return math.random(count) == 1 end

local functions, constants, hooks = {}, {}, {}
for name, value in pairs(fray) do
  if name:find("^on_") then
    hooks[#hooks + 1] = name
  elseif type(value) ~= "function" then
    constants[#constants + 1] = value
  elseif not name:find("^finish") then
    functions[#functions + 1] = name
  end
end

local act
local depth, spare_acts = 0, 0
local seen = { fray.world() } -- Some of them have been removed.

local function callback()
  if depth < 3 and spare_acts > 0 and one_in(5) then
    spare_acts = spare_acts - 1
    act()
  end
  if one_in(10) then return false end
end

local function entity()
  if one_in(4) then return pick(seen) end
  local found = one_in(3) and fray.player(1) or pick(fray.find()) or fray.world()
  seen[math.random(math.min(#seen + 1, 30))] = found
  return found
end

local function number() return one_in(2) and pick(NUMBERS) or math.random(-200, 200) end
local function vector() return { number(), number(), one_in(4) and 0 or number() } end
local function class() return one_in(3) and "made" .. math.random(9) or pick(words.classes) end

local value

local function record()
  local made = {}
  for _ = 1, math.random(0, 3) do
    made[one_in(9) and math.random(3) or pick(words.fields)] = value()
  end
  return made
end

local function loop()
  local made = {}
  made[1], made.x = made, made
  return made
end

-- stylua: ignore
local MAKERS = {
  number, number, number, number, vector, vector, vector, entity, entity, entity, class, record,
  function() return pick(TEXTS) end, function() return pick(words.fields) end,
  function() return pick(constants) end, function() return pick(constants) end,
  function() return one_in(2) end, function() return nil end, function() return callback end,
  function() return one_in(5) and loop() or fray.vector(number(), number(), number()) end,
}

function value() return pick(MAKERS)() end

local function level() return pick(words.levels) end

-- Where chance alone would seldom find arguments that work.
local examples = {
  change_level = { level() },
  class = { "made1", { extends = class(), think = callback, touch = callback } },
  declare_passage = { "pad", fray.world(), { velocity = vector() } },
  find = { { point = { 0, 0, 0 }, radius = 500, tick = 3 } },
  level = { level() },
  particles = { { position = { 0, 0, 9 }, count = 9, life = 1, color = "red" } },
  sequence = { { callback, 0.1, callback, rounds = 3 } },
  set_option = { "sv_friction", 2 },
  sound = { { name = "missing.wav", position = { 0, 0, 9 }, volume = 1, seat = 1 } },
  steer = { {}, { origin = { 0, 0, 24 }, velocity = { 0, 0, 0 }, grounded = true }, vector() },
  trace = { { 0, 0, 50 }, { 99, 0, -50 }, { mins = { -1, -1, -1 }, maxs = { 1, 1, 1 }, tick = 1 } },
}

local function vary(original)
  if type(original) ~= "table" or getmetatable(original) ~= nil or one_in(4) then return value() end
  local copy = {}
  for key, each in pairs(original) do
    copy[key] = each
    if one_in(3) then copy[key] = value() end
  end
  return copy
end

local function call(name, callee, ...)
  local arguments = {}
  for i = 1, examples[name] and 4 or math.random(0, 4) do
    arguments[i] = examples[name] and examples[name][i]
    if not examples[name] or one_in(4) then arguments[i] = vary(arguments[i]) end
  end
  local last = 4
  while last > 0 and arguments[last] == nil do
    last = last - 1
  end
  local leading = { ... }
  table.move(arguments, 1, last, #leading + 1, leading)
  callee(table.unpack(leading, 1, select("#", ...) + last))
  examples[name] = arguments
end

local function call_function()
  local name = pick(functions)
  if rations[name] == 0 or (name == "change_level" and not one_in(8)) then return end
  call(name, fray[name])
  rations[name] = rations[name] and rations[name] - 1
end

local function call_method()
  local name =
    pick { "remove", "move_to", "turn_to", "origin_at", "level_object", "level_direction" }
  local subject = entity()
  call(name, subject[name], subject)
end

-- The value is mostly of the kind that the field holds.
local function set_field()
  local subject, name = entity(), pick(words.settable)
  local held = subject[name]
  local given = value()
  for _ = 1, one_in(5) and 0 or 9 do
    if type(given) ~= type(held) and held ~= nil then given = value() end
  end
  subject[name] = given
end

local function set_motion()
  local subject = entity()
  subject.velocity = vector()
  subject.size = { math.random(0, 90), math.random(0, 90), math.random(0, 90) }
  subject.solid = pick { "not", "trigger", "box", "part", "mesh" }
  subject.movetype = pick { "none", "fly", "toss", "bounce", "push", "walk", "spectate" }
end

local function spawn()
  local fields = one_in(2) and record() or {}
  fields.origin = fields.origin or fray.player(1).origin + { math.random(-60, 60), 0, 0 }
  fray.spawn(class(), fields)
end

local function define()
  fray.class("made" .. math.random(9), one_in(2) and record() or { extends = class() })
end

local function hook()
  if rations.hook == 0 or not one_in(4) then return end
  local on = fray[pick(hooks)]
  if one_in(2) then
    on(callback)
  else
    on(class(), callback, one_in(2) and pick(TEXTS) or nil)
  end
  rations.hook = rations.hook - 1
end

-- stylua: ignore
local ACTS = {
  call_function, call_function, call_function, call_function, call_function, call_function,
  set_field, set_field, set_field, set_field, set_field, set_field, set_motion, call_method, spawn,
  define, hook,
}

function act()
  depth = depth + 1
  local outcome = pcall(pick(ACTS)) and "worked" or "refused"
  tally[outcome] = tally[outcome] + 1
  depth = depth - 1
end

local function cull()
  local all = fray.find()
  for _ = #fray.level():objects() + MOST_ADDED_ENTITIES, #all do
    local victim = pick(all)
    if fray.exists(victim) then pcall(victim.remove, victim) end
  end
end

local function rampage()
  spare_acts = ACTS_IN_TICK
  for _ = 1, ACTS_IN_TICK do
    act()
  end
end

rampage()
fray.on_start(rampage)
fray.on_stop(rampage)
if rawget(fray, "on_finish") then fray.on_finish(function() return false end) end
fray.on_tick(function()
  cull()
  rampage()
  if fray.tick() % 20 == 19 then print(tally.worked, tally.refused) end
end)
