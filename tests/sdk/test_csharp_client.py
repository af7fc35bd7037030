"""What a bot can do with the C# SDK. Most tests share one bot, so that it is compiled once."""

import re

import mirror_game
import pytest
from bot_traces import traced_actions
from csharp_bots import notes, play, write_bot
from generated_games import solo_game
from harness import ROOT
from manuals import examples
from toolchains import require

SCENES = (ROOT / "tests/sdk/fixtures/scenes.cs").read_text()
FIELDS = [*mirror_game.FIELDS, "speed: int = 3"]
NOTHING = {**mirror_game.NOTHING, "speed": 3}


@pytest.fixture(autouse=True)
def _toolchain():
    require("csharp")


def game_source(ticks=1, states=({},)):
    records = {"Point": ["x: int", "y: int"], "Node": ["next: Node?"]}
    enums = {"Side": ["left", "far-right"]}
    state = [*FIELDS, "scene: string"]
    return solo_game(state, FIELDS, records=records, enums=enums, states=states, ticks=ticks)


def play_scenes(fray, source, *options, status=0):
    bot = write_bot(fray, "")
    fray.write("bot/main.cs", SCENES)
    (extension,) = examples("sdk-csharp.md", "csharp", "namespace Fray;")
    fray.write("bot/Point.cs", extension)
    return play(fray, fray.write("game.lua", source), bot, *options, status=status)


def play_scene(fray, scene, *options, ticks=1, **state):
    return play_scenes(fray, game_source(ticks, [{"scene": scene, **state}]), *options)


def line_of(mark):
    return SCENES[: SCENES.index(mark)].count("\n") + 1


def test_a_bot_knows_the_tick_the_seat_its_misses_and_the_result(fray):
    source = game_source(ticks=3, states=[{"count": 9}, {"count": 4}])

    printed = play_scenes(fray, source, "--trace", "trace.jsonl")

    assert traced_actions(fray) == [None, {**NOTHING, "count": 5}, None]
    miss = "PlayerAction.count: expected int -9..9, got 10"
    result = {"End": "finished", "Reason": "all shown", "Scores": [2.5], "Ranks": [1]}
    assert notes(printed)[:4] == [
        [0, 1, False, "", None],
        [1, 1, False, miss, None],
        [2, 1, False, "", None],
        [3, 1, True, miss, result],
    ]


@pytest.mark.parametrize(("options", "processes"), [((), 3), (("--reuse",), 1)])
def test_one_process_plays_every_match_only_with_reuse(fray, options, processes):
    printed = play_scene(fray, "", "--matches", 3, *options)
    ids = [note[2] for note in notes(printed) if note[0] == "over"]
    assert (len(ids), len(set(ids))) == (3, processes)
    assert "missed" not in printed


def test_a_bot_knows_its_time(fray):
    printed = play_scene(fray, "time", "--turn-ms", 60000, "--bank-ms", 7000, ticks=2)
    (limit, left, bank), (used,), *_ = notes(printed)
    assert (limit, bank) == (60000, 7000)
    assert 0 < left < limit
    assert 40 <= used < limit
    assert notes(play_scene(fray, "time", "--turn-ms", 0))[0][:2] == [0, "Infinity"]


def test_an_aborted_match_leaves_the_last_state_and_a_result(fray):
    source = game_source(ticks=2, states=[{"count": 3}, {"count": 99}])
    *_, last_turn, over = notes(play_scenes(fray, source, status=1))
    assert (last_turn[4]["End"], over[1]) == ("aborted", 3)


def test_an_action_that_cannot_be_sent_is_a_miss_that_names_the_field(fray):
    reasons = [
        "PlayerAction: expected PlayerAction, got null",
        "PlayerAction.aim: expected float, got NaN",
        "PlayerAction.aim: expected float, got an infinity",
        "PlayerAction.side: expected ",
        "PlayerAction.side: expected ",
        "PlayerAction.Taunt: expected string, got null",
        "PlayerAction.Taunt: expected valid Unicode",
        "PlayerAction.Taunt: the action is larger than 1 MiB",
        "PlayerAction.Path: expected a list, got null",
        "PlayerAction.Path[1]: expected Point, got null",
        "PlayerAction.Rows[2]: expected a list, got null",
        "PlayerAction.From.Next.Next: it holds itself",
        ".Next: it is nested more than 32 deep",
        "nothing to do",
    ]
    printed = play_scene(fray, "mistakes", "--trace", "trace.jsonl", ticks=len(reasons) + 1)

    for expected, (reason,) in zip(reasons, notes(printed)[: len(reasons)], strict=True):
        assert expected in reason
    last = {**NOTHING, "speed": 0, "path": [{"x": 1, "y": -1}] * 2}
    assert traced_actions(fray) == [None] * len(reasons) + [last]


