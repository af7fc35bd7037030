"""The engine's codec and its .proto files, against Google's library and compiler."""

import math
import shlex
import sys

import pytest
from generated_games import TICKS, Game, solo_game
from google_protobuf import Translator, classes, compile_proto, exchange, unpack_repeated_fields
from manuals import examples

SEEDS = range(30)


@pytest.mark.parametrize("seed", SEEDS)
def test_states_and_actions_agree_with_google_to_the_byte(fray, seed):
    game = Game(seed)
    path = fray.write("game.lua", game.source())
    google, translator = classes(compile_proto(fray, path)), Translator(game)
    actions = [translator.store(google.PlayerAction(), it, "PlayerAction") for it in game.actions]

    turns, taken = exchange(fray, path, [action.SerializeToString() for action in actions])

    assert taken == [game.fill(action, "PlayerAction") for action in game.actions]
    for tick, state in enumerate(game.states):
        used_ms = google.Turn.FromString(turns[tick]).used_ms  # The clock decides this one.
        expected = google.Turn(tick=tick, seat=1, time_ms=20000, bank_ms=40000, used_ms=used_ms)
        translator.store(expected.state, game.fill(state, "PlayerState"), "PlayerState")
        assert google.Turn.FromString(turns[tick]) == expected
        assert turns[tick] == expected.SerializeToString()


@pytest.mark.parametrize("seed", SEEDS[:10])
def test_unpacked_lists_and_merged_messages_read_as_google_reads_them(fray, seed):
    game = Game(seed)
    path = fray.write("game.lua", game.source())
    description, translator = compile_proto(fray, path), Translator(game)
    packed = classes(description).PlayerAction
    unpack_repeated_fields(description)
    unpacked = classes(description).PlayerAction
    answers = [
        translator.store(unpacked(), first, "PlayerAction").SerializeToString()
        + translator.store(packed(), second, "PlayerAction").SerializeToString()
        for first, second in zip(game.actions, reversed(game.actions), strict=True)
    ]

    _, taken = exchange(fray, path, answers)

    merged = [translator.load(packed.FromString(answer), "PlayerAction") for answer in answers]
    assert len(merged) == TICKS
    assert taken == [game.fill(action, "PlayerAction") for action in merged]


def test_a_zero_stays_a_zero_where_there_is_a_default(fray):
    fields = ["speed: int = 5", "fire: bool = true", "taunt: string = hi", "aim: float = 0.5"]
    zeros = {"speed": 0, "fire": False, "taunt": "", "aim": 0}
    path = fray.write("game.lua", solo_game(fields, fields, states=[zeros], ticks=2))
    google = classes(compile_proto(fray, path))

    turns, taken = exchange(fray, path, [google.PlayerAction(**zeros).SerializeToString(), b""])

    assert taken == [zeros, {"speed": 5, "fire": True, "taunt": "hi", "aim": 0.5}]
    seen = google.Turn.FromString(turns[0]).state.ListFields()
    assert {field.name: value for field, value in seen} == zeros


def test_negative_zero_is_sent(fray):
    path = fray.write("game.lua", solo_game(["aim: float"], [], states=[{"aim": -0.0}]))
    turns, _ = exchange(fray, path, [b""])
    aim = classes(compile_proto(fray, path)).Turn.FromString(turns[0]).state.aim
    assert math.copysign(1, aim) == -1


BAD_ANSWERS = {
    "08": "not well-formed",
    "0880": "not well-formed",
    "08" + "ff" * 11 + "01": "not well-formed",
    "0001": "not well-formed",
    "0b0c": "not well-formed",
    "120561": "not well-formed",
    "1a0180": "PlayerAction.steps: the bytes are not well-formed",
    "7801": "no field number 15",
    "22021001": "PlayerAction.target: Point has no field number 2",
    "0d00000000": "PlayerAction.count: expected int 0..6, got another protobuf wire type",
    "0807": "PlayerAction.count: expected int 0..6, got 7",
    "088080808010": "more than 32 bits",
    "1201ff": "PlayerAction.taunt: expected string, got bytes that are not UTF-8",
    "1a03010203": "PlayerAction.steps: expected int[..2], got 3 items",
    "2802": "PlayerAction.side",
    "31000000000000f87f": "PlayerAction.aim: expected float, got NaN",
}


def test_bad_bytes_are_a_miss_whose_reason_comes_with_the_next_turn(fray):
    action = ["count: int 0..6", "taunt: string", "steps: int[..2]", "target: Point"]
    source = solo_game(
        [],
        [*action, "side: Side", "aim: float"],
        records={"Point": ["x: int"]},
        enums={"Side": ["left", "right"]},
        ticks=len(BAD_ANSWERS) + 2,
    )
    path = fray.write("game.lua", source)
    google = classes(compile_proto(fray, path))

    turns, taken = exchange(fray, path, [*map(bytes.fromhex, BAD_ANSWERS), b"\x08\x06", b""])

    first, *reasons, after_a_good_one, _ = [google.Turn.FromString(it).last_miss for it in turns]
    assert (first, after_a_good_one) == ("", "")
    for reason, expected in zip(reasons, BAD_ANSWERS.values(), strict=True):
        assert expected in reason
    assert taken[:-2] == [None] * len(BAD_ANSWERS)
    assert taken[-2]["count"] == 6


def test_the_last_turn_has_the_result(fray):
    path = fray.write("game.lua", solo_game(["n: int"], [], states=[{"n": 1}, {"n": 2}]))
    google = classes(compile_proto(fray, path))
    last = google.Turn.FromString(exchange(fray, path, [b""])[0][-1])
    assert (last.done, last.tick, last.state.n) == (True, 1, 2)
    assert last.result == google.Turn.Result(
        end="finished", reason="all shown", scores=[2.5], ranks=[1]
    )


def test_the_proto_has_the_service_and_the_authors_words(fray):
    source = solo_game(
        ["maxHealth: int 1..9 = 3 -- at the start", "rows: int[][]", "side: Side"],
        [],
        enums={"Side": ["north-east -- up and right"]},
        name="space-race",
    )
    description = compile_proto(fray, fray.write("game.lua", source))

    assert (description.name, description.package) == ("space-race.proto", "fray.space_race")
    (service,) = description.service
    calls = [(call.name, call.client_streaming, call.server_streaming) for call in service.method]
    assert service.name == "Game"
    assert calls == [("Join", False, False), ("DoAction", False, False), ("Play", True, True)]
    text = (fray.folder / "proto/space-race.proto").read_text()
    assert "optional int32 max_health = 1; // int 1..9 = 3 -- at the start\n" in text
    assert "repeated IntList rows = 2;" in text
    assert 'SIDE_NORTH_EAST = 0; // "north-east" -- up and right\n' in text


def test_the_manuals_bot_plays_with_googles_generated_classes(fray):
    (bot,) = examples("protocol.md", "python", "FRAY_FD")
    compile_proto(fray, "connect4", f"--python_out={fray.folder}")
    player = f"cmd:{shlex.quote(sys.executable)} {fray.write('bot.py', bot)}"
    result = fray.match("connect4", player, "random", "--turn-ms", 0)
    assert result["end"] == "finished"
    assert result["players"][0]["missed"] == 0
