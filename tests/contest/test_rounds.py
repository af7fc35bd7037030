"""Rounds: who enters, when they are played, what is recorded, and what a failure costs."""

import os
import signal
from collections import Counter
from datetime import UTC, datetime, timedelta

import pytest
from contesting import bidder, bids, scores_by_name, sleeping, zipped
from harness import children
from serving import wait_for


def test_a_round_needs_two_entrants_and_leaves_out_the_revoked(contest):
    assert "no participant has" in contest.refusal(409, "POST", "/api/rounds")
    contest.field(10, 20)
    contest.call("DELETE", "/api/participants/2/token")
    assert "only one" in contest.refusal(409, "POST", "/api/rounds")
    assert "no format" in contest.refusal(400, "POST", "/api/rounds", json={"format": "swiss"})
    assert contest.call("GET", "/api/rounds") == []


@pytest.mark.parametrize("form", ["folder", "file", "zip"])
@pytest.mark.acceptance
def test_a_round_fixes_the_versions_of_bots_and_game_across_a_restart(fray, hold, form):
    def save(source):
        if form == "zip":
            files = {"z.lua": "", "game.lua": source, "a/b.lua": "", "rules.md": "# Bids"}
            (fray.folder / "bids.zip").write_bytes(zipped(files))
            return "bids.zip"
        return fray.write("bids/game.lua" if form == "folder" else "lone/bids.lua", source)

    game = save(bids())
    contest = hold(game=game)
    first, _ = contest.field(10, 20, **sleeping(0.25))
    number = contest.start_round(matches=6)
    contest.steer(number, "paused")
    contest.upload(first.token, bidder(90))
    contest.configure(options={"turns": 5})
    contest.stop()

    save(bids(step="+ 1000"))
    contest = hold(game=game, data=contest.data)
    assert scores_by_name(contest.test(first.token))["#1"] == 5450
    assert contest.round(number)["status"] == "paused"
    contest.steer(number, "running")
    contest.await_round(number)
    assert [scores_by_name(match) for match in contest.matches("round=1")] == [
        {"#1": 20, "#2": 40}
    ] * 6


def test_rounds_go_in_turn_and_a_cancelled_one_counts_for_nothing(contest):
    contest.field(10, 20, **sleeping(0.25))
    first, second = contest.start_round(matches=1000), contest.start_round()
    wait_for(contest.standings)
    assert contest.round(second)["status"] == "waiting"
    contest.steer(first, "paused")
    wait_for(lambda: not contest.call("GET", "/api/queue")["running"])
    assert contest.round(second)["status"] == "waiting"
    contest.steer(first, "running")
    wait_for(contest.running)
    cancelled = contest.steer(first, "cancelled")
    contest.await_round(second)
    assert contest.round(first) == cancelled
    assert contest.standings("scope=all") == contest.standings() == [(2, 2, 0, 0), (1, 0, 0, 2)]
    assert "ended already" in contest.refusal(
        409, "PATCH", "/api/rounds/1", json={"status": "paused"}
    )


def test_a_test_does_not_wait_for_a_round(contest):
    contest.field(10, 20, first="import time", each="time.sleep(15 * (state.turn == 100))")
    (person,) = contest.field(60)
    contest.call("PUT", "/api/code/current?participant=3", json={"version": 0})
    contest.configure(options={"turns": 101})
    contest.start_round()
    wait_for(lambda: len(contest.running()) == 2)
    assert contest.upload(person.token, bidder(70))["status"] == "ready"
    assert contest.test(person.token)["status"] == "finished"
    assert contest.round(1)["finished"] == 0


def test_a_scheduled_round_starts_by_itself_and_the_next_is_set(contest):
    contest.field(10, 20)
    due = datetime.now(UTC).replace(microsecond=0) - timedelta(minutes=25)
    local = due.astimezone(datetime.strptime("+0530", "%z").tzinfo).isoformat()
    contest.configure(next_round=local, round_every_minutes=10, format="ladder", matches=2)
    wait_for(lambda: contest.call("GET", "/api/rounds"))
    assert contest.await_round(1)["format"] == "ladder"
    following = contest.get("/api/contest")["next_round"]
    assert datetime.fromisoformat(following) == due + timedelta(minutes=30)
    assert len(contest.call("GET", "/api/rounds")) == 1


