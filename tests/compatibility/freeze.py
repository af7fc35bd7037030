"""Keeps what users write against this version and store with it, as releases/VERSION.zip.

`make freeze` runs it, as a release is made. A released zip is never written again.
"""

import json
import shutil
import sys
import tempfile
import zipfile
from pathlib import Path

import releases
from contesting import Contest
from harness import ROOT, Fray
from releases import LAST_TICK, SAVE_TICK
from serving import wait_for

PICTURES_AND_SOUNDS = ["*.jpg", "*.png", "*.wav", "*.obj"]


def copy_sources(fray):
    for game in releases.GAMES:
        bulk = [*PICTURES_AND_SOUNDS, "maps", "trenchbroom"] if game == "arena" else ["*.wav"]
        ignore = shutil.ignore_patterns("__pycache__", *bulk)
        shutil.copytree(ROOT / "games" / game, fray.folder / "games" / game, ignore=ignore)
    shutil.copytree(ROOT / "tests/fuzz/pit", fray.folder / "pit")
    for language in releases.LANGUAGES:
        fray.run("new", "bot", "walk", language, f"bots/{language}")


def play(fray, game):
    match = (game, "house", "house", *releases.setting_of(game))
    result = fray.match(*match, "--max-ticks", LAST_TICK, "--record", f"{game}.replay")
    fray.match(*match, "--max-ticks", SAVE_TICK, "--save", f"{game}.save")
    fray.run("replay", "view", f"{game}.replay", 1, f"{game}-seat.replay")
    return {
        "outcome": releases.outcome_of(result),
        "shown": {
            name: releases.shown_by(fray, name)
            for name in (f"{game}.replay", f"{game}-seat.replay")
        },
    }


def save_a_match(server):
    match = server.create("gallery", ["house", "house"])["id"]
    wait_for(lambda: server.match(match).get("tick", 0) > 0)
    return server.call("POST", f"/api/matches/{match}/saves", json={"name": "Café"})["id"]


def hold_a_contest(fray):
    """Returns its secrets, and its answers once it has been restarted."""
    data = fray.folder / "data"
    with Contest(fray, game="walk", data=data) as server:
        people = server.call("POST", "/api/participants", json={"names": ["Zoë", "Ada", "Bo"]})
        starter = (fray.folder / "bots/python/main.py").read_text()
        for person, source in zip(people, [starter, starter, "broken("], strict=True):
            server.upload(person["token"], source)
        number = server.play_round()["id"]
        save = save_a_match(server)

    with Contest(fray, game="walk", data=data) as server:
        matches = [f"/api/matches/{each['id']}" for each in server.matches(f"round={number}")]
        questions = [
            *((path, None) for path in ("/api/participants", "/api/rounds", "/api/saves")),
            *((path, None) for path in ("/api/settings", "/api/leaderboard", *matches)),
            *((f"{match}/viewer", None) for match in matches),
            *(("/api/code", person["token"]) for person in people),
        ]
        answers = [(path, token, server.call("GET", path, token)) for path, token in questions]
        routes = releases.routes_of(server)
        native = [server.get(f"/api/games/{game}")["version"] for game in releases.NATIVE_GAMES]
    for version in native:  # No match has used these, which are one machine's code.
        shutil.rmtree(data / "games" / version)
    return {"answers": answers, "save": save, "routes": routes}


def pack(folder, target):
    with zipfile.ZipFile(target, "w", zipfile.ZIP_LZMA) as archive:
        for path in sorted(folder.rglob("*")):
            name = path.relative_to(folder)
            if path.is_file() and not name.parts[0].startswith(("server-", "page.html")):
                archive.write(path, name)


def main():
    target = releases.RELEASES / f"{Fray(ROOT, '').run('--version').stdout.split()[-1]}.zip"
    if target.exists():
        sys.exit(f"{target.relative_to(ROOT)} exists: raise the version in CMakeLists.txt first.")
    with tempfile.TemporaryDirectory() as scratch, tempfile.TemporaryDirectory() as cache:
        fray = Fray(Path(scratch), cache)
        copy_sources(fray)
        facts = {
            "games": {game: play(fray, game) for game in releases.GAMES},
            "flags": releases.flags_of(fray),
            **hold_a_contest(fray),
        }
        fray.write("facts.json", json.dumps(facts))
        pack(fray.folder, target)
        print(f"Wrote {target.relative_to(ROOT)}.")


if __name__ == "__main__":
    main()
