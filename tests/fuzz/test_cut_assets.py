"""Cuts each seed of the assets' fuzzers at every length, so each file in it is cut everywhere."""

import pytest
from fuzz import CORPUS
from harness import TEST_BUILD


@pytest.mark.acceptance
@pytest.mark.parametrize(
    "target", ["actors", "bsp", "map", "model", "sprite", "tiled", "wad", "ways"]
)
def test_a_file_cut_at_any_length_is_refused_in_words_or_sound(fray, target):
    for seed in sorted((CORPUS / target).iterdir()):
        whole = seed.read_bytes()
        names = [str(length) for length in range(len(whole))]
        for name in names:
            (fray.folder / name).write_bytes(whole[: int(name)])

        done = fray.run(f"--target={target}", *names, program=TEST_BUILD / "fuzzer")

        assert done.stdout.splitlines() == names, seed.name
