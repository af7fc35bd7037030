import pytest
from harness import Fray
from porches import write_porches
from seating import write_ledgers
from serving import Server


@pytest.fixture(scope="module")
def ledgers(tmp_path_factory, cache):
    """One server with the games of seating.py, for a whole file of tests."""
    fray = Fray(tmp_path_factory.mktemp("ledgers"), cache)
    with Server(fray, *write_ledgers(fray)) as server:
        yield server


@pytest.fixture(scope="module")
def porches(tmp_path_factory, cache):
    """The same, with the games of porches.py."""
    fray = Fray(tmp_path_factory.mktemp("porches"), cache)
    with Server(fray, *write_porches(fray)) as server:
        yield server
