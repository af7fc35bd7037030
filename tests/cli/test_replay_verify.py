"""`fray replay verify` and `info`: honest replays pass, and altered ones are caught."""

import json
from itertools import pairwise

import pytest
from formats import FILE, FRAME, HASH, HEADER, RESULT, STEP, read_replay, varint
from sample_games import BUNDLED, adder, adds, column, page_of

PICTURE = '<svg xmlns="http://www.w3.org/2000/svg"><!-- {} --></svg>'
DRAWING = 'function game.render(_, scene) scene:draw { id = "a", asset = require("art") } end'


def record(fray, *match):
    result = fray.match(*match, "--seed", 1, "--record", "match.replay")
    return result, read_replay(fray)


def verify(fray, *flags, status=0):
    done = fray.run("replay", "verify", "match.replay", *flags, status=status)
    return done.stderr if status else done.stdout


def verify_rewritten(fray, replay, status=1):
    (fray.folder / "match.replay").write_bytes(replay.encode())
    return verify(fray, status=status)


def record_drawing_game(fray):
    fray.write("adder/art.lua", 'return "cup.svg"\n')
    fray.write("adder/cup.svg", PICTURE.format("original"))
    return record(fray, adder(fray, DRAWING), "random")[1]


@pytest.mark.parametrize("game", BUNDLED)
def test_a_bundled_games_replay_holds_its_result_and_verifies(fray, game):
    words = [game, "house", "random", *(["--set", "time_limit=0.1"] if game == "arena" else [])]
    result, replay = record(fray, *words)
    assert fray.match(*words, "--seed", 1) == result
    (stored,) = replay.records(RESULT)
    assert (stored.value["hash"], stored.tick) == (result["hash"], result["ticks"])
    assert replay.records(FRAME)[-1].value["scores"] == column(result, "score")
    assert f"{result['ticks']} ticks, hash {result['hash']}" in verify(fray)
    info = json.loads(fray.run("replay", "info", "match.replay", "--json").stdout)
    assert {key: info[key] for key in result} == result
    assert result["hash"] in fray.run("replay", "info", "match.replay").stdout
    assert "is verified" in verify_rewritten(fray, replay, status=0)


def test_each_match_of_a_series_has_a_numbered_replay(fray):
    series = ("snake", "--players", 2, "--matches", 3, "--jobs", 2, "--max-ticks", 9)
    results = fray.matches(*series, "--record", "round.replay")
    assert len(results) == 3
    for number, result in enumerate(results, 1):
        assert result["hash"] in fray.run("replay", "verify", f"round-{number}.replay").stdout


def test_a_chunk_ends_with_the_states_hash_at_least_every_64_ticks(fray):
    match = (adder(fray), "random")
    _, replay = record(fray, *match, "--max-ticks", 300)
    ends = [chunk[-1] for chunk in replay.chunks[1:]]
    assert [end.kind for end in ends] == [HASH] * (len(ends) - 1) + [RESULT]
    assert max(b - a for a, b in pairwise([0] + [end.tick for end in ends])) <= 64
    assert fray.match(*match, "--seed", 1, "--max-ticks", ends[-2].tick)["hash"] == ends[-2].value


@pytest.mark.parametrize("game", ["connect4", "connect4-c"])
@pytest.mark.parametrize("tick", [0, 3, 6])
def test_a_changed_move_is_caught_at_once(fray, game, tick):
    players = fray.moves("a", [{"column": 1}] * 4), fray.moves("b", [{"column": 2}] * 3)
    _, replay = record(fray, game, *players)
    step = replay.records(STEP)[tick]
    step.body = step.body.replace(bytes([8, tick % 2 + 1]), bytes([8, 5]))
    assert f"does not verify: at tick {tick + 1}," in verify_rewritten(fray, replay)


def test_a_changed_action_that_nothing_shows_is_caught_by_the_next_hash(fray):
    game = adder(fray, "function game.step(state, actions) state[fray.tick()] = actions[1].add end")
    _, replay = record(fray, game, adds(fray, "a", *[1] * 200), "--max-ticks", 200)
    step = replay.records(STEP)[70]
    step.body = step.body.replace(b"\x08\x01", b"\x08\x02")
    assert "at tick 128, the recorded hash is not" in verify_rewritten(fray, replay)


def test_an_action_that_the_game_forbids_is_caught(fray):
    game = adder(fray, "function game.legal() return { { add = 1 } } end")
    _, replay = record(fray, game, "random")
    step = replay.records(STEP)[1]
    step.body = step.body.replace(b"\x08\x01", b"\x08\x02")
    assert "at tick 1, seat 1's recorded action is refused" in verify_rewritten(fray, replay)


