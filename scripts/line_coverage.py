"""Runs the tests on build/coverage, from the project's root, and says how much of the C they ran.

tests/coverage/ has how the counts are kept. build/coverage/report/index.html shows each line.
"""

import json
import subprocess
import sys
from collections import Counter
from pathlib import Path

import run_tests

BUILD = Path("build/coverage")
LEAST_PERCENT = 85

GCOVR_FLAGS = [
    "--filter=src/",
    "--filter=games/",
    "--gcov-suspicious-hits-threshold=0",  # Some lines do run billions of times.
    # gcov derives most counts from others, which a killed process can leave uneven.
    "--gcov-ignore-parse-errors=negative_hits.warn_once_per_file",
]


def forget_counts() -> None:
    for path in (BUILD / "counts").iterdir():
        path.unlink()


def add_up() -> tuple[Counter[str], Counter[str]]:
    """How many lines of each folder have run, and how many it has."""
    for path in BUILD.rglob("*.gcda"):
        path.unlink()
    subprocess.run(["ninja", "-C", BUILD, "--quiet", "gcov_files"], check=True)

    summary, report = BUILD / "summary.json", BUILD / "report"
    outputs = [f"--json-summary={summary}", f"--html-details={report}/index.html"]
    report.mkdir(exist_ok=True)
    subprocess.run([sys.executable, "-m", "gcovr", *GCOVR_FLAGS, *outputs, BUILD], check=True)

    covered: Counter[str] = Counter()
    lines: Counter[str] = Counter()
    for file in json.loads(summary.read_text("utf-8"))["files"]:
        folder = "/".join(Path(file["filename"]).parts[:2])
        covered[folder] += file["line_covered"]
        lines[folder] += file["line_total"]
    return covered, lines


def judge(covered: Counter[str], lines: Counter[str]) -> bool:
    """Prints the table, and says whether enough has run."""
    rows = [(folder, covered[folder], lines[folder]) for folder in sorted(lines)]
    for name, part, whole in [*rows, ("In all", covered.total(), lines.total())]:
        print(f"{name:20}{part / whole:7.1%}  {part:6} of {whole} lines")
    is_enough = 100 * covered.total() >= LEAST_PERCENT * lines.total()
    if not is_enough:
        print(f"That is under {LEAST_PERCENT}%. {BUILD}/report/index.html shows what never ran.")
    return is_enough


def main() -> int:
    forget_counts()
    tally = run_tests.run_all(BUILD)
    print(run_tests.summary(tally), flush=True)
    return 0 if judge(*add_up()) and not tally["failed"] else 1


if __name__ == "__main__":
    sys.exit(main())
