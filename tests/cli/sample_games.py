"""A small game for tests to vary, and ways to look at what the program wrote."""

import textwrap

from exported import read_page
from harness import ROOT

BUNDLED = sorted(folder.name for folder in (ROOT / "games").iterdir())

# Each tick, every seat names a number, which is added to its score.
ADDER = """\
local fray = require("fray")
local game = fray.game {
  name = "adder", author = "Tests", version = "1.0.0",
  players = { min = 1, max = 8 },
  player_state = { "tick: int", "you: int", "total: int" },
  player_action = { "add: int 0..99" },
  DECLARATIONS
}
function game.init(state, match)
  state.totals = {}
  for seat = 1, match.players do state.totals[seat] = 0 end
end
function game.observe(state, seat)
  return { tick = fray.tick(), you = seat, total = state.totals[seat] }
end
function game.step(state, actions)
  for seat, action in pairs(actions) do
    state.totals[seat] = state.totals[seat] + action.add
    fray.set_score(seat, state.totals[seat])
  end
end
FUNCTIONS
return game
"""


def adder_source(functions, declarations):
    source = ADDER.replace("DECLARATIONS", declarations)
    return source.replace("FUNCTIONS", textwrap.dedent(functions))


def adder(fray, functions="", declarations="max_ticks = 3,", name="adder/game.lua"):
    """Writes the game, in which `functions` may replace its own. Returns the file's name."""
    return fray.write(name, adder_source(functions, declarations))


def adds(fray, name, *numbers):
    """A player that adds these numbers in turn."""
    return fray.moves(name, [{"add": number} for number in numbers])


def players_repeating(fray, lines):
    """For each seat, a player that plays its actions in these lines of a trace."""
    actions = zip(*(line["actions"] for line in lines), strict=True)
    return [fray.moves(f"seat{place}", filter(None, own)) for place, own in enumerate(actions)]


def record(fray, *match, status=0):
    """The result of a match, whose replay is the file `r`."""
    return fray.match(*match, "--record", "r", status=status)


def column(result, key):
    return [player[key] for player in result["players"]]


def page_of(fray, replay="match.replay", *flags):
    """The data in a replay's page (docs/viewer.md), and what exporting it printed."""
    messages = fray.run("replay", "export", replay, "page.html", *flags).stderr
    return read_page(fray), messages


def remarks(fray, kind, seat=1):
    """A seat's "logs" or "misses" in match.replay, by tick."""
    return {
        frame["tick"]: entry["text" if kind == "logs" else "reason"]
        for frame in page_of(fray)[0]["frames"]
        for entry in frame[kind]
        if entry["seat"] == seat
    }
