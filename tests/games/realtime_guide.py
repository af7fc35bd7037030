"""Follows docs/realtime-guide.md as a reader would."""

from guides import follow


def follow_guide(fray):
    return follow(fray, "realtime-guide.md", "fireflies")
