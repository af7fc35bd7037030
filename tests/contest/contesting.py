"""A contest on the real server, in a game whose results can be foretold."""

import io
import os
import random
import zipfile
from dataclasses import dataclass
from pathlib import Path

from harness import ROOT, program_with
from serving import Server, wait_for
from toolchains import require_sandbox

BIDS = Path(__file__).with_name("bids.lua").read_text()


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


def sleeping(seconds):
    """The keywords for a bidder that takes so long over each turn."""
    return {"first": "import time", "each": f"time.sleep({seconds})"}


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

    def game_version(self):
        return self.get("/api/contest")["version"]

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

    def running(self):
        """The matches of rounds that are being played."""
        matches = self.call("GET", "/api/queue")["running"]
        return [
            each for each in matches if (each["purpose"], each["phase"]) == ("round", "running")
        ]

    def warnings(self):
        return self.call("GET", "/api/queue")["warnings"]

    def failures(self):
        return self.call("GET", "/api/failures")


def scores_by_name(match):
    return {player["name"]: player["score"] for player in match["result"]["players"]}


def bare_contest(fray, *flags, game=None, **keywords):
    """A contest whose server offers no other game, and so starts in a third of the time."""
    bundled = [game] if game in os.listdir(ROOT / "games") else []
    return Contest(fray, *flags, game=game, program=program_with(bundled, fray.cache), **keywords)
