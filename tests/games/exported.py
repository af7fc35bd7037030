"""Reads the data out of an exported replay page."""

import base64
import json
import re


def read_page(fray):
    """What page.html holds, in the form that docs/viewer.md gives."""
    page = (fray.folder / "page.html").read_text()
    start = re.search(r'<script[^>]*type="application/json"[^>]*>\s*', page).end()
    return json.JSONDecoder().raw_decode(page, start)[0]


def export(fray, replay, *flags):
    """What the page of a recorded match holds."""
    fray.run("replay", "export", replay, "page.html", *flags)
    return read_page(fray)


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


def media_of(page):
    """The bytes of each file that is embedded, by its path."""
    return {path: base64.b64decode(url.split(",")[1]) for path, url in page["assets"].items()}
