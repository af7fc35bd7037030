-- A game without entities, which does one kind of work, as much of it as `size` says.
local fray = require("fray")

local game = fray.game {
  name = "plain",
  author = "Fray",
  version = "1.0.0",
  players = { min = 1, max = 64 },
  options = { "work: string", "size: int" },
  types = { Point = { "x: int", "y: int" } },
  player_state = { "points: Point[]" },
  player_action = { "number: int 0..9" },
}

local function nothing() end

local function draw(scene, id, place)
  scene:draw { id = "item" .. id, shape = "rect", position = { place % 100, id % 100 } }
end

local function fill(state, size)
  for i = 1, size do
    state.things["thing" .. i] = { i, call = function() return i end }
  end
end

-- Each may have `init(state, size)`, `step(state, size)` and `render(scene, size, seat)`.
local WORKS = {
  ticks = {
    render = function(scene, _, seat) draw(scene, seat or 0, fray.tick()) end,
  },
  message = {
    init = function(state, size)
      for i = 1, size do
        state.points[i] = { x = i, y = -i }
      end
    end,
  },
  state = { init = fill },
  library = {
    init = fill,
    step = function(state)
      local names = {}
      for name in pairs(state.things) do
        names[#names + 1] = name
      end
      table.sort(names, function(a, b) return a > b end)
      fray.parse_json(fray.to_json(names))
    end,
  },
  scene = {
    -- Every item moves, a tenth are new, and their order turns round.
    render = function(scene, size)
      local tick = fray.tick()
      for i = 1, size do
        draw(scene, tick * size // 10 + (tick % 2 == 0 and i or size - i), tick)
      end
    end,
  },
  timers = {
    step = function(state, size)
      for i = 1, size do
        fray.cancel(state.things[i])
        state.things[i] = fray.after(2 * math.random(), nothing)
      end
    end,
  },
  listeners = {
    step = function(state, size)
      for i = 1, size do
        fray.cancel(state.things[i])
        state.things[i] = fray.listen("event" .. i, nothing)
        fray.emit("event" .. i)
      end
    end,
  },
  precaching = {
    step = function(_, size)
      for i = 1, size do
        fray.precache(i .. ".wav")
      end
    end,
  },
  assets = {
    render = function(scene, size)
      for i = 1, size do
        scene:draw { id = "item" .. i, sprite = i .. ".svg" }
      end
    end,
  },
}

local function work(part) return WORKS[fray.options.work][part] or nothing end

function game.init(state)
  state.points, state.things = {}, {}
  work("init")(state, fray.options.size)
end

function game.observe(state) return { points = state.points } end
function game.step(state) work("step")(state, fray.options.size) end
function game.render(_, scene, seat) work("render")(scene, fray.options.size, seat) end

return game
