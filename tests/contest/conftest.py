import contextlib

import pytest
from contesting import Contest


@pytest.fixture
def hold(fray):
    """Starts a contest in the test's folder. Each must stop cleanly."""
    with contextlib.ExitStack() as stack:
        yield lambda *flags, **keywords: stack.enter_context(Contest(fray, *flags, **keywords))


@pytest.fixture
def contest(hold):
    return hold()
