"""Follows docs/guide.md as a reader would, from the template on."""

import re
import shlex

from harness import ROOT

BLOCKS = re.findall(r"```(\w+)\n(.*?)```", (ROOT / "docs/guide.md").read_text(), re.DOTALL)
ENDING = "return game\n"


def follow_guide(fray):
    """Runs each command and types in each piece of Lua. Returns what the commands printed."""
    source, printed = "", ""
    for language, text in BLOCKS:
        if language == "lua":
            source += text.removesuffix(ENDING)
            (fray.folder / "walk/game.lua").write_text(source + ENDING)
        elif language == "sh":
            for line in text.splitlines():
                program, *arguments = shlex.split(line, comments=True)
                assert program == "fray"
                done = fray.run(*arguments)
                printed += done.stdout + done.stderr
    return printed


def test_the_guide_runs_and_builds_the_rules_of_the_bundled_walk(fray):
    assert "passes every check" in follow_guide(fray)
    assert (fray.folder / "walk.html").exists()

    match = ["house", "house", "random", "--seed", "guide"]
    written = fray.trace("./walk", *match)
    (fray.folder / "walk").rename(fray.folder / "written")
    assert written == fray.trace("walk", *match)


def test_a_new_game_passes_its_check_and_has_a_house_bot_that_wins(fray):
    fray.run("new", "game", "pebbles")
    fray.run("check", "./pebbles")
    results = fray.matches("./pebbles", "house", "random", "--matches", 50, "--seed", "new")
    assert {result["game"] for result in results} == {"pebbles"}
    assert sum(result["players"][0]["rank"] == 1 for result in results) >= 45
