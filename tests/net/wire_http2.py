"""An HTTP/2 client that sends whatever frames it is told to, and keeps no rules of its own."""

import json
import struct
from collections import defaultdict
from dataclasses import dataclass, field

import hpack
from hyperframe import frame as frames
from wire import HEALTHY, Wire

PREFACE = b"PRI * HTTP/2.0\r\n\r\nSM\r\n\r\n"
FRAME_SIZE = 16384
WIDEST = 2**30
REFLECTION = "/grpc.reflection.v1.ServerReflection/ServerReflectionInfo"


@dataclass
class Stream:
    """As much of a response as has come."""

    heads: list = field(default_factory=list)  # Interim heads, the head, and the trailers.
    body: bytearray = field(default_factory=bytearray)
    ended: bool = False
    reset: int | None = None

    @property
    def headers(self):
        return {name: value for each in self.heads for name, value in each.items()}

    @property
    def status(self):
        return int(self.headers[":status"])

    @property
    def error(self):
        return json.loads(self.body)["error"]


def data(stream, payload, end=False):
    """The payload, in as many DATA frames as it needs."""
    starts = range(0, max(len(payload), 1), FRAME_SIZE)
    return b"".join(
        frames.DataFrame(
            stream,
            payload[start : start + FRAME_SIZE],
            flags=["END_STREAM"] if end and start == starts[-1] else [],
        ).serialize()
        for start in starts
    )


def reset(stream):
    return frames.RstStreamFrame(stream, error_code=8).serialize()


def widen(stream, size):
    return frames.WindowUpdateFrame(stream, size).serialize()


def message(payload, flag=0):
    """With gRPC's prefix."""
    return struct.pack(">BI", flag, len(payload)) + payload


class Wire2(Wire):
    """`window` is each stream's first, and never grows by itself."""

    def __init__(self, server, tls=False, window=WIDEST, greet=True, **keywords):
        super().__init__(server, tls, ["h2", "http/1.1"], **keywords)
        self.encoder, self.decoder = hpack.Encoder(), hpack.Decoder()
        self.streams = defaultdict(Stream)
        self.newest = -1
        self.settings, self.pongs, self.goaway = {}, [], None
        settings = frames.SettingsFrame(settings={frames.SettingsFrame.INITIAL_WINDOW_SIZE: window})
        self.greeting = PREFACE + settings.serialize() + widen(0, WIDEST - 65535)
        if greet:
            self.send(self.greeting)

    def head(self, path, *headers, method="GET", end=True):
        """The frames that open the next stream, which is then `newest`."""
        self.newest += 2
        start = {":method": method, ":scheme": "http", ":authority": "localhost", ":path": path}
        block = self.encoder.encode([*start.items(), *headers], huffman=False)
        first, *more = (block[at : at + FRAME_SIZE] for at in range(0, len(block), FRAME_SIZE))
        pieces = [frames.HeadersFrame(self.newest, first, flags=["END_STREAM"] if end else [])]
        pieces += [frames.ContinuationFrame(self.newest, piece) for piece in more]
        pieces[-1].flags.add("END_HEADERS")
        return b"".join(piece.serialize() for piece in pieces)

    def open(self, path, *headers, **keywords):
        self.send(self.head(path, *headers, **keywords))
        return self.newest

    def call(self, *headers):
        """Opens a call of the reflection service."""
        grpc = [("content-type", "application/grpc"), ("te", "trailers")]
        return self.open(REFLECTION, *grpc, *headers, method="POST", end=False)

    def read_frame(self):
        frame, size = frames.Frame.parse_frame_header(memoryview(self.take(9)))
        frame.parse_body(memoryview(self.take(size)))
        stream = self.streams[frame.stream_id]
        stream.ended |= "END_STREAM" in frame.flags
        match frame:
            case frames.HeadersFrame():
                stream.heads.append(dict(self.decoder.decode(frame.data)))
            case frames.DataFrame():
                stream.body += frame.data
            case frames.RstStreamFrame():
                stream.reset = frame.error_code
            case frames.SettingsFrame():
                self.settings.update(frame.settings)
            case frames.PingFrame():
                self.pongs.append(frame.opaque_data)
            case frames.GoAwayFrame():
                self.goaway = frame.error_code

    def read_until(self, condition):
        while not condition():
            self.read_frame()

    def begun(self, number):
        stream = self.streams[number]
        self.read_until(lambda: stream.heads)
        return stream

    def finished(self, number):
        stream = self.streams[number]
        self.read_until(lambda: stream.ended or stream.reset is not None)
        return stream

    def get(self, path, *headers):
        return self.finished(self.open(path, *headers))

    def settle(self):
        """Reads all that the server was free to send before this call."""
        for _ in range(2):  # A ping's answer overtakes data.
            count = len(self.pongs)
            self.send(frames.PingFrame(opaque_data=b"settling").serialize())
            self.read_until(lambda count=count: len(self.pongs) > count)

    def farewell(self):
        """Reads until the server closes the connection, and returns the code of its GOAWAY."""
        self.read_until(lambda: not self.input.peek(1))
        return self.goaway

    def is_usable(self):
        self.send(self.head("/healthz") + widen(self.newest, len(HEALTHY)))
        return self.finished(self.newest).body == HEALTHY
