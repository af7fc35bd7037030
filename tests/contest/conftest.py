import contextlib

import pytest
from contesting import bare_contest


@pytest.fixture
def hold(fray):
    """Starts a contest in the test's folder. Each must stop cleanly."""
    with contextlib.ExitStack() as stack:
        yield lambda *flags, **keywords: stack.enter_context(bare_contest(fray, *flags, **keywords))


@pytest.fixture
def contest(hold):
    return hold()
