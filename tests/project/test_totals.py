"""No kind of failure gets past the last line of `make test`."""

import sys

import lint
import pytest
import run_tests
from harness import write_shell_script
from toolchains import require


def unit_program(folder, output, ending):
    return write_shell_script(folder / "program", f"printf '{output}'\n{ending}")


@pytest.mark.parametrize(
    ("output", "ending", "totals"),
    [
        ("1..2\nok 1 - a\nok 2 - b\n# ok - tests\n", "exit 0", "2 passed, 0 failed, 0 skipped"),
        ("ok 1 - a\nnot ok 2 - b\nnot ok 3 # SKIP c\n", "exit 1", "1 passed, 1 failed, 1 skipped"),
        ("1..2\nok 1 - a\n", "kill $$", "1 passed, 1 failed, 0 skipped"),
        ("1..1\nok 1 - a\n", "exit 23", "1 passed, 1 failed, 0 skipped"),
        ("", "exit 0", "0 passed, 1 failed, 0 skipped"),
    ],
    ids=["passing", "failing", "crashing", "leaking", "empty"],
)
def test_a_unit_program_is_counted_by_its_tests_and_its_end(tmp_path, output, ending, totals):
    tally = run_tests.run_unit_program(unit_program(tmp_path, output, ending))
    assert run_tests.summary(tally) == totals


def test_a_failed_linter_and_pytest_make_one_total(fray, monkeypatch, capfd):
    tests = """
        import pytest

        def test_passes(): pass
        def test_fails(): assert False
        def test_breaks(no_such_fixture): pass
        def test_skips(): pytest.skip()
    """
    fray.write("test_sample.py", tests)
    fussy = lint.Check("fussy", [["true"], [sys.executable, "-c", "exit('no good')"]])
    monkeypatch.setattr(lint, "checks", lambda: [lint.Check("content", [["true"]]), fussy])
    monkeypatch.chdir(fray.folder)

    assert run_tests.main() == 1
    lines = capfd.readouterr().out.splitlines()
    assert {"content: ok", "no good", "fussy: FAILED"} <= set(lines)
    assert lines[-1] == "1 passed, 3 failed, 1 skipped"


@pytest.mark.parametrize(
    ("ci", "outcome"), [("", pytest.skip.Exception), ("1", pytest.fail.Exception)]
)
def test_a_missing_language_is_skipped_except_in_ci(monkeypatch, ci, outcome):
    monkeypatch.setenv("PATH", "")
    monkeypatch.setenv("CI", ci)
    with pytest.raises((pytest.skip.Exception, pytest.fail.Exception)) as raised:
        require("c")
    assert raised.type is outcome
    assert "cc is not on PATH" in str(raised.value)
