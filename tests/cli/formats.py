"""Reads and rewrites replays and savegames, following docs/formats.md and nothing else."""

import io
import json
import math
import struct
from dataclasses import dataclass

import xxhash
import zstandard

HEADER, FILE, FRAME, MISS, STEP, LOG, HASH, RESULT, CUES, INCIDENT, PEOPLE = range(1, 12)
LAYERED_FRAME, STILL_FRAME, BRIEF_STEP, CHECKPOINT = range(12, 16)
MEANINGS = {LAYERED_FRAME: FRAME, STILL_FRAME: FRAME, BRIEF_STEP: STEP}
KEEP, EDIT, ADD, SEEK = range(4)
TEXTS = ["content", "id", "action", "sequence", "region", "class", "data"]
NUMBERS = [
    *("x", "y", "rotation", "width", "color", "height", "transparency", "z", "pitch", "frame"),
    *("since", "layer", "kind", "radius", "stroke", "flags", "depth", "roll", "warps", "eye"),
    "seat",
]
BLANK_ITEM = {"points": [], **{name: b"" for name in TEXTS}, **{name: 0 for name in NUMBERS}}
BLANK_SCENE = ([0, 0, 0], [])
CUE_TYPES = ["asset", "option", "player", "level", "event", "sound", "particles"]
FIGURES = [
    *("volume", "pitch", "position", "maker", "trail", "velocity", "spread", "gravity", "count"),
    *("size", "life", "color", "glowing"),
]


def varint(number):
    return bytes([number]) if number < 128 else bytes([number & 127 | 128]) + varint(number >> 7)


def unzigzag(number):
    return number >> 1 ^ -(number & 1)


class Reader(io.BytesIO):
    def more(self):
        return self.tell() < len(self.getbuffer())

    def byte(self):
        return self.read(1)[0]

    def varint(self):
        byte = self.byte()
        return byte if byte < 128 else byte & 127 | self.varint() << 7

    def signed(self):
        return unzigzag(self.varint())

    def fixed(self, size):
        return int.from_bytes(self.read(size), "little")

    def double(self):
        return struct.unpack("<d", self.read(8))[0]

    def sized(self):
        return self.read(self.varint())

    def text(self):
        return self.sized().decode()

    def list_of(self, read):
        return [read() for _ in range(self.varint())]

    def changed(self, before):
        coded = self.signed()
        after = before + (coded >> 1 if coded & 1 else (coded >> 2) * (125 if coded & 2 else 1000))
        return (after + 2**31) % 2**32 - 2**31


def read_points(reader, old):
    dropped, pushed = divmod(reader.varint(), 2)
    appended = reader.varint()
    points = [[reader.changed(axis) for axis in old[0]]] if pushed else []
    points += old[: len(old) - dropped]
    for _ in range(appended):
        points.append([reader.changed(axis) for axis in (points[-1] if points else [0, 0, 0])])
    return points


def read_item(reader, old, parts):
    item = dict(old)
    for bit, name in enumerate(["points", *TEXTS, *NUMBERS]):
        if not parts >> bit & 1:
            continue
        if name == "points":
            item[name] = read_points(reader, old[name])
        elif name in TEXTS:
            item[name] = old[name][: reader.varint()] + reader.sized()
        else:
            item[name] = reader.changed(old[name])
    return item


def read_scene(reader, before):
    """A scene is its stage and its items."""
    (stage, old), items, cursor = before, [], 0
    while instruction := reader.varint():
        operand, operation = divmod(instruction, 4)
        if operation == KEEP:
            items += old[cursor : cursor + operand]
            cursor += operand
        elif operation == EDIT:
            items.append(read_item(reader, old[cursor], operand))
            cursor += 1
        elif operation == ADD:
            items.append(read_item(reader, items[-1] if items else BLANK_ITEM, operand))
        elif operand:
            cursor += unzigzag(operand)
        else:
            stage = [reader.changed(number) for number in stage]
    return stage, items + old[cursor:]


def read_figure(reader, name):
    if name == "glowing":
        return True
    if name == "color":
        return f"#{reader.changed(0) % 2**32:08x}"
    if name not in ("position", "trail", "velocity"):
        return reader.changed(0) / 1000
    x, y, z = (reader.changed(0) / 1000 for _ in range(3))
    return [x, y, z] if z else [x, y]


def read_figures(reader):
    given = reader.varint()
    return {name: read_figure(reader, name) for bit, name in enumerate(FIGURES) if given >> bit & 1}


def read_cues(reader):
    while reader.more():
        kind, seat, name = CUE_TYPES[reader.varint()], reader.varint(), reader.text()
        if kind in ("sound", "particles"):
            yield kind, seat, name, read_figures(Reader(reader.sized()))
            reader.varint()  # The seats that miss it.
        else:
            yield kind, seat, name, json.loads(reader.text())


