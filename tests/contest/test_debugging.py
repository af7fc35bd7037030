"""A participant's own matches: debug ones, for a bot on their machine, and those they order."""

import time

import grpc
import pytest
from contesting import bidder, bids, scores_by_name
from stock_grpc import Call, as_holder, fails_with, generate, open_channel

Status = grpc.StatusCode


@pytest.fixture
def game(fray, contest):
    messages = generate(fray, "bids")
    with open_channel(contest) as channel:
        messages.stub = messages.Stub(channel)
        yield messages


def latest(contest, person):
    return contest.get("/api/me", person.token)["debug"]


def test_unary_calls_play_the_test_opponent(contest, game):
    (person,) = contest.enrol(1)
    contest.upload(contest.admin, bidder(70))
    holder = as_holder(person.token, name="Cheat")
    with fails_with(Status.FAILED_PRECONDITION, "Join first"):
        game.stub.DoAction(game.PlayerAction(bid=1), **holder)
    turn = game.stub.Join(game.JoinRequest(), **holder)
    while not turn.done:
        turn = game.stub.DoAction(game.PlayerAction(bid=80), **holder)
    assert scores_by_name(latest(contest, person)) == {"#1": 160, "Test opponent": 140}
    assert [match["purpose"] for match in contest.matches(token=person.token)] == ["debug"]


def test_fray_connect_plays_with_a_participants_token(fray, contest):
    (person,) = contest.enrol(1)
    fray.environment |= {"SERVER_NAME": contest.url, "FRAY_TOKEN": person.token}
    for _ in range(2):
        said = fray.run("connect", fray.write("main.py", bidder(60))).stdout
        assert "ranks 1 of 2, with a score of 120" in said
    assert len(contest.matches(token=person.token)) == 2


@pytest.mark.parametrize("clock", ["", "tick_rate = 50,"], ids=["turns", "real time"])
def test_a_breakpoint_costs_no_turn(fray, hold, clock):
    fray.write("bids/game.lua", bids(head=clock))
    contest = hold("--patience", 0.2)
    contest.configure(turn_ms=10)
    (person,) = contest.enrol(1)
    game, holder = generate(fray, "bids"), as_holder(person.token)
    with open_channel(contest) as channel:
        stub = game.Stub(channel)
        turn = stub.Join(game.JoinRequest(), **holder)
        while not turn.done:
            time.sleep(0.6)
            assert latest(contest, person)["tick"] == turn.tick
            turn = stub.DoAction(game.PlayerAction(bid=60), **holder)
    assert scores_by_name(latest(contest, person))["#1"] == 120


def test_a_new_call_starts_again_unless_it_names_its_match(contest, game):
    (person,) = contest.enrol(1)

    def play(**metadata):
        stream = Call(game.stub.Play, **as_holder(person.token, **metadata))
        return stream, dict(stream.call.initial_metadata())["fray-match"], stream.receive().tick

    stream, first, _ = play()
    stream.exchange(game.PlayerAction(bid=1))
    stream.call.cancel()
    stream, resumed, tick = play(match=first)
    assert (resumed, tick) == (first, 1)
    _, second, tick = play()
    assert (second != first, tick) == (True, 0)
    assert stream.rest()[-1].result.reason == "the bot was started again"

    (other,) = contest.enrol(1)
    with fails_with(Status.FAILED_PRECONDITION, "no such debug match"):
        game.stub.Join(game.JoinRequest(), **as_holder(other.token, match=second))


def test_a_debug_match_is_paced_only_while_its_page_is_open(contest):
    first, second = contest.enrol(2)
    latest(contest, second)
    matches = [contest.call("POST", "/api/debug", person.token) for person in (first, second)]
    assert [contest.match(each["match"])["pace_ms"] for each in matches] == [0, 300]


def test_closing_connections_or_revoking_ends_a_debug_match(contest, game):
    first, second = contest.enrol(2)
    streams = [Call(game.stub.Play, **as_holder(person.token)) for person in (first, second)]
    for stream in streams:
        stream.receive()
    contest.call("DELETE", "/api/participants/1/token")
    assert "revoked" in streams[0].rest()[-1].result.reason
    contest.configure(connections_open=False)
    assert "closed connections" in streams[1].rest()[-1].result.reason
    with fails_with(Status.PERMISSION_DENIED, "closed connections"):
        game.stub.Join(game.JoinRequest(), **as_holder(second.token))
    order = {"game": "bids", "seats": ["remote", "house"]}
    contest.refusal(403, "POST", "/api/matches", second.token, json=order)


def test_a_participant_creates_a_bounded_number_of_their_own_matches(contest):
    (person,) = contest.enrol(1)
    create = ("POST", "/api/matches", person.token)
    order = {"game": "bids", "seats": ["house", "remote"]}
    made = [contest.call(*create, json=order)["id"] for _ in range(16)]
    assert "16 of your matches" in contest.refusal(409, *create, json=order)
    assert [(m["id"], m["yours"]) for m in contest.matches(token=person.token)] == [
        (each, [2]) for each in reversed(made)
    ]
    contest.refusal(400, *create, json={"game": "bids", "seats": ["upload", "house"]})


def test_only_the_latest_of_the_matches_that_a_participant_creates_are_kept(contest):
    first, second = contest.enrol(2)

    def play(token):
        order = {"game": "bids", "seats": ["house", "house"]}
        while (response := contest.request("POST", "/api/matches", token, order)).status == 429:
            time.sleep(0.2)
        return contest.wait_until_ended(response.json()["id"])["id"]

    others = [play(contest.admin), play(second.token)]
    own = [play(first.token) for _ in range(52)]
    assert [match["id"] for match in reversed(contest.matches())] == others + own[2:]
