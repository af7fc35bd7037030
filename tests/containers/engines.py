"""Debian's Podman with its storage in one folder, and the images that Fray is to use."""

import json
import os
import shlex
import shutil
import subprocess
import tarfile
from pathlib import Path

import pytest
from harness import write_shell_script
from image_files import place_in_image
from toolchains import TOOLS, give_up

PACKAGES = TOOLS / "podman"
BASE = "localhost/base:1"

SETTINGS = """
[containers]
cgroups = "no-conmon"
seccomp_profile = "{packages}/usr/share/containers/seccomp.json"
[engine]
cgroup_manager = "cgroupfs"
conmon_path = ["{folder}/conmon"]
events_logger = "file"
lock_type = "file"
runtime = "runc"
tmp_dir = "{folder}/tmp"
[engine.runtimes]
runc = ["{packages}/usr/sbin/runc"]
[network]
network_config_dir = "{folder}/networks"
"""

STORAGE = """
[storage]
driver = "overlay"
graphroot = "{folder}/images"
runroot = "{folder}/run"
"""

# A container's cgroups go inside the test's own, so they stay within its limits, and leave with it.
PODMAN = """
if [ "$1" = run ]; then
    shift
    set -- run --cgroup-parent=. "$@"
fi
exec {packages}/usr/bin/podman "$@"
"""


def script(path, text):
    return str(write_shell_script(path, text))


class Podman:
    def __init__(self, folder):
        if not PACKAGES.exists():
            give_up("Podman is missing: `scripts/install.sh podman` fetches it")
        if os.geteuid() != 0:
            pytest.skip("the tests' Podman runs only as root")
        self.folder = folder
        places = {"folder": folder, "packages": PACKAGES.resolve()}
        (folder / "containers.conf").write_text(SETTINGS.format(**places))
        (folder / "storage.conf").write_text(STORAGE.format(**places))
        shutil.copytree(PACKAGES / "etc/containers", folder / ".config/containers")
        variables = {
            "HOME": folder,
            "CONTAINERS_CONF": folder / "containers.conf",
            "CONTAINERS_STORAGE_CONF": folder / "storage.conf",
            "LD_LIBRARY_PATH": ":".join(map(str, PACKAGES.resolve().glob("**/lib/*-linux-gnu"))),
        }
        setup = "".join(f"export {name}={shlex.quote(str(to))}\n" for name, to in variables.items())
        script(folder / "conmon", f'{setup}exec {places["packages"]}/usr/bin/conmon "$@"')
        self.program = script(folder / "podman", setup + PODMAN.format(**places))

    def __call__(self, *arguments):
        command = [self.program, *map(str, arguments)]
        done = subprocess.run(command, capture_output=True, text=True, timeout=300, check=False)
        assert done.returncode == 0, done.stderr
        return done.stdout.split()

    def require_containers(self):
        """Tried without Fray, so that a fault of Fray's own is never a reason to skip."""
        limits = ["--ulimit=nofile=256:256", "--ulimit=nproc=1024:1024", "--network=none"]
        trial = [self.program, "run", "--rm", *limits, BASE, "/bin/true"]
        done = subprocess.run(trial, capture_output=True, text=True, check=False)
        if done.returncode != 0:
            pytest.skip(f"no container can run on this machine: {done.stderr}")

    def containers(self):
        return self("ps", "--all", "--external", "--quiet")

    def bot_images(self):
        names = self("images", "--format", "{{.Repository}}:{{.Tag}}")
        return {name for name in names if name.startswith("localhost/fray-")}

    def import_files(self, name, paths, *changes, tmp_mode=0o1777):
        archive = self.folder / "image.tar"
        with tarfile.open(archive, "w") as writer:
            scratch = tarfile.TarInfo("tmp")
            scratch.type, scratch.mode = tarfile.DIRTYPE, tmp_mode
            writer.addfile(scratch)
            for path in sorted(paths):
                writer.add(path, place_in_image(path), recursive=False, filter=opened)
        self("import", "--quiet", *(f"--change={each}" for each in changes), archive, name)
        archive.unlink()

    def derive(self, name, *steps):
        """An image with some more lines of a Containerfile, on the base."""
        context = self.folder / "context"
        context.mkdir(exist_ok=True)
        (context / "Containerfile").write_text("\n".join([f"FROM {BASE}", *steps]))
        self("build", "--quiet", "--pull=never", "--format=docker", "--tag", name, context)
        return name

    def close(self):
        self("rm", "--all", "--force")
        self("rmi", "--all", "--force")
        if str(self.folder / "images/overlay") in Path("/proc/mounts").read_text():
            subprocess.run(["umount", self.folder / "images/overlay"], check=True)


def opened(member):
    member.mode |= 0o055 if member.isdir() else 0o044
    return member


def use_images(fray, **images):
    rows = {language: {"image": image} for language, image in images.items()}
    settings = fray.write("languages.json", json.dumps(rows))
    fray.environment["FRAY_LANGUAGES"] = str(fray.folder / settings)
