"""A disk that a test can fill, and that only its own processes see."""

import contextlib
import os
import shlex
import subprocess
from pathlib import Path

from harness import PROGRAM, write_shell_script
from toolchains import give_up


class SmallDisk:
    """A tmpfs in a mount namespace of its own. It is at `path` for whatever `program` runs."""

    def __init__(self, fray, limits="size=48m"):
        self.path = fray.folder / "disk"
        self.path.mkdir()
        is_root = os.getuid() == 0
        script = f'mount -t tmpfs -o {limits} small "$0" && echo mounted && exec cat'
        mapping = [] if is_root else ["--map-current-user", "--keep-caps"]
        self.holder = subprocess.Popen(
            ["unshare", "--mount", *mapping, "sh", "-c", script, self.path],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
        )
        if not self.holder.stdout.readline():
            give_up("a full disk cannot be tested: this machine allows no mount namespace")
        self.view = Path(f"/proc/{self.holder.pid}/root{self.path}")  # As the test reaches it.
        user = [] if is_root else ["--user", "--preserve-credentials"]
        enter = ["nsenter", "-t", self.holder.pid, "--mount", *user, f"--wdns={fray.folder}"]
        command = shlex.join(map(str, [*enter, PROGRAM]))
        self.program = write_shell_script(fray.folder / "on-disk", f'exec {command} "$@"')

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.holder.communicate()

    def fill(self, spare_kib=0):
        with (self.view / "filler").open("ab", buffering=0) as filler:
            with contextlib.suppress(OSError):
                while True:
                    filler.write(bytes(1 << 20))
            filler.truncate(filler.tell() - (spare_kib << 10))

    def clear(self):
        (self.view / "filler").unlink()
