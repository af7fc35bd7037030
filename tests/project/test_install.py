"""The installer, on make-believe machines whose PATH holds only stand-ins."""

import shutil
import subprocess

import pytest
from harness import ROOT

WORKING_TOOLS = {
    "cc": "",
    "cmake": "",
    "ninja": "",
    "pkg-config": "",
    "python3": "",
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
        for name in ("cmp", "cp", "dirname", "env", "mkdir"):
            (self.tools / name).symlink_to(shutil.which(name))
        for name, script in WORKING_TOOLS.items():
            self.provide(name, script)

    def provide(self, name, script):
        (self.tools / name).write_text(f"#!/bin/sh\n{script}\n")
        (self.tools / name).chmod(0o755)

    def install(self):
        """Returns the finished process, and the installers that it called."""
        calls = self.project / "calls"
        calls.write_text("")
        done = subprocess.run(
            [self.project / "scripts/install.sh", "build"],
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
