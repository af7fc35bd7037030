"""gRPC's framing, on the reflection service, which quotes each request in its answer."""

import gzip
import struct

import grpc
import pytest
from grpc_reflection.v1alpha import reflection_pb2, reflection_pb2_grpc
from h2.errors import ErrorCodes
from wire import WAIT, split
from wire_http2 import REFLECTION, Wire2, data, message

OK, DEADLINE_EXCEEDED, RESOURCE_EXHAUSTED, UNIMPLEMENTED, INTERNAL = "0", "4", "8", "12", "13"
MOST = 4 << 10


def request(host):
    return reflection_pb2.ServerReflectionRequest(host=host).SerializeToString()


def hosts_in(body):
    hosts = []
    while body:
        flag, size = struct.unpack_from(">BI", body)
        assert (flag, len(body) >= 5 + size) == (0, True)
        answer = reflection_pb2.ServerReflectionResponse.FromString(bytes(body[5 : 5 + size]))
        hosts.append(answer.original_request.host)
        body = body[5 + size :]
    return hosts


def outcome(wire, *pieces, end=True, headers=()):
    """A call whose request is these DATA frames."""
    number = wire.call(*headers)
    wire.send(b"".join(data(number, piece) for piece in pieces))
    if end:
        wire.send(data(number, b"", end=True))
    return wire.finished(number)


@pytest.mark.parametrize("cuts", [0, 3, 40, 900])
def test_messages_are_the_same_however_frames_cut_them(server, tls, cuts):
    hosts = ["first", "", "x" * 300, "", "last"]
    sent = b"".join(message(request(host)) for host in hosts)
    with Wire2(server, tls) as wire:
        stream = outcome(wire, *split(sent, cuts, cuts))
    assert hosts_in(stream.body) == hosts
    assert stream.heads[0]["content-type"] == "application/grpc"
    assert stream.heads[1] == {"grpc-status": OK}


def test_calls_on_one_connection_keep_their_pieces_apart(server):
    with Wire2(server) as wire:
        sent = {wire.call(): message(request(host)) for host in ("one", "two")}
        for at in range(len(sent[1])):
            wire.send(b"".join(data(number, each[at : at + 1]) for number, each in sent.items()))
        wire.send(data(1, b"", end=True) + data(3, b"", end=True))
        assert [hosts_in(wire.finished(number).body) for number in sent] == [["one"], ["two"]]


def test_a_message_may_fill_the_limit(server):
    full = request("x" * (MOST - 3))
    with Wire2(server) as wire:
        assert (len(full), outcome(wire, message(full)).headers["grpc-status"]) == (MOST, OK)


@pytest.mark.parametrize("size", [MOST + 1, 2**32 - 1])
@pytest.mark.parametrize("cuts", [0, 4])
def test_an_oversized_message_is_refused_by_its_prefix_alone(server, size, cuts):
    with Wire2(server) as wire:
        stream = outcome(wire, *split(struct.pack(">BI", 0, size), 0, cuts), end=False)
        assert stream.headers["grpc-status"] == RESOURCE_EXHAUSTED
        assert f"{size} bytes is larger than the limit of {MOST}" in stream.headers["grpc-message"]
        assert wire.is_usable()
        assert stream.reset == ErrorCodes.NO_ERROR  # Which tells the client to stop sending.


@pytest.mark.parametrize("kept", [1, 4, 5, 8])
def test_a_request_that_ends_within_a_message_is_an_error(server, kept):
    with Wire2(server) as wire:
        stream = outcome(wire, message(request("whole"))[:kept])
    assert (stream.body, stream.headers["grpc-status"]) == (b"", INTERNAL)


def test_a_compressed_message_is_told_what_is_accepted(server):
    packed = message(gzip.compress(request("host")), flag=1)
    with Wire2(server) as wire:
        headers = outcome(wire, packed, headers=[("grpc-encoding", "gzip")]).headers
    assert (headers["grpc-status"], headers["grpc-accept-encoding"]) == (UNIMPLEMENTED, "identity")


@pytest.mark.parametrize(
    ("flag", "headers"),
    [(1, []), (1, [("grpc-encoding", "identity")]), (2, [("grpc-encoding", "gzip")])],
    ids=str,
)
def test_a_flag_that_no_encoding_explains_is_an_error(server, flag, headers):
    with Wire2(server) as wire:
        stream = outcome(wire, message(request("host"), flag), headers=headers)
    assert stream.headers["grpc-status"] == INTERNAL


def test_an_encoding_that_is_named_and_not_used_does_no_harm(server):
    with Wire2(server) as wire:
        stream = outcome(wire, message(request("host")), headers=[("grpc-encoding", "gzip")])
    assert (hosts_in(stream.body), stream.headers["grpc-status"]) == (["host"], OK)


@pytest.mark.parametrize("timeout", ["1n", "900u", "20m"])
def test_a_call_ends_at_its_deadline_even_if_its_client_does_not_cancel_it(server, timeout):
    with Wire2(server) as wire:
        patient = wire.call(("grpc-timeout", "99999999H"))
        stream = outcome(wire, end=False, headers=[("grpc-timeout", timeout)])
        assert stream.headers["grpc-status"] == DEADLINE_EXCEEDED
        wire.send(data(patient, b"", end=True))
        assert wire.finished(patient).headers["grpc-status"] == OK


@pytest.mark.parametrize("timeout", ["", "5", "S", "5s", "-1S", "123456789S", "1SS"])
def test_a_timeout_that_cannot_be_read_is_an_error(server, timeout):
    with Wire2(server) as wire:
        headers = outcome(wire, headers=[("grpc-timeout", timeout)]).headers
    assert (headers["grpc-status"], "grpc-timeout" in headers["grpc-message"]) == (INTERNAL, True)


@pytest.mark.parametrize(
    ("ending", "status"),
    [("+proto", OK), ("+proto;a=b", OK), (";a=b", OK), ("+json", UNIMPLEMENTED)],
)
def test_only_protobuf_is_read_as_protobuf(server, ending, status):
    with Wire2(server) as wire:
        number = wire.open(REFLECTION, ("content-type", "application/grpc" + ending), method="POST")
        assert wire.finished(number).headers["grpc-status"] == status


def test_oversized_metadata_is_refused_in_grpcs_own_terms(server):
    with Wire2(server) as wire:
        stream = wire.finished(wire.call(("name", "x" * (32 << 10))))
    assert (len(stream.heads), stream.status) == (1, 200)
    assert stream.headers["grpc-status"] == RESOURCE_EXHAUSTED


@pytest.mark.parametrize(
    ("size", "compression", "code"),
    [
        (2 << 20, None, grpc.StatusCode.RESOURCE_EXHAUSTED),
        (1000, grpc.Compression.Gzip, grpc.StatusCode.UNIMPLEMENTED),
    ],
)
def test_a_stock_client_understands_the_refusal(server, size, compression, code):
    sent = reflection_pb2.ServerReflectionRequest(host="x" * size)
    with grpc.insecure_channel(f"{server.host}:{server.port}", compression=compression) as channel:
        call = reflection_pb2_grpc.ServerReflectionStub(channel).ServerReflectionInfo
        assert call(iter([sent]), timeout=WAIT).code() == code
