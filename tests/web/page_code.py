"""Runs parts of web/ without their page: under Node, or bundled for a blank page."""

import subprocess
from pathlib import Path

from harness import ROOT

HERE = Path(__file__).parent
NODE_TOOLS = ROOT / "node_modules/.bin"


def output_of(*command, given=""):
    done = subprocess.run(
        command, input=given, cwd=HERE, capture_output=True, encoding="utf-8", check=False
    )
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


def run_script(name, *arguments, given=""):
    """What a script of this folder prints."""
    return output_of(NODE_TOOLS / "tsx", name, *arguments, given=given)


def bundle(source, *flags):
    """A module as one script, with all that it imports. Its paths start from this folder."""
    return output_of(NODE_TOOLS / "esbuild", "--bundle", *flags, given=source)
