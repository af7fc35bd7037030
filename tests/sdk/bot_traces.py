"""What a bot did in a match, and what it noted for the test."""

from harness import json_lines


def actions_of(trace):
    """What the first seat did."""
    return [line["actions"][0] for line in trace[:-1]]


def traced_actions(fray):
    """The same, after a match with `--trace trace.jsonl`."""
    return actions_of(json_lines((fray.folder / "trace.jsonl").read_text()))


def notes(fray):
    """The values that a Python or TypeScript bot gave to `note`."""
    return json_lines((fray.folder / "notes.jsonl").read_text())
