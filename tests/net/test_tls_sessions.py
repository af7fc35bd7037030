"""TLS on the one port: its versions, its choice of protocol, and its records."""

import contextlib
import ssl

import pytest
from websockets.sync.client import connect
from wire import HEALTHY, SIGN_IN, Wire, head, post, split, waiting_match
from wire_http2 import Wire2
from wire_socket import action

ALERT = 21  # A record's type.


def context_for(server, newest=ssl.TLSVersion.TLSv1_3):
    context = ssl.create_default_context(cafile=server.certificate)
    context.maximum_version = newest
    return context


class Records:
    """A TLS client whose records pass through the test's hands."""

    def __init__(self, server, wire, seed=0):
        self.wire, self.seed = wire, seed
        self.incoming, self.outgoing = ssl.MemoryBIO(), ssl.MemoryBIO()
        self.tls = context_for(server).wrap_bio(self.incoming, self.outgoing, False, "localhost")
        self.complete(self.tls.do_handshake)

    def complete(self, step):
        while True:
            with contextlib.suppress(ssl.SSLWantReadError):
                return step()
            if self.outgoing.pending:
                self.wire.send(*split(self.outgoing.read(), self.seed))
            assert self.wire.input.peek(1), "the connection has ended"
            self.incoming.write(self.wire.input.read1())

    def read(self):
        return self.complete(lambda: self.tls.read(16384))


@pytest.mark.parametrize(
    ("offered", "chosen"),
    [(["http/1.1"], "http/1.1"), (["spdy/3", "http/1.1"], "http/1.1"), ([], None)],
    ids=str,
)
def test_a_client_that_offers_no_http2_gets_http1(server, offered, chosen):
    with Wire(server, True, offered) as wire:
        assert (wire.socket.selected_alpn_protocol(), wire.is_usable()) == (chosen, True)


@pytest.mark.parametrize("version", [ssl.TLSVersion.TLSv1_2, ssl.TLSVersion.TLSv1_3])
def test_http2_is_chosen_in_either_version_of_tls(server, version):
    with Wire2(server, context_for(server, version)) as wire:
        assert wire.socket.version() == version.name.replace("_", ".")
        assert (wire.socket.selected_alpn_protocol(), wire.is_usable()) == ("h2", True)


@pytest.mark.filterwarnings("ignore:ssl.TLSVersion")
def test_an_older_version_is_told_so(server):
    context = context_for(server, ssl.TLSVersion.TLSv1_1)
    context.minimum_version = ssl.TLSVersion.TLSv1
    context.set_ciphers("ALL:@SECLEVEL=0")
    with pytest.raises(ssl.SSLError, match="ALERT_PROTOCOL_VERSION"):
        Wire(server, context)


def test_a_cipher_that_http2_forbids_is_refused(server):
    context = context_for(server, ssl.TLSVersion.TLSv1_2)
    context.set_ciphers("ECDHE-ECDSA-AES128-SHA256")
    with pytest.raises(ssl.SSLError, match="ALERT_HANDSHAKE_FAILURE"):
        Wire(server, context)


@pytest.mark.parametrize("seed", range(3))
def test_records_mean_the_same_wherever_they_are_split(server, seed):
    with Wire(server) as wire:
        records = Records(server, wire, seed)
        for piece in split(post("/api/session", SIGN_IN), seed, 5):
            records.tls.write(piece)
        assert b'"admin":true' in records.read()


def test_a_request_that_comes_with_the_close_is_still_answered(server):
    with Wire(server) as wire:
        records = Records(server, wire)
        records.tls.write(head("GET /healthz"))
        with pytest.raises(ssl.SSLWantReadError):
            records.tls.unwrap()
        assert records.read().endswith(HEALTHY)


def test_a_forged_record_gets_an_alert_and_no_answer(server):
    with Wire(server) as wire:
        records = Records(server, wire)
        records.tls.write(head("GET /healthz"))
        sent = bytearray(records.outgoing.read())
        sent[-1] ^= 1
        wire.send(sent)
        with pytest.raises(ssl.SSLError, match="BAD_RECORD_MAC"):
            records.read()
        assert wire.rest() == b""


def test_a_hello_that_makes_no_sense_gets_an_alert(server):
    with Wire(server) as wire:
        wire.send(b"\x16\x03\x01\0\x08\x01\0\0\x04what")
        assert wire.rest()[0] == ALERT


def test_a_stock_websocket_client_talks_over_tls(server):
    path, token = waiting_match(server)
    with connect(
        f"wss://{server.host}:{server.port}{path}/play",
        ssl=context_for(server),
        additional_headers={"Authorization": f"Bearer {token}"},
    ) as socket:
        socket.send(action().decode())
        assert "needs a `tick`" in socket.recv(10)
    assert socket.close_code == 1000