@pytest.mark.parametrize(
    ("kind", "change", "message"),
    [
        (HEADER, lambda body: body.replace(b"\x011\x02{}", b"\x012\x02{}"), "recorded hash"),
        (FRAME, lambda body: b"\x04" + body[1:], "recorded scores"),
        (RESULT, lambda body: b"\x00" + body[1:], "recorded result"),
        (RESULT, lambda body: body[:-2] + b"\x41" + body[-1:], "recorded result"),
        (RESULT, lambda body: body[:-1] + b"\x01", "recorded result"),
    ],
    ids=["seed", "running score", "end", "final score", "misses"],
)
def test_any_other_changed_fact_is_caught(fray, kind, change, message):
    game = adder(fray, "function game.join(state) state.luck = math.random() end")
    _, replay = record(fray, game, adds(fray, "a", 1, 2, 3))
    changed = replay.records(kind)[0]
    changed.body = change(changed.body)
    assert message in verify_rewritten(fray, replay)


def test_a_changed_picture_is_caught(fray):
    replay = record_drawing_game(fray)
    frame = replay.records(FRAME)[0]
    frame.body = frame.body.replace(b"cup.svg", b"cap.svg")
    assert "at tick 0, the recorded picture is not" in verify_rewritten(fray, replay)


def test_an_aborted_match_verifies_up_to_its_abort(fray):
    game = adder(fray, "function game.step() assert(fray.tick() < 2, 'broken') end")
    fray.run("match", game, "random", "--record", "match.replay", status=1)
    assert "up to tick 2, where its match was aborted" in verify(fray)
    assert "broken" in page_of(fray)[0]["result"]["reason"]


@pytest.mark.parametrize("file", ["game.lua", "art.lua"])
def test_changed_rules_are_named_and_the_replay_still_shows_the_original(fray, file):
    record_drawing_game(fray)
    original, _ = page_of(fray)
    with (fray.folder / "adder" / file).open("a") as source:
        source.write("-- An afterthought.\n")
    fray.write("adder/cup.svg", PICTURE.format("redrawn"))
    assert f"the rules differ: {file} has changed" in verify(fray, status=1)
    assert page_of(fray)[0] == original


def test_other_line_ends_and_new_art_are_the_same_rules(fray):
    names = [each.value[:2] for each in record_drawing_game(fray).records(FILE)]
    assert names == [(0, "game.lua"), (0, "art.lua"), (1, "cup.svg")]
    source = fray.folder / "adder/game.lua"
    source.write_text(source.read_text(), encoding="utf-8-sig", newline="\r\n")
    fray.write("adder/cup.svg", PICTURE.format("redrawn"))
    assert "is verified" in verify(fray)


def test_a_game_that_has_moved_is_named_with_a_flag(fray):
    record_drawing_game(fray)
    original, _ = page_of(fray)
    (fray.folder / "adder").rename(fray.folder / "moved")
    assert "--game" in verify(fray, status=1)
    assert "is verified" in verify(fray, "--game", "moved")
    assert page_of(fray)[0] == original

    fray.environment["XDG_CACHE_HOME"] = str(fray.folder / "another machine")
    page, messages = page_of(fray)
    assert page == {**original, "assets": {}}
    assert "the picture 'cup.svg' cannot be found" in messages
    assert page_of(fray, "match.replay", "--game", "moved")[0] == original


def test_another_simulation_version_is_named_and_still_exports(fray):
    replay = record_drawing_game(fray)
    original, _ = page_of(fray)
    (header,) = replay.records(HEADER)
    header.body = varint(99) + header.body[1:]
    assert "simulation version 99" in verify_rewritten(fray, replay)
    assert page_of(fray)[0] == original


@pytest.mark.parametrize("game", BUNDLED)
def test_the_replay_of_a_loaded_match_needs_no_savegame(fray, game):
    match = (game, "house", "house", "--seed", 1)
    straight, whole = record(fray, *match, "--max-ticks", 12)
    fray.run("match", *match, "--max-ticks", 6, "--save", "saved")
    _, rest = record(fray, *match, "--max-ticks", 12, "--load", "saved")
    (fray.folder / "saved").unlink()
    assert straight["hash"] in verify(fray)
    assert [each.value for each in rest.records(FRAME)] == [
        each.value for each in whole.records(FRAME)[6:]
    ]
    assert page_of(fray)[0]["frames"][0]["tick"] == 6
