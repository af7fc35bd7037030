-- What the players are told: a message and a sound when something happens, and a line that stays.
local fray = require("fray")

-- What the flag's own team hears, and what the other does.
local SOUNDS = {
  taken = { "stolen", "taken" },
  dropped = { "dropped", "dropped" },
  returned = { "returned", "returned" },
  captured = { "conceded", "captured" },
}
local PLACES = { home = "at home", carried = "TAKEN", dropped = "DROPPED" }

local function file_of(sound) return "sounds/flag_" .. sound .. ".wav" end

local news = {}

function news.precache()
  for _, pair in pairs(SOUNDS) do
    fray.precache(file_of(pair[1]))
    fray.precache(file_of(pair[2]))
  end
end

function news.announce(flag, event)
  local text = ("The %s flag was %s"):format(flag.title, event)
  print(text) -- The match's log has it too.
  fray.message(nil, text)
  for _, player in ipairs(fray.players()) do
    local sound = SOUNDS[event][player.team == flag.side and 1 or 2]
    fray.sound { name = file_of(sound), seat = player.seat }
  end
end

function news.show(player, ours, theirs)
  local text = ("Your flag: %s   Their flag: %s"):format(PLACES[ours.place], PLACES[theirs.place])
  if theirs.carrier == player then
    text = ours.place == "home" and "You have their flag: bring it to yours!"
      or "You have their flag, but yours must be at home"
  end
  fray.status(player, text)
end

return news
