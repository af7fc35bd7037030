"""Runs each fuzzer's own corpus: its seeds, and the inputs that once broke something."""

import pytest
from fuzz import CORPUS, targets
from harness import TEST_BUILD


@pytest.mark.parametrize("target", targets())
def test_no_input_of_the_corpus_breaks_its_parser(fray, target):
    inputs = sorted((CORPUS / target).iterdir())
    assert inputs

    done = fray.run(f"--target={target}", *inputs, program=TEST_BUILD / "fuzzer")

    assert done.stdout.splitlines() == [str(each) for each in inputs]
