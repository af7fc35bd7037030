import pytest
from harness import Fray


@pytest.fixture(scope="session")
def cache(tmp_path_factory):
    return tmp_path_factory.mktemp("cache")


@pytest.fixture
def fray(tmp_path, cache):
    return Fray(tmp_path, cache)