def read_scripts(reader):
    while reader.more():
        yield {"name": reader.text(), "hash": reader.read(32).hex(), "off": reader.byte() == 1}


def read_layer(reader, before, spectator):
    """A layer is the ids of the spectator's items that are hidden, and a scene of its own."""
    (hidden, top), ids, passed = before, [item["id"] for item in spectator[1]], 0
    hidden = hidden.intersection(ids)
    while gap := reader.varint():
        passed += gap
        hidden ^= {ids[passed - 1]}
    return hidden, read_scene(reader, top)


class Precedent:
    """A seat's last brief command."""

    def __init__(self, header):
        enums = {name for name, (is_enum, _) in header["types"].items() if is_enum}
        fields = (line.split("=")[0].split(":") for line in header["action"][:32])
        plain = {"bool", "int", "float", *enums}
        self.plain = {
            name: (bit, kind) for bit, (name, kind) in enumerate(fields, 3) if kind in plain
        }
        self.fields = {
            name: False if kind == "bool" else 0 for name, (_, kind) in self.plain.items()
        }
        self.sequence, self.seen, self.rest = 0, 0, b""

    def read(self, reader):
        """Gives the action as its plain fields by name, and the rest in protobuf."""
        changed = reader.varint()
        self.sequence += reader.signed() if changed & 1 else 0
        self.seen += reader.signed() if changed & 2 else 0
        self.rest = reader.sized() if changed & 4 else self.rest
        for name, (bit, kind) in self.plain.items():
            if changed >> bit & 1:
                self.fields[name] = self._read_field(reader, kind, self.fields[name])
        return self.sequence, self.seen, (dict(self.fields), self.rest)

    @staticmethod
    def _read_field(reader, kind, before):
        if kind == "bool":
            return not before
        if kind != "float":
            return (before + reader.signed() + 2**31) % 2**32 - 2**31
        change, manner = divmod(reader.signed(), 4)
        if manner == 3:
            return reader.double()
        parts = [128, 100, 1000][manner]
        return (change + (math.floor(before * parts + 0.5) if abs(before) < 1e9 else 0)) / parts


@dataclass
class Record:
    kind: int
    tick: int  # Of the latest frame.
    value: object
    body: bytes  # As stored, after the kind. This is what `Replay.encode` writes.
    stored: int = 0  # The kind as stored, if that is another way to store this one.


def checksum(number, packed):
    return (xxhash.xxh3_64_intdigest(packed, seed=number) % 2**32).to_bytes(4, "little")


