import pytest
from harness import Fray
from porches import write_porches
from seating import write_ledgers
from serving import Server


@pytest.fixture(scope="module")
def home(tmp_path_factory, cache):
    """The program, in a folder that lasts for a whole file of tests."""
    return Fray(tmp_path_factory.mktemp("home"), cache)


@pytest.fixture(scope="module")
def ledgers(home):
    """One server with the games of seating.py, for a whole file of tests."""
    with Server(home, *write_ledgers(home)) as server:
        yield server


@pytest.fixture(scope="module")
def porches(home):
    """The same, with the games of porches.py."""
    with Server(home, *write_porches(home)) as server:
        yield server
