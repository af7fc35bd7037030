"""Reads the data out of an exported replay page."""

import json
import re


def export(fray, replay, *flags):
    """What the page of a recorded match holds, in the form that docs/viewer.md gives."""
    fray.run("replay", "export", replay, "page.html", *flags)
    page = (fray.folder / "page.html").read_text()
    start = re.search(r'<script[^>]*type="application/json"[^>]*>\s*', page).end()
    return json.JSONDecoder().raw_decode(page, start)[0]


def record(fray, *arguments):
    """Plays a match, and returns what its page holds."""
    fray.run("match", *arguments, "--record", "match.replay")
    return export(fray, "match.replay")


def stream(page, view):
    """The scene updates of a seat's view, or of the spectator's for 0."""
    return page["streams"][page["streamOf"][view]]


def scene(page, view, tick):
    """The items on show at a tick, by id."""
    items = {}
    for update in stream(page, view)[: tick + 1]:
        for change in update["changes"]:
            items[change["id"]] = change
    return {name: item for name, item in items.items() if not item.get("removed")}
