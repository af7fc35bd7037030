"""Rounds, and the leaderboard that follows from them."""

import csv
import io
import json
import os
import signal
from collections import Counter
from datetime import UTC, datetime, timedelta

import pytest
from authoring import children
from contesting import bidder, bids, scores_of, zipped
from serving import wait_for

SLOW = {"first": "import time", "each": "time.sleep(0.25)"}


def test_a_round_robin_ranks_by_wins_and_shows_ids_only(contest):
    people = contest.field(10, 30, 20, 30)
    contest.enrol(1)  # Who uploads nothing.
    assert contest.standings() == []
    played = contest.play_round(format="round-robin", matches=2)
    assert (played["total"], played["finished"], played["entrants"]) == (12, 12, 4)
    rows = contest.get("/api/leaderboard", people[0].token)
    assert contest.standings() == [(2, 4, 2, 0), (4, 4, 2, 0), (3, 2, 0, 4), (1, 0, 0, 6)]
    assert [row["rank"] for row in rows] == [1, 1, 3, 4]
    assert set(rows[0]) == {"id", "rank", "wins", "draws", "losses", "rating", "low", "high"}
    seatings = Counter(tuple(scores_of(match)) for match in contest.matches("round=1"))
    assert (len(seatings), set(seatings.values())) == (12, {1})
    assert contest.get("/api/leaderboard?most=2", people[0].token) == [*rows[:2], rows[3]]
    assert contest.get("/api/leaderboard?most=2", people[1].token) == rows[:2]
    assert contest.call("GET", "/api/leaderboard?most=9") == rows
    assert "most must be" in contest.refusal(400, "GET", "/api/leaderboard?most=0")


@pytest.mark.parametrize(("form", "seats"), [("round-robin", 3), ("bracket", 2), ("ladder", 4)])
def test_a_round_gives_what_the_same_tournament_gives_on_the_command_line(
    fray, contest, form, seats
):
    amounts = (10, 70, 30, 30, 50)
    contest.configure(seats=seats)
    contest.field(*amounts)
    played = contest.play_round(format=form, matches=3)
    seed = contest.matches("round=1")[0]["result"]["seed"].partition("/")[0]
    assert len(seed) == 52
    players = [fray.moves(f"{n}.jsonl", [{"bid": bid}] * 2) for n, bid in enumerate(amounts, 1)]
    flags = ("--format", form, "--matches", 3, "--players", seats, "--seed", seed, "--json")
    expected = json.loads(fray.run("tournament", "bids", *players, *flags).stdout)
    assert played["finished"] == expected["matches"]
    rows = {row["id"]: row for row in contest.call("GET", "/api/leaderboard")}
    for standing in expected["standings"]:
        row = rows[players.index(standing["name"]) + 1]
        for key in "wins", "draws", "losses", "rating", "low", "high":
            assert row[key] == pytest.approx(standing[key], abs=0.011), key


def test_the_leaderboard_is_over_the_latest_round_or_all(hold):
    contest = hold()
    first, _ = contest.field(10, 20)
    contest.play_round()
    contest.upload(first.token, bidder(30))
    contest.field(25)
    contest.play_round()
    latest, every = (
        [(1, 4, 0, 0), (3, 2, 0, 2), (2, 0, 0, 4)],
        [(1, 4, 0, 2), (3, 2, 0, 2), (2, 2, 0, 4)],
    )
    assert contest.standings() == contest.standings("scope=latest") == latest
    assert contest.standings("round=1") == [(2, 2, 0, 0), (1, 0, 0, 2)]
    contest.configure(leaderboard_scope="all")
    assert contest.standings(token=first.token) == every
    contest.stop()
    assert hold(data=contest.data).standings() == every


def test_teams_are_one_upload_in_each_of_their_seats(fray, hold):
    fray.write("bids/game.lua", bids(head="teams = 2,"))
    contest = hold()
    contest.configure(seats=4)
    contest.field(10, 20)
    contest.play_round()
    assert contest.standings() == [(2, 2, 0, 0), (1, 0, 0, 2)]
    for match in contest.matches("round=1"):
        first, second, third, fourth = (seat["participant"] for seat in match["seats"])
        assert first == third != second == fourth
    assert len(contest.matches("participant=1&purpose=round")) == 2


