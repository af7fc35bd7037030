-- Prints the names that the values of a real VM answer to, each as "OWNER NAME".
local fray = require("fray")

local survey = {}

function survey.keys(owner, value)
  local names = {}
  for name in pairs(value) do
    table.insert(names, name)
  end
  print(owner .. " " .. table.concat(names, " "))
end

local function can_read(value, name)
  local fine, found = pcall(function() return value[name] end)
  return fine and found ~= nil
end

-- An entity takes any name, but keeps in its own table only those that the engine does not know.
local function is_of_entities(entity, name)
  local fine, why = pcall(function() entity[name] = print end)
  return fine and rawget(entity, name) == nil or not fine and not why:find("did you mean")
end

-- Nothing lists what a metatable provides, so each word is tried.
function survey.words(words)
  local trace = fray.trace({ 0, 0, 100 }, { 0, 0, -100 })
  for _, sample in ipairs {
    { "fray.Entity", fray.spawn("probe"), is_of_entities },
    { "fray.Vector", fray.vector(1, 2, 3), can_read },
    { "fray.Trace", trace, can_read },
    { "fray.Level", fray.level(survey.level), can_read },
    { "fray.SpriteInfo", fray.sprite("icons/rail.png"), can_read },
    { "fray.ModelInfo", fray.model("models/rail.obj"), can_read },
  } do
    local owner, value, has = table.unpack(sample)
    local known = {}
    for _, word in ipairs(words) do
      known[word] = has(value, word) or nil
    end
    survey.keys(owner, known)
  end
end

return survey
