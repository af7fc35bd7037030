"""A game that writes down all that it is given, and people who play it over the WebSocket."""

import contextlib
import json

from authoring import children
from serving import TIMEOUT, wait_for
from watching import open_socket
from websockets.exceptions import ConnectionClosed

MISSED = -1
HOUSE = 4


def ledger(name, declaration=""):
    """Every seat is asked at every tick. Its state lists what the game took from it."""
    return f"""
        local fray = require("fray")
        local game = fray.game {{
          name = "{name}", author = "Tests", version = "1.0.0", turn_ms = 60000, {declaration}
          players = {{ min = 1, max = 4 }},
          player_state = {{ "taken: int[]" }}, player_action = {{ "number: int 0..9" }},
          options = {{ "ticks: int 1.. = 3", "fault: string" }},
        }}
        function game.init(state, match)
          assert(fray.options.fault ~= "init", "a fault in init")
          state.taken = {{}}
          for seat = 1, match.players do state.taken[seat] = {{}} end
        end
        function game.observe(state, seat) return {{ taken = state.taken[seat] }} end
        function game.allows(_, _, action) return action.number ~= 7, "seven is unlucky" end
        function game.step(state, actions)
          assert(fray.options.fault ~= "step", "a fault in step")
          while fray.options.fault == "loop" do end
          local sums = {{}}
          for seat, taken in ipairs(state.taken) do
            table.insert(taken, actions[seat] and actions[seat].number or {MISSED})
            sums[seat] = 0
            for _, number in ipairs(taken) do sums[seat] = sums[seat] + number end
          end
          if fray.tick() + 1 == fray.options.ticks then fray.finish(sums) end
        end
        function game.house() return {{ number = {HOUSE} }} end
        function game.render() end
        return game
    """


def write_ledgers(fray):
    """Returns the flags that serve one in lock-step, one that is steady and one in real time."""
    fray.write("games/ledger/game.lua", ledger("ledger"))
    fray.write("games/steady/game.lua", ledger("steady", "pace_ms = 40,"))
    fray.write("games/swift/game.lua", ledger("swift", "tick_rate = 30,"))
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
        (worker,) = wait_for(lambda: len(found := children(server)) == 1 and found)
        with Person(server, spared) as survivor:
            survivor.play(1)
            yield doomed, victim, worker
            survivor.play(2, 3)
            assert scores_of(server.wait_until_ended(spared["id"])) == [6]
