"""A contest on the real server, in a game whose results can be foretold."""

import io
import os
import random
import zipfile
from dataclasses import dataclass

from harness import ROOT, program_with
from serving import Server, wait_for
from toolchains import require_sandbox

# Each seat bids once a tick, and the highest total wins. A seat's view names only that seat.
BIDS = """
local fray = require("fray")
local game = fray.game {
  name = "bids", author = "Tests", version = "1.0.0", turn_ms = 20000, --[[head]]
  players = { min = 2, max = 4 },
  options = { "turns: int 1..1000 = 2" },
  player_state = { "you: int", "turn: int" }, player_action = { "bid: int 0..99" },
}
function game.init(state, match)
  state.turn, state.totals = 0, {}
  for seat = 1, match.players do state.totals[seat] = 0 end
end
function game.observe(state, seat) return { you = seat, turn = state.turn } end
function game.step(state, actions)
  for seat, total in ipairs(state.totals) do
    state.totals[seat] = total + (actions[seat] and actions[seat].bid or 0) --[[step]]
  end
  state.turn = state.turn + 1
  if state.turn == fray.options.turns then fray.finish(state.totals) end
end
function game.house() return { bid = 50 } end
function game.render(state, scene, seat)
  scene:grid(4, 1)
  local text = (seat and "seat " .. seat or "spectator") .. " at " .. state.turn
  scene:draw { id = "view", position = { 0, 0 }, size = { 4, 1 }, text = text }
end
return game
"""


def bids(**edits):
    """The game, with some of its marked places filled in."""
    source = BIDS
    for place, text in edits.items():
        source = source.replace(f"--[[{place}]]", text)
    return source


def bidder(bid, first="", each="pass"):
    return (
        f"from fray_bot import PlayerAction, run\n{first}\n"
        f"def play(state):\n    {each}\n    return PlayerAction(bid={bid})\n"
        "run(play)\n"
    )


def zipped(files):
    archive = io.BytesIO()
    with zipfile.ZipFile(archive, "w") as writer:
        for name, content in files.items():
            writer.writestr(name, content)
    return archive.getvalue()


def bot_of_size(size, bid):
    """A zip of exactly so many bytes, which nothing can compress."""
    files = {"main.py": bidder(bid), "weights.bin": b""}
    files["weights.bin"] = random.Random(1).randbytes(size - len(zipped(files)))
    return zipped(files)


@dataclass
class Participant:
    id: int
    token: str


class Contest(Server):
    """Its game is `bids`, from the test's folder, unless another is named."""

    def __init__(self, fray, *flags, game=None, **keywords):
        require_sandbox()
        if not game and not (fray.folder / "bids").exists():
            fray.write("bids/game.lua", BIDS)
        super().__init__(fray, "--contest", game or "bids", "--workers", 2, *flags, **keywords)

    def call(self, method, path, token=None, status=200, **sent):
        """The JSON of the answer, which must have this status. The default token is the admin's."""
        response = self.request(method, path, token or self.admin, **sent)
        assert response.status == status, response.text
        return response.json()

    def refusal(self, status, method, path, token=None, **sent):
        return self.call(method, path, token, status, **sent)["error"]

    def configure(self, **settings):
        return self.call("PATCH", "/api/settings", json=settings)

    def enrol(self, count):
        made = self.call("POST", "/api/participants", json={"count": count})
        return [Participant(each["id"], each["token"]) for each in made]

    def send(self, token, source):
        """Uploads a Python bot, or any bytes, without waiting for its trial."""
        body = zipped({"main.py": source}) if isinstance(source, str) else source
        return self.call("POST", "/api/code", token, body=body)

    def verdict(self, token):
        """The latest upload, once it has been tried."""
        wait_for(lambda: self.get("/api/code", token)["status"] != "building", 180)
        return self.get("/api/code", token)

    def upload(self, token, source):
        self.send(token, source)
        return self.verdict(token)

    def field(self, *amounts, **bot):
        """Participants whose bots always bid these amounts."""
        people = self.enrol(len(amounts))
        for person, amount in zip(people, amounts, strict=True):
            self.send(person.token, bidder(amount, **bot))
        assert {self.verdict(person.token)["status"] for person in people} == {"ready"}
        return people

    def test(self, token):
        return self.wait_until_ended(self.call("POST", "/api/tests", token)["id"])

    def start_round(self, **wish):
        return self.call("POST", "/api/rounds", json={"matches": 2, **wish})["id"]

    def round(self, number):
        return self.call("GET", f"/api/rounds/{number}")

    def await_round(self, number, status="finished", timeout=120, pause=0.02):
        wait_for(lambda: self.round(number)["status"] == status, timeout, pause)
        return self.round(number)

    def play_round(self, **wish):
        return self.await_round(self.start_round(**wish))

    def steer(self, number, status):
        return self.call("PATCH", f"/api/rounds/{number}", json={"status": status})

    def matches(self, query="", token=None):
        """From every page."""
        found = []
        while True:
            before = f"&before={found[-1]['id']}" if found else ""
            page = self.call("GET", f"/api/matches?{query}{before}", token)
            found += page
            if len(page) < 100:
                return found

    def standings(self, query="", token=None):
        """Each id's wins, draws and losses, in the leaderboard's order."""
        rows = self.call("GET", f"/api/leaderboard?{query}", token)
        return [(row["id"], row["wins"], row["draws"], row["losses"]) for row in rows]

    def running(self, purpose="round"):
        matches = self.call("GET", "/api/queue")["running"]
        return [
            each for each in matches if (each["purpose"], each["phase"]) == (purpose, "running")
        ]


def scores_of(match):
    return {player["name"]: player["score"] for player in match["result"]["players"]}


def bare_contest(fray, *flags, game=None, **keywords):
    """A contest whose server offers no other game, and so starts in a third of the time."""
    bundled = [game] if game in os.listdir(ROOT / "games") else []
    return Contest(fray, *flags, game=game, program=program_with(bundled, fray.cache), **keywords)
