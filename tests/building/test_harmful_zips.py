"""Zips and folders that are damaged, too large or could do harm are refused."""

import json
import random
import struct
import subprocess

import pytest
from harness import PROGRAM
from parcels import (
    entries,
    folder_of,
    link,
    own_cache,
    python,
    refusal,
    told,
    whole_bot,
    write_game,
    zip_of,
)

BOT = python()


def assert_refused_unwritten(fray, name, complaint):
    bots = own_cache(fray)
    assert complaint in refusal(fray, name)
    assert entries(bots) == []
    assert [*fray.folder.rglob("evil*"), *fray.folder.parent.glob("evil*")] == []


@pytest.mark.filterwarnings("ignore:Duplicate name")
@pytest.mark.parametrize(
    ("names", "complaint"),
    [
        (["../evil"], "the path ../evil leaves the bot's folder"),
        (["a/../../evil"], "the path a/../../evil leaves"),
        (["..\\evil"], "the path ..\\evil leaves"),
        (["node_modules/../../evil"], "leaves the bot's folder"),
        (["../evil/"], "leaves the bot's folder"),
        (["/tmp/evil"], "the path /tmp/evil leaves"),
        (["C:\\evil"], "the path C:\\evil leaves"),
        (["\\\\server\\evil"], "leaves the bot's folder"),
        ([link("evil")], "bot.zip: evil is a link"),
        (["a", "a"], "bot.zip holds a twice"),
        (["a/b", "a\\b"], "bot.zip holds a/b twice"),
        (["a", "a.txt", "a/b"], "bot.zip holds a twice"),
        (["a/" * 300 + "b"], "past the limit of 512 bytes"),
        (["a" * 256], "of 255 for one name"),
        ([str(number) for number in range(4096)], "more than the limit of 4096 files"),
        ([f"{number}/{'a/' * 99}b" for number in range(41)], "files or 4096 folders"),
    ],
    ids=lambda value: "" if isinstance(value, list) else value,
)
def test_a_harmful_zip_is_refused_before_anything_is_written(fray, names, complaint):
    name = zip_of(fray, [("main.py", BOT), *((each, "x") for each in names)])
    assert_refused_unwritten(fray, name, complaint)


def test_a_zip_that_unpacks_past_the_limit_is_refused(fray):
    name = zip_of(fray, {"main.py": BOT, "a": bytes(65 << 20), "b": bytes(64 << 20)})
    assert_refused_unwritten(fray, name, "b takes the bot's files past the limit of 128 MiB")


def test_a_zip_that_is_itself_past_the_limit_is_refused(fray):
    with open(fray.folder / "bot.zip", "wb") as file:
        file.truncate((128 << 20) + 1)
    assert_refused_unwritten(fray, "bot.zip", "bot.zip is larger than the limit of 128 MiB")


# A field's place in an entry's header in the central directory, and what is put there.
@pytest.mark.parametrize(
    ("place", "patch", "complaint"),
    [
        (
            24,
            struct.pack("<I", 10),
            "cannot unpack data: it is not of the size that the zip states",
        ),
        (24, struct.pack("<I", 2_000_000), "it is not of the size that the zip states"),
        (24, struct.pack("<I", 2**32 - 2), "past the limit of 128 MiB"),
        (16, b"\0\0\0\0", "cannot unpack data: CRC error"),
        (8, b"\1\0", "data is encrypted; make the zip again without a password"),
        (10, b"\x63\x63", "cannot unpack data: Compression method not supported"),
    ],
    ids=["smaller", "larger", "huge", "checksum", "encrypted", "method"],
)
def test_a_zip_that_lies_or_cannot_be_read_is_refused(fray, place, patch, complaint):
    path = fray.folder / zip_of(fray, {"main.py": BOT, "data": bytes(1_000_000)})
    data = bytearray(path.read_bytes())
    start = data.rindex(b"PK\1\2") + place
    data[start : start + len(patch)] = patch
    path.write_bytes(data)
    assert_refused_unwritten(fray, path.name, complaint)


@pytest.mark.parametrize("size", [0, 3, 150])
def test_a_zip_that_was_cut_short_is_refused(fray, size):
    path = fray.folder / zip_of(fray, whole_bot("python"))
    path.write_bytes(path.read_bytes()[:size])
    assert_refused_unwritten(fray, path.name, "bot.zip: it is not a zip, or it was cut short")


def test_a_folder_of_too_many_files_is_refused_only_where_it_must_be_copied(fray):
    folder_of(fray, {"main.py": BOT} | {f"{n % 50}/{n}": "" for n in range(4200)})
    assert told(fray, "bot") == 42
    assert "bot holds more than the limit of 4096 files" in refusal(fray, "bot", "--sandbox")


def test_no_damage_to_a_zip_makes_it_play_wrongly_or_crashes_fray(fray):
    path = fray.folder / zip_of(fray, whole_bot("python"))
    whole, chance = path.read_bytes(), random.Random(3)
    command = [PROGRAM, "match", write_game(fray), path, "--turn-ms", "0", "--json"]
    statuses = set()
    for _ in range(30):
        damaged = bytearray(whole)
        damaged[chance.randrange(len(whole))] ^= 1 << chance.randrange(8)
        path.write_bytes(damaged)
        done = subprocess.run(
            command, cwd=fray.folder, env=fray.environment, capture_output=True, check=False
        )
        statuses.add(done.returncode)
        if done.returncode == 0:  # A damaged name is a missing file, and so a miss.
            assert json.loads(done.stdout)["players"][0]["score"] in (42, -1)
    assert statuses == {0, 1}
