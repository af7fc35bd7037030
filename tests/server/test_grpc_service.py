"""What docs/protocol.md promises of the gRPC service, seen through grpcio."""

import pytest
from grpc import StatusCode
from serving import Server, wait_for
from stock_grpc import MISSED, Call, as_holder, fails_with, generate, open_channel, write_tally


@pytest.fixture(scope="module")
def server(home):
    with Server(home, *write_tally(home)) as started:
        yield started


@pytest.fixture(scope="module")
def tally(server):
    return generate(server.fray, "games/tally")


class Seat:
    """The first seat of a new match."""

    def __init__(self, server, tally, channel, seats=("remote",), **members):
        self.server, self.tally, self.channel = server, tally, channel
        self.stub = tally.Stub(channel)
        created = server.create("tally", list(seats), **members)
        self.match_id = created["id"]
        self.tokens = [seat.get("token") for seat in created["seats"]]

    def holder(self, seat=1, **keywords):
        return as_holder(self.tokens[seat - 1], **keywords)

    def join(self, schema="", **keywords):
        return self.stub.Join(self.tally.JoinRequest(schema=schema), **self.holder(**keywords))

    def act(self, number, **keywords):
        action = self.tally.PlayerAction(number=number)
        return self.stub.DoAction(action, **self.holder(**keywords))

    def play(self, **keywords):
        """Its actions are numbers, or bytes as they go on the wire."""
        method = self.channel.stream_stream(
            "/fray.tally.Game/Play", self.encode, self.tally.Turn.FromString
        )
        return Call(method, **self.holder(**keywords))

    def encode(self, action):
        if isinstance(action, bytes):
            return action
        return self.tally.PlayerAction(number=action).SerializeToString()

    @property
    def match(self):
        return self.server.match(self.match_id)

    def wait_until_connected(self, connected=True):
        wait_for(lambda: self.match["seats"][0]["connected"] == connected)


@pytest.fixture
def new_seat(server, tally):
    with open_channel(server) as channel:
        yield lambda *seats, **members: Seat(server, tally, channel, *seats, **members)


@pytest.fixture
def seat(new_seat):
    return new_seat()


def test_turns_carry_the_clock_and_the_last_one_the_result(new_seat):
    seat = new_seat(["remote", "house"], turn_ms=50000)
    first = seat.join()
    assert (first.tick, first.seat, first.done) == (0, 1, False)
    assert 0 < first.time_ms <= 50000
    *_, last = (seat.act(number) for number in (1, 2, 3))
    assert (last.tick, last.done, last.state.taken) == (3, True, [1, 2, 3])
    assert last.result == last.Result(
        end="finished", reason="three taken", scores=[2.5, 0], ranks=[1, 2]
    )


def test_a_wrong_unary_action_gets_its_reason_and_leaves_the_turn_open(seat):
    seat.join()
    for number, reason in [(7, "seven is unlucky"), (10, "PlayerAction.number")] * 3:
        with fails_with(StatusCode.INVALID_ARGUMENT, reason):
            seat.act(number)
    garbled = seat.channel.unary_unary("/fray.tally.Game/DoAction")
    with fails_with(StatusCode.INVALID_ARGUMENT, "not well-formed"):
        garbled(b"\xff", **seat.holder())
    assert seat.act(1).state.taken == [1]


def test_a_wrong_streamed_action_repeats_the_turn_three_times_and_is_then_a_miss(seat):
    stream = seat.play()
    stream.receive()
    turns = [stream.exchange(number) for number in (7, 1, 7, 7, 7, 7)]
    assert [turn.tick for turn in turns] == [0, 1, 1, 1, 1, 2]
    assert ["seven is unlucky" in turn.last_miss for turn in turns] == [True, False, *[True] * 4]
    assert turns[-1].state.taken == [1, MISSED]


def test_a_strict_stream_misses_at_once(seat):
    stream = seat.play(strict="1")
    stream.receive()
    turn = stream.exchange(7)
    assert (turn.state.taken, turn.last_miss) == ([MISSED], "seven is unlucky")


def test_field_2047_passes_the_turn_with_a_reason(seat):
    stream = seat.play()
    stream.receive()
    turn = stream.exchange(b"\xfa\x7f\x07no idea")
    assert (turn.state.taken, turn.last_miss) == ([MISSED], "no idea")


def test_actions_that_are_sent_ahead_answer_the_turns_in_order(seat):
    stream = seat.play()
    for number in (3, 1, 2):
        stream.send(number)
    stream.hang_up()
    assert [turn.state.taken for turn in stream.rest()] == [[], [3], [3, 1], [3, 1, 2]]


