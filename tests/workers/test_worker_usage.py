"""What a worker and its server say when they are set up wrongly."""

import os

import pytest
from contesting import Contest
from serving import wait_for
from working import Nats, Worker, make_token

PLACES = "--server", "http://127.0.0.1:1", "--queue", "nats://127.0.0.1:1"


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        (["worker"], "needs --server URL and --queue NATS_URL"),
        (["worker", *PLACES], "FRAY_TOKEN must hold a worker's token"),
        (["worker", *PLACES, "--server", "two words"], "--server: expected a URL"),
        (["worker", *PLACES, "--queue", "redis://host"], "--queue: expected a URL"),
        (["worker", *PLACES, "--name", "a\nb"], "--name: expected"),
        (["worker", *PLACES, "--queue-key", os.devnull], "go together"),
        (["serve", "--data", "data", *PLACES[2:]], "--queue needs a --contest"),
        (["serve", "--data", "data", "--queue-ca", "ca.pem"], "--queue-ca needs --queue"),
    ],
)
def test_wrong_usage_is_named(fray, arguments, words):
    assert words in fray.run(*arguments, status=2).stderr


def test_a_worker_is_told_why_it_is_not_wanted(fray, nats, contest):
    token = make_token(contest)
    assert "token is wrong" in Worker(fray, contest.url, nats.url, token + "0").await_exit(1)
    assert contest.request("GET", "/api/leaderboard", token).status == 401
    other = {"build": "0.0.1", "mounts": "", "name": "old"}
    said = contest.refusal(409, "PUT", f"/api/work/{'a' * 26}", token, json=other)
    assert "this worker is 0.0.1; install the same on both" in said
    assert contest.call("GET", "/api/workers")["workers"] == []


@pytest.mark.acceptance
def test_a_server_without_a_queue_says_so(fray, nats):
    with Contest(fray) as contest:
        worker = Worker(fray, contest.url, nats.url, make_token(contest))
        assert "start it with --queue" in worker.await_exit(1)


@pytest.mark.acceptance
def test_a_worker_that_cannot_confine_bots_never_joins(fray, nats, contest):
    token = make_token(contest)
    worker = Worker(fray, contest.url, nats.url, token, environment={"PATH": str(fray.folder)})
    said = worker.await_exit(1)
    assert "bubblewrap" in said
    assert "cannot confine bots" in said
    assert "has joined" not in contest.log


@pytest.mark.acceptance
def test_a_worker_on_another_nats_says_so_and_one_without_any_gives_up(fray, contest):
    token = make_token(contest)
    with Nats(fray.folder) as other, Worker(fray, contest.url, other.url, token) as worker:
        wait_for(lambda: "is it the one that the server's --queue names?" in worker.log)
    assert "cannot reach NATS" in Worker(fray, contest.url, other.url, token).await_exit(1)
