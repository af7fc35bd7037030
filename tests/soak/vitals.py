"""What a server and all its descendants hold: memory, descriptors and processes."""

import contextlib
import os
import re
from pathlib import Path
from statistics import median
from typing import NamedTuple

from harness import descendants


class Vitals(NamedTuple):
    """Memory is in MiB, and without mapped files, which the kernel takes back at will."""

    server_memory: float
    all_memory: float
    server_descriptors: float
    all_descriptors: float
    processes: float


def held_by(process):
    """Its memory and its descriptors; nothing, if it has just ended."""
    with contextlib.suppress(OSError):
        status = Path(f"/proc/{process}/status").read_text()
        sizes = re.findall(r"^(?:RssAnon|RssShmem|VmSwap):\s+(\d+)", status, re.MULTILINE)
        return sum(map(int, sizes)) / 1024, len(os.listdir(f"/proc/{process}/fd"))
    return 0, 0


def take_vitals(server):
    family = [server.process.pid, *descendants(server.process.pid)]
    memory, descriptors = zip(*map(held_by, family), strict=True)
    return Vitals(memory[0], sum(memory), descriptors[0], sum(descriptors), len(family))


def medians(samples, count):
    """Of so many equal periods."""
    edges = [len(samples) * place // count for place in range(count + 1)]
    periods = [samples[edges[place] : edges[place + 1]] for place in range(count)]
    return [Vitals(*map(median, zip(*period, strict=True))) for period in periods]


def growth(before, after, slack):
    """The figures that have risen by more than their slack, in words."""
    return [
        f"{name} rose from {old:.1f} to {new:.1f}"
        for name, old, new, allowed in zip(Vitals._fields, before, after, slack, strict=True)
        if new > old + allowed
    ]


def table(rows):
    lines = [" " * 18 + "".join(f"{name.replace('_', ' '):>20}" for name in Vitals._fields)]
    for label, vitals in rows:
        lines.append(f"{label:18}" + "".join(f"{round(figure, 1):20g}" for figure in vitals))
    return "\n".join(lines)
