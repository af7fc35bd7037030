"""Teams that a game's option decides."""

import json

from seating import scores_of
from snippets import marked_place, messages, write_game

DECLARATION = {
    "players": "{ 1, 6 }",
    "options": '{ "teams: int 0..4" }',
    "colors": '{ "red", "blue", "green", "white" }',
}
SCORING = "for seat = 1, match.players do fray.set_score(seat, fray.team(seat) or 0) end"


def test_the_option_deals_the_seats_and_makes_no_empty_team(fray):
    game = write_game(fray, declare=DECLARATION, init=SCORING)
    for teams, expected in [(0, [None] * 3), (2, [1, 2, 1]), (4, [1, 2, 3])]:
        players = fray.match(game, "--players", 3, "--set", f"teams={teams}")["players"]
        assert [player.get("team") for player in players] == expected
        assert [player["score"] for player in players] == [team or 0 for team in expected]


def test_a_tournament_gives_each_entrant_a_whole_team(fray):
    game = write_game(fray, declare=DECLARATION, init=SCORING)
    flags = ("--players", 4, "--set", "teams=2", "--matches", 2, "--json")
    table = json.loads(fray.run("tournament", game, "random", "house", *flags).stdout)
    assert [(row["wins"], row["losses"]) for row in table["standings"]] == [(1, 1), (1, 1)]


def test_a_room_and_its_replay_know_the_teams_and_their_colours(fray, serve):
    game = write_game(fray, declare=DECLARATION, init=SCORING)
    server = serve("--games", fray.folder)
    match = server.wait_until_ended(server.create(game, ["random"] * 4, options={"teams": 2})["id"])
    assert [seat["team"] for seat in match["seats"]] == scores_of(match) == [1, 2, 1, 2]
    fray.run("match", game, "--players", 4, "--set", "teams=2", "--record", "teams.replay")
    fray.run("replay", "export", "teams.replay", "teams.html")
    assert '"colors":["red","blue","red","blue"]' in (fray.folder / "teams.html").read_text()


def test_the_teams_cannot_be_a_live_option(fray):
    write_game(fray, declare={**DECLARATION, "live_options": '{ "teams" } -- here'})
    said = messages(fray, status=1)
    assert marked_place(fray) in said
    assert "the teams cannot change during a match" in said
