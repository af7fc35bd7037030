"""`fray tournament` with bots at a URL."""

import json
import shlex

import pytest
from harness import PROGRAM
from http_bots import PATIENT, lone_snake


def test_a_server_plays_one_match_at_a_time_unless_more_are_asked_for(fray, serve):
    server = serve()
    arguments = ("tournament", "snake", server.url, "house", "--matches", 6, "--max-ticks", 2)
    assert json.loads(fray.run(*arguments, *PATIENT, "--json").stdout)["matches"] == 6
    assert server.verbs() == ["greet", *["start", "move", "move", "end"] * 6]
    assert "3 at a time" in fray.run(*arguments, *PATIENT, "--jobs", 3).stderr


@pytest.mark.parametrize("game", ["snake", "walk"])
def test_a_tournament_may_have_more_servers_than_fray_has_descriptors(fray, serve, game):
    url = serve().url
    flags = ["--format", "ladder", "--matches", 2, "--max-ticks", 1, "--json", *PATIENT]
    command = shlex.join(map(str, [PROGRAM, "tournament", game, *[url] * 30, *flags]))
    done = fray.run("-c", f"ulimit -n 48; exec {command}", program="sh")
    assert json.loads(done.stdout)["matches"] == 30


def test_servers_play_a_tournament_and_each_match_is_told_from_start_to_end(fray, serve):
    careful, reckless = serve(), serve(move=lambda *_: {"move": "down"})
    flags = ("--matches", 4, "--jobs", 2, "--seed", 1, "--json", *lone_snake(2), *PATIENT)
    table = json.loads(fray.run("tournament", "snake", reckless.url, careful.url, *flags).stdout)
    wins = [(row["name"], row["wins"]) for row in table["standings"]]
    assert wins == [(careful.url, 4), (reckless.url, 0)]
    assert sorted(careful.verbs()) == sorted(["greet", *["start", "move", "end"] * 4])
    assert len({body["game"]["id"] for body in careful.bodies("end")}) == 4
