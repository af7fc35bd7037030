"""A contest's settings, and a server that lacks a contest or its game."""

import pytest


def test_settings_change_one_by_one_and_outlast_a_restart(hold):
    first = hold()
    usual = first.call("GET", "/api/settings")
    first.configure(title="Spring cup", leaderboard_hidden=True, options={"turns": 3}, record=5)
    first.configure(seats=3, leaderboard_hidden=None)
    first.stop()
    second = hold(data=first.data)
    changes = {"title": "Spring cup", "options": {"turns": 3}, "record": 5, "seats": 3}
    assert second.call("GET", "/api/settings") == {**usual, **changes}
    shown = second.get("/api/contest")
    assert (shown["title"], shown["seats"], shown["options"]) == ("Spring cup", 3, {"turns": 3})


@pytest.mark.parametrize(
    ("change", "words"),
    [
        ({"leaderboard_hiden": True}, "did you mean 'leaderboard_hidden'"),
        ({"uploads_open": "no"}, "uploads_open: expected true or false"),
        ({"seats": 5}, "seats: bids is for 2 to 4"),
        ({"options": {"turns": 0}}, "turns"),
        ({"format": "swiss"}, "round-robin"),
        ({"record": "some"}, 'or "all"'),
        ({"next_round": "2031-02-30T10:00:00Z"}, "next_round: expected a time"),
        ({"next_round": "2031-02-03T10:00:00"}, "next_round: expected a time"),
        ({"title": "x" * 81}, "title"),
    ],
)
def test_a_wrong_setting_changes_none(contest, change, words):
    before = contest.call("GET", "/api/settings")
    assert words in contest.refusal(400, "PATCH", "/api/settings", json={"log_kib": 9, **change})
    assert contest.call("GET", "/api/settings") == before


def test_a_server_without_a_contest_says_how_to_have_one(serve, hold):
    contest = hold()
    (person,) = contest.enrol(1)
    contest.stop()
    plain = serve(data=contest.data)
    assert "--contest GAME" in plain.request("GET", "/api/settings", plain.admin).error
    assert plain.request("GET", "/api/matches", person.token).status == 401


@pytest.mark.parametrize(
    ("game", "words"),
    [("snaek", "did you mean 'snake'"), ("./missing", "cannot open"), ("broken", "game.lua:1:")],
)
def test_a_contest_does_not_start_without_its_game(fray, game, words):
    fray.write("broken/game.lua", "this is not Lua")
    flags = ("--contest", game, "--data", "data", "--listen", "127.0.0.1:0")
    assert words in fray.run("serve", *flags, status=1).stderr
