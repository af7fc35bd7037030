"""The peer of `arena`: Debian's ioq3ded with OpenArena's bots, on loopback and in real time."""

import os
import platform
import socket
import struct
import subprocess
import tempfile
import time
from dataclasses import dataclass
from pathlib import Path

from commands import PROGRAM
from servers import HOST, Process
from worlds import OPENARENA, ROOT

PACKAGES = ROOT / ".tools/ioquake3/usr"
# fmt: off
BOTS = ["Angelyss", "Arachna", "Assassin", "Ayumi", "Beret", "Dark", "Gargoyle", "Grism", "Jenna",
        "Kyonshi", "Liz", "Major", "Merman", "Penguin", "Sarge", "Sergei"]
# fmt: on
SKILL = 4
WARM_SECONDS = 10
SETTINGS = {
    "dedicated": 1,  # Unlike 2, it announces itself to nobody.
    "net_enabled": 1,
    "net_ip": HOST,
    **{f"sv_master{number}": '""' for number in range(1, 6)},
    "com_basegame": "baseoa",
    "vm_game": 0,
    "sv_maxclients": 64,
    "sv_pure": 0,
    "sv_fps": 60,
    "fraglimit": 0,
    "timelimit": 0,
}


@dataclass
class Cost:
    frame_ms: float  # Of processor time, in its frames alone.
    process_ms: float  # For each frame, with the idle polling between them.
    mebibytes: float
    kills_a_minute: float


def lay_out(folder: Path, level: str) -> None:
    """Gathers what its packages would install in one folder."""
    game = folder / "baseoa"
    game.mkdir()
    for path in (
        *OPENARENA.glob("*.pk3"),
        *PACKAGES.glob("share/games/openarena/baseoa/*.pk3"),
        PACKAGES / f"lib/openarena-server/baseoa/qagame{platform.machine()}.so",
    ):
        (game / path.name).symlink_to(path)
    lines = [f"map {level}", *(f"addbot {name} {SKILL}" for name in BOTS)]
    (game / "bench.cfg").write_text("\n".join(lines) + "\n")
    (folder / "meter").write_bytes(bytes(16))


def free_port() -> int:
    with socket.socket(type=socket.SOCK_DGRAM) as probe:
        probe.bind((HOST, 0))
        return int(probe.getsockname()[1])


def start(folder: Path, port: int) -> subprocess.Popen[bytes]:
    settings = {**SETTINGS, "net_port": port, "fs_basepath": folder, "fs_homepath": folder}
    words = [word for name, value in settings.items() for word in ("+set", name, str(value))]
    meter = {"LD_PRELOAD": f"{PROGRAM.parent}/frame_meter.so", "FRAME_METER": f"{folder}/meter"}
    with (folder / "log").open("wb") as log:
        return subprocess.Popen(
            [PACKAGES / "lib/ioquake3/ioq3ded", *words, "+exec", "bench.cfg"],
            env={**os.environ, "HOME": str(folder), **meter},
            stdin=subprocess.DEVNULL,
            stdout=log,
            stderr=log,
        )


def totals_of(server: Process, folder: Path) -> list[float]:
    """Its frames, their nanoseconds, all its seconds of processor time, and its kills."""
    log = (folder / "log").read_text("latin-1")
    if log.count("ClientBegin:") != len(BOTS):
        raise RuntimeError(f"ioq3ded does not have {len(BOTS)} bots:\n{log[-2000:]}")
    frames, nanoseconds = struct.unpack("=qq", (folder / "meter").read_bytes())
    return [frames, nanoseconds, server.cpu_seconds(), kills_in(log)]


def kills_in(log: str) -> int:
    """Of one player by another. A line is `Kill: KILLER VICTIM CAUSE: …`."""
    deaths = (line.split()[1:3] for line in log.splitlines() if line.startswith("Kill: "))
    return sum(killer != victim and int(killer) < len(BOTS) for killer, victim in deaths)


def play(level: str, seconds: int) -> Cost:
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        lay_out(folder, level)
        with start(folder, free_port()) as process:
            try:
                server = Process(process.pid)
                time.sleep(WARM_SECONDS)
                before = totals_of(server, folder)
                time.sleep(seconds)
                after, mebibytes = totals_of(server, folder), server.resident_mib()
            finally:
                process.terminate()
    frames, nanoseconds, used, kills = (new - old for old, new in zip(before, after, strict=True))
    return Cost(nanoseconds / frames / 1e6, 1000 * used / frames, mebibytes, 60 * kills / seconds)
