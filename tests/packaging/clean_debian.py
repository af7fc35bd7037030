"""A clean Debian in a folder: this machine's release, from this machine's source of packages."""

import os
import platform
import shlex
import shutil
from pathlib import Path

import pytest
from harness import Fray, write_shell_script
from installing import shell
from toolchains import require_sandbox, require_tool

ENTER = Path(__file__).with_name("enter.sh")
ENVIRONMENT = {
    "PATH": "/usr/local/bin:/usr/sbin:/usr/bin:/sbin:/bin",
    "LANG": "C.UTF-8",
    "DEBIAN_FRONTEND": "noninteractive",
}
APT = "apt-get -qq -o Dpkg::Use-Pty=0 -o APT::Install-Recommends=0"

# Makes the package again, as a later version.
REPACK = """
dpkg-deb --raw-extract /srv/fray.deb later
sed -i '/^Version/s/$/+1/' later/DEBIAN/control
dpkg-deb -Znone --build later /srv/later.deb
rm -r later
"""


class Debian:
    """It has one unprivileged user, ada."""

    def __init__(self, folder):
        self.folder = folder
        self.home = folder / "home/ada"

    @classmethod
    def bootstrap(cls, folder):
        system = platform.freedesktop_os_release()
        if os.geteuid() != 0 or system["ID"] != "debian":
            pytest.skip("making a clean Debian takes root, on Debian")
        require_sandbox()
        release = system["VERSION_CODENAME"]
        sources = shell(
            *("apt-get", "indextargets", "--format", "deb $(REPO_URI) $(RELEASE) main"),
            *("Origin: Debian", "Identifier: Packages", "Component: main"),
        )
        ways = [f"Acquire::{way}" for way in ("http", "https", "Check-Date", "Check-Valid-Until")]
        settings = shell("apt-config", "dump", "--no-empty", *ways).splitlines()
        shell(
            *("unshare", "--mount", require_tool("mmdebstrap"), "--variant=apt"),
            *("--include=mount", "--skip=cleanup/apt/lists", "--dpkgopt=force-unsafe-io"),
            *(f"--aptopt={setting}" for setting in settings),
            *(release, folder, *sorted(set(sources.splitlines()))),
        )
        debian = cls(folder)
        debian.run("useradd --create-home ada")
        return debian

    def copy(self, folder):
        shell("cp", "--archive", self.folder, folder)
        return Debian(folder)

    def remove(self):
        shell("rm", "-rf", "--one-file-system", self.folder)

    def entrance(self, user):
        return ["unshare", "--mount", ENTER, self.folder, user]

    def run(self, script, user="root", **keywords):
        return shell(*self.entrance(user), "sh", "-ec", script, env=ENVIRONMENT, **keywords)

    def install(self, package):
        """A .deb, with only what it depends on."""
        shutil.copy(package, self.folder / "srv/fray.deb")
        return self.run(f"{APT} install /srv/fray.deb")


class Ada(Fray):
    """Whichever `fray` is on ada's PATH, which `program` runs from outside."""

    def __init__(self, debian):
        super().__init__(debian.home, None)
        self.debian = debian
        self.environment = dict(ENVIRONMENT)
        self.program = debian.folder / "fray-as-ada"
        entrance = shlex.join(map(str, debian.entrance("ada")))
        write_shell_script(self.program, f'exec {entrance} fray "$@"')

    def run(self, *arguments, **keywords):
        return super().run(*arguments, program=self.program, **keywords)

    def shell(self, script):
        return self.debian.run(script, "ada")
