"""What `fray tournament` plays, and what it says."""

import json
import re
import shlex

import pytest
from contenders import (
    by_entrant,
    champion,
    contenders,
    hold,
    lottery,
    recorded,
    records,
    tournament,
)
from harness import FREE_OR_CONFINED
from toolchains import require

NO_LUCK = ("--set", "luck=0")

LEFTMOST = """\
#include "fray_bot.h"
static PlayerAction choose(const PlayerState *state) {
    int column = 0;
    while (state->board.items[column] != 0) column++;
    return (PlayerAction){.column = column};
}
int main(void) { fray_run(choose); }
"""


def test_each_pairing_plays_the_matches_asked_for(fray):
    weak, strong, middling = contenders(fray, 1, 3, 2)
    result = tournament(fray, lottery(fray), weak, strong, middling, "--matches", 6, *NO_LUCK)
    assert (result["matches"], result["planned"], result["seats"]) == (18, 18, 2)
    assert [row["name"] for row in result["standings"]] == [strong, middling, weak]
    assert records(result) == [(0, 0, 12), (12, 0, 0), (6, 0, 6)]


def test_matches_that_do_not_fill_the_rotation_are_played_with_a_warning(fray):
    done = hold(fray, lottery(fray), "house", "house", "--matches", 5, "--json")
    assert json.loads(done.stdout)["matches"] == 5
    assert "--matches 5 leaves them unequal; 6 would not" in done.stderr


def test_a_shared_first_place_is_a_draw_and_any_other_a_loss(fray):
    players = contenders(fray, 5, 5, 1)
    result = tournament(fray, lottery(fray), *players, "--players", 3, "--matches", 3, *NO_LUCK)
    assert records(result) == [(0, 3, 0), (0, 3, 0), (0, 0, 3)]
    assert by_entrant(result, "rank") == [1, 1, 3]


def test_house_fills_spare_seats_without_being_ranked(fray):
    idle = fray.moves("none.jsonl", [])
    flags = ("--players", 4, "--matches", 8, *NO_LUCK)
    result = tournament(fray, lottery(fray), *contenders(fray, 5), idle, *flags)
    assert records(result) == [(8, 0, 0), (0, 0, 8)]


def test_an_entrant_plays_every_seat_of_its_team(fray):
    flags = ("--players", 4, "--matches", 2, "--record", "kept", *NO_LUCK)
    result = tournament(fray, lottery(fray, "teams = 2,"), *contenders(fray, 1, 2), *flags)
    matches = recorded(fray)
    assert sorted(match["entrants"] for match in matches) == [[1, 2, 1, 2], [2, 1, 2, 1]]
    assert records(result) == [(0, 0, 2), (2, 0, 0)]
    assert by_entrant(result, "missed") == [0, 0]


@pytest.mark.parametrize(("declarations", "seats"), [("", 1), ("teams = 1,", 3)])
def test_solo_and_cooperative_games_are_ranked_by_mean_score(fray, declarations, seats):
    flags = ("--players", seats, "--matches", 4, "--format", "bracket", *NO_LUCK)
    result = tournament(fray, lottery(fray, declarations), *contenders(fray, 150, 600, 300), *flags)
    assert [row["rating"] for row in result["standings"]] == [6, 3, 1.5]
    assert result["matches"] == 12


def test_a_bracket_counts_titles_and_byes_apart_from_wins(fray):
    flags = ("--format", "bracket", "--matches", 6, *NO_LUCK)
    result = tournament(fray, lottery(fray), *contenders(fray, 1, 2, 3), *flags)
    assert by_entrant(result, "titles", "byes") == [(0, 2), (0, 2), (6, 2)]
    assert records(result)[2] == (20, 0, 0)
    assert sum(by_entrant(result, "wins")) == result["matches"] == 24


@pytest.mark.parametrize("form", ["round-robin", "bracket", "ladder"])
def test_the_output_is_the_same_for_any_number_of_jobs(fray, form):
    players = ("random", "random", "random", fray.moves("few.jsonl", [{"column": 3}] * 4), "random")
    arguments = ("connect4-c", *players, "--format", form, "--matches", 300)
    assert len({hold(fray, *arguments, "--jobs", jobs).stdout for jobs in (1, 2, 7)}) == 1


def test_hundreds_can_enter(fray):
    players = contenders(fray, *range(0, 900, 3))
    result = tournament(fray, lottery(fray), *players, "--format", "ladder", "--matches", 30)
    ratings = by_entrant(result, "rating")
    assert min(ratings[-30:]) > max(ratings[:30])


def test_the_table_tells_apart_players_of_one_name(fray):
    lines = hold(fray, lottery(fray), "house", "house", "--matches", 4, *NO_LUCK).stdout.split("\n")
    assert lines[0] == "rank  rating  95% interval  wins  draws  losses  missed  player"
    assert re.fullmatch(r" +1 +1500 +\d+ to \d+ +0 +4 +0 +0  house #1", lines[1])
    assert lines[2].endswith("house #2")


def test_a_recorded_match_verifies_and_can_be_played_again(fray):
    tournament(fray, "connect4", "random", "house", "--matches", 4, "--record", "new/déjà vu")
    matches = recorded(fray, "new/déjà vu")
    assert sorted(match["replay"] for match in matches) == [f"{n}.replay" for n in (1, 2, 3, 4)]
    for match in matches:
        names = [player["name"] for player in match["players"]]
        assert fray.match("connect4", *names, "--seed", match["seed"])["hash"] == match["hash"]
        verified = fray.run("replay", "verify", "new/déjà vu/" + match["replay"])
        assert match["hash"] in verified.stdout


