"""A build that breaks a limit is refused, and leaves nothing behind. Each ends by itself too."""

import time

import pytest
from harness import FREE_OR_CONFINED
from parcels import entries, own_cache, refusal, set_languages, write_game

BUILD_SECONDS = 120


def builder(fray, script):
    """A bot whose build is this shell script, which is given the product's path."""
    row = {"entry": "main.sh", "build": ["sh", "{entry}", "{product}"], "product": "bot"}
    set_languages(fray, {"shell": row | {"run": ["{product}"]}})
    return fray.write("main.sh", script)


def test_a_confined_build_cannot_take_more_than_its_memory(fray):
    # dd allocates a whole block, and touches none of it here.
    script = "for size in 1G 3G; do dd if=/dev/null bs=$size 2>&1 || exit; echo got $size; done"
    errors = refusal(fray, builder(fray, script), "--sandbox")
    assert "got 1G" in errors
    assert "got 3G" not in errors
    assert errors.endswith("cannot build main.sh: the compiler exited with status 1\n")


@FREE_OR_CONFINED
def test_a_builds_messages_are_cut_short(fray, flags):
    errors = refusal(fray, builder(fray, "yes | head -c 5000000; exit 1"), *flags)
    assert "(cut short at 64 KiB)" in errors
    assert len(errors) < 65 << 10


def test_a_program_past_the_limit_is_not_kept(fray):
    bots = own_cache(fray)
    errors = refusal(fray, builder(fray, 'truncate -s 257M "$1"'))
    assert errors.endswith("cannot build main.sh: the compiler produced more than 256 MiB\n")
    (entry,) = entries(bots)
    assert [path.name for path in entry.iterdir()] == ["bot"]


@pytest.mark.acceptance
def test_a_confined_build_is_stopped_at_its_time(fray):
    game, bot = write_game(fray), builder(fray, f"sleep {2 * BUILD_SECONDS}")
    start = time.monotonic()
    done = fray.run("match", game, bot, "--sandbox", status=1, timeout=BUILD_SECONDS + 30)
    assert done.stderr.endswith(f"the compiler took more than {BUILD_SECONDS} s\n")
    assert time.monotonic() - start >= BUILD_SECONDS
