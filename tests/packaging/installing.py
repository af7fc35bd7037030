"""Runs the Makefile's targets on what is built, and other commands."""

import subprocess

from harness import ROOT


def shell(*words, status=0, timeout=600, **keywords):
    """All that a command prints. It must exit with `status`."""
    done = subprocess.run(
        list(map(str, words)),
        stdin=subprocess.DEVNULL,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        encoding="utf-8",
        timeout=timeout,
        check=False,
        **keywords,
    )
    assert done.returncode == status, done.stdout
    return done.stdout


def make(*words, **keywords):
    """Without building, which other tests would not want under their feet."""
    return shell("make", "-C", ROOT, "--old-file=all", *words, **keywords)


def files_under(folder):
    return {str(path.relative_to(folder)) for path in folder.rglob("*") if not path.is_dir()}
