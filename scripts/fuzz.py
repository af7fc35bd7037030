"""Runs the fuzzers, each for some minutes of processor time, and reports what they find."""

import argparse
import os
import re
import signal
import subprocess
import sys
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
CORPUS = ROOT / "tests/fuzz/corpus"

# Past either, an input is a finding. The seconds are the wall's, so they allow for a busy machine.
MOST_SECONDS = 60
MOST_MEBIBYTES = 3072


def targets() -> list[str]:
    return sorted(each.stem.removeprefix("fuzz_") for each in CORPUS.parent.glob("fuzz_*.c"))


@dataclass
class Campaign:
    """The corpus that a target grows is kept in its folder, so each run goes on from the last."""

    target: str
    program: Path
    seconds: float

    @property
    def folder(self) -> Path:
        return self.program.parent / "campaigns" / self.target

    def command(self) -> list[str]:
        dictionary = CORPUS / f"{self.target}.dict"
        return [
            str(self.program),
            f"--target={self.target}",
            f"-timeout={MOST_SECONDS}",
            f"-rss_limit_mb={MOST_MEBIBYTES}",
            "-max_len=16384",
            "-print_final_stats=1",
            f"-artifact_prefix={self.folder}/",
            *([f"-dict={dictionary}"] if dictionary.exists() else []),
            str(self.folder / "corpus"),
            str(CORPUS / self.target),
        ]

    def run(self) -> bool:
        """Whether it found nothing."""
        (self.folder / "corpus").mkdir(parents=True, exist_ok=True)
        log = self.folder / "log"
        with log.open("wb") as output, tempfile.TemporaryDirectory() as scratch:
            environment = {**os.environ, "TMPDIR": scratch, "UBSAN_OPTIONS": "print_stacktrace=1"}
            fuzzer = subprocess.Popen(self.command(), stdout=output, stderr=output, env=environment)
            spent = stop_after(fuzzer, self.seconds)
        clean = fuzzer.returncode == 0
        outcome = "nothing found" if clean else f"FOUND: see {log}"
        figures = progress(log.read_text(errors="replace"))
        print(f"{self.target}: {spent:.0f} s, {figures}: {outcome}", flush=True)
        return clean


def stop_after(fuzzer: subprocess.Popen[bytes], seconds: float) -> float:
    """Returns the processor time that it took. libFuzzer's own limit goes by the wall clock."""
    spent = 0.0
    while fuzzer.poll() is None and spent < seconds:
        fields = Path(f"/proc/{fuzzer.pid}/stat").read_text().rpartition(")")[2].split()
        spent = (int(fields[11]) + int(fields[12])) / os.sysconf("SC_CLK_TCK")
        time.sleep(0.25)
    fuzzer.send_signal(signal.SIGUSR1)
    fuzzer.wait()
    return spent


def progress(log: str) -> str:
    inputs = re.findall(r"number_of_executed_units: (\d+)", log) or ["0"]
    edges = re.findall(r" cov: (\d+)", log) or ["0"]
    return f"{int(inputs[-1]):,} inputs, {int(edges[-1]):,} edges"


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--minutes", type=float, default=10, help="for each target")
    parser.add_argument("--program", type=Path, default=ROOT / "build/fuzz/fuzzer")
    parser.add_argument("names", nargs="*", metavar="TARGET", help="run only these")
    arguments = parser.parse_args()
    if not set(targets()) >= set(arguments.names):
        parser.error(f"the targets are {', '.join(targets())}")

    campaigns = [
        Campaign(name, arguments.program, arguments.minutes * 60)
        for name in arguments.names or targets()
    ]
    with ThreadPoolExecutor(len(os.sched_getaffinity(0))) as pool:
        clean = list(pool.map(Campaign.run, campaigns))
    return 0 if all(clean) else 1


if __name__ == "__main__":
    sys.exit(main())
