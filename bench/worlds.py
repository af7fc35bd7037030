"""3D levels: how long they take to load, and to trace through."""

import os
import subprocess
import tempfile
import zipfile
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
OPENARENA = ROOT / ".tools/openarena/usr/share/games/openarena/baseoa"
SAMPLES = ROOT.parent / "shared/samples/librequake"
TRACES = 3_000_000


def openarena_maps() -> list[str]:
    names: set[str] = set()
    for path in OPENARENA.glob("*.pk3"):
        with zipfile.ZipFile(path) as archive:
            names.update(name for name in archive.namelist() if name.endswith(".bsp"))
    return sorted(names)


def sample_maps() -> list[str]:
    return sorted(f"maps/{path.name}" for path in SAMPLES.glob("maps/*.map"))


def measure(folder: Path, level: str, traces: int) -> list[float]:
    command = [str(ROOT / "build/level_traces"), str(folder), level, str(traces)]
    with tempfile.TemporaryDirectory() as cache:  # Empty, or the level would not be baked.
        output = subprocess.check_output(command, env={**os.environ, "XDG_CACHE_HOME": cache})
    return [float(word) for word in output.split()]


def load_ms(folder: Path, level: str) -> float:
    return 1000 * measure(folder, level, 0)[0]


def traces_a_second(level: str) -> float:
    _, seconds, stopped = measure(OPENARENA, level, TRACES)
    if not 0.25 < stopped < 0.75:
        raise RuntimeError(f"{stopped:.0%} of the traces were stopped, but half aim at the floor")
    return TRACES / seconds
