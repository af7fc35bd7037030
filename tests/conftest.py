import contextlib
import gc
import os
import socket

import pytest
from harness import PROGRAM, Fray, program_with
from serving import Server


@pytest.hookimpl(wrapper=True)
def pytest_collection():
    """What is collected lasts to the end, and searching it for garbage takes many seconds."""
    gc.disable()
    try:
        return (yield)
    finally:
        gc.freeze()
        gc.enable()


@pytest.fixture(scope="session")
def cache(tmp_path_factory):
    """One for all of pytest's processes, so that a bot or a navigation graph is built once."""
    own = tmp_path_factory.getbasetemp()
    folder = (own.parent if "PYTEST_XDIST_WORKER" in os.environ else own) / "cache"
    folder.mkdir(exist_ok=True)
    return folder


@pytest.fixture
def fray(tmp_path, cache):
    return Fray(tmp_path, cache)


@pytest.fixture(params=["cgroup", "signals"])
def either_way(request, fray):
    """Runs a test with a cgroup, where the machine allows one, and again without."""
    if request.param == "signals":
        fray.environment["FRAY_CGROUP"] = "none"


@pytest.fixture
def stack():
    """Holds what is entered into it until it is closed, or the test ends."""
    with contextlib.ExitStack() as stack:
        yield stack


@pytest.fixture
def deaf_port():
    """One of the test's own, on which nothing listens."""
    with socket.socket() as held:
        held.bind(("127.0.0.1", 0))
        yield held.getsockname()[1]


@pytest.fixture
def serve(request, fray):
    """Starts a server in the test's folder. Each must stop cleanly."""
    only = request.node.get_closest_marker("games")
    program = program_with(only.args, fray.cache) if only else PROGRAM
    with contextlib.ExitStack() as stack:

        def start(*flags, **keywords):
            started = Server(fray, *flags, **{"program": program, **keywords})
            stack.callback(started.stop)
            return started

        yield start


@pytest.fixture(scope="module")
def server(tmp_path_factory, cache):
    """One server with open rooms, for a whole file of tests."""
    started = Server(Fray(tmp_path_factory.mktemp("served"), cache), "--open-rooms")
    yield started
    started.stop()
