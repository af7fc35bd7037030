"""What a bot can do with the C SDK. The bots are in scenarios_bot.c."""

import re
import struct
import subprocess
from pathlib import Path

import pytest
from bot_traces import actions_of, traced_actions
from c_bots import AS_FRAY_BUILDS, SANITIZED, compile_bot
from generated_games import solo_game
from harness import Fray
from manuals import examples
from scripted_turns import send_turns
from toolchains import require

SOURCE = Path(__file__).with_name("scenarios_bot.c")
FIELDS = [
    "count: int -9..9",
    "aim: float = 0.5",
    "fire: bool = true",
    "taunt: string = 'hi'",
    "side: Side = right",
    "path: Point[]",
    "rows: int[][]",
    "words: string[]",
    "from: Node?",
]
EMPTY = {"count": 0, "taunt": "hi", "path": [], "rows": [], "words": [], "from": None}
DEFAULTS = {**EMPTY, "aim": 0.5, "fire": True, "side": "right"}
ZEROS = {**EMPTY, "aim": 0, "fire": False, "side": "left"}
PATIENT = ["--turn-ms", 0]


def write_game(fray, ticks=1, states=({},)):
    records = {"Point": ["x: int", "y: int = 7"], "Node": ["next: Node?"]}
    enums = {"Side": ["left", "right"]}
    source = solo_game(FIELDS, FIELDS, records=records, enums=enums, states=states, ticks=ticks)
    return fray.write("game.lua", source)


@pytest.fixture(scope="module")
def folder(tmp_path_factory, cache):
    fray = Fray(tmp_path_factory.mktemp("c"), cache)
    fray.run("sdk", write_game(fray), "c", ".")
    return fray.folder


@pytest.fixture(scope="module")
def bot(folder):
    return compile_bot(folder, SOURCE, [*SANITIZED, "-std=gnu11"])


@pytest.fixture(scope="module")
def optimised_bot(folder):
    return compile_bot(folder, SOURCE, AS_FRAY_BUILDS, "optimised")


def play(fray, game, bot, scenario, *options, status=0):
    """The bot's notes."""
    done = fray.run("match", game, f"{bot} {scenario}", *PATIENT, *options, status=status)
    return re.findall(r"\] note ?(.*)", done.stderr)


def play_traced(fray, game, bot, scenario):
    """The bot's notes, and its actions."""
    notes = play(fray, game, bot, scenario, "--trace", "trace.jsonl")
    return notes, traced_actions(fray)


both_forms = pytest.mark.parametrize("form", ["callback", "loop"])


@both_forms
def test_a_bot_knows_the_tick_the_seat_its_misses_and_the_result(fray, bot, form):
    game = write_game(fray, ticks=3, states=[{"count": 9}, {"count": 4}])

    notes, actions = play_traced(fray, game, bot, form)

    assert actions == [None, {**ZEROS, "count": 5}, None]
    miss = "PlayerAction.count: expected int -9..9, got 10"
    assert notes[:5] == [
        "tick 0, seat 1, count 9, miss ''",
        f"tick 1, seat 1, count 4, miss '{miss}'",
        "tick 2, seat 1, count 9, miss ''",
        f"tick 3, seat 1, count 4, miss '{miss}'",
        "finished 'all shown', score 2.5, rank 1",
    ]


@both_forms
@pytest.mark.parametrize(("options", "processes"), [((), 3), (("--reuse",), 1)])
def test_one_process_plays_every_match_only_with_reuse(fray, bot, form, options, processes):
    play(fray, write_game(fray), bot, f"{form} >>notes", "--matches", 3, *options)
    notes = (fray.folder / "notes").read_text()
    assert (notes.count("finished"), notes.count("left")) == (3, processes)


def test_the_start_hook_runs_before_each_match(fray, bot):
    notes = play(fray, write_game(fray, ticks=2), bot, "hooked", "--matches", 2, "--reuse")
    assert notes == ["start at tick 0"] * 2


def test_a_bot_knows_its_time(fray, bot):
    (limited,) = play(fray, write_game(fray), bot, "timed", "--turn-ms", 60000)
    (unlimited,) = play(fray, write_game(fray), bot, "timed")
    assert 0 < float(limited.split()[-1]) < int(limited.split()[0]) == 60000
    assert (unlimited.split()[0], unlimited.split()[-1]) == ("0", "inf")


def test_an_aborted_match_leaves_the_last_state_and_a_result(fray, bot):
    game = write_game(fray, ticks=2, states=[{"count": 3}, {"count": 99}])
    notes = play(fray, game, bot, "callback", status=1)
    assert notes[1] == "tick 1, seat 1, count 3, miss ''"
    assert notes[2].startswith("aborted ''")


