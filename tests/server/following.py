"""A client of the live socket, written from docs/snapshots.md."""

import contextlib
import json
import zlib
from dataclasses import dataclass

from formats import Reader, read_cues, read_scene, varint
from serving import TIMEOUT
from watching import open_socket
from websockets.protocol import State

WHOLE, SCORES, CUES, SQUEEZED, NEW_STREAM = 1, 2, 4, 8, 16
EMPTY = ([0, 0, 0], [])


@dataclass
class Snapshot:
    whole: bool
    tick: int
    scores: list
    cues: list
    scene: tuple
    packed: bytes  # As it came over the socket.

    @property
    def size(self):
        return len(self.packed)

    def item(self, name):
        return next(item for item in self.scene[1] if item["id"] == name.encode())


class Follower(contextlib.ExitStack):
    """Plays `seat` with its token, or watches with another."""

    def __init__(self, server, match, seat=1, watch_with=None, query="protocol=1"):
        super().__init__()
        route = "watch" if watch_with else "play"
        token = watch_with or match["seats"][seat - 1]["token"]
        path = f"/api/matches/{match['id']}/{route}?seat={seat}&{query}"
        self.socket = self.enter_context(open_socket(server, path, token))
        # On leaving, the answer to its goodbye may wait behind snapshots that nobody reads.
        self.callback(setattr, self.socket, "close_timeout", 0)
        self.snapshots, self.messages = [], []
        self.acknowledging = True

    def say(self, **message):
        self.socket.send(json.dumps(message))

    def acknowledge(self):
        self.socket.send(b"\1" + varint(len(self.snapshots)))

    def act(self, seen_tick=0, held=False, **action):
        head = (b"\3" if held else b"\2") + varint(len(self.snapshots)) + varint(seen_tick)
        self.socket.send(head + json.dumps(action).encode())

    def hear(self, timeout=TIMEOUT):
        data = self.socket.recv(timeout)
        if isinstance(data, str):
            self.messages.append(json.loads(data))
            return self.messages[-1]
        self.snapshots.append(self._decode(data))
        if self.acknowledging and self.socket.state is State.OPEN:
            with contextlib.suppress(Exception):  # The match may have ended meanwhile.
                self.acknowledge()
        return self.snapshots[-1]

    def snapshot(self, wanted=lambda snapshot: True):
        while not (isinstance(heard := self.hear(), Snapshot) and wanted(heard)):
            pass
        return heard

    def message(self, kind, wanted=lambda message: True):
        while not (
            isinstance(heard := self.hear(), dict) and heard["type"] == kind and wanted(heard)
        ):
            pass
        return heard

    def start(self):
        """Loads the first scene, as a page does."""
        first = self.snapshot()
        self.say(type="ready")
        return first

    def cues(self, kind):
        every = (cue for snapshot in self.snapshots for cue in snapshot.cues)
        return [(cue["name"], cue["data"]) for cue in every if cue["type"] == kind]

    def _decode(self, data):
        flags, body = data[0], data[1:]
        if flags & NEW_STREAM:
            self.stream = zlib.decompressobj(-15)
        reader = Reader(
            self.stream.decompress(body + b"\0\0\xff\xff") if flags & SQUEEZED else body
        )
        tick = reader.varint()
        scores = reader.list_of(reader.double) if flags & SCORES else self.snapshots[-1].scores
        listed = read_cues(Reader(reader.sized() if flags & CUES else b""))
        cues = [{"type": kind, "name": name, "data": data} for kind, _, name, data in listed]
        scene = read_scene(reader, EMPTY if flags & WHOLE else self.snapshots[-1].scene)
        assert not reader.more()
        return Snapshot(bool(flags & WHOLE), tick, scores, cues, scene, data)
