"""An answer that is lost, a NATS that drops what it is sent, and too few descriptors."""

import contextlib
import re
import select
import signal
import socket
import socketserver
import threading

import pytest
from contesting import Contest, bidder
from serving import wait_for
from working import Nats, Worker, make_token, warnings_of, workers_of


class LossyRelay(socketserver.ThreadingTCPServer):
    """Stands before a server, and hangs up in place of its first answers to a ticket."""

    daemon_threads = True

    def __init__(self, server, losses):
        super().__init__(("127.0.0.1", 0), None)
        self.target, self.losses = (server.host, server.port), losses
        self.url = f"http://127.0.0.1:{self.server_address[1]}"
        threading.Thread(target=self.serve_forever, args=(0.02,)).start()

    def __exit__(self, *_):
        self.shutdown()
        self.server_close()

    def finish_request(self, worker, _):
        with contextlib.suppress(OSError), socket.create_connection(self.target) as server:
            while data := (source := select.select([worker, server], [], [])[0][0]).recv(1 << 16):
                (server if source is worker else worker).sendall(data)
                if self.losses and re.match(rb"POST /api/work/\w+/jobs/", data):
                    self.losses -= 1
                    server.recv(1)
                    return


def test_a_job_whose_assignment_was_lost_on_the_way_is_still_played(fray, nats, hold, stack):
    contest = hold()
    relay = stack.enter_context(LossyRelay(contest, losses=3))
    worker = stack.enter_context(Worker(fray, relay.url, nats.url, make_token(contest)))
    contest.field(10)
    assert relay.losses == 0
    assert contest.failures() == []
    assert workers_of(contest)[worker.name]["finished"] == 1


@pytest.mark.acceptance
def test_a_worker_with_many_jobs_raises_its_limit_of_descriptors(contest, hire):
    worker = hire(contest, "--jobs", 100, prefix=["prlimit", "--nofile=300:"])
    contest.field(10, 20)
    assert contest.play_round(matches=4)["aborted"] == 0
    assert contest.failures() == []
    assert worker.log.splitlines()[1:] == []


def forbidding(fray, stack, subject):
    """A NATS on which nobody may publish there."""
    permissions = f'{{publish: {{deny: ["{subject}"]}}}}'
    users = f"authorization {{users: [{{user: a, password: b, permissions: {permissions}}}]}}"
    fray.write("nats.conf", f"{users}\nno_auth_user: a\njetstream {{store_dir: '{fray.folder}'}}\n")
    flags = "--config", fray.folder / "nats.conf"  # A reload would forget the flag --jetstream.
    return stack.enter_context(Nats(fray.folder, *flags, jetstream=False))


@pytest.mark.acceptance
def test_the_admin_is_told_of_a_nats_that_drops_tickets_until_it_keeps_them(fray, stack):
    nats = forbidding(fray, stack, "fray.>")
    contest = stack.enter_context(Contest(fray, "--queue", nats.url))
    stack.enter_context(Worker(fray, contest.url, nats.url, make_token(contest))).await_joining()
    (person,) = contest.enrol(1)
    contest.send(person.token, bidder(10))
    assert (
        "may publish to fray.fray_" in wait_for(lambda: warnings_of(contest), 20)["jobs must wait"]
    )

    settings = fray.folder / "nats.conf"
    settings.write_text(settings.read_text().replace("fray.>", "other.>"))
    nats.process.send_signal(signal.SIGHUP)
    wait_for(lambda: not warnings_of(contest), 10)
    assert contest.verdict(person.token)["status"] == "ready"


@pytest.mark.acceptance
def test_a_worker_says_that_it_may_not_take_tickets(fray, stack):
    nats = forbidding(fray, stack, "$JS.API.CONSUMER.MSG.NEXT.>")
    contest = stack.enter_context(Contest(fray, "--queue", nats.url))
    worker = stack.enter_context(Worker(fray, contest.url, nats.url, make_token(contest)))
    wait_for(lambda: 'Violation for Publish to "$JS.API.CONSUMER.MSG.NEXT.' in worker.log, 20)