def test_records_compare_and_print_by_value(fray):
    state = {"side": "far-right", "aim": 0.5, "path": [{"x": 1, "y": 2}], "rows": [[3], []]}
    comparisons, parts, *_ = notes(play_scene(fray, "values", **state))
    assert comparisons == [True, False, False, True, True, False]
    assert parts == [
        1,
        2,
        3,
        "far-right",
        'PlayerState { Count = 0, Aim = 0.5, Fire = False, Taunt = "", Side = FarRight, '
        "Path = [Point { X = 1, Y = 2 }], Rows = [[3], []], From = null, Speed = 3, "
        'Scene = "values" }',
    ]


def test_messages_larger_than_the_socket_holds_arrive_whole(fray):
    source = game_source(ticks=2, states="{{ taunt = ('é!'):rep(200000) }}")
    play_scenes(fray, source, "--trace", "trace.jsonl")
    assert traced_actions(fray) == [{**NOTHING, "count": 1, "taunt": "é!" * 200000}] * 2


def test_an_exception_ends_the_bot_with_its_file_and_line(fray):
    printed = play_scene(fray, "throw", ticks=2)
    assert printed.count("Unhandled exception. System.ArgumentOutOfRangeException") == 1
    assert f"main.cs:line {line_of('THROWS')}\n" in printed
    assert "exited with status 1" in printed


def test_a_bad_index_has_a_line_although_the_code_is_optimised(fray):
    printed = play_scene(fray, "index", count=5)
    assert "IndexOutOfRangeException" in printed
    assert re.search(rf"main\.cs:line {line_of('INDEXES')}\b", printed)


def test_acting_after_the_end_is_an_error_that_says_so(fray):
    assert "The match is over" in play_scene(fray, "overrun")


def test_prints_go_out_before_the_answer(fray):
    assert "[tick 0, seat 1] última palabra" in play_scene(fray, "buffered", ticks=2)


def test_a_confined_bot_has_threads_and_a_working_collector(fray):
    printed = play_scene(fray, "busy", "--sandbox", "--turn-ms", 60000, ticks=2)
    assert notes(printed)[0] == [200_000_000]
    assert "missed" not in printed


def test_a_confined_bots_crash_has_its_file_and_line(fray):
    printed = play_scene(fray, "throw", "--sandbox")
    assert f" in ./main.cs:line {line_of('THROWS')}\n" in printed


def test_run_calls_its_hooks_around_each_match_and_lets_a_turn_be_passed(fray):
    body = """
        Bot.Run(
            state =>
            {
                Client client = Bot.CurrentClient;
                Note(client.Tick, client.LastMiss.Contains("resting"));
                if (client.Tick == 0) client.PassTurn("resting");
                return new PlayerAction();
            },
            onStart: _ => Note("start"),
            onEnd: client => Note("end", client.LastMiss));
        Note("returned");
    """
    game = fray.write("game.lua", game_source(ticks=2))
    printed = play(fray, game, write_bot(fray, body), "--matches", 2, "--reuse")
    match = [["start"], [0, False], [1, True], ["end", ""]]
    assert notes(printed) == [*match, *match, ["returned"]]


def test_no_method_is_left_to_compile_during_the_first_turn(fray):
    body = """
        using System.Runtime;
        using System.Runtime.CompilerServices;

        var client = Bot.Connect();
        long before = JitInfo.GetCompiledMethodCount();
        client.DoAction(new PlayerAction { Column = FirstFree(client.State.Board) });
        long after = JitInfo.GetCompiledMethodCount();
        Note(after - before);

        [MethodImpl(MethodImplOptions.NoInlining)]
        static int FirstFree(List<int> board) => board.IndexOf(0) % 7;
    """
    printed = play(fray, "connect4", write_bot(fray, body), "--players", 2, "--turn-ms", 0)
    assert notes(printed) == [[0]]


def test_the_manuals_bots_play_without_a_miss(fray):
    first, second = examples("sdk-csharp.md", "csharp", "using Fray;")
    bots = fray.write("first.cs", first), fray.write("second.cs", second)
    result = fray.match("connect4", *bots, "--turn-ms", 0)
    assert result["end"] == "finished"
    assert [player["missed"] for player in result["players"]] == [0, 0]