def test_an_earlier_tournament_is_not_recorded_over(fray):
    arguments = (lottery(fray), "house", "random", "--matches", 2, "--record", "kept")
    hold(fray, *arguments)
    before = {path: path.read_bytes() for path in (fray.folder / "kept").iterdir()}
    assert "kept holds another tournament" in hold(fray, *arguments, "--seed", 2, status=1).stderr
    assert {path: path.read_bytes() for path in (fray.folder / "kept").iterdir()} == before


def test_a_replay_that_cannot_be_written_stops_the_tournament(fray):
    (fray.folder / "kept/1.replay").mkdir(parents=True)
    done = hold(fray, lottery(fray), "house", "random", "--record", "kept", "--jobs", 1, status=1)
    assert "kept/1.replay" in done.stderr


def test_a_crashing_bot_is_named_once_with_a_command_that_shows_why(fray):
    bot = champion(fray, "print('chatter'); raise KeyError('oops')", name="my bot.py")
    done = hold(fray, lottery(fray), bot, "house", "--matches", 4, "--json", *NO_LUCK)
    row = json.loads(done.stdout)["standings"][1]
    assert (row["name"], row["losses"], row["missed"]) == (bot, 4, 4)
    assert done.stderr.count("my bot.py missed a turn") == 1
    assert "chatter" not in done.stderr
    assert "KeyError: 'oops'" in fray.run(*shlex.split(row["first_miss"]["command"])[1:]).stderr


@pytest.mark.parametrize(("flags", "starts"), [((), 6), (("--reuse",), 1)])
def test_bots_start_afresh_unless_they_are_reused(fray, flags, starts):
    log = fray.folder / "starts"
    bot = champion(fray, setup=f"with open({str(log)!r}, 'a') as log: log.write('.')")
    result = tournament(fray, lottery(fray), bot, "house", "--matches", 6, "--jobs", 1, *flags)
    assert records(result)[0] == (6, 0, 0)
    assert log.read_text() == "." * starts


def test_a_match_that_the_game_aborts_counts_for_nobody(fray):
    game = lottery(fray, prelude="if actions[1].strength == 7 then error('unlucky') end")
    done = hold(fray, game, *contenders(fray, 7, 1), "--matches", 4, "--json", *NO_LUCK, status=1)
    result = json.loads(done.stdout)
    assert (result["matches"], result["aborted"]) == (2, 2)
    assert records(result) == [(2, 0, 0), (0, 0, 2)]
    assert sorted(re.findall(r"with seed (\S+):", done.stderr)) == ["tests/1", "tests/2"]
    command = re.search(r"^  fray (match .*)", done.stderr, re.MULTILINE)[1]
    assert "unlucky" in fray.run(*shlex.split(command), status=1).stderr


@pytest.mark.parametrize("flags", [(), ("--format", "bracket"), ("--players", 1)], ids=str)
def test_a_game_that_always_aborts_still_ends_in_standings(fray, flags):
    game = lottery(fray, prelude="error('broken')")
    done = hold(fray, game, "house", "random", "--matches", 400, "--json", *flags, status=1)
    result = json.loads(done.stdout)
    assert result["matches"] == 0
    assert by_entrant(result, "titles") == [0, 0]
    assert done.stderr.count("\n") < 200


@pytest.mark.parametrize(
    ("arguments", "status", "words"),
    [
        (("connect4", "house"), 2, "at least two players"),
        (("connect4", "house", "house", "--format", "roundrobin"), 2, "round-robin"),
        (("connect4", "house", "house", "--players", 3), 2, "connect4 is for 2 players"),
        (("connect4", "house", "house", "--matches", 0), 2, "--matches: expected"),
        (("connect4", "house", "house", "--record", ""), 2, "--record needs a folder"),
        (("connect4", "house", "nobody.py"), 1, "nobody.py"),
        (("snake", *["house"] * 200, "--players", 8), 2, "ladder"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_what_cannot_be_played_is_refused_before_any_match(fray, arguments, status, words):
    done = hold(fray, *arguments, status=status)
    assert words in done.stderr
    assert done.stdout == ""
    assert "Playing" not in done.stderr


def test_a_bot_that_does_not_build_stops_everything_with_its_error_once(fray):
    require("c")
    fray.write("good/main.c", LEFTMOST)
    fray.write("bad.c", "#error not yet written\n")
    done = hold(fray, "connect4", "good", "bad.c", "house", "--jobs", 2, status=1)
    assert done.stderr.count("error: #error not yet written") == 1
    assert "cannot build bad.c" in done.stderr
    assert done.stdout == ""


@FREE_OR_CONFINED
def test_built_bots_are_compiled_once_and_play_from_any_seat(fray, flags):
    require("c")
    for name in ("one", "two"):
        fray.write(f"{name}/main.c", f'#pragma message "bot {name} {fray.folder}"\n{LEFTMOST}')
    arguments = ("one", "two", "one", "--matches", 4, "--jobs", 2, "--reuse", "--json", *flags)
    done = hold(fray, "connect4", *arguments)
    assert sorted(re.findall(r"message: bot (\w+)", done.stderr)) == ["one", "two"]
    assert by_entrant(json.loads(done.stdout), "matches", "missed") == [(8, 0)] * 3
