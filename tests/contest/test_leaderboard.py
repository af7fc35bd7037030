"""The leaderboard that follows from rounds, and its export."""

import csv
import io
import json
from collections import Counter

import pytest
from contesting import bidder, bids, scores_by_name
from serving import wait_for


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
    seatings = Counter(tuple(scores_by_name(match)) for match in contest.matches("round=1"))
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
    before = contest.game_version()
    fray.write("bids/game.lua", bids().replace("min = 2, max = 4", "min = 1, max = 1"))
    wait_for(lambda: contest.game_version() != before)
    contest.call("DELETE", "/api/participants/1/token")
    contest.await_round(contest.start_round(), timeout=20)
    rows = contest.call("GET", "/api/leaderboard?scope=all")
    assert [(row["id"], row["rating"]) for row in rows] == [(2, 80)]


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
