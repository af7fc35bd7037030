"""Debian's Podman with its storage in one folder, and base images made of the host's files."""

import json
import os
import re
import shlex
import shutil
import subprocess
import tarfile
from pathlib import Path

import pytest
from toolchains import TOOLS, give_up, require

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

PROGRAMS = (
    "sh cat dd grep head id mkdir readlink sed seq sleep sort tail timeout touch true wc xargs"
)
COMPILER = "gcc gcc-12 cpp-12 libgcc-12-dev libc6-dev linux-libc-dev"


def script(path, text):
    path.write_text(f"#!/bin/sh\n{text}\n")
    path.chmod(0o755)
    return str(path)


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


def gather(path, found):
    """Adds a path, with each folder and link on the way to it."""
    place = Path("/")
    for part in Path(path).parts[1:]:
        place = place.parent if part == ".." else place / part
        if os.path.lexists(place) and place not in found:
            found.add(place)
            if place.is_symlink():
                gather(place.parent / place.readlink(), found)
        place = place.resolve()


def place_in_image(path):
    """A checkout may be in /tmp, which a container's own would cover."""
    return re.sub("^/tmp/", "/opt/", str(path))


def with_libraries(paths):
    found = set()
    for path in paths:
        gather(path, found)
    programs = [
        each
        for each in found
        if each.is_file() and (os.access(each, os.X_OK) or ".so" in each.suffixes)
    ]
    needs = subprocess.run(["ldd", *programs], capture_output=True, text=True, check=False).stdout
    for library in set(re.findall(r"(/\S+) \(0x", needs)):
        gather(library, found)
    return found - {Path("/"), Path("/tmp")}


def package_files(*names):
    listed = subprocess.run(["dpkg", "-L", *names], capture_output=True, text=True, check=True)
    unused = re.compile(r"/share/|san\.|/lto1|\.a$(?<!gcc\.a)(?<!nonshared\.a)")
    return [
        line for line in listed.stdout.split("\n") if line[:1] == "/" and not unused.search(line)
    ]


def shell_files():
    return ["/bin/sh", *(shutil.which(name, path="/usr/bin:/bin") for name in PROGRAMS.split())]


def base_files():
    """A shell, Python and a C compiler."""
    python = Path("/usr/bin/python3").resolve().name
    library = [each for each in Path("/usr/lib", python).rglob("*") if each.suffix != ".a"]
    tools = [f"/usr/bin/{name}" for name in ("python3", "cc", "as", "ld")]
    return with_libraries([*shell_files(), *tools, *library, *package_files(*COMPILER.split())])


def node_files():
    shared = Path("/usr/share/nodejs")  # Debian's keeps some of its own modules there.
    parts = [each for name in ("acorn*", "cjs-*", "undici") for each in shared.glob(f"{name}/**/*")]
    return with_libraries([*shell_files(), require("typescript"), *parts])


def dotnet_root():
    return Path(require("csharp")).resolve().parent


def dotnet_files():
    root = dotnet_root()
    parts = ["dotnet", "host/**/*", "shared/Microsoft.NETCore.App/**/*", "sdk/*/dotnet.dll"]
    parts += ["sdk/*/Roslyn/bincore/*", "packs/Microsoft.NETCore.App.Ref/**/*"]
    files = [each for part in parts for each in root.glob(part)]
    loaded = [*root.parent.glob("libssl.so.*"), *Path("/usr/lib").glob("*/libssl.so.*")]
    return with_libraries([*shell_files(), *files, *loaded])


def use_images(fray, **images):
    rows = {language: {"image": image} for language, image in images.items()}
    settings = fray.write("languages.json", json.dumps(rows))
    fray.environment["FRAY_LANGUAGES"] = str(fray.folder / settings)
