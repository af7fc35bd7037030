"""A worker that reaches its server through each proxy of the guide."""

import pytest
from contesting import bot_of_size, sleeping
from proxying import PROXIES, Proxy
from serving import wait_for
from working import Worker, make_token, workers_of


@pytest.mark.acceptance
@pytest.mark.parametrize("kind", PROXIES)
def test_a_worker_fetches_a_large_bot_and_plays_on_across_a_restart(kind, fray, nats, hold, stack):
    contest = hold("--behind-proxy")
    proxy = stack.enter_context(Proxy(kind, contest))
    front = proxy.front()
    settings = proxy.certificate.with_name("worker.conf")
    settings.write_text(f"server-cert = {proxy.certificate.name}\n")
    with Worker(fray, proxy.url, nats.url, make_token(front), "--config", settings) as worker:
        worker.await_joining()
        (heavy,) = front.enrol(1)
        assert front.upload(heavy.token, bot_of_size(8 << 20, bid=70))["status"] == "ready"
        front.field(10, **sleeping(0.1))
        number = front.start_round(matches=12)
        wait_for(lambda: front.round(number)["finished"])

        contest.stop()
        assert front.request("GET", "/healthz").status == 502
        hold("--behind-proxy", "--listen", f"127.0.0.1:{contest.port}", data=contest.data)
        front.await_round(number)
        assert front.standings() == [(1, 12, 0, 0), (2, 0, 0, 12)]
        assert workers_of(front)[worker.name]["finished"] > 0
        assert front.failures() == []
