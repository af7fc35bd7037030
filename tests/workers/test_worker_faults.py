"""Each match counts once, whatever becomes of the queue, a worker or the server."""

import base64
import json
import os
import signal
import time

import pytest
from contesting import bidder, sleeping
from harness import children
from mishaps import YEAR, ShiftedClock, standing_still
from serving import wait_for
from working import failures_of, queue_of, warnings_of, workers_of


def count_tickets(nats, contest):
    state = nats.ask(f"$JS.API.STREAM.INFO.{queue_of(contest)['stream']}").get("state", {})
    return state.get("messages")


def offer_round(contest, nats, hire):
    """Two matches, which wait on the queue for a worker."""
    with hire(contest):
        contest.field(10, 20)
    number = contest.start_round()
    wait_for(lambda: count_tickets(nats, contest) == 2)
    return number


def start_slow_round(contest, turns=15):
    """Its first match is running."""
    contest.field(10, 20, **sleeping(0.1))
    contest.configure(options={"turns": turns})
    number = contest.start_round()
    wait_for(contest.running)
    return number


def assert_counted_once(contest, number):
    played = contest.await_round(number)
    assert (played["finished"], played["aborted"]) == (2, 0)
    assert len(contest.matches(f"round={number}")) == 2
    assert contest.standings() == [(2, 2, 0, 0), (1, 0, 0, 2)]


def test_a_ticket_that_comes_again_or_is_forged_plays_nothing(contest, nats, hire):
    number = offer_round(contest, nats, hire)
    stream = queue_of(contest)["stream"]
    subject = f"fray.{stream}.any"
    last = nats.ask(f"$JS.API.STREAM.MSG.GET.{stream}", json.dumps({"last_by_subj": subject}))
    ticket = base64.b64decode(last["message"]["data"]).decode()
    assert ticket.isalnum()
    for text in ticket, ticket, "z" * len(ticket), "../" * 6 + "ab", "":
        nats.ask(subject, text)
    hire(contest, "--jobs", 3)
    assert_counted_once(contest, number)
    wait_for(lambda: count_tickets(nats, contest) == 0)
    assert [each["finished"] for each in workers_of(contest).values()] == [2]


@pytest.mark.acceptance
@pytest.mark.parametrize("loss", ["STREAM.PURGE.{}", "STREAM.DELETE.{}", "CONSUMER.DELETE.{}.any"])
def test_a_queue_that_was_lost_is_filled_again(contest, nats, hire, loss):
    number = offer_round(contest, nats, hire)
    assert nats.ask("$JS.API." + loss.format(queue_of(contest)["stream"]))["success"]
    hire(contest)
    assert_counted_once(contest, number)
    assert failures_of(contest) == []


@pytest.mark.acceptance
def test_a_match_goes_on_while_nats_is_away_and_the_rest_follow(contest, nats, hire):
    hire(contest)
    number = start_slow_round(contest)
    nats.kill()
    wait_for(lambda: contest.round(number)["finished"] == 1 and not queue_of(contest)["connected"])
    assert "cannot reach NATS" in warnings_of(contest)["jobs must wait"]
    nats.start()
    assert_counted_once(contest, number)
    assert failures_of(contest) == []


@pytest.mark.acceptance
def test_a_server_starts_without_nats_and_takes_uploads(nats, hold, hire):
    nats.kill()
    contest = hold()
    (person,) = contest.enrol(1)
    contest.send(person.token, "raise SystemExit('tried at last')")
    wait_for(lambda: "cannot reach NATS" in contest.log)
    nats.start()
    hire(contest)
    assert "tried at last" in contest.verdict(person.token)["log"]


def test_sigterm_drains_a_worker_which_finishes_its_match_and_takes_no_other(contest, hire):
    worker = hire(contest)
    number = start_slow_round(contest)
    worker.process.send_signal(signal.SIGTERM)
    wait_for(lambda: workers_of(contest).get(worker.name, {}).get("status") != "working")
    worker.await_exit(0)
    assert contest.round(number)["finished"] == 1
    assert (workers_of(contest), failures_of(contest)) == ({}, [])


@pytest.mark.acceptance
def test_a_large_worker_that_drains_keeps_no_job_from_a_small_one(contest, hire):
    large = hire(contest, "--jobs", 8)
    contest.field(10, 20, **sleeping(0.1))
    contest.configure(options={"turns": 1000})
    number = contest.start_round(matches=8)
    wait_for(lambda: len(contest.running()) == 8)
    large.process.send_signal(signal.SIGTERM)
    wait_for(lambda: workers_of(contest)[large.name]["status"] == "draining")
    small = hire(contest)
    (person,) = contest.enrol(1)
    contest.configure(options={"turns": 2})
    assert contest.upload(person.token, bidder(1))["status"] == "ready"
    assert len(workers_of(contest)[large.name]["running"]) == 8
    assert workers_of(contest)[small.name]["finished"] == 1
    contest.steer(number, "cancelled")
    large.await_exit(0)