class Replay:
    def __init__(self, data):
        reader = Reader(data)
        assert (reader.read(8), reader.varint()) == (b"FRAYPLAY", 1)
        stream = zstandard.ZstdDecompressor(max_window_size=1 << 20).decompressobj(
            read_across_frames=True
        )
        self.chunks, self.chunk_ends = [], []
        while reader.more():
            packed = reader.sized()
            assert reader.read(4) == checksum(len(self.chunks), packed)
            self.chunks.append(list(self._records(Reader(stream.decompress(packed)))))
            self.chunk_ends.append(reader.tell())

    def records(self, kind):
        return [record for chunk in self.chunks for record in chunk if record.kind == kind]

    def encode(self):
        stream = zstandard.ZstdCompressor(level=1).compressobj()
        data = b"FRAYPLAY" + varint(1)
        for number, chunk in enumerate(self.chunks):
            packed = stream.compress(
                b"".join(bytes([each.stored or each.kind]) + each.body for each in chunk)
            )
            packed += stream.flush(zstandard.COMPRESSOBJ_FLUSH_BLOCK)
            data += varint(len(packed)) + packed + checksum(number, packed)
        return data

    def _records(self, reader):
        readers = {
            HEADER: self._header,
            FILE: lambda reader: (reader.byte(), reader.text(), reader.fixed(8)),
            FRAME: self._frame,
            MISS: lambda reader: (reader.varint(), reader.text()),
            LAYERED_FRAME: lambda reader: self._frame(reader, in_layers=True),
            STILL_FRAME: self._still_frame,
            STEP: self._step,
            BRIEF_STEP: lambda reader: self._step(reader, brief=True),
            LOG: lambda reader: (reader.varint(), reader.sized()),
            HASH: lambda reader: f"{reader.fixed(8):016x}",
            RESULT: self._result,
            CUES: lambda reader: list(read_cues(Reader(reader.sized()))),
            PEOPLE: Reader.varint,
            CHECKPOINT: lambda reader: (reader.varint(), reader.text(), reader.sized()),
            INCIDENT: lambda reader: (
                reader.varint(),
                reader.varint(),
                reader.text(),
                reader.text(),
            ),
        }
        while reader.more():
            kind, start = reader.byte(), reader.tell()
            value = readers[kind](reader)
            body = bytes(reader.getbuffer()[start : reader.tell()])
            yield Record(
                MEANINGS.get(kind, kind), self._tick, value, body, kind * (kind in MEANINGS)
            )

    def _header(self, reader):
        header = {"simulation": reader.varint(), "view": reader.varint()}
        for name in ("name", "author", "version", "location", "seed", "options"):
            header[name] = reader.text()
        for name in ("teams", "tick_rate", "first_tick", "vacant"):
            header[name] = reader.varint()
        header["savegame"] = reader.sized()
        for name in ("mounts", "mods", "players", "colors", "action"):
            header[name] = reader.list_of(reader.text)
        header["types"] = {
            name: (reader.byte(), reader.list_of(reader.text)) for name in iter(reader.text, "")
        }
        header["ranked"] = (stored := reader.varint()) > 0
        header["approved"] = [reader.read(32).hex() for _ in range(stored - 2)]
        self.header = header
        self._tick = header["first_tick"] - 1
        self._scores = [0] * len(header["players"])
        self._views = [BLANK_SCENE] * (len(self._scores) + 1)
        self._layers = {}
        self._precedents = [Precedent(header) for _ in self._scores]
        return header

    def _still_frame(self, reader):
        self._tick += 1
        self._scores = [
            reader.double() if (change := reader.signed()) == 1 else score + change / 2
            for score in self._scores
        ]
        return {"scores": self._scores, "views": self._views}

    def _frame(self, reader, in_layers=False):
        self._still_frame(reader)
        own = reader.varint()
        layered, _ = (reader.varint(), reader.varint()) if in_layers else (0, 0)
        spectator = read_scene(reader, self._views[0])
        views, layers = [spectator], {}
        for place, view in enumerate(self._views[1:]):
            if layered >> place & 1:
                before = self._layers.get(place, (set(), BLANK_SCENE))
                hidden, (stage, top) = layers[place] = read_layer(reader, before, spectator)
                views.append(
                    (stage, [item for item in spectator[1] if item["id"] not in hidden] + top)
                )
            else:
                views.append(read_scene(reader, view) if own >> place & 1 else spectator)
        self._views, self._layers = views, layers
        return {"scores": self._scores, "views": views}

    def _step(self, reader, brief=False):
        def command(last):
            return (
                last.read(reader) if brief else (reader.signed(), reader.signed(), reader.sized())
            )

        commands = [[command(last) for _ in range(reader.varint())] for last in self._precedents]
        if self.header["tick_rate"]:
            reader.varint()  # The seats that are excused.
        return commands

    def _result(self, reader):
        scripted, ending = divmod(reader.varint() % 8, 4)
        end = ["finished", "tick_limit", "aborted", "aborted"][ending]
        result = {"end": end, "ticks": reader.varint(), "hash": f"{reader.fixed(8):016x}"}
        result["reason"] = reader.text()
        seats, result["teams"] = reader.varint(), reader.varint()
        result["seats"] = [(reader.double(), reader.varint()) for _ in range(seats)]
        if scripted:
            result["scripts"] = list(read_scripts(Reader(reader.sized())))
            result["more_scripts"] = reader.varint()
        return result


def savegame_body(data):
    reader = Reader(data)
    assert (reader.read(8), reader.varint()) == (b"FRAYSAVE", 1)
    digest, body = reader.fixed(8), zstandard.decompress(reader.read())
    assert xxhash.xxh3_64_intdigest(body) == digest
    return body


def savegame_of(body):
    digest = xxhash.xxh3_64_intdigest(body).to_bytes(8, "little")
    return b"FRAYSAVE" + varint(1) + digest + zstandard.compress(body)


def read_savegame(data):
    reader = Reader(savegame_body(data))
    saved = {name: reader.text() for name in ("game", "seed", "options")}
    match = Reader(reader.sized())
    saved["players"] = reader.list_of(lambda: (reader.text(), reader.sized()))
    saved["reason"] = match.text()
    saved["missed"] = [match.varint() for _ in saved["players"]]
    saved["vacant"], saved["precached"] = match.varint(), match.sized()
    saved["state"] = match.read()
    saved["mounts"] = list(iter(reader.text, ""))
    saved["mods"] = list(iter(reader.text, ""))
    saved["sources"] = {}
    while reader.more():
        name = reader.text()
        by_hash = name.endswith((".map", ".bsp", ".mdl", ".obj"))
        saved["sources"][name] = reader.fixed(8) if by_hash else reader.sized()
    return saved


def read_replay(fray, name="match.replay"):
    return Replay((fray.folder / name).read_bytes())
