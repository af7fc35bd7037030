"""Runs the linters, the unit tests and pytest, from the project's root, and totals the results."""

import os
import subprocess
import sys
from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path
from xml.etree import ElementTree

import lint

BUILD = Path("build/sanitize")

# Four processes keep two cores busy, as the tests often wait.
PYTEST_FLAGS = ["-q", "-n4", "--dist=worksteal"]

Tally = Counter[str]  # How many tests "passed", "failed" and were "skipped".


def summary(tally: Tally) -> str:
    return ", ".join(f"{tally[outcome]} {outcome}" for outcome in ("passed", "failed", "skipped"))


def settled(tally: Tally, status: int) -> Tally:
    """A crash, a leak or a run of no tests is a failure, even though no test is blamed for it."""
    if not tally["failed"] and (status != 0 or not tally.total()):
        return tally + Counter(failed=1)
    return tally


def tally_tap(text: str) -> Tally:
    tally: Tally = Counter()
    for line in text.splitlines():
        if line.startswith(("ok ", "not ok ")):
            outcome = "passed" if line.startswith("ok ") else "failed"
            tally["skipped" if "# SKIP" in line else outcome] += 1
    return tally


def tally_junit(text: str) -> Tally:
    tally: Tally = Counter()
    for case in ElementTree.fromstring(text).iter("testcase"):
        tags = {child.tag for child in case}
        if tags & {"failure", "error"}:
            tally["failed"] += 1
        else:
            tally["skipped" if "skipped" in tags else "passed"] += 1
    return tally


def run_unit_program(program: Path) -> Tally:
    done = subprocess.run(
        [program],
        env={**os.environ, "CMOCKA_MESSAGE_OUTPUT": "TAP"},
        capture_output=True,
        text=True,
        errors="replace",
        check=False,
    )
    tally = settled(tally_tap(done.stdout), done.returncode)
    if tally["failed"]:
        print(done.stdout + done.stderr, end="")
    print(f"{program.name}: {'FAILED' if tally['failed'] else 'ok'}", flush=True)
    return tally


def run_pytest(build: Path) -> Tally:
    report = build / "pytest.xml"
    report.unlink(missing_ok=True)
    status = subprocess.call(
        [sys.executable, "-m", "pytest", *PYTEST_FLAGS, f"--junitxml={report}"],
        env={**os.environ, "FRAY": str((build / "fray").resolve())},
    )
    return settled(tally_junit(report.read_text("utf-8")) if report.exists() else Counter(), status)


def run_all(build: Path) -> Tally:
    total: Tally = Counter()
    for source in sorted(Path("tests/unit").glob("*.c")):
        total += run_unit_program(build / "unit" / source.stem)
    return total + run_pytest(build)


def lint_when_idle() -> list[tuple[str, str]]:
    """The tests often wait, and the linters take only the time that they leave."""
    os.sched_setscheduler(0, os.SCHED_IDLE, os.sched_param(0))
    quick = [check for check in lint.checks() if check.name != "clang-tidy"]  # That is `make tidy`.
    return list(lint.findings(quick))


def main() -> int:
    with ProcessPoolExecutor(1) as aside:
        linting = aside.submit(lint_when_idle)
        total = run_all(BUILD)
        failed_linters = lint.report(linting.result())
    total += Counter(failed=len(failed_linters))

    if failed_linters:
        print(f"Counted among the failures: {', '.join(failed_linters)}")
    print(summary(total))
    return 1 if total["failed"] else 0


if __name__ == "__main__":
    sys.exit(main())