def test_a_scheduled_round_that_cannot_be_held_is_reported(contest):
    contest.configure(next_round="2001-01-01T00:00:00.000Z")
    (failure,) = wait_for(contest.failures)
    assert "too few" in failure["reason"]
    assert contest.get("/api/contest")["next_round"] is None


def test_a_random_few_of_a_rounds_matches_are_recorded(fray, contest):
    contest.field(10, 20)
    assert contest.play_round(matches=10, record=3)["recorded"] == 3
    matches = contest.matches("round=1")
    replays = [
        contest.request("GET", f"/api/matches/{m['id']}/replay", contest.admin) for m in matches
    ]
    assert Counter(replay.status for replay in replays) == {200: 3, 404: 7}
    assert [match["recorded"] for match in matches] == [each.status == 200 for each in replays]
    (fray.folder / "kept").write_bytes(next(each.body for each in replays if each.status == 200))
    fray.run("replay", "verify", "kept")

    contest.call("DELETE", "/api/rounds/1/replays")
    assert not any(contest.wait_until_stored(match["id"])["recorded"] for match in matches)
    assert contest.standings() == [(2, 10, 0, 0), (1, 0, 0, 10)]


def test_a_match_that_the_host_fails_is_played_again(contest):
    contest.field(10, 20, **sleeping(0.25))
    number = contest.start_round(matches=4)
    wait_for(contest.running)
    for worker in children(contest.process.pid):
        os.kill(worker, signal.SIGKILL)
    assert contest.await_round(number)["aborted"] == 0
    assert contest.standings() == [(2, 4, 0, 0), (1, 0, 0, 4)]
    assert [match["status"] for match in contest.matches("round=1")] == ["finished"] * 4
    failure = contest.failures()[0]
    assert failure["subject"].startswith("round 1, match ")
    assert "stopped from outside" in failure["reason"]


def test_a_host_that_keeps_failing_pauses_the_round_before_it_costs_a_match(hold):
    contest = hold()
    contest.field(10, 20, 30)
    contest.stop()
    lost = min(contest.data.glob("uploads/*/bot.zip"), key=lambda path: path.stat().st_mtime_ns)
    lost.rename(lost.with_name("aside"))
    contest = hold(data=contest.data)
    paused = contest.await_round(contest.start_round(), "paused")
    assert ("is missing" in paused["note"], paused["aborted"]) == (True, 0)

    contest.steer(1, "running")
    wait_for(lambda: contest.round(1)["aborted"])
    lost.with_name("aside").rename(lost)
    contest.await_round(1)
    aborted = contest.matches("round=1&status=aborted")
    assert {match["result"]["reason"] for match in aborted} == {"the server failed to play it"}
    assert sum(row[1] for row in contest.standings()) == 6 - len(aborted)


def test_a_match_that_the_game_aborts_counts_for_nobody_and_keeps_its_replay(fray, hold):
    fray.write(
        "bids/game.lua", bids(step="assert(state.totals[1] + state.totals[2] ~= 50, 'oops')")
    )
    contest = hold()
    contest.field(10, 40, 7)
    assert contest.play_round(record=0)["aborted"] == 2
    assert contest.standings() == [(1, 2, 0, 0), (2, 2, 0, 0), (3, 0, 0, 4)]
    failure = contest.failures()[0]
    assert "oops" in failure["reason"]
    assert (
        contest.request("GET", f"/api/matches/{failure['match']}/replay", contest.admin).status
        == 200
    )


@pytest.mark.acceptance
def test_a_bot_cannot_void_its_loss_by_overfilling_the_replay(fray, hold):
    fray.write("bids/game.lua", bids().replace('0..99" }', '0..99", "taunt: string" }'))
    contest = hold()
    contest.field("10, taunt=os.urandom(450_000).hex()", first="import os")
    contest.field(20)
    contest.configure(options={"turns": 80})
    played = contest.play_round()
    assert (played["aborted"], played["recorded"]) == (0, 0)
    assert contest.standings() == [(2, 2, 0, 0), (1, 0, 0, 2)]
    assert not any(match["recorded"] for match in contest.matches("round=1"))
