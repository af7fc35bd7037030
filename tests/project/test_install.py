"""The installer, on make-believe machines whose PATH holds only stand-ins."""

import re
import shutil
import subprocess

import pytest
from harness import ROOT, write_shell_script

INSTALLER = (ROOT / "scripts/install.sh").read_text()
WORKING_TOOLS = {
    **{name: "" for name in re.findall(r"need \S+ command -v ([\w+-]+)", INSTALLER)},
    "cc": "",
    "grep": "",
    "node": "echo v20.1.0",
    "npm": 'echo "npm $1" >> calls; mkdir -p node_modules',
    "id": "echo 0",
    "sudo": 'echo sudo >> calls; exec "$@"',
    "apt-get": 'echo "apt-get $*" >> calls',
}


class Machine:
    def __init__(self, folder):
        self.project, self.tools = folder / "a checkout", folder / "bin"
        self.tools.mkdir()
        shutil.copytree(ROOT / "scripts", self.project / "scripts")
        (self.project / "package-lock.json").write_text("first")
        for name in ("cmp", "cp", "dirname", "env", "mkdir", "tail"):
            (self.tools / name).symlink_to(shutil.which(name))
        for name, script in WORKING_TOOLS.items():
            self.provide(name, script)

    def provide(self, name, script):
        write_shell_script(self.tools / name, script)

    def install(self, job="build"):
        """Returns the finished process, and the installers that it called."""
        calls = self.project / "calls"
        calls.write_text("")
        done = subprocess.run(
            [self.project / "scripts/install.sh", job],
            env={"PATH": str(self.tools)},
            capture_output=True,
            text=True,
            check=False,
        )
        return done, calls.read_text().splitlines()


@pytest.fixture
def machine(tmp_path):
    return Machine(tmp_path)


def test_npm_runs_only_when_the_lock_file_is_new(machine):
    assert machine.install()[1] == ["npm ci"]
    assert machine.install()[1] == []
    (machine.project / "package-lock.json").write_text("second")
    assert machine.install()[1] == ["npm ci"]


def test_an_install_that_broke_off_is_tried_again(machine):
    machine.provide("npm", "mkdir node_modules; exit 1")
    assert machine.install()[0].returncode == 1
    machine.provide("npm", WORKING_TOOLS["npm"])
    assert machine.install()[1] == ["npm ci"]


@pytest.mark.parametrize(("user", "sudo_calls"), [(0, 0), (1000, 2)])
def test_apt_gets_only_what_is_missing_and_sudo_only_when_not_root(machine, user, sudo_calls):
    machine.provide("id", f"echo {user}")
    machine.provide("pkg-config", '[ "$2" != libzip ] || [ -s calls ]')
    done, calls = machine.install()
    assert done.returncode == 0
    assert calls[-2].endswith("--no-install-recommends libzip-dev")
    assert calls.count("sudo") == sudo_calls


def test_a_system_without_apt_gets_a_list(machine):
    for name in ("apt-get", "cmake", "ninja"):
        (machine.tools / name).unlink()
    done, calls = machine.install()
    assert (done.returncode, calls) == (1, [])
    assert "  cmake ninja-build" in done.stderr.splitlines()


def test_an_old_node_that_apt_cannot_replace_is_named(machine):
    machine.provide("node", "echo v16.20.2")
    done, _ = machine.install()
    assert done.returncode == 1
    assert "  nodejs" in done.stderr.splitlines()


INSTALLS_DOTNET = """
    echo conda >> calls
    mkdir -p "$2/lib/dotnet" && cp "$PATH/new-dotnet" "$2/lib/dotnet/dotnet"
"""


def with_installer(machine, script):
    """Gives the machine a finished .venv, whose Python is this script."""
    machine.provide("new-dotnet", "echo '10.0.100 [/here/sdk]'")
    machine.provide("python", script)
    (machine.project / ".venv/bin").mkdir(parents=True)
    (machine.tools / "python").rename(machine.project / ".venv/bin/python")
    for name in ("requirements.txt", ".venv/.installed"):
        (machine.project / name).write_text("same")


@pytest.mark.parametrize(
    ("sdks", "calls"),
    [
        (None, ["conda"]),
        ("", ["conda"]),
        ("6.0.428 [/usr/sdk]", ["conda"]),
        ("6.0.428 [/usr/sdk]\n8.0.100 [/usr/sdk]", []),
    ],
    ids=["none", "only a runtime", "too old", "usable"],
)
def test_dotnet_is_installed_once_and_only_when_none_is_usable(machine, sdks, calls):
    with_installer(machine, INSTALLS_DOTNET)
    if sdks is not None:
        machine.provide("dotnet", f"printf '{sdks}'")
    for expected in (calls, []):
        done, called = machine.install("toolchains")
        assert (done.returncode, called) == (0, expected)


def test_a_failure_to_install_dotnet_stops_make_toolchains_but_not_make_test(machine):
    with_installer(machine, "exit 1")
    for job, status in [("toolchains", 1), ("test", 0)]:
        done, _ = machine.install(job)
        assert done.returncode == status, done.stderr
        assert "C# bots need the .NET SDK" in done.stderr


def test_make_test_installs_its_tools_once_and_goes_on_if_it_cannot(machine):
    with_installer(machine, "exit 1")
    machine.provide("dotnet", "echo '10.0.100 [/usr/sdk]'")
    done, _ = machine.install("test")
    assert done.returncode == 0
    assert "Going on without grpcurl." in done.stderr

    installs = 'echo "$3" >> calls; mkdir -p "$2/bin"; cp "$PATH/id" "$2/bin/${2##*/}"'
    (machine.project / ".venv/bin/python").write_text(f"#!/bin/sh\n{installs}\n")
    assert machine.install("test")[1] == ["grpcurl 1.*", "nginx 1.*", "lua-language-server 3.*"]
    assert machine.install("test")[1] == []


def test_openarena_is_fetched_once_and_appears_only_when_it_is_whole(machine):
    for name in ("mv", "rm"):
        (machine.tools / name).symlink_to(shutil.which(name))
    machine.provide("apt-get", 'shift 2; for name; do : > "$name.deb"; done')
    machine.provide("dpkg-deb", "exit 1")
    done, _ = machine.install("openarena")
    assert (done.returncode, done.stderr) == (0, "Going on without OpenArena's maps.\n")
    assert not (machine.project / ".tools/openarena").exists()

    machine.provide("dpkg-deb", 'echo unpacked >> calls; : > "${2%.deb}.pk3"')
    assert machine.install("openarena")[1] == ["unpacked"] * 6
    assert {path.suffix for path in (machine.project / ".tools/openarena").iterdir()} == {".pk3"}
    assert machine.install("openarena")[1] == []
