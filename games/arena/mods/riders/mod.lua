-- Items that are placed on a func_train ride it. A train that is destroyed, or that reaches the
-- end of its line, comes back at its start with all of them aboard.
local fray = require("fray")

local HEADROOM = 96 -- An item may be so far above a train.
local HOVER = 18 -- From a floor to the origin of an item that lies on it.
local KEYS = { "part", "origin", "name", "target", "speed", "dmg", "health", "spawnflags" }

-- A line outlasts its trains. It has the mapper's `keys` and a set of `riders`; and for now, its
-- `train` and the `stop` where that has last been.
local lines = {}

local function stop_after(entity)
  if not entity.target then return nil end
  return fray.find({ class = "path_corner", field = "name", value = entity.target })[1]
end

local function put_on_line(train, line)
  train.line, line.train, line.stop = line, train, stop_after(train)
end

-- Riding

-- Takes the items that are on a train, if that were at `origin`. Each gets a berth on its deck.
local function board(line, origin)
  local train = line.train
  local space = { origin + train.mins, origin + train.maxs + { 0, 0, HEADROOM } }
  for _, item in ipairs(fray.find { class = "item", box = space }) do
    local above = train.origin + (item.origin - origin) + { 0, 0, HOVER }
    local deck = fray.trace(above, { above.x, above.y, train.z + train.mins.z })
    if deck.entity == train and not item.berth then
      item.berth = deck.end_position + { 0, 0, HOVER } - train.origin
      item.movetype = fray.MOVE_TYPE_FLY -- So the game neither drops it, nor lets it fall.
      line.riders[item] = true
    end
  end
end

-- An item that has been taken is only unseen, so it rides on, and comes back on the train.
local function carry(line)
  for item in pairs(line.riders) do
    item.origin = line.train.origin + item.berth
  end
end

-- Respawning

local function bring_back(line)
  put_on_line(fray.spawn("func_train", line.keys), line)
  carry(line)
  for item in pairs(line.riders) do
    item.warps = item.warps + 1 -- It jumps there, and does not glide.
    item.next_think = fray.time() -- An item comes back when it thinks.
  end
end

local function take_away(train, sound)
  local line, middle = train.line, train.origin + (train.mins + train.maxs) / 2
  fray.particles {
    position = middle,
    count = 150,
    spread = 240,
    size = 5,
    color = "orange",
    glowing = true,
  }
  fray.sound { name = sound, position = middle }
  train:remove()
  for item in pairs(line.riders) do
    item.visible, item.solid, item.next_think = false, fray.SOLID_NOT, nil
  end
  fray.after(fray.options.train_respawn, function() bring_back(line) end)
end

-- Hooks

-- As a train spawns, it is still where the mapper built it. Then it is moved to its first stop.
fray.on_spawn("func_train", function(train)
  if not train:level_object() then return end -- It is one that has come back.
  local line = { train = train, keys = {}, riders = {} }
  for _, key in ipairs(KEYS) do
    line.keys[key] = train[key]
  end
  table.insert(lines, line)
end)

fray.on_start(function()
  for _, line in ipairs(lines) do
    put_on_line(line.train, line)
    board(line, line.keys.origin)
    board(line, line.train.origin)
    carry(line)
  end
end)

fray.on_tick(function()
  for _, line in ipairs(lines) do
    if fray.exists(line.train) then carry(line) end
  end
end)

-- The last stop's `wait` is the time to get off. If that is -1, the train stays there.
fray.on_arrived("func_train", function(train)
  local line = train.line
  if not line or not fray.exists(line.stop) then return end
  line.stop = stop_after(line.stop)
  if line.stop and not stop_after(line.stop) and line.stop.wait >= 0 then
    fray.after(line.stop.wait, function() take_away(train, "sounds/teleport.wav") end, train)
  end
end)

fray.on_die("func_train", function(death)
  if death.target.line then take_away(death.target, "sounds/blast.wav") end
end)

-- A killtarget may remove an item for good.
fray.on_free("item", function(item)
  for _, line in ipairs(lines) do
    line.riders[item] = nil
  end
end)
