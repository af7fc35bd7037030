"""`fray match --load REPLAY --at TICK`: any tick of a replay is as good as a savegame."""

import pytest
from formats import Replay
from native_games import COUNTER, build_counter, has_run
from sample_bots import PATIENT, python_bot
from sample_games import BUNDLED, adder, adds, column, players_repeating, record

TEN_TICKS = "max_ticks = 10,"
FORGETLESS_HOUSE = """
    function game.house(_, memory)
      memory.sum = (memory.sum or 0) + math.random(9)
      return { add = memory.sum % 100 }
    end
"""


def refusal(fray, *match, status):
    done = fray.run("match", *match, status=status)
    assert done.stdout == ""
    return done.stderr


def first_tick(fray, *match):
    return fray.trace(*match)[0]["tick"]


def files_of(fray, *match):
    """All that a match writes."""
    result = fray.match(*match, "--trace", "trace", "--save", "end", "--record", "new")
    assert result["hash"] in fray.run("replay", "verify", "new").stdout
    return result, (fray.folder / "trace").read_text(), (fray.folder / "end").read_bytes()


@pytest.mark.parametrize("game", BUNDLED)
@pytest.mark.parametrize(
    "players",
    [("house", "random"), pytest.param(("random", "random"), marks=pytest.mark.acceptance)],
    ids="-".join,
)
def test_going_on_from_a_tick_equals_saving_there_and_loading(fray, game, players):
    recorded = (game, "house", "random")
    last = record(fray, *recorded, "--max-ticks", 40)["ticks"]
    for tick in (0, last // 2, last):
        fray.match(*recorded, "--max-ticks", tick, "--save", "saved")
        match = (game, *players, "--max-ticks", 50, "--load")
        assert files_of(fray, *match, "r", "--at", tick) == files_of(fray, *match, "saved"), tick


def test_players_that_stay_keep_their_memory_at_every_tick(fray):
    moves = adds(fray, "a", 1, 2, 100, 4, 5, 6, 7)
    match = (adder(fray, FORGETLESS_HOUSE, TEN_TICKS), "random", moves, "--players", 3)
    straight = record(fray, *match)
    for tick in range(11):
        assert fray.match(*match, "--load", "r", "--at", tick) == straight, tick


def test_a_replay_that_went_on_from_a_replay_may_be_gone_on_from(fray):
    match = (adder(fray, FORGETLESS_HOUSE, TEN_TICKS), "random", "house")
    straight = record(fray, *match)
    fray.match(*match, "--load", "r", "--at", 3, "--record", "second")
    assert fray.match(*match, "--load", "second", "--at", 6) == straight
    outside = refusal(fray, *match, "--load", "second", "--at", 2, status=2)
    assert "--at 2 is outside second, which has ticks 3 to 10" in outside


@pytest.mark.parametrize("game", BUNDLED)
def test_the_remaining_recorded_actions_end_in_the_same_hash(fray, game):
    match = (game, "house", "random", "--max-ticks", 40)
    lines = [line for line in fray.trace(*match, "--record", "r")[:-1] if line["tick"] >= 5]
    players = players_repeating(fray, lines)
    resumed = fray.match(game, *players, "--max-ticks", 40, "--load", "r", "--at", 5)
    assert resumed["hash"] == fray.match(*match)["hash"]


def test_a_file_of_other_moves_is_played_from_its_top(fray):
    game = adder(fray)
    record(fray, game, adds(fray, "a", 1, 2, 3))
    resumed = fray.match(game, adds(fray, "a", 40, 50), "--load", "r", "--at", 1)
    assert column(resumed, "score") == [91]


def test_a_program_is_given_no_earlier_turn_and_the_recorded_one_is_never_run(fray):
    game, bot = adder(fray), python_bot(fray, 'print("asked")', 'open("mark", "w")')
    record(fray, game, bot, *PATIENT)
    done = fray.run("match", game, bot, *PATIENT, "--load", "r", "--at", 2)
    assert done.stderr == "[tick 2, seat 1] asked\n"
    (fray.folder / "mark").unlink()
    fray.match(game, "random", "--load", "r", "--at", 2)
    assert not has_run(fray)


def test_the_tick_counts_back_from_the_last_which_is_the_default(fray):
    match = (adder(fray, declarations=TEN_TICKS), "random")
    record(fray, *match, "--max-ticks", 6)
    assert first_tick(fray, *match, "--load", "r") == 6
    assert first_tick(fray, *match, "--load", "r", "--at", -1) == 5
    assert first_tick(fray, *match, "--load", "r", "--at=-6") == 0
    for tick in (7, -7):
        outside = refusal(fray, *match, "--load", "r", "--at", tick, status=2)
        assert f"--at {tick} is outside r, which has ticks 0 to 6" in outside


def test_the_end_of_a_finished_match_leaves_nothing_to_play_and_says_so(fray):
    result = record(fray, "connect4", "random", "random")
    done = fray.run("match", "connect4", "house", "house", "--load", "r")
    assert f"the match was over at tick {result['ticks']}" in done.stderr
    assert result["hash"] in done.stdout


def test_a_replay_that_is_cut_short_goes_on_from_the_cut(fray):
    match = (adder(fray, declarations=TEN_TICKS), "random")
    straight = record(fray, *match)
    data = (fray.folder / "r").read_bytes()
    replay = Replay(data)
    last = replay.chunks[-2][-1].tick
    (fray.folder / "r").write_bytes(data[:-1])
    done = fray.run("match", *match, "--load", "r")
    assert f"warning: the replay is cut short after tick {last}" in done.stderr
    assert straight["hash"] in done.stdout
    assert "cut short" in refusal(fray, *match, "--load", "r", "--at", last + 1, status=2)
    (fray.folder / "r").write_bytes(data[: replay.chunk_ends[0]])
    assert "cut short before its first tick" in refusal(fray, *match, "--load", "r", status=1)


def test_an_aborted_match_goes_on_with_a_player_that_spares_the_game(fray):
    game = adder(fray, "function game.step(_, actions) assert(actions[1].add ~= 13) end")
    record(fray, game, adds(fray, "a", 1, 13), status=1)
    lines = fray.trace(game, adds(fray, "b", 2, 3), "--load", "r")
    assert [line["tick"] for line in lines] == [1, 2, 3]


def test_many_matches_from_one_position_differ_in_their_chance(fray):
    match = ("connect4", "random", "random")
    straight = record(fray, *match)
    position = fray.trace(*match)[4]["states"]
    many = (*match, "--load", "r", "--at", 4, "--matches", 8)
    results = fray.matches(*many, "--jobs", 2, "--record", "fork")
    assert results[0] == straight
    assert len({result["hash"] for result in results}) == 8
    assert [line["states"] for line in fray.trace(*many) if line["tick"] == 4] == [position] * 8
    assert results[5]["hash"] in fray.run("replay", "verify", "fork-6").stdout
    assert fray.match(*match, "--load", "fork-6", "--at", 5) == results[5]


@pytest.mark.parametrize(
    ("flags", "message"),
    [
        ("--at 1", "--at needs a replay, given with --load"),
        ("--load saved --at 1", "--at is for a replay; saved is a savegame"),
        ("--load r-2 --at soon", "--at: expected a whole number"),
        ("--load r-2 --save ./r-2", "--save would replace the replay"),
        ("--load r-2 --record r-2", "must name different files"),
        ("--load r-2 --record r --matches 2", "--record would replace r-2"),
        ("--load r-2 --set size=6", "--set cannot change"),
        ("--load r-2 house", "has 1 player"),
    ],
)
def test_wrong_usage_is_explained_and_costs_no_file(fray, flags, message):
    fray.match("walk", "house", "--max-ticks", 3, "--record", "r-2", "--save", "saved")
    data = (fray.folder / "r-2").read_bytes()
    assert message in refusal(fray, "walk", "house", *flags.split(), status=2)
    assert (fray.folder / "r-2").read_bytes() == data


def test_other_rules_are_refused_with_the_reason(fray):
    match = (adder(fray), "random")
    straight = record(fray, *match)
    assert "a replay of adder, not of walk" in refusal(
        fray, "walk", "house", "--load", "r", status=1
    )
    (fray.folder / "adder").rename(fray.folder / "old")
    adder(fray, "function game.step() end")
    changed = refusal(fray, *match, "--load", "r", "--at", 0, status=1)
    assert "cannot load r: the rules differ: game.lua has changed since" in changed
    assert "name the game as it was" in changed
    assert fray.match("old", "random", "--load", "r", "--at", 1) == straight


def test_a_native_game_needs_trust_and_must_still_play_as_it_did(fray):
    build_counter(fray)
    straight = record(fray, *COUNTER)
    (fray.folder / "mark").unlink()
    assert "add --trust" in refusal(fray, "counter", "random", "--load", "r", status=1)
    assert not has_run(fray)
    assert fray.match(*COUNTER, "--load", "r", "--at", 2) == straight
    build_counter(fray, BONUS=1)
    changed = refusal(fray, *COUNTER, "--load", "r", "--at", 0, status=1)
    assert "the native game may have changed" in changed


def test_a_native_game_that_crashes_on_the_way_is_an_error(fray):
    build_counter(fray)
    results = fray.matches(*COUNTER, "--matches", 6, "--record", "r")
    odd = next(n for n, result in enumerate(results, 1) if column(result, "score")[0] % 2)
    build_counter(fray, MISHAP='"crash"', MISHAP_CALL='"step"')
    crashed = refusal(fray, *COUNTER, "--load", f"r-{odd}", status=1)
    assert "in step, at tick 2: the match's process died" in crashed
