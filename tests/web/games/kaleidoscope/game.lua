-- Draws at random, with every kind of item and every part that one can have.
local fray = require("fray")

local game = fray.game {
  name = "kaleidoscope",
  author = "Fray",
  version = "1.0.0",
  players = { min = 1, max = 1 },
  tick_rate = 200,
  max_ticks = 150,
  player_state = { "tick: int" },
  player_action = { "pick: int" },
}

-- Neighbours share the first bytes of a character.
local WORDS = { "é", "è", "\u{feff}a", 'a "b"', "日本", "日曜", "🙂", "🙃" }
local COLORS = { "#ffffff", "#ff0000", "#00ff0080", "#000000", "#80000001" }

local function any(list) return list[math.random(#list)] end
local function maybe(value) return math.random() < 0.3 and value or nil end
local function number() return any { math.random(-9, 9), math.random(-1e9, 1e9) / 1000 } end
local function pair() return { number(), number(), maybe(number()) } end

local KINDS = {
  function() return { action = { pick = math.random(9) }, partial = maybe(true) } end,
  function() return { shape = "rect", radius = maybe(0.25), stroke = maybe(0.125) } end,
  function() return { shape = "circle", size = { math.random(9), math.random() } } end,
  function() return { shape = "line", points = { pair(), pair(), pair() } } end,
  function() return { model = "lost.mdl", skin = maybe(2), light = maybe(9), scale = maybe(2) } end,
  function() return { light = math.random(300) } end,
  function() return { asset = "small dot.svg" } end,
  function() return { text = any(WORDS) .. any(WORDS), align = maybe(any { "left", "right" }) } end,
  function()
    return {
      sprite = "small dot.svg",
      scale = maybe { -1, 2 },
      frame = maybe(math.random(0, 3)),
      since = maybe(fray.tick()),
      sequence = maybe(any(WORDS)),
      region = maybe(any(WORDS)),
    }
  end,
}

local function invent(state)
  local item = any(KINDS)()
  state.count = state.count + 1
  item.id, item.position = any(WORDS) .. state.count, pair()
  item.color, item.opacity = maybe(any(COLORS)), maybe(math.random(0, 8) / 8)
  item.rotation, item.layer, item.hud = maybe(number()), maybe(math.random(-3, 3)), maybe(true)
  item.pitch, item.roll, item.warps = maybe(number()), maybe(number()), maybe(math.random(9))
  item.seat = maybe(math.random(64))
  item.eye = item.seat and 26.5
  item.class = maybe(any(WORDS))
  item.data = item.class and { word = any(WORDS) }
  return item
end

local function alter(item)
  if item.points then
    table.insert(item.points, any { 1, #item.points + 1 }, pair())
    if math.random() < 0.5 then table.remove(item.points) end
  elseif item.text then
    item.text = any(WORDS) .. any(WORDS)
  else
    item.position = pair()
  end
end

function game.init(state)
  state.items, state.count, state.grid = {}, 0, { 8, 8 }
end

function game.observe() return { tick = fray.tick() } end

function game.step(state)
  local items = state.items
  table.insert(items, math.random(#items + 1), invent(state))
  for _ = 1, 3 do
    alter(any(items))
  end
  local moved = table.remove(items, math.random(#items))
  if #items < 12 then table.insert(items, math.random(#items + 1), moved) end
  state.grid = maybe { math.random(40), math.random(40) } or state.grid
  state.background = maybe(any(COLORS)) or state.background
  if maybe(true) then fray.set_score(1, number()) end
end

function game.render(state, scene)
  scene:grid(state.grid[1], state.grid[2])
  if state.background then scene:background(state.background) end
  for _, item in ipairs(state.items) do
    scene:draw(item)
  end
end

return game
