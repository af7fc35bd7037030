"""A game whose players have a known strength, and ways to hold tournaments in it."""

import json
import textwrap

from harness import json_lines

# A seat names its strength, in hundredths, and scores that plus Gumbel noise. So the odds that one
# is ahead of another are exactly Bradley and Terry's: e to the power of the difference.
LOTTERY = """\
local fray = require("fray")
local game = fray.game {
  name = "lottery", author = "Tests", version = "1.0.0",
  players = { min = 1, max = 8 },
  player_state = { "you: int" },
  player_action = { "strength: int 0..9999" },
  options = { "luck: float = 1", "grain: float = 0", "first_seat: float = 0" },
  DECLARATIONS
}
function game.init(state, match) state.seats = match.players end
function game.observe(state, seat) return { you = seat } end
function game.house() return { strength = 0 } end
function game.step(state, actions)
  PRELUDE
  local scores, options = {}, fray.options
  for seat = 1, state.seats do
    local score = actions[seat] and actions[seat].strength / 100 or -100
    score = score - options.luck * math.log(-math.log(math.random()))
    score = score + (seat == 1 and options.first_seat or 0)
    scores[seat] = options.grain > 0 and score // options.grain or score
  end
  fray.finish(scores)
end
return game
"""

BOT = """\
import os, signal, subprocess, time
from fray_bot import PlayerAction, run
{setup}
def choose(state):
{turn}
    return PlayerAction(strength=9999)
run(choose)
"""


def lottery(fray, declarations="", prelude=""):
    source = LOTTERY.replace("DECLARATIONS", declarations).replace("PRELUDE", prelude)
    return fray.write("lottery/game.lua", source)


def contenders(fray, *strengths):
    return [fray.moves(f"{each}.jsonl", [{"strength": each}]) for each in strengths]


def champion(fray, turn="", setup="", name="bot.py"):
    """A Python bot that wins whenever it answers, after it has run `turn`."""
    turn = textwrap.indent(textwrap.dedent(turn), "    ")
    return fray.write(name, BOT.format(setup=textwrap.dedent(setup), turn=turn))


def hold(fray, *arguments, status=0):
    """Runs `fray tournament`, with no clock and a fixed seed unless others are given."""
    return fray.run("tournament", "--seed", "tests", "--turn-ms", 0, *arguments, status=status)


def tournament(fray, *arguments, status=0):
    return json.loads(hold(fray, *arguments, "--json", status=status).stdout)


def by_entrant(result, *keys):
    """One or more members of each player's standing, in the order in which they were named."""
    rows = sorted(result["standings"], key=lambda row: row["entrant"])
    return [tuple(row[key] for key in keys) if keys[1:] else row[keys[0]] for row in rows]


def records(result):
    return by_entrant(result, "wins", "draws", "losses")


def recorded(fray, folder="kept"):
    """The matches of a tournament with `--record`."""
    return json_lines((fray.folder / folder / "matches.jsonl").read_text())
