import pytest
from contesting import bare_contest
from working import Nats, Worker, make_token


@pytest.fixture
def nats(fray, stack):
    return stack.enter_context(Nats(fray.folder))


@pytest.fixture
def hold(fray, nats, stack):
    """Starts a contest whose jobs go to the queue."""
    return lambda *flags, **keywords: stack.enter_context(
        bare_contest(fray, "--queue", nats.url, *flags, **keywords)
    )


@pytest.fixture
def contest(hold):
    return hold()


@pytest.fixture
def hire(fray, nats, stack):
    """Starts a worker for a contest, and waits until it has joined. Each must drain cleanly."""

    def start(contest, *flags, **keywords):
        worker = Worker(fray, contest.url, nats.url, make_token(contest), *flags, **keywords)
        return stack.enter_context(worker).await_joining()

    return start
