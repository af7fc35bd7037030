"""`make coverage` counts what really ran, and fails when that is too little."""

import os
import re
import signal
import subprocess
from collections import Counter

import line_coverage
import pytest
from harness import ROOT

SHARING = ROOT / "tests/coverage/shared_counts"

SOURCE = """
    #include <signal.h>
    #include <stdlib.h>
    #include <sys/wait.h>
    #include <unistd.h>
    int main(int count, char **arguments) {
        if (count > 1)
            abort(); // never
        if (fork() == 0)
            _exit(0); // child
        wait(NULL);
        kill(getpid(), SIGKILL); // killed
    }
"""


def test_counts_outlive_exit_and_a_kill_and_add_up_over_runs(fray):
    def run(*command, status=0, **variables):
        done = subprocess.run(
            command, cwd=fray.folder, env=os.environ | variables, capture_output=True, check=False
        )
        assert done.returncode == status, done.stderr
        return done.stdout.decode()

    fray.write("main.c", SOURCE)
    run("gcc", "-c", "-std=c17", "-D_GNU_SOURCE", "--coverage", "-fdata-sections", "main.c")
    run("gcc", "-c", '-DCOUNTS_FILE="counts"', f"{SHARING}.c")
    sharing = f"-Wl,-T,{SHARING}.ld,--wrap=__gcov_exit"
    run("gcc", "--coverage", sharing, "main.o", "shared_counts.o")

    for _ in range(3):
        run("./a.out", status=-signal.SIGKILL)
    run("./a.out", FRAY_WRITE_COUNTS="1")

    counts = re.findall(r"(\S+): +\d+:.*// (\w+)", run("gcov", "--stdout", "main.c"))
    assert counts == [("#####", "never"), ("3", "child"), ("3", "killed")]


@pytest.mark.parametrize(("ran", "is_enough"), [(750, True), (749, False)])
def test_85_lines_in_a_hundred_of_all_folders_are_enough(ran, is_enough, capsys):
    lines = Counter({"src/base": 900, "games/arena": 100})
    covered = Counter({"src/base": ran, "games/arena": 100})
    assert line_coverage.judge(covered, lines) == is_enough
    assert re.search(rf"In all +{(ran + 100) / 10}%", capsys.readouterr().out)