def test_a_solo_game_is_ranked_by_mean_score(fray, hold):
    fray.write("bids/game.lua", bids().replace("min = 2, max = 4", "min = 1, max = 1"))
    contest = hold()
    contest.field(10, 40)
    contest.play_round(matches=3)
    rows = contest.call("GET", "/api/leaderboard")
    assert [(row["id"], row["rating"]) for row in rows] == [(2, 80), (1, 20)]


def test_a_game_that_becomes_a_solo_one_is_ranked_afresh(fray, contest):
    contest.field(10, 40)
    contest.play_round()
    before = contest.get("/api/contest")["version"]
    fray.write("bids/game.lua", bids().replace("min = 2, max = 4", "min = 1, max = 1"))
    wait_for(lambda: contest.get("/api/contest")["version"] != before)
    contest.call("DELETE", "/api/participants/1/token")
    contest.await_round(contest.start_round(), timeout=20)
    rows = contest.call("GET", "/api/leaderboard?scope=all")
    assert [(row["id"], row["rating"]) for row in rows] == [(2, 80)]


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
    first, _ = contest.field(10, 20, **SLOW)
    number = contest.start_round(matches=6)
    contest.steer(number, "paused")
    contest.upload(first.token, bidder(90))
    contest.configure(options={"turns": 5})
    contest.stop()

    save(bids(step="+ 1000"))
    contest = hold(game=game, data=contest.data)
    assert scores_of(contest.test(first.token))["#1"] == 5450
    assert contest.round(number)["status"] == "paused"
    contest.steer(number, "running")
    contest.await_round(number)
    assert [scores_of(match) for match in contest.matches("round=1")] == [{"#1": 20, "#2": 40}] * 6


def test_rounds_go_in_turn_and_a_cancelled_one_counts_for_nothing(contest):
    contest.field(10, 20, **SLOW)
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
    (failure,) = wait_for(lambda: contest.call("GET", "/api/failures"))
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
    contest.field(10, 20, **SLOW)
    number = contest.start_round(matches=4)
    wait_for(contest.running)
    for worker in children(contest):
        os.kill(worker, signal.SIGKILL)
    assert contest.await_round(number)["aborted"] == 0
    assert contest.standings() == [(2, 4, 0, 0), (1, 0, 0, 4)]
    assert [match["status"] for match in contest.matches("round=1")] == ["finished"] * 4
    failure = contest.call("GET", "/api/failures")[0]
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
    failure = contest.call("GET", "/api/failures")[0]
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


def test_results_are_csv_that_a_spreadsheet_cannot_take_for_formulas(contest):
    contest.field(10, 20)
    contest.call("PATCH", "/api/participants/1", json={"name": '=HYPERLINK("x");@SUM(1)'})
    contest.call("PATCH", "/api/participants/2", json={"name": "Zoë, the 2nd"})
    contest.play_round()

    def rows_of(path):
        response = contest.request("GET", path, contest.admin)
        assert response.headers["Content-Disposition"].startswith("attachment")
        assert response.body.startswith(b"\xef\xbb\xbf")
        return list(csv.DictReader(io.StringIO(response.body.decode("utf-8-sig"))))

    defused = "'=HYPERLINK(\"x\");'@SUM(1)"
    standings = rows_of("/api/leaderboard.csv?round=1")
    assert [(row["name"], row["wins"]) for row in standings] == [
        ("Zoë, the 2nd", "2"),
        (defused, "0"),
    ]
    seats = rows_of("/api/rounds/1/matches.csv")
    assert Counter((row["name"], row["score"], row["outcome"]) for row in seats) == {
        (defused, "20", "loss"): 2,
        ("Zoë, the 2nd", "40", "win"): 2,
    }
