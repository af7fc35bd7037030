"""A cluster of NATS outlasts the loss of a node, and so does a round on it."""

import pytest
from contesting import bare_contest
from proxying import free_ports
from serving import wait_for
from working import Nats, Worker, make_token, queue_of


@pytest.fixture
def nodes(fray, stack):
    """By name."""
    routes = {f"node{port}": f"nats://127.0.0.1:{port}" for port in free_ports(3)}
    together = "--cluster_name", "three", "--routes", ",".join(routes.values())
    return {
        name: stack.enter_context(Nats(fray.folder, "--name", name, "--cluster", route, *together))
        for name, route in routes.items()
    }


@pytest.mark.acceptance
def test_a_round_is_played_after_the_node_that_leads_its_stream_is_lost(fray, nodes, stack):
    urls = ",".join(node.url for node in nodes.values())
    contest = stack.enter_context(bare_contest(fray, "--queue", urls))
    wait_for(lambda: queue_of(contest)["connected"])
    stack.enter_context(Worker(fray, contest.url, urls, make_token(contest))).await_joining()
    contest.field(10, 20)
    stream = next(iter(nodes.values())).ask(f"$JS.API.STREAM.INFO.{queue_of(contest)['stream']}")
    nodes[stream["cluster"]["leader"]].kill()

    played = contest.await_round(contest.start_round())
    assert (played["finished"], played["aborted"]) == (2, 0)
    assert contest.standings() == [(2, 2, 0, 0), (1, 0, 0, 2)]
