"""A game whose every picture can be foreseen, and clients that watch and step its matches."""

import http.client
import json
import socket

from authoring import sample_game
from serving import TIMEOUT
from websockets.sync.client import connect

MOON = '<svg xmlns="http://www.w3.org/2000/svg"><circle r="1"/></svg>'


def write_lanterns(fray):
    """Returns the flags that serve it."""
    fray.write("games/lanterns/game.lua", sample_game("lanterns"))
    fray.write("games/lanterns/full moon.svg", MOON)
    return "--games", fray.folder / "games"


def assert_shows(events, view, first=0):
    """Checks that each event, applied to those before it, gives what the game drew."""
    scene = {}
    for tick, event in enumerate(map(json.loads, events), first):
        for change in event["changes"]:
            scene[change["id"]] = change
        scene = {name: item for name, item in scene.items() if not item.get("removed")}
        assert (event["index"], event["tick"], event["scores"]) == (tick, tick, [tick, 0])
        assert set(scene) == {"moon", f"lantern{tick // 3}", "words"}
        assert scene[f"lantern{tick // 3}"]["position"] == [tick % 8, 1]
        words = f"secret of {view}" if view else "for all"
        assert scene["words"]["text"].rstrip("~") == f"{words} at {tick}"


def result_of(event):
    return json.loads(event)["result"]


def open_socket(server, path, token):
    headers = {"Authorization": f"Bearer {token}"} if token else {}
    url = server.url.replace("http", "ws", 1) + path
    return connect(url, additional_headers=headers, max_size=None, proxy=None)


class Stream:
    """A match's events over SSE. Iterating gives the data of each numbered one."""

    def __init__(self, server, match, query="", token=None, last=None, narrow=False):
        self.connection = http.client.HTTPConnection(server.host, server.port)
        self.connection.sock = socket.socket()
        self.connection.sock.settimeout(TIMEOUT)
        if narrow:  # So that the server soon notices a reader who has stopped.
            self.connection.sock.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 32 << 10)
        self.connection.sock.connect((server.host, server.port))
        token = server.admin if token is None else token
        headers = {"Authorization": f"Bearer {token}"} if token else {}
        if last is not None:
            headers["Last-Event-ID"] = str(last)
        self.connection.request("GET", f"/api/matches/{match['id']}/events?{query}", None, headers)
        self.response = self.connection.getresponse()
        assert self.response.status in (200, 204), self.response.read()
        self.last = last
        self.rooms = []

    def read_block(self):
        """The fields of the next event or comment, or nothing at the end."""
        fields = {}
        while (line := self.response.readline()).strip():
            name, _, value = line.decode().removesuffix("\n").partition(":")
            fields[name] = value.removeprefix(" ")
        return fields

    def __iter__(self):
        return self

    def __next__(self):
        while fields := self.read_block():
            if fields.get("event") == "room":
                assert "id" not in fields
                self.rooms.append(json.loads(fields["data"]))
            elif "data" in fields:
                assert set(fields) == {"id", "data"}
                self.last = int(fields["id"])
                assert fields["data"].startswith(f'{{"index":{self.last},')
                return fields["data"]
        self.close()
        raise StopIteration

    def take(self, count):
        return [next(self) for _ in range(count)]

    def close(self):
        self.response.close()
        self.connection.close()


class Stepper:
    """A match of lanterns that goes on only when it is told to. It starts at tick 0."""

    def __init__(self, server, public=True, **options):
        self.match = server.create(
            "lanterns", ["human", "random"], options=options, public=public, pace_ms=0
        )
        self.token = self.match["seats"][0]["token"]
        path = f"/api/matches/{self.match['id']}/play"
        self.socket = open_socket(server, path, self.token).__enter__()  # The end closes it.
        self.socket.send('{"type":"ready"}')
        self.wait_for_turn()

    def wait_for_turn(self):
        while (message := json.loads(self.socket.recv(TIMEOUT)))["type"] not in ("turn", "done"):
            assert message["type"] == "rest", message
        self.tick = message.get("tick")
        if message["type"] == "done":
            self.socket.close()

    def step(self, count=1):
        """Stops early at the end, where the tick becomes None."""
        for _ in range(count):
            if self.tick is not None:
                action = {"type": "action", "tick": self.tick, "action": {"wish": self.tick % 10}}
                self.socket.send(json.dumps(action))
                self.wait_for_turn()
