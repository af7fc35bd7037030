"""A room's phases, and taking and leaving its seats."""

from concurrent.futures import ThreadPoolExecutor
from itertools import groupby

import pytest
from match_requests import give_up, route_of, take_seat
from seating import HOUSE, MISSED, Person, scores_of
from serving import wait_for
from stock_grpc import Call, as_holder, open_channel
from watching import Stream


def ask(server, method, match, tail="", token=None, **sent):
    return server.request(method, route_of(match, tail), token, **sent)


def phase_of(server, match):
    return server.match(match["id"])["phase"]


def test_viewers_hear_of_every_phase_in_order(ledgers):
    match = ledgers.create("ledger", ["open", "house"], pace_ms=0)
    stream = Stream(ledgers, match, "room=true")
    take_seat(ledgers, match)
    with Person(ledgers, match, ready=False) as person:
        wait_for(lambda: phase_of(ledgers, match) == "waiting_for_load")
        assert ledgers.match(match["id"])["status"] == "waiting"
        person.say(type="ready")
        person.play(1, 2, 3)
        assert len(list(stream)) == 5
    assert [phase for phase, _ in groupby(room["phase"] for room in stream.rooms)] == [
        "lobby",
        "waiting_for_players",
        "loading",
        "waiting_for_load",
        "spawning",
        "running",
        "finished",
    ]


def test_people_a_remote_bot_and_the_house_share_a_match(fray, ledgers):
    match = ledgers.create("ledger", ["human", "open", "house", "open"], pace_ms=0)
    assert take_seat(ledgers, match, seat=4, name="Ada") == 4
    assert take_seat(ledgers, match, kind="remote") == 2
    with (
        Person(ledgers, match, 1, "name=Bo") as first,
        Person(ledgers, match, 4) as last,
        open_channel(ledgers) as channel,
    ):
        play = channel.stream_stream("/fray.ledger.Game/Play")
        bot = Call(play, **as_holder(match["seats"][1]["token"]))
        for _ in range(3):
            first.play(1)
            last.play(9)
            bot.receive()
            bot.send(b"\x08\x02")
        ended = ledgers.wait_until_ended(match["id"])
    assert scores_of(ended) == [3, 6, 3 * HOUSE, 27]
    assert [each["name"] for each in ended["result"]["players"]] == ["Bo", "remote", "house", "Ada"]
    (fray.folder / "mixed.replay").write_bytes(ledgers.replay(match["id"]))
    fray.run("replay", "verify", "mixed.replay")


def test_of_many_who_ask_at_once_each_open_seat_goes_to_one(ledgers):
    match = ledgers.create("ledger", ["open", "house", "open"], public=True)
    with ThreadPoolExecutor(8) as pool:
        answers = list(pool.map(lambda _: ask(ledgers, "POST", match, "/seats"), range(8)))
    assert sorted(each.json()["seat"] for each in answers if each.status == 200) == [1, 3]
    assert [each.error for each in answers if each.status != 200] == ["no seat is open"] * 6


@pytest.mark.parametrize(
    ("claim", "status", "words"),
    [
        ({"seat": 2}, 409, "not open"),
        ({"seat": 3}, 400, "from 1 to 2"),
        ({"kind": "house"}, 400, "kind cannot be 'house'"),
        ({"name": " "}, 400, "1 to 32 characters"),
        ({"name": 5}, 400, "must be a string"),
    ],
)
def test_a_wrong_claim_leaves_the_seat_open(ledgers, claim, status, words):
    match = ledgers.create("ledger", ["open", "house"])
    response = ask(ledgers, "POST", match, "/seats", json=claim)
    assert (response.status, words in response.error) == (status, True)
    assert take_seat(ledgers, match) == 1


def test_a_player_may_start_with_house_bots_in_the_open_seats(ledgers):
    match = ledgers.create("ledger", ["human", "open", "open"], pace_ms=0)
    token = match["seats"][0]["token"]
    with Person(ledgers, match) as person:
        started = ask(ledgers, "POST", match, "/start", token).json()
        assert [seat["kind"] for seat in started["seats"]] == ["human", "house", "house"]
        person.play(1)
        assert ask(ledgers, "POST", match, "/start", token).error == "the match has already begun"


def test_a_seat_that_is_left_in_the_lobby_opens_again_with_another_token(ledgers):
    match = ledgers.create("ledger", ["human", "human"], names=["Ada"])
    old = match["seats"][0]["token"]
    with Person(ledgers, match) as person:
        left = ask(ledgers, "DELETE", match, "/seat", old).json()
        assert person.parting() == (4000, "the seat has been given up")
    assert (left["phase"], left["seats"][0]["name"]) == ("lobby", "open")
    take_seat(ledgers, match)
    assert ask(ledgers, "GET", match, token=old).status == 401
    assert ask(ledgers, "GET", match, token=match["seats"][0]["token"]).json()["yours"] == [1]


def test_the_others_do_not_wait_for_one_who_has_left_the_match(ledgers):
    match = ledgers.create("ledger", ["human", "human"], pace_ms=0)
    with Person(ledgers, match, 1) as staying, Person(ledgers, match, 2) as leaving:
        staying.play(1)
        leaving.play(5)
        leaving.next_turn()
        give_up(ledgers, match, 2)
        with Person(ledgers, match, 2, ready=False) as back:
            assert back.parting() == (4000, "the seat has been given up")
        staying.play(1, 1)
        assert scores_of(ledgers.wait_until_ended(match["id"])) == [3, 5 + 2 * MISSED]


def test_a_player_may_cancel_only_until_the_match_begins(ledgers):
    waiting, running = (ledgers.create("ledger", ["human"]) for _ in range(2))
    cancelled = ask(ledgers, "DELETE", waiting, token=waiting["seats"][0]["token"]).json()
    assert cancelled["status"] == "aborted"
    assert cancelled["result"]["reason"] == "the match was cancelled"
    assert ask(ledgers, "DELETE", waiting, token=ledgers.admin).status == 409
    with Person(ledgers, running) as person:
        person.next_turn()
        assert ask(ledgers, "DELETE", running, token=running["seats"][0]["token"]).status == 403
        assert ask(ledgers, "DELETE", running, token=ledgers.admin).json()["status"] == "aborted"
        assert person.hear() == {"type": "done"}
