import pytest
from harness import Fray


@pytest.fixture(scope="session")
def cache(tmp_path_factory):
    return tmp_path_factory.mktemp("cache")


@pytest.fixture
def fray(tmp_path, cache):
    return Fray(tmp_path, cache)


@pytest.fixture(params=["cgroup", "signals"])
def either_way(request, fray):
    """Runs a test with a cgroup, where the machine allows one, and again without."""
    if request.param == "signals":
        fray.environment["FRAY_CGROUP"] = "none"
