"""Makes `breakpoint()` talk to the terminal that Fray lends to a bot with no clock."""

import os
import sys


def stop_at_breakpoint() -> None:
    """Standard output is a pipe to Fray's log, where a prompt would not be seen."""
    import pdb

    with_terminal = pdb.Pdb(stdout=open(os.ttyname(0), "w"))  # noqa: SIM115
    with_terminal.set_trace(sys._getframe(1))
