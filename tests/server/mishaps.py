"""What may befall a server's machine, made to befall only the processes of one test."""

import contextlib
import os
import signal
import struct
import subprocess
from pathlib import Path

from harness import children, descendants
from toolchains import require

HOUR, YEAR = 3600, 365 * 24 * 3600


class ShiftedClock:
    """The wall clock of whatever is started with this `prefix`, and of its children."""

    def __init__(self, fray):
        library, self.file = fray.folder / "shifted_clock.so", fray.folder / "shift"
        source = Path(__file__).with_name("shifted_clock.c")
        subprocess.run([require("c"), "-shared", "-fPIC", source, "-o", library], check=True)
        self.file.write_bytes(bytes(8))
        sanitizer = fray.environment["ASAN_OPTIONS"] + ":verify_asan_link_order=0"
        variables = f"LD_PRELOAD={library}", f"FRAY_TEST_SHIFT={self.file}"
        self.prefix = "env", *variables, f"ASAN_OPTIONS={sanitizer}"

    def shift(self, seconds):
        """From the true time."""
        with self.file.open("r+b") as file:
            file.write(struct.pack("q", seconds))


def send(processes, signal_number):
    for process in processes:
        with contextlib.suppress(ProcessLookupError):
            os.kill(process, signal_number)


@contextlib.contextmanager
def standing_still(server, with_descendants=False):
    """Meanwhile its monotonic clock runs on, as for a machine that has been paused."""
    stopped = [server.process.pid]
    send(stopped, signal.SIGSTOP)
    stopped += descendants(server.process.pid) if with_descendants else []
    send(stopped, signal.SIGSTOP)
    try:
        yield
    finally:
        send(stopped, signal.SIGCONT)


def children_that_run(server, command):
    """Those of the server's own children that were started as `fray internal COMMAND`."""
    found = []
    for child in children(server.process.pid):
        with contextlib.suppress(OSError):
            if Path(f"/proc/{child}/cmdline").read_text().split("\0")[2:3] == [command]:
                found.append(child)
    return found
