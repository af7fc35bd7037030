"""Which of the host's files make up each base image."""

import os
import re
import shutil
import subprocess
from pathlib import Path

from toolchains import require

PROGRAMS = (
    "sh cat dd grep head id mkdir readlink sed seq sleep sort tail timeout touch true wc xargs"
)
COMPILER = "gcc gcc-12 cpp-12 libgcc-12-dev libc6-dev linux-libc-dev"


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
