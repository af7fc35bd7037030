"""Runs parts of web/ without their page: under Node, or bundled for a blank page."""

from pathlib import Path

from toolchains import run_node_tool

HERE = Path(__file__).parent


def run_script(name, *arguments, given=""):
    """What a script of this folder prints."""
    return run_node_tool("tsx", name, *arguments, given=given, cwd=HERE)


def bundle(source, *flags):
    """A module as one script, with all that it imports. Its paths start from this folder."""
    return run_node_tool("esbuild", "--bundle", *flags, given=source, cwd=HERE)