def test_a_default_comes_from_its_function_and_a_zero_stays_zero(fray, bot):
    notes, actions = play_traced(fray, write_game(fray, ticks=4), bot, "defaults")
    lists = {"path": [{"x": 0, "y": 7}], "words": [""]}
    assert actions == [DEFAULTS, ZEROS, {**ZEROS, "taunt": ""}, {**ZEROS, **lists}]
    assert notes == ["right ? 2"]


MISTAKES = [
    r"fire: expected bool, got 2",
    r"count: expected int -9..9, got 10",
    r"aim: expected float, got NaN",
    r"side: expected Side, got 7, which is none of its values",
    r"taunt: expected string, got bytes that are not UTF-8",
    r"taunt: it makes the action larger than 1 MiB",
    r"words\[1\]: expected string, got NULL",
    r"rows\[1\]: its count is 3, but its items are NULL",
    r"rows\[0\]: its count of 1073741824 is too large",
    r"path\[\d+\](\.[xy])?: it makes the action larger than 1 MiB",
    r"from(\.next)+: it holds itself, or is nested too deeply",
]


def test_an_action_that_cannot_be_sent_is_a_miss_that_names_the_field(fray, bot):
    notes, actions = play_traced(fray, write_game(fray, ticks=len(MISTAKES) + 1), bot, "mistaken")
    for reason, expected in zip(notes[:-1], MISTAKES, strict=True):
        assert re.fullmatch(r"PlayerAction\." + expected, reason)
    assert actions == [None] * len(MISTAKES) + [{**ZEROS, "count": 1}]


def test_an_action_that_points_to_a_local_variable_is_a_miss(fray, optimised_bot):
    notes, actions = play_traced(fray, write_game(fray, ticks=4), optimised_bot, "dangling")
    for reason, field in zip(notes[1:], ["taunt", "path", "from"], strict=True):
        assert reason.startswith(f"PlayerAction.{field}: it points to a local variable")
    path = [{"x": 1, "y": 2}, {"x": 0, "y": 4}]
    assert actions == [None, None, None, {**ZEROS, "taunt": "count 0", "path": path}]


@both_forms
def test_a_bot_can_pass_with_its_own_reason(fray, bot, form):
    notes, actions = play_traced(fray, write_game(fray, ticks=3), bot, f"pass_in_{form}")
    assert notes == ["nothing to do", "the bot passed"]
    assert actions == [None, None, ZEROS]


def test_long_messages_arrive_whole_while_signals_interrupt_the_socket(fray, bot):
    game = write_game(fray, ticks=3, states="{{ taunt = ('é!\\0'):rep(200000) }}")
    _, actions = play_traced(fray, game, bot, "interrupted")
    assert actions == [{**ZEROS, "taunt": "é!\0" * 200000}] * 3


@pytest.mark.parametrize(
    ("scenario", "message"),
    [
        ("endless", "The match is over: check client->done"),
        ("connect_twice", "This bot is in a match already"),
        ("too_early", "There is no match yet"),
    ],
)
def test_a_call_at_the_wrong_time_ends_the_bot_and_says_why(fray, optimised_bot, scenario, message):
    errors = fray.run("match", write_game(fray), f"{optimised_bot} {scenario}", *PATIENT).stderr
    assert message in errors


@pytest.mark.parametrize(
    ("scenario", "cause"),
    [
        ("null", "it followed a NULL pointer"),
        ("library", "it followed a NULL pointer"),
        ("assertion", "it aborted"),
        ("overflow", "a stack overflow"),
    ],
)
def test_a_crash_keeps_the_prints_and_names_its_cause_and_line(
    fray, optimised_bot, scenario, cause
):
    lines = SOURCE.read_text().splitlines()
    line = next(n for n, text in enumerate(lines, 1) if text.endswith(f"// {scenario}"))
    near = range(line, line + 3) if scenario == "overflow" else [line]

    errors = fray.run("match", write_game(fray), f"{optimised_bot} {scenario}", *PATIENT).stderr

    assert errors.index("last words") < errors.index(f"The bot crashed: {cause}")
    assert int(re.search(r" at scenarios_bot\.c:(\d+)", errors)[1]) in near
    assert "fray_crash.c" not in errors
    assert ("Aborted" if scenario == "assertion" else "Segmentation fault") in errors


def test_without_addr2line_a_crash_gives_the_command_that_names_the_line(fray, optimised_bot):
    player = optimised_bot.replace("cmd:exec", "cmd:PATH=/nowhere exec") + " null"
    errors = fray.run("match", write_game(fray), player, *PATIENT).stderr
    command = re.search(r"addr2line .*", errors)[0].split()
    assert "crash at scenarios_bot.c:" in subprocess.check_output(command, text=True)


def play_turns(bot, scenario, *turns):
    return send_turns([bot.removeprefix("cmd:exec "), scenario], *turns)


