import pytest
from clean_debian import APT, Debian
from harness import ROOT
from installing import shell
from toolchains import require_tool


@pytest.fixture(scope="session")
def packages(tmp_path_factory):
    """The folder with both."""
    folder = tmp_path_factory.mktemp("packages")
    shell(ROOT / "packaging/package.sh", folder)
    return folder


@pytest.fixture(scope="session")
def deb(packages):
    require_tool("dpkg")
    (found,) = packages.glob("fray_*.deb")
    return found


@pytest.fixture(scope="session")
def bare(tmp_path_factory, deb):
    """A clean Debian, with the package and only what that depends on."""
    debian = Debian.bootstrap(tmp_path_factory.mktemp("bare") / "root")
    debian.install(deb)
    yield debian
    debian.remove()


@pytest.fixture(scope="session")
def complete(tmp_path_factory, bare):
    """The same, with what it recommends."""
    debian = bare.copy(tmp_path_factory.mktemp("complete") / "root")
    debian.run(f"{APT} satisfy \"$(dpkg-query --show --showformat '${{Recommends}}' fray)\"")
    yield debian
    debian.remove()


@pytest.fixture
def own(tmp_path):
    """Gives a test a copy of either, to do with as it likes."""
    yield lambda debian: debian.copy(tmp_path / "root")
    Debian(tmp_path / "root").remove()
