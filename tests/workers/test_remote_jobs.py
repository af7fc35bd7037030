"""What a contest's jobs come to, when workers play them."""

import hashlib
import os
import random
import sqlite3
from contextlib import closing

import pytest
from contesting import BIDS, Contest, bidder, bids, scores_by_name, sleeping, zipped
from glades import GLADE, scoring, write_glade, write_mod
from match_requests import assert_verifies
from mounted_maps import RED, YARD, plain, write_zip
from serving import wait_for
from watching import Stream
from working import Worker, make_token, queue_of, warnings_of, workers_of


def test_trials_tests_and_a_round_are_played_by_workers_alone(contest, hire):
    early, broken = contest.enrol(2)
    contest.send(early.token, bidder(70, each="print('thinking')"))
    wait_for(lambda: queue_of(contest)["offered"] == 1)
    assert "no worker has joined" in warnings_of(contest)["jobs must wait"]

    workers = [hire(contest), hire(contest)]
    assert contest.verdict(early.token)["status"] == "ready"
    refused = contest.upload(broken.token, zipped({"main.c": "int main(void) { return oops; }"}))
    assert refused["status"] == "failed"
    assert "oops" in refused["log"]

    test = contest.test(early.token)
    assert sorted(scores_by_name(test).values()) == [100, 140]
    assert_verifies(contest, test)
    assert (
        "thinking"
        in contest.request("GET", f"/api/matches/{test['id']}/viewer", contest.admin).text
    )

    contest.field(10, 90)
    assert contest.play_round()["finished"] == 6
    assert contest.standings() == [(4, 4, 0, 0), (1, 2, 0, 2), (3, 0, 0, 4)]
    listed = workers_of(contest)
    assert set(listed) == {worker.name for worker in workers}
    assert sum(each["finished"] for each in listed.values()) == 4 + 1 + 6
    assert contest.metrics()["fray_workers"] == 0
    assert warnings_of(contest) == {}
    assert contest.failures() == []


def test_a_match_is_watched_while_a_worker_plays_it_and_a_trial_does_not_wait(contest, hire):
    worker = hire(contest)
    contest.field(10, 20, **sleeping(0.1))
    contest.configure(options={"turns": 1000})
    number = contest.start_round(matches=1)
    (match,) = wait_for(contest.running)
    assert workers_of(contest)[worker.name]["running"] == [match["id"]]
    stream = Stream(contest, match)
    assert "spectator at 3" in "".join(stream.take(5))

    contest.configure(options={"turns": 2})
    contest.field(30)
    assert contest.running()[0]["id"] == match["id"]

    contest.steer(number, "cancelled")
    assert '"aborted"' in list(stream)[-1]
    wait_for(lambda: "a job is dropped" in worker.log)
    assert contest.failures() == []


def test_a_paused_round_gives_no_worker_the_matches_that_were_offered(contest, hire):
    first = hire(contest)
    person, *_ = contest.field(10, 20)
    first.stop()
    number = contest.start_round()
    wait_for(lambda: queue_of(contest)["offered"] == 2)
    contest.steer(number, "paused")
    hire(contest)
    wait_for(lambda: queue_of(contest)["offered"] == 0)
    assert contest.test(person.token)["status"] == "finished"
    assert contest.round(number)["finished"] == 0
    contest.steer(number, "running")
    assert contest.await_round(number)["finished"] == 2


@pytest.mark.acceptance
def test_the_cache_is_bounded_and_what_was_dropped_or_damaged_is_fetched_again(contest, hire):
    worker = hire(contest, "--cache-mib", 4)
    people = contest.enrol(3)
    noise = random.Random(1)
    uploads = [
        zipped({"main.py": bidder(person.id), "weights.bin": noise.randbytes(1_500_000)})
        for person in people
    ]
    for person, upload in zip(people, uploads, strict=True):
        assert contest.upload(person.token, upload)["status"] == "ready"
    stock = worker.cache / "stock"
    version = contest.game_version()
    digests = [hashlib.sha256(upload).hexdigest() for upload in uploads]
    assert {path.name for path in stock.glob("[!.]*")} == {version, *digests[1:]}

    worker.stop()
    game = stock / version / version / "game.lua"
    game.write_text(bids(step="error('damaged')"))
    hire(contest, "--cache", worker.cache)
    assert contest.play_round()["aborted"] == 0
    assert contest.standings() == [(3, 4, 0, 0), (2, 2, 0, 2), (1, 0, 0, 4)]
    assert game.read_text() == BIDS


