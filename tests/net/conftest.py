import pytest
from harness import Fray
from serving import Server
from wire import PATIENCE, offer_picture


@pytest.fixture(params=[False, True], ids=["clear", "tls"])
def tls(request):
    """Runs a test in clear, and again over TLS."""
    return request.param


def serve_module(tmp_path_factory, cache, *flags):
    fray = Fray(tmp_path_factory.mktemp("served"), cache)
    return Server(fray, "--games", offer_picture(fray), *flags)


@pytest.fixture(scope="module")
def server(tmp_path_factory, cache):
    """One server for a whole file of tests, with a large picture to download."""
    with serve_module(tmp_path_factory, cache) as started:
        yield started


@pytest.fixture(scope="module")
def hasty(tmp_path_factory, cache):
    """The same, with a listener whose patience is PATIENCE."""
    with serve_module(tmp_path_factory, cache, "--patience", 4 * PATIENCE) as started:
        yield started
