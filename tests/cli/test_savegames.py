"""A match that is saved and loaded ends as if it had been played straight through."""

import pytest
import xxhash
from formats import read_savegame, savegame_body, savegame_of
from sample_games import BUNDLED, adder, adds, column, players_repeating

CONNECT4 = ("connect4", "random", "random")


def save(fray, *match, tick):
    result = fray.match(*match, "--seed", 1, "--max-ticks", tick, "--save", "saved")
    return result, (fray.folder / "saved").read_bytes()


def scripted_players(fray, game):
    """Players that repeat a match between house bots."""
    lines = fray.trace(game, "house", "house", "--seed", 1, "--max-ticks", 120)[:-1]
    return players_repeating(fray, lines)


def pairing(game, kind):
    """Connect Four is saved at every tick, which takes many runs.

    The quick pairings have each game's rules, and each kind of player in two games.
    """
    quick = game in ("arena", "snake") or (kind == "house" and game != "connect4-c")
    return pytest.param(game, kind, marks=[] if quick else [pytest.mark.acceptance])


@pytest.mark.parametrize(
    ("game", "kind"),
    [pairing(game, kind) for game in BUNDLED for kind in ("house", "random", "moves")],
)
def test_saving_and_loading_changes_nothing(fray, game, kind):
    match = (game, *(scripted_players(fray, game) if kind == "moves" else [kind, kind]))
    straight = fray.match(*match, "--seed", 1, "--max-ticks", 120)
    last = straight["ticks"]
    stride = 1 if game.startswith("connect4") else last // 5 + 1
    for tick in sorted({*range(0, last, stride), 1, last - 1, last}):
        save(fray, *match, tick=tick)
        assert fray.match(*match, "--load", "saved", "--max-ticks", 120) == straight, tick


@pytest.mark.parametrize("game", BUNDLED)
def test_a_match_may_be_saved_again_and_again_in_one_file(fray, game):
    match = (game, "house", "random")
    straight = save(fray, *match, tick=8)
    save(fray, *match, tick=0)
    for tick in range(1, 8):
        save(fray, *match, "--load", "saved", tick=tick)
    assert save(fray, *match, "--load", "saved", tick=8) == straight


def test_a_savegame_holds_what_the_manual_says(fray):
    game = adder(fray)
    result, data = save(fray, game, adds(fray, "a", 5), tick=2)
    saved = read_savegame(data)
    assert (saved["game"], saved["seed"], saved["missed"]) == ("adder", "1", [1])
    assert saved["sources"] == {"game.lua": (fray.folder / game).read_bytes()}
    assert xxhash.xxh3_64_hexdigest(saved["state"]) == result["hash"]
    tick_stream_end_and_score = "02 00 00 0000000000001440"
    state = "07  00 01 0506" + b"totals".hex() + "07 00"
    totals = "01 030a 00 00"
    assert saved["state"] == bytes.fromhex(tick_stream_end_and_score + state + totals)


def test_other_players_may_take_over(fray):
    game = adder(fray)
    save(fray, game, adds(fray, "a", 1, 2, 3), tick=1)
    assert column(fray.match(game, adds(fray, "b", 10, 20), "--load", "saved"), "score") == [31]
    assert column(fray.match(game, adds(fray, "a", 40, 50), "--load", "saved"), "score") == [91]


def test_a_saved_match_keeps_its_seed_and_options(fray):
    straight = fray.match("walk", "house", "--seed", 1, "--set", "size=6")
    save(fray, "walk", "house", "--set", "size=6", tick=5)
    loaded = ("walk", "house", "--load", "saved")
    assert fray.match(*loaded) == fray.match(*loaded, "--set", "size=6") == straight
    assert "--seed is ignored" in fray.run("match", *loaded, "--seed", 2).stderr
    assert "cannot change" in fray.run("match", *loaded, "--set", "size=7", status=2).stderr
    assert "saved match has 1 player" in fray.run("match", *loaded, "house", status=2).stderr


@pytest.mark.parametrize("edit", ["function game.step() end", "not Lua any more"])
def test_a_saved_match_keeps_its_rules_and_says_so(fray, edit):
    match = (adder(fray), "random")
    straight = fray.match(*match, "--seed", 1)
    save(fray, *match, tick=1)
    adder(fray, edit)
    done = fray.run("match", *match, "--load", "saved", "--record", "r")
    assert straight["hash"] in done.stdout
    assert "the game has changed since the save" in done.stderr
    assert straight["hash"] in fray.run("replay", "verify", "r").stdout


@pytest.mark.parametrize(
    ("saved", "loaded"), [("walk", "snake"), ("connect4", "connect4-c"), ("connect4-c", "walk")]
)
def test_a_savegame_of_another_game_is_refused(fray, saved, loaded):
    save(fray, saved, "random", "random", tick=2)
    done = fray.run("match", loaded, "random", "random", "--load", "saved", "--json", status=1)
    assert f"a match of {saved}, not of {loaded}\n" in done.stderr
    assert done.stdout == ""


@pytest.mark.parametrize(
    ("spoil", "message"),
    [
        (lambda data: b"", "it is not a Fray savegame"),
        (lambda data: b"FRAYGAME" + data[8:], "it is not a Fray savegame"),
        (lambda data: b"FRAYPLAY" + data[8:], "cut short within its header"),
        (lambda data: data[:8] + b"\2" + data[9:], "format 2, from a later Fray"),
        (lambda data: data[:12], "damaged or cut short"),
        (lambda data: data[:-1], "damaged or cut short"),
        (lambda data: data[:9] + bytes(8) + data[17:], "damaged or cut short"),
        (lambda data: data[:99] + bytes([data[99] ^ 1]) + data[100:], "damaged or cut short"),
        (lambda data: savegame_of(savegame_body(data)[:-1]), "damaged or cut short"),
    ],
)
def test_a_damaged_savegame_is_refused(fray, spoil, message):
    (fray.folder / "bad").write_bytes(spoil(save(fray, *CONNECT4, tick=4)[1]))
    done = fray.run("match", *CONNECT4, "--load", "bad", status=1)
    assert "cannot load bad: " in done.stderr
    assert message in done.stderr
    assert done.stdout == ""


def test_an_aborted_match_leaves_the_old_savegame(fray):
    match = (adder(fray, "function game.step() assert(fray.tick() < 2) end"), "random")
    _, data = save(fray, *match, tick=1)
    fray.run("match", *match, "--load", "saved", "--save", "saved", status=1)
    assert (fray.folder / "saved").read_bytes() == data
