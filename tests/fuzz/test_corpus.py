"""Runs each fuzzer's own corpus: its seeds, and the inputs that once broke something."""

import pytest
from fuzz import CORPUS, targets
from harness import TEST_BUILD

ASSET_TARGETS = ["actors", "bsp", "map", "model", "sprite", "tiled", "wad", "ways"]


def corpus_of(target):
    inputs = sorted((CORPUS / target).iterdir())
    assert inputs
    return inputs


def rerun(fray, target, inputs):
    """The names of the inputs that the fuzzer ran."""
    return fray.run(
        f"--target={target}", *inputs, program=TEST_BUILD / "fuzzer"
    ).stdout.splitlines()


@pytest.mark.parametrize("target", targets())
def test_no_input_of_the_corpus_breaks_its_parser(fray, target):
    inputs = [str(each) for each in corpus_of(target)]
    assert rerun(fray, target, inputs) == inputs


@pytest.mark.acceptance
@pytest.mark.parametrize("target", ASSET_TARGETS)
def test_a_file_cut_at_any_length_is_refused_in_words_or_sound(fray, target):
    """A seed may hold several files, and so each of them is cut everywhere."""
    for seed in corpus_of(target):
        whole = seed.read_bytes()
        names = [str(length) for length in range(len(whole))]
        for name in names:
            (fray.folder / name).write_bytes(whole[: int(name)])

        assert rerun(fray, target, names) == names, seed.name
