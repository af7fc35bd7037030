import pytest
from harness import Fray
from seating import write_ledgers
from serving import Server


@pytest.fixture(scope="module")
def ledgers(tmp_path_factory, cache):
    """One server with the games of seating.py, for a whole file of tests."""
    fray = Fray(tmp_path_factory.mktemp("ledgers"), cache)
    with Server(fray, *write_ledgers(fray)) as server:
        yield server
