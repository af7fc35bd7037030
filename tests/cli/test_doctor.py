"""`fray doctor` tries the sandbox and each language."""

import json
import shutil

import pytest
from false_bubblewrap import replace_bubblewrap
from toolchains import require


def findings(done):
    return [(line[:6].strip(), line[8:20].strip()) for line in done.stdout.splitlines()]


def test_the_doctor_finds_every_limit_and_language_in_order(fray):
    languages = ["python", "typescript", "csharp", "c"]
    for language in languages:
        require(language)
    limits = ["user", "system calls", "network", "files", "memory", "processes", "disk", "output"]
    found = findings(fray.run("doctor", timeout=300))
    assert {("ok", subject) for subject in [*limits, "clock", *languages]} <= set(found)


@pytest.fixture
def only_python(fray):
    """Leaves the other languages without their tools."""
    rows = {"typescript": "node", "csharp": "dotnet", "c": "cc"}
    absent = {name: {"tools": {tool: ["absent"]}} for name, tool in rows.items()}
    fray.environment["FRAY_LANGUAGES"] = str(fray.folder / fray.write("l.json", json.dumps(absent)))


@pytest.mark.usefixtures("only_python")
def test_the_doctor_says_how_to_mend_a_sandbox_and_a_language(fray):
    replace_bubblewrap(fray, "echo 'bwrap: Unknown option --size' >&2; exit 1")
    done = fray.run("doctor", status=1)
    assert {("FAILED", "sandbox"), ("ok", "python"), ("note", "c")} <= set(findings(done))
    assert "bwrap: Unknown option --size; " in done.stdout
    assert "absent, which is named in" in done.stdout


@pytest.mark.usefixtures("only_python")
def test_the_doctor_notices_limits_that_do_not_hold(fray):
    loosen = """
        for word; do
            shift
            case $word in --nproc=*) word=--nproc=99;; 2097152) word=9999999;; esac
            set -- "$@" "$word"
        done
    """
    replace_bubblewrap(fray, f'{loosen}exec {shutil.which("bwrap")} "$@"')
    found = findings(fray.run("doctor", status=1))
    assert [subject for grade, subject in found if grade == "FAILED"] == ["processes", "disk"]
