"""A game that writes down all that it is given, and people who play it over the WebSocket."""

import contextlib
import json

from authoring import sample_game
from harness import children
from serving import TIMEOUT, wait_for
from watching import open_socket
from websockets.exceptions import ConnectionClosed

# What games/ledger.lua writes down for a miss, and what its house bot plays.
MISSED = -1
HOUSE = 4


def write_ledgers(fray):
    """Returns the flags that serve one in lock-step, one that is steady and one in real time."""
    clocks = {"ledger": "", "steady": "pace_ms = 40,", "swift": "tick_rate = 30,"}
    for name, clock in clocks.items():
        fray.write(f"games/{name}/game.lua", sample_game("ledger", name, clock))
    return "--games", fray.folder / "games"


def scores_of(match):
    return [player["score"] for player in match["result"]["players"]]


class Person(contextlib.ExitStack):
    """One seat's play socket."""

    def __init__(self, server, match, seat=1, query="", ready=True):
        super().__init__()
        path = f"/api/matches/{match['id']}/play?{query}"
        self.socket = self.enter_context(
            open_socket(server, path, match["seats"][seat - 1]["token"])
        )
        self.turn = None
        if ready:
            self.say(type="ready")

    def say(self, **message):
        self.socket.send(json.dumps(message))

    def hear(self):
        return json.loads(self.socket.recv(TIMEOUT))

    def next_turn(self):
        """Passes over the rests before it."""
        while (message := self.hear())["type"] == "rest":
            pass
        assert message["type"] == "turn", message
        self.turn = message
        return message

    def act(self, number, tick=None):
        tick = self.turn["tick"] if tick is None else tick
        self.say(type="action", tick=tick, action={"number": number})

    def play(self, *numbers):
        for number in numbers:
            self.next_turn()
            self.act(number)

    def parting(self):
        """The code and reason with which the server closes it."""
        try:
            while True:
                self.hear()
        except ConnectionClosed as closed:
            return closed.rcvd.code, closed.rcvd.reason


@contextlib.contextmanager
def losing_a_worker(server):
    """Yields a match of `ledger`, its player and its worker, while another worker's must go on."""
    doomed, spared = (server.create("ledger", ["human"], pace_ms=0) for _ in range(2))
    with Person(server, doomed) as victim:
        victim.next_turn()
        (worker,) = wait_for(lambda: len(found := children(server.process.pid)) == 1 and found)
        with Person(server, spared) as survivor:
            survivor.play(1)
            yield doomed, victim, worker
            survivor.play(2, 3)
            assert scores_of(server.wait_until_ended(spared["id"])) == [6]
