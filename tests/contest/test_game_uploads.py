"""The admin replaces the contest's game."""

import json

import pytest
from contesting import bids, scores_by_name, zipped
from harness import ROOT
from serving import wait_for
from toolchains import require

HEIR_BY_PATH = {"extends": f"{ROOT}/games/connect4", "name": "heir", "author": "A", "version": "1"}


def test_an_uploaded_game_is_checked_taken_and_kept(hold):
    contest = hold(game="connect4")
    archive = zipped(
        {"My game/game.lua": "\ufeff" + bids().replace("\n", "\r\n"), "__MACOSX/._x": ""}
    )
    taken = contest.call("PUT", "/api/game", body=archive)
    assert (taken["game"], "passes every check" in taken["report"]) == ("bids", True)
    contest.field(10, 20)
    contest.play_round()
    contest.stop()

    contest = hold(game="connect4", data=contest.data)
    assert contest.game_version() == taken["version"]
    assert len(contest.standings("scope=all")) == 2
    assert contest.call("DELETE", "/api/game")["game"] == "connect4"
    assert contest.standings() == []
    wait_for(lambda: contest.standings("scope=all") == [])


@pytest.mark.parametrize(
    ("body", "words"),
    [
        (b"no zip", "game.zip"),
        (zipped({"rules.md": ""}), "game.lua"),
        (zipped({"game.so": "\x7fELF"}), "game.lua"),
        (zipped({"game.lua": "not Lua"}), "game.lua:1:"),
        (zipped({"game.lua": bids(step="+ actions[seat].bid")}), "players that miss turns"),
        (zipped({"game.lua": bids(), "rules.md": "x" * 300_000}), "rules.md is larger"),
        (zipped({"game.json": json.dumps(HEIR_BY_PATH)}), "may extend only a bundled one"),
    ],
    ids=["garbage", "empty", "native", "syntax", "mistake", "unservable", "heir"],
)
def test_a_game_with_a_mistake_is_not_taken(contest, body, words):
    before = contest.game_version()
    error = contest.refusal(400, "PUT", "/api/game", body=body)
    assert words in error
    assert str(contest.data) not in error
    assert contest.game_version() == before
    assert list((contest.data / "game").iterdir()) == []


@pytest.mark.parametrize("name", ["bids", "offers"])
def test_the_last_upload_stays_when_a_game_passes_its_check_but_cannot_be_served(hold, name):
    contest = hold(game="connect4")
    taken = contest.call("PUT", "/api/game", body=zipped({"game.lua": bids()}))
    later = {"game.lua": bids().replace('"bids"', f'"{name}"'), "rules.md": "x" * 300_000}
    contest.refusal(400, "PUT", "/api/game", body=zipped(later))
    contest.stop()
    contest = hold(game="connect4", data=contest.data)
    assert contest.game_version() == taken["version"]


@pytest.mark.acceptance
def test_a_bot_that_no_longer_builds_for_the_game_misses_its_turns_and_is_told(contest):
    require("csharp")
    (person,) = contest.enrol(1)
    source = "using Fray;\nBot.Run(state => new PlayerAction { Bid = state.You });"
    assert contest.upload(person.token, zipped({"main.cs": source}))["status"] == "ready"
    contest.call("PUT", "/api/game", body=zipped({"game.lua": bids().replace("you", "me")}))
    match = contest.test(person.token)
    assert scores_by_name(match) == {"#1": 0, "house": 100}
    replay = contest.request("GET", f"/api/matches/{match['id']}/viewer", person.token)
    assert "cannot build bot.zip" in replay.text


def test_a_broken_save_and_settings_that_no_longer_fit_are_warned_of(fray, contest):
    def warnings():
        return " ".join(each["reason"] for each in contest.warnings())

    (person,) = contest.field(60)
    contest.configure(options={"turns": 500})
    fray.write("bids/game.lua", bids().replace("1..1000", "1..9"))
    wait_for(lambda: "turns" in warnings())
    fray.write("bids/game.lua", "not Lua")
    wait_for(lambda: "game.lua:1:" in warnings())
    assert scores_by_name(contest.test(person.token))["#1"] == 120
