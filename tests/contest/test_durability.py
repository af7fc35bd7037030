"""A contest that is killed loses nothing that it has acknowledged."""

import random
import sqlite3
import threading
import time
from collections import Counter
from contextlib import closing
from http.client import HTTPException
from itertools import permutations

import pytest
from contesting import bidder, scores_by_name, sleeping, zipped
from serving import wait_for


def upload_until_killed(contest, token, acknowledged):
    for number in range(1000):
        body = zipped({"main.py": bidder(1, f"# {contest.port} {number}")})
        try:
            response = contest.request("POST", "/api/code", token, body=body)
        except (OSError, HTTPException):
            return
        if response.status == 200:
            acknowledged[token, response.json()["version"]] = body
        time.sleep(0.15)


@pytest.mark.parametrize(
    ("kills", "each"), [(3, 4), pytest.param(20, 40, marks=pytest.mark.acceptance)]
)
def test_kill_9_in_mid_round_loses_no_upload_and_counts_each_match_once(hold, kills, each):
    chance = random.Random(kills)
    contest = hold()
    contest.field(10, 20, 30, 40, **sleeping(0.04))
    contest.start_round(matches=each)
    uploaders, acknowledged = contest.enrol(kills), {}
    for uploader in uploaders:
        thread = threading.Thread(
            target=upload_until_killed, args=(contest, uploader.token, acknowledged)
        )
        thread.start()
        wait_for(lambda: (uploader.token, 1) in acknowledged)  # noqa: B023
        time.sleep(chance.uniform(0, 0.6))
        assert contest.round(1)["status"] == "running"
        contest.kill()
        thread.join()
        contest = hold(data=contest.data)

    assert contest.await_round(1)["finished"] == 6 * each
    seatings = Counter(tuple(scores_by_name(match)) for match in contest.matches("round=1"))
    assert seatings == {pair: each // 2 for pair in permutations(["#1", "#2", "#3", "#4"], 2)}
    assert contest.standings() == [(n, (n - 1) * each, 0, (4 - n) * each) for n in (4, 3, 2, 1)]
    assert {token for token, _ in acknowledged} == {uploader.token for uploader in uploaders}
    for (token, version), body in acknowledged.items():
        contest.verdict(token)
        assert contest.get(f"/api/code/versions/{version}", token)["status"] == "ready"
        assert contest.request("GET", f"/api/code/versions/{version}/file", token).body == body
    contest.stop()
    with closing(sqlite3.connect(contest.data / "fray.db")) as database:
        assert database.execute("PRAGMA integrity_check").fetchall() == [("ok",)]
        folders = {folder for (folder,) in database.execute("SELECT folder FROM uploads")}
    assert {path.name for path in (contest.data / "uploads").iterdir()} == folders


@pytest.mark.parametrize("form", ["bracket", "ladder"])
@pytest.mark.acceptance
def test_a_round_whose_pairings_follow_its_results_goes_on_after_a_kill(hold, form):
    contest = hold()
    contest.field(10, 20, 30, 40, **sleeping(0.05))
    contest.start_round(format=form, matches=6)
    wait_for(lambda: contest.round(1)["finished"] > 4)
    contest.kill()
    contest = hold(data=contest.data)
    played = contest.await_round(1)
    assert len(contest.matches("round=1")) == played["finished"] == played["total"]
    assert sum(row[1] for row in contest.standings()) == played["total"]
    for match in contest.matches("round=1"):
        scores = scores_by_name(match)
        assert max(scores, key=scores.get) == max(scores)


def test_a_test_that_was_queued_is_played_after_a_kill(hold):
    contest = hold()
    (person,) = contest.field(60, **sleeping(0.3))
    asked = [contest.call("POST", "/api/tests", person.token) for _ in range(2)]
    assert [test["status"] for test in asked] == ["waiting"] * 2
    contest.kill()
    contest = hold(data=contest.data)
    for test in asked:
        assert scores_by_name(contest.wait_until_ended(test["id"]))["#1"] == 120
    assert len(contest.matches("purpose=test", person.token)) == 2