STATE = b"\x12\x02\x08\x05"  # Its count is 5.
# Fields 20 to 23, one of each wire type.
UNKNOWN = b"\xa0\x01\x96\x01" + b"\xa9\x01" + bytes(8) + b"\xb2\x01\x02\x08\x09" + b"\xbd\x01abcd"


def test_fields_from_a_later_fray_are_skipped(bot):
    result = UNKNOWN + b"\x0a\x08finished\x1a\x08" + struct.pack("<d", 1.5) + b"\x22\x01\x01"
    last = UNKNOWN + STATE + b"\x18\x01\x20\x02" + UNKNOWN + bytes([0x3A, len(result)]) + result
    done = play_turns(bot, "loop", last)
    assert (done.returncode, done.stderr) == (0, "")
    assert done.stdout.splitlines() == [
        "note tick 0, seat 2, count 5, miss ''",
        "note finished '', score 1.5, rank 1",
        "note left",
    ]


def test_a_match_aborted_before_its_first_turn_shows_a_state_of_defaults(bot):
    result = b"\x0a\x07aborted\x1a\x08" + bytes(8) + b"\x22\x01\x01"
    done = play_turns(bot, "loop", b"\x18\x01\x20\x01" + bytes([0x3A, len(result)]) + result)
    assert (done.returncode, done.stderr) == (0, "")
    assert done.stdout.startswith("note tick 0, seat 1, count 0, miss ''\nnote aborted")


def test_a_bot_knows_its_bank_and_what_its_last_turn_was_charged(bot):
    done = play_turns(bot, "timed", STATE + b"\x40\xac\x02\x48\x11")
    assert (done.returncode, done.stdout) == (0, "note 0 300 17 inf\n")


def test_a_turn_that_is_cut_short_is_never_read_past_its_end(bot):
    done = play_turns(bot, "loop", b"\x12\x7f\x08")
    assert "Fray sent a turn that this SDK cannot read" in done.stderr
    assert "Sanitizer" not in done.stderr


def test_a_sanitizer_catches_a_state_that_is_kept_past_its_turn(bot):
    assert "heap-use-after-free" in play_turns(bot, "keep_state", STATE, STATE).stderr


@pytest.mark.parametrize("descriptor", [None, "", "x", "99"])
def test_a_bot_started_by_hand_says_how_to_run_it(folder, bot, descriptor):
    environment = {} if descriptor is None else {"FRAY_FD": descriptor}
    done = subprocess.run(
        [folder / "bot", "loop"], env=environment, capture_output=True, text=True, check=False
    )
    assert done.returncode == 1
    assert "fray match probe . house" in done.stderr
    assert "fray connect ." in done.stderr


def test_the_manuals_bots_play_without_a_miss(fray):
    require("c")
    first, second, _ = examples("sdk-c.md", "c")
    bots = fray.write("first.c", first), fray.write("second.c", second)
    result = fray.match("connect4", *bots, *PATIENT)
    assert result["end"] == "finished"
    assert [player["missed"] for player in result["players"]] == [0, 0]


def test_the_manuals_action_arrives_as_it_was_built(fray):
    require("c")
    fields = ["path: Point[]", "target: Point?", "taunt: string", "speed: int = 3"]
    source = solo_game(
        ["x: int"], fields, records={"Point": ["x: int", "y: int"]}, states=[{"x": 9}]
    )
    choose = examples("sdk-c.md", "c")[2]
    bot = f'#include "fray_bot.h"\n{choose}int main(void) {{ fray_run(choose); }}'
    trace = fray.trace(fray.write("game.lua", source), fray.write("bot.c", bot), *PATIENT)
    path = [{"x": 0, "y": 0}, {"x": 9, "y": 1}]
    assert actions_of(trace) == [
        {"path": path, "target": {"x": 4, "y": 5}, "taunt": "2 steps", "speed": 3}
    ]


def test_a_folder_with_loose_copies_of_the_sdk_builds_and_its_crash_names_the_file(fray):
    require("c")
    fray.run("sdk", "snake", "c", "my bot")  # Of another game.
    for file in (fray.folder / "my bot/fray_bot").iterdir():
        file.rename(file.parent.parent / file.name)
    fray.write("my bot/main.c", '#include "plan.h"\nint main(void) { fray_run(choose); }')
    fray.write("my bot/plan.h", '#include "fray_bot.h"\nPlayerAction choose(const PlayerState *);')
    fray.write(
        "my bot/plan.c",
        """
        #include "plan.h"
        PlayerAction choose(const PlayerState *state) {
            return (PlayerAction){.count = state->path.items[0].x};
        }
        """,
    )
    errors = fray.run("match", write_game(fray), "my bot", *PATIENT).stderr
    assert "choose at plan.c:3" in errors
