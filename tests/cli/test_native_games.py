"""Games in C: trust, the checks at load, saving, and surviving their mistakes."""

import pytest
from formats import read_savegame
from native_games import COUNTER, build_counter, has_run
from sample_games import column, page_of


@pytest.mark.parametrize("game", ["counter", "counter/game.so"])
def test_a_native_game_plays_with_trust(fray, game):
    build_counter(fray)
    lines = fray.trace(game, fray.moves("a", [{"add": 1}, {"add": 10}]), "--trust")
    totals = [line["states"][0]["total"] for line in lines]
    assert [total - totals[0] for total in totals] == [0, 2, 22, 22, 22, 22, 22]
    assert has_run(fray)


def test_none_of_its_code_runs_without_trust(fray):
    build_counter(fray)
    fray.run("match", *COUNTER, "--record", "match.replay", "--save", "saved")
    (fray.folder / "mark").unlink()
    for line in (
        "match counter random",
        "match counter/game.so random",
        "match counter random --load saved",
        "check counter",
        "sdk counter python sdk",
        "new bot counter python bot",
        "replay verify match.replay",
    ):
        assert "add --trust" in fray.run(*line.split(), status=1).stderr, line
    fray.run("replay", "info", "match.replay")
    assert len(page_of(fray)[0]["frames"]) == 7
    assert not has_run(fray)
    assert "is verified" in fray.run("replay", "verify", "match.replay", "--trust").stdout


@pytest.mark.parametrize(
    ("override", "message"),
    [
        (".contract=99", "built for contract version 99, and this Fray has version 7"),
        (".name=0", "name: expected a string"),
        ('.author=""', "author: expected a string"),
        (".version=0", "version: expected a string"),
        ('.name="../up"', "name: expected a letter"),
        ('.capabilities=FRAY_STRINGS("comands")', "no capability 'comands'; did you mean"),
        (".players={2,1}", "players.max: expected int 2..64, got 1"),
        ('.player_action=FRAY_STRINGS("add: itn")', "did you mean 'int'?"),
        (".step=0", "game.step: expected a function"),
        (".state.load=0", "game.state.load: expected a function"),
    ],
)
def test_a_faulty_description_is_refused_at_load(fray, override, message):
    build_counter(fray, OVERRIDE=override)
    done = fray.run("match", *COUNTER, status=1)
    assert "counter/game.so: " in done.stderr
    assert message in done.stderr


def test_a_library_that_is_no_game_is_refused(fray):
    build_counter(fray, fray_native_game="other_name")
    assert "has no fray_native_game" in fray.run("match", *COUNTER, status=1).stderr
    fray.write("counter/game.so", "not a library")
    assert "cannot load counter/game.so" in fray.run("match", *COUNTER, status=1).stderr


def test_a_state_behind_a_pointer_is_hashed_and_saved_by_the_game(fray):
    build_counter(fray)
    stopped = fray.match(*COUNTER, "--max-ticks", 3, "--save", "saved")
    state = read_savegame((fray.folder / "saved").read_bytes())["state"]
    assert [int.from_bytes(state[-4:], "little")] == column(stopped, "score")
    assert fray.match(*COUNTER, "--load", "saved") == fray.match(*COUNTER)


def test_a_file_that_the_game_reads_is_part_of_its_rules(fray):
    build_counter(fray)
    fray.write("counter/handicap.txt", "12345")
    straight = fray.match(*COUNTER, "--record", "r")
    fray.run("replay", "verify", "r", "--trust")
    fray.run("match", *COUNTER, "--max-ticks", 0, "--save", "saved")
    fray.write("counter/handicap.txt", "1")
    assert fray.match(*COUNTER, "--load", "saved") == straight
    refusal = fray.run("replay", "verify", "r", "--trust", status=1).stderr
    assert "handicap.txt has changed" in refusal


def test_a_replay_does_not_verify_with_a_library_that_plays_otherwise(fray):
    build_counter(fray)
    fray.run("match", *COUNTER, "--record", "r")
    build_counter(fray, BONUS=1)
    assert "does not verify" in fray.run("replay", "verify", "r", "--trust", status=1).stderr


@pytest.mark.parametrize(
    ("call", "mishap", "reason"),
    [
        ("step", "crash", "Aborted"),
        ("observe", "crash", "Aborted"),
        ("step", "exit", "exited with status 3"),
        pytest.param("step", "loop", "without returning", marks=pytest.mark.acceptance),
    ],
)
@pytest.mark.parametrize("jobs", [1, 2])
def test_a_mishap_costs_one_match_and_names_the_call(fray, call, mishap, reason, jobs):
    build_counter(fray)
    series = (*COUNTER, "--matches", 6, "--jobs", jobs)
    healthy = fray.matches(*series)
    assert {column(result, "score")[0] % 2 for result in healthy} == {0, 1}
    build_counter(fray, MISHAP=f'"{mishap}"', MISHAP_CALL=f'"{call}"')
    for result, expected in zip(fray.matches(*series, status=1), healthy, strict=True):
        if column(expected, "score")[0] % 2 == 0:
            assert result == expected
        else:
            assert (result["end"], result["ticks"]) == ("aborted", 2)
            assert f"in {call}" in result["reason"]
            assert reason in result["reason"]