@pytest.mark.acceptance
def test_a_late_answer_is_not_taken_for_a_later_turn(new_seat):
    seat = new_seat(turn_ms=600)
    stream = seat.play()
    stream.receive()
    wait_for(lambda: seat.match.get("tick", 3) >= 1)
    turn = stream.exchange(9)
    while not turn.done:
        turn = stream.exchange(turn.tick)
    assert turn.state.taken[0] == MISSED
    assert all(taken in (tick, MISSED) for tick, taken in enumerate(turn.state.taken))


def test_a_new_stream_takes_the_seat_and_its_open_turn(seat):
    old = seat.play()
    old.receive()
    old.exchange(1)
    new = seat.play()
    assert new.receive().state.taken == [1]
    with fails_with(StatusCode.ABORTED):
        old.receive()
    assert new.exchange(2).state.taken == [1, 2]


def test_a_cancelled_stream_leaves_the_turn_for_the_next(seat):
    stream = seat.play()
    stream.receive()
    stream.call.cancel()
    seat.wait_until_connected(False)
    assert seat.join().tick == 0
    assert seat.act(5).state.taken == [5]


def test_join_may_be_followed_by_play_and_play_by_join(seat):
    seat.join()
    seat.act(1)
    stream = seat.play()
    assert stream.receive().state.taken == [1]
    assert stream.exchange(2).state.taken == [1, 2]
    assert seat.join().state.taken == [1, 2]
    with fails_with(StatusCode.ABORTED):
        stream.receive()
    assert seat.act(3).state.taken == [1, 2, 3]


def test_a_join_that_runs_past_its_deadline_can_be_made_again(new_seat):
    seat = new_seat(["remote", "remote"])
    with fails_with(StatusCode.DEADLINE_EXCEEDED):
        seat.join(timeout=0.2)
    other = seat.play(seat=2)
    assert seat.join().tick == 0
    for number in (1, 2, 3):
        seat.act(number)
    (last,) = other.rest()
    assert (last.done, last.seat, last.state.taken) == (True, 2, [1, 2, 3])


def test_a_stream_gets_its_head_before_the_match_starts_and_may_name_its_player(new_seat):
    seat = new_seat(["remote", "remote"])
    stream = seat.play(name="Zo%C3%AB%20%3Cb%3E")
    stream.call.initial_metadata()
    assert seat.match["status"] == "waiting"
    assert seat.match["seats"][0]["name"] == "Zoë <b>"


def test_a_stale_fingerprint_is_told_to_update_and_takes_nothing_over(server, seat):
    fingerprint = server.get("/api/games/tally")["schema"]
    stream = seat.play(schema=fingerprint)
    stream.receive()
    with fails_with(StatusCode.FAILED_PRECONDITION, "SDK"):
        seat.join(schema="0" * 16)
    with fails_with(StatusCode.FAILED_PRECONDITION, "SDK"):
        seat.play(schema="0" * 16).receive()
    with fails_with(StatusCode.FAILED_PRECONDITION):
        seat.channel.unary_unary("/fray.snake.Game/Join")(b"", **seat.holder())
    assert stream.exchange(1).state.taken == [1]


def test_a_pasted_token_may_have_a_space_after_it_and_an_empty_one_is_missing(seat):
    request = seat.tally.JoinRequest()
    with fails_with(StatusCode.UNAUTHENTICATED):
        seat.stub.Join(request, **as_holder(""))
    assert seat.stub.Join(request, **as_holder(seat.tokens[0] + " ")).seat == 1


def test_only_a_seats_own_token_is_taken(server, seat):
    request = seat.tally.JoinRequest()
    with fails_with(StatusCode.UNAUTHENTICATED):
        seat.stub.Join(request)
    with fails_with(StatusCode.UNAUTHENTICATED):
        seat.stub.Join(request, **as_holder(seat.tokens[0] + "x"))
    with fails_with(StatusCode.UNIMPLEMENTED):
        seat.channel.unary_unary("/fray.tally.Game/Resign")(b"", **seat.holder())
    assert seat.match["status"] == "waiting"


def test_after_the_end_every_call_gets_the_last_turn(server, seat):
    seat.join()
    for number in (1, 2, 3):
        seat.act(number)
    server.wait_until_ended(seat.match_id)
    for turn in [seat.join(), seat.act(1), *seat.play().rest()]:
        assert (turn.done, turn.tick, turn.result.scores) == (True, 3, [2.5])


def test_an_aborted_match_ends_a_stream_with_no_state(server, seat):
    stream = seat.play()
    stream.receive()
    assert server.cancel(seat.match_id).status == 200
    (last,) = stream.rest()
    assert (last.done, last.result.end, last.HasField("state")) == (True, "aborted", False)
