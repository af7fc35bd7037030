"""Reads a match of gallery out of its snapshots."""

import json

RATE = 20
DUCK_WIDTH = 92

# With these, the first duck is an aviator, and it is alone for a while.
AVIATOR = {"seed": "b", "options": {"first_wave": 3, "hearts": 10, "pace": 0.25}}


def of_class(snapshot, name):
    return [item for item in snapshot.scene[1] if item["class"] == name.encode()]


def place(item):
    return {"x": item["x"] / 1000, "y": item["y"] / 1000}


def players(snapshot):
    """Each crosshair's place and fields, by seat."""
    every = ({**json.loads(item["data"]), **place(item)} for item in of_class(snapshot, "player"))
    return {player["seat"]: player for player in every}
