-- The show: waves of ducks, the team's hearts, and the end.
local fray = require("fray")

local FIRST_INTERVAL = 3 -- Seconds between two ducks.
local QUICKENING = 0.78 -- Each wave's interval, as a share of the last one's.
local WAVE_SECONDS = 15
local BANNER_SECONDS = 2
local DUCKLINGS = 3

local show = {}

local function pick(list) return #list > 0 and list[math.random(#list)] or nil end

local function free_spots(kind)
  local spots = {}
  for _, spot in
    ipairs(fray.find { class = "spot", field = "habitat", value = fray.actor(kind).habitat })
  do
    if not fray.exists(spot.occupant) then table.insert(spots, spot) end
  end
  return spots
end

local function spawn_at(spot, kind)
  return fray.spawn(kind, { origin = spot.origin, layer = spot.layer })
end

-- Returns whether there was room for one.
local function release_duck(wave)
  local choices = {}
  for _, kind in ipairs(fray.actors("duck")) do
    local spot = fray.actor(kind).first_wave <= wave and pick(free_spots(kind))
    if spot then table.insert(choices, { kind = kind, spot = spot }) end
  end
  local choice = pick(choices)
  if choice then choice.spot.occupant = spawn_at(choice.spot, choice.kind) end
  return choice ~= nil
end

-- After the first wave, more players get more ducks.
local function interval(wave)
  local crowd = wave == 1 and 1 or 1 + 0.4 * math.max(#fray.players() - 1, 0)
  return FIRST_INTERVAL * QUICKENING ^ (wave - 1) / crowd
end

local function announce(state, text, sound)
  state.banner = text
  fray.sound(sound)
end

local function close(state, text, sound, reason)
  state.over = true
  fray.cancel(state.next_beat)
  announce(state, text, sound)
  fray.after(BANNER_SECONDS, function() fray.finish(nil, reason) end)
end

local begin_wave

local function is_clear()
  return #fray.find { class = "duck" } + #fray.find { class = "projectile" } == 0
end

-- One beat of a wave: the next duck, or else a look at whether the wave is over.
local function beat(state)
  state.banner = nil
  local wait = 0.25
  if state.ducks_left > 0 then
    if release_duck(state.wave) then
      state.ducks_left = state.ducks_left - 1
      if state.ducks_left > 0 then wait = interval(state.wave) / fray.options.pace end
    end
  elseif is_clear() and state.wave == fray.options.waves then
    return close(state, "You win!", "sounds/fanfare.wav", "the last duck is down")
  elseif is_clear() then
    state.wave = state.wave + 1
    return begin_wave(state)
  end
  state.next_beat = fray.after(wait, beat)
end

function begin_wave(state)
  announce(state, "Wave " .. state.wave, "sounds/fanfare.wav")
  state.ducks_left = math.min(math.ceil(WAVE_SECONDS / interval(state.wave)), 100)
  state.next_beat = fray.after(BANNER_SECONDS, beat)
  fray.sequence {
    0.7,
    function() spawn_at(pick(free_spots("duckling")), "duckling") end,
    rounds = DUCKLINGS,
  }
  if state.hearts < fray.options.hearts then
    fray.after(
      WAVE_SECONDS * math.random(),
      function() spawn_at(pick(free_spots("balloon")), "balloon") end
    )
  end
end

function show.open() begin_wave(fray.state()) end

function show.lose_heart(state, place)
  if state.over then return end
  state.hearts = state.hearts - 1
  fray.send(nil, "ouch", place)
  fray.sound("sounds/ouch.wav")
  if state.hearts == 0 then
    close(state, "Game over", "sounds/defeat.wav", "the ducks won in wave " .. state.wave)
  end
end

function show.gain_heart(state)
  state.hearts = math.min(state.hearts + 1, fray.options.hearts)
  fray.sound("sounds/heart.wav")
end

return show
