"""A contest's settings may name mods for its game."""

import pytest
from glades import scoring, write_glade, write_mod


@pytest.mark.acceptance
def test_a_contest_has_the_mods_of_its_settings_while_they_are_on_offer(fray, hold):
    write_glade(fray)
    flags = write_mod(fray, "lives", scoring(1), options=["lives: int 1..9 = 3"])
    contest = hold(*flags, game="games/glade")
    plain = contest.get("/api/contest")
    assert (plain["mods"], "lives" in plain["options"]) == ([], False)
    for wrong, words in [
        ({"mods": ["live"]}, "did you mean 'lives'?"),
        ({"mods": ["lives"], "options": {"lives": 10}}, "lives"),
        ({"options": {"scripting": "elevated"}}, "it needs --trust"),
    ]:
        assert words in contest.refusal(400, "PATCH", "/api/settings", json=wrong)
    assert contest.get("/api/contest")["mods"] == []

    contest.configure(mods=["lives"], options={"lives": 5})
    modded = contest.get("/api/contest")
    assert (modded["mods"], modded["options"]["lives"]) == (["lives"], 5)
    (person,) = contest.enrol(1)
    debug = contest.call("POST", "/api/debug", person.token)
    assert contest.match(debug["match"])["mods"] == ["lives"]

    contest.stop()
    contest = hold(game="games/glade", data=contest.data)
    assert contest.get("/api/contest")["mods"] == []
    assert "the mods are not in use" in [each["subject"] for each in contest.warnings()]
    contest.configure(mods=None, options=None)
    assert contest.warnings() == []


@pytest.mark.acceptance
def test_a_round_is_played_with_the_mods_once_their_scripts_are_approved(fray, hold):
    write_glade(fray)
    contest = hold(*write_mod(fray, "seven", scoring(7)), game="games/glade")
    contest.configure(mods=["seven"], max_ticks=3, seats=2, turn_ms=5000)
    bot = "from fray_bot import PlayerAction, run\nrun(lambda state: PlayerAction(number=1))\n"
    for person in contest.enrol(2):
        assert contest.upload(person.token, bot)["status"] == "ready"
    assert "seven/mod.lua" in contest.refusal(409, "POST", "/api/rounds", json={"matches": 2})
    (script,) = contest.call("GET", "/api/scripts")
    contest.call("PUT", f"/api/scripts/{script['hash']}/approval")
    played = contest.matches(f"round={contest.play_round()['id']}")
    assert [(each["mods"], each["result"]["players"][0]["score"]) for each in played] == [
        (["seven"], 7)
    ] * 2