@pytest.mark.acceptance
def test_a_bot_sees_neither_the_workers_token_nor_its_cache(contest, hire):
    worker = hire(contest)
    (person,) = contest.enrol(1)
    spying = (
        "import glob, os\n"
        f"print('saw', glob.glob('{worker.cache}/*'), [v for v in os.environ if 'TOKEN' in v],"
        " sorted(os.listdir('/proc/self/fd')))"
    )
    log = contest.upload(person.token, bidder(1, first=spying))["log"]
    assert "saw [] [] ['0', '1', '2', '3', '4', '5']" in log


@pytest.mark.acceptance
def test_a_lone_file_and_each_new_version_of_it_reach_the_worker(fray, hold, hire):
    fray.write("lone games/bids é.lua", BIDS)
    contest = hold(game="lone games/bids é.lua")
    hire(contest)
    (person,) = contest.field(10)
    assert max(scores_by_name(contest.test(person.token)).values()) == 100
    version = contest.game_version()
    fray.write("lone games/bids é.lua", bids(step="+ 1"))
    wait_for(lambda: contest.game_version() != version)
    assert max(scores_by_name(contest.test(person.token)).values()) == 102


@pytest.mark.acceptance
def test_mods_and_approvals_reach_the_worker(fray, hold, hire):
    write_glade(fray, **{"game.lua": GLADE.replace("max = 4", "max = 1")})
    write_mod(fray, "dew", scoring(7))
    contest = hold("--mod", "dew", game="games/glade")
    contest.configure(max_ticks=3, mods=["dew"])
    hire(contest)
    (person,) = contest.enrol(1)
    assert contest.upload(person.token, bidder(0).replace("bid=", "number="))["status"] == "ready"
    contest.call("PUT", f"/api/scripts/{hashlib.sha256(scoring(7).encode()).hexdigest()}/approval")
    contest.play_round()
    match, _ = contest.matches("round=1")
    assert match["result"]["players"][0]["score"] == 7
    assert len(match["result"]["scripts"]) == 1
    assert_verifies(contest, match)


@pytest.mark.acceptance
def test_a_worker_needs_the_servers_mounts_and_brings_it_what_it_bakes(fray, nats, hold, hire):
    write_zip(fray.folder / "a.pk3", {"maps/meadow.map": plain(), "textures/moss.png": RED})
    contest = hold("--mount", "a.pk3", game=YARD)
    contest.configure(options={"map": "meadow"}, max_ticks=5, seats=2)
    assert "--mount" in Worker(fray, contest.url, nats.url, make_token(contest)).await_exit(1)

    worker = hire(contest, "--mount", "a.pk3")
    (person,) = contest.enrol(1)
    contest.upload(person.token, bidder(0).replace("bid=0", "jump=True"))
    match = contest.test(person.token)
    worker.stop()
    assert_verifies(contest, match)
    media = contest.call("GET", f"/api/matches/{match['id']}/viewer")["assets"]
    fetched = [contest.request("GET", address) for address in media.values()]
    assert {each.status for each in fetched} == {200}
    assert RED in [each.body for each in fetched]


@pytest.mark.acceptance
def test_a_match_waits_for_a_worker_that_has_its_language(contest, hire):
    able = hire(contest)
    contest.field(10, 20)
    unable = hire(contest, environment={"FRAY_PYTHON": os.devnull})
    assert f"{unable.name} lacks python" in warnings_of(contest)["the workers' languages differ"]
    offered = {each["name"]: each["problem"] for each in contest.get("/api/contest")["languages"]}
    assert (offered["python"], offered["c"]) == ("it is not installed", None)

    able.stop()
    number = contest.start_round()
    assert wait_for(lambda: warnings_of(contest).get("jobs must wait")) == "no worker has python"
    hire(contest)
    assert contest.await_round(number)["aborted"] == 0
    assert contest.standings() == [(2, 2, 0, 0), (1, 0, 0, 2)]
    assert workers_of(contest)[unable.name]["finished"] == 0


@pytest.mark.acceptance
def test_uploads_from_before_digests_were_kept_reach_a_worker(fray, hold, hire):
    with Contest(fray) as alone:
        alone.field(10, 20)
    with closing(sqlite3.connect(alone.data / "fray.db")) as database, database:
        database.execute("UPDATE uploads SET digest = NULL")
    contest = hold(data=alone.data)
    hire(contest)
    contest.play_round()
    assert contest.standings() == [(2, 2, 0, 0), (1, 0, 0, 2)]
