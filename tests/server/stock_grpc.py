"""Google's gRPC client, as someone with only a game's .proto would use it."""

import contextlib
import importlib
import queue
import sys
from types import SimpleNamespace

import grpc
from authoring import edited, sample_game
from grpc_tools import protoc
from serving import TIMEOUT

PINNED_NAME = "fray.invalid"

# Each channel has a connection of its own, and goes through no proxy of the environment's.
DIRECT = [("grpc.enable_http_proxy", 0), ("grpc.use_local_subchannel_pool", 1)]

TALLY = sample_game("tally")
MISSED = -1  # What it writes down for a miss.


def write_tally(fray, changes=None):
    """Returns the flags that serve it."""
    fray.write("games/tally/game.lua", edited(TALLY, changes or {}))
    return "--games", "games"


def generate(fray, game):
    """Runs protoc and its gRPC plugin. Returns the messages, with the stub's class as `Stub`."""
    folder = fray.folder / "stubs" / game.replace("/", "-")
    fray.run("sdk", game, "proto", folder)
    (source,) = folder.glob("*.proto")
    outputs = [f"--python_out={folder}", f"--grpc_python_out={folder}"]
    assert protoc.main(["protoc", f"-I{folder}", *outputs, source.name]) == 0
    sys.path.insert(0, str(folder))
    try:
        messages = importlib.import_module(f"{source.stem}_pb2")
        service = importlib.import_module(f"{source.stem}_pb2_grpc")
    finally:
        sys.path.remove(str(folder))
    return SimpleNamespace(**vars(messages), Stub=service.GameStub, source=source)


def open_secure_channel(port, certificate, name):
    credentials = grpc.ssl_channel_credentials(certificate.read_bytes())
    options = [*DIRECT, ("grpc.ssl_target_name_override", name)]
    return grpc.secure_channel(f"127.0.0.1:{port}", credentials, options)


def open_channel(server, tls=False):
    if tls:
        return open_secure_channel(server.port, server.certificate, PINNED_NAME)
    return grpc.insecure_channel(f"127.0.0.1:{server.port}", DIRECT)


def as_holder(token, timeout=TIMEOUT, **metadata):
    """The keywords of a call. `schema="x"` becomes the metadata fray-schema."""
    extras = [(f"fray-{name}", value) for name, value in metadata.items()]
    return {"metadata": [("authorization", f"Bearer {token}"), *extras], "timeout": timeout}


@contextlib.contextmanager
def fails_with(code, words=""):
    try:
        yield
    except grpc.RpcError as error:
        status, details = error.code(), error.details()
    else:
        raise AssertionError(f"expected {code}, but the call succeeded")
    assert status == code, details
    assert words in details


class Call:
    """A call that streams both ways."""

    def __init__(self, method, **keywords):
        self.outbox = queue.SimpleQueue()
        self.call = method(iter(self.outbox.get, None), **keywords)
        self.call.add_done_callback(lambda _: self.hang_up())

    def send(self, message):
        self.outbox.put(message)

    def receive(self):
        return next(self.call)

    def exchange(self, message):
        self.send(message)
        return self.receive()

    def hang_up(self):
        self.outbox.put(None)

    def rest(self):
        """All that is still to come, which must end well."""
        return list(self.call)