def has_ended_after(signal_number, worker):
    worker.process.send_signal(signal_number)
    return worker.process.poll() is not None


@pytest.mark.acceptance
@pytest.mark.parametrize("how", ["second signal", "revoked"])
def test_a_worker_that_is_sent_away_gives_its_match_back_at_once(contest, hire, how):
    worker = hire(contest)
    number = start_slow_round(contest, turns=30)
    if how == "revoked":
        assert contest.request("DELETE", "/api/workers/1", contest.admin).status == 204
        assert "no longer valid" in worker.await_exit(1)
    else:
        worker.process.send_signal(signal.SIGINT)
        wait_for(lambda: workers_of(contest)[worker.name]["status"] == "draining")
        wait_for(lambda: has_ended_after(signal.SIGINT, worker))
        worker.await_exit(0)
    assert (contest.round(number)["finished"], contest.running()) == (0, [])
    hire(contest, "--jobs", 2)
    assert_counted_once(contest, number)
    assert failures_of(contest) == []


@pytest.mark.acceptance
def test_a_worker_that_falls_silent_loses_its_match_and_works_again_on_its_return(hold, hire):
    contest = hold("--patience", 8)
    worker = hire(contest)
    number = start_slow_round(contest)
    worker.process.send_signal(signal.SIGSTOP)
    try:
        wait_for(lambda: workers_of(contest)[worker.name]["status"] == "lost")
        assert wait_for(lambda: failures_of(contest)) == [
            f"on the worker {worker.name}: it has fallen silent"
        ]
    finally:
        worker.process.send_signal(signal.SIGCONT)
    assert_counted_once(contest, number)
    assert "a job is dropped" in worker.log
    listed = workers_of(contest)[worker.name]
    assert (listed["status"], listed["finished"], listed["failed"]) == ("working", 2 + 2, 1)


@pytest.mark.acceptance
def test_a_match_whose_venue_is_killed_is_played_again(contest, hire):
    worker = hire(contest)
    number = start_slow_round(contest)
    for venue in children(worker.process.pid):
        os.kill(venue, signal.SIGKILL)
    assert_counted_once(contest, number)
    (failure,) = failures_of(contest)
    assert failure.startswith(f"on the worker {worker.name}: ")


@pytest.mark.acceptance
def test_a_worker_whose_cache_is_broken_costs_no_match_and_pauses_no_round(contest, hire):
    hire(contest)
    contest.field(10, 20, **sleeping(0.1))
    broken = hire(contest, "--jobs", 2)
    (broken.cache / "stock").rename(broken.cache / "gone")
    played = contest.play_round(matches=20)
    assert (played["finished"], played["aborted"]) == (20, 0)
    failures = failures_of(contest)
    assert failures
    assert all(f"{broken.name}: cannot use the cache" in each for each in failures)
    assert 1 <= workers_of(contest)[broken.name]["failed"] < 20


@pytest.mark.acceptance
def test_a_worker_outlasts_its_server(hold, hire):
    contest = hold()
    worker = hire(contest)
    number = start_slow_round(contest)
    contest.kill()
    again = hold("--listen", f"127.0.0.1:{contest.port}", data=contest.data)
    assert_counted_once(again, number)
    assert list(workers_of(again)) == [worker.name]


@pytest.mark.acceptance
def test_no_lease_runs_out_because_the_servers_clock_has_jumped(fray, hold, hire):
    clock = ShiftedClock(fray)
    contest = hold("--patience", 8, prefix=clock.prefix)
    worker = hire(contest)
    number = start_slow_round(contest)
    for jump in 20 * YEAR, 0:
        clock.shift(jump)
        time.sleep(1.2)
    assert_counted_once(contest, number)
    assert (failures_of(contest), workers_of(contest)[worker.name]["failed"]) == ([], 0)


@pytest.mark.acceptance
def test_no_worker_is_taken_for_silent_because_the_server_has_stood_still(hold, hire):
    contest = hold("--patience", 12)
    worker = hire(contest)
    number = start_slow_round(contest)
    with standing_still(worker):  # On the same machine, it may take a moment longer to wake.
        with standing_still(contest):
            time.sleep(4.5)
        time.sleep(0.5)
    assert_counted_once(contest, number)
    assert "has fallen silent" not in contest.log
