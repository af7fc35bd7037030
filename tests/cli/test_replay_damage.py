"""A damaged replay opens up to the damage, and says so."""

import json
import random
import subprocess

import pytest
from formats import FRAME, Replay, read_replay
from harness import PROGRAM
from sample_games import page_of


@pytest.fixture
def data(fray):
    fray.run("match", "walk", "house", "random", "--seed", 1, "--set", "turns=140", "--record", "r")
    return (fray.folder / "r").read_bytes()


def damage_of(fray, damaged):
    """The last tick that can be read, and what is said of the damage."""
    (fray.folder / "damaged").write_bytes(damaged)
    done = fray.run("replay", "info", "damaged", "--json")
    info = json.loads(done.stdout)
    assert info["damage"] in done.stderr
    return info["ticks"], info["damage"]


def flipped(data, place):
    return data[:place] + bytes([data[place] ^ 0x10]) + data[place + 1 :]


def test_all_chunks_before_a_cut_or_a_flipped_bit_are_kept(fray, data):
    replay = Replay(data)
    ends = replay.chunk_ends
    assert len(ends) >= 8
    for chunk, start, end in zip(replay.chunks[1:], ends[1:], ends[2:], strict=False):
        tick = chunk[-1].tick
        for place in (start, (start + end) // 2, end - 1):
            cut = f"the replay is cut short after tick {tick}"
            assert damage_of(fray, data[:place]) == (tick, cut)
            assert damage_of(fray, flipped(data, place))[0] == tick


@pytest.mark.parametrize(
    ("spoil", "what"), [(lambda data, place: data[:place], "cut short"), (flipped, "damaged")]
)
def test_the_page_shows_what_is_left_and_verify_fails(fray, data, spoil, what):
    whole, _ = page_of(fray, "r")
    tick, damage = damage_of(fray, spoil(data, len(data) - 10))
    assert (tick, damage) == (128, f"the replay is {what} after tick 128")
    page, messages = page_of(fray, "damaged")
    assert damage in messages
    assert (page["result"], page["damage"]) == (None, f"The replay is {what} after tick 128.")
    assert page["frames"][:-1] == whole["frames"][:128]
    assert page["streams"] == [stream[:129] for stream in whole["streams"]]
    refusal = fray.run("replay", "verify", "damaged", status=1).stderr
    assert f"{damage}; up to there, it agrees with the game" in refusal


def test_a_missing_chunk_stray_bytes_and_a_lone_header_are_damage(fray, data):
    ends = Replay(data).chunk_ends
    assert damage_of(fray, data[: ends[1]] + data[ends[2] :])[1].endswith("damaged after tick 4")
    assert "stray bytes" in damage_of(fray, data + b"\n")[1]
    assert "before its first tick" in damage_of(fray, data[: ends[0]])[1]
    assert page_of(fray, "damaged")[0]["frames"] == []


@pytest.mark.parametrize(
    ("spoil", "message"),
    [
        (lambda data: b"", "it is not a Fray replay"),
        (lambda data: b"<!doctype html>", "it is not a Fray replay"),
        (lambda data: data[:8], "within its header"),
        (lambda data: flipped(data, 30), "within its header"),
        (lambda data: data[:8] + b"\2" + data[9:], "format 2, from a later Fray"),
    ],
)
def test_a_file_without_a_whole_header_is_refused(fray, data, spoil, message):
    (fray.folder / "bad").write_bytes(spoil(data))
    for command in (["info", "bad"], ["verify", "bad"], ["export", "bad", "page.html"]):
        assert message in fray.run("replay", *command, status=1).stderr
    assert not (fray.folder / "page.html").exists()


def test_a_page_never_replaces_its_replay(fray, data):
    fray.run("replay", "export", "r", "./r", status=2)
    assert (fray.folder / "r").read_bytes() == data


@pytest.mark.parametrize("rounds", [40, pytest.param(1500, marks=pytest.mark.acceptance)])
def test_nonsense_behind_valid_checksums_crashes_nothing(fray, rounds):
    fray.run("match", "snake", "--players", 2, "--seed", 1, "--max-ticks", 6, "--record", "r")
    replay = read_replay(fray, "r")
    records = [record for chunk in replay.chunks for record in chunk] + replay.records(FRAME) * 3
    chance = random.Random(1)
    for _ in range(rounds):
        record = chance.choice(records)
        body, place = record.body, chance.randrange(len(record.body))
        nonsense = chance.choice([chance.randbytes(1), b"", b"\0", b"\xff" * 9 + b"\1"])
        record.body = body[:place] + nonsense + body[place + 1 :]
        (fray.folder / "bad").write_bytes(replay.encode())
        record.body = body
        for command in (["verify", "bad"], ["export", "bad", "/dev/null"]):
            done = subprocess.run(
                [PROGRAM, "replay", *command],
                cwd=fray.folder,
                env=fray.environment,
                capture_output=True,
                check=False,
            )
            assert done.returncode in (0, 1, 2), done.stderr
            assert b"the match's process" not in done.stderr, done.stderr
