"""What docs/playing.md promises of the play WebSocket."""

import contextlib

import pytest
from seating import MISSED, Person, scores_of
from serving import wait_for
from websockets.exceptions import ConnectionClosed


@pytest.fixture
def match(ledgers):
    return ledgers.create("ledger", ["human"], pace_ms=0)


def test_each_turn_is_followed_by_a_rest_and_the_last_by_the_end(ledgers, match):
    with Person(ledgers, match) as person:
        for tick, taken in enumerate([[], [5], [5, 5]]):
            turn = person.hear()
            assert 60000 < turn.pop("time_ms") <= 120000
            assert turn == {"type": "turn", "tick": tick, "state": {"taken": taken}, "legal": None}
            person.act(5, tick)
            assert person.hear() == {"type": "rest", "tick": tick, "miss": None}
        assert person.hear() == {"type": "done"}
        assert person.parting()[0] == 1000
    assert scores_of(ledgers.match(match["id"])) == [15]


def test_a_turn_lists_the_legal_actions(ledgers):
    with Person(ledgers, ledgers.create("connect4", ["human", "house"])) as person:
        assert person.next_turn()["legal"] == [{"column": column} for column in range(7)]


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ('{"type":"action","tick":0,"action":{"number":7}}', "seven is unlucky"),
        ('{"type":"action","tick":0,"action":{"number":10}}', "PlayerAction.number"),
        ('{"type":"action","tick":0,"action":{"numbr":1}}', "numbr"),
        ('{"type":"action","tick":1,"action":{"number":1}}', "that turn is over"),
        ('{"type":"action","tick":-1,"action":{}}', "needs a `tick`"),
        ('{"type":"action","tick":0,"action":3}', "an object `action`"),
        ('{"type":"resign"}', "ready, action, chat or turns"),
        ("{", "expected JSON"),
    ],
)
def test_a_wrong_message_gets_its_reason_and_leaves_the_turn_open(ledgers, match, text, words):
    with Person(ledgers, match) as person:
        person.next_turn()
        for _ in range(5):
            person.socket.send(text)
            refusal = person.hear()
            assert (refusal["type"], words in refusal["reason"]) == ("refused", True)
        person.act(2)
        assert person.next_turn()["state"]["taken"] == [2]


def test_an_action_out_of_turn_is_refused_and_not_kept(ledgers):
    match = ledgers.create("ledger", ["human", "human"], pace_ms=0)
    with Person(ledgers, match, 1) as early:
        early.act(9, 0)
        assert early.hear()["reason"] == "the match has not begun"
        with Person(ledgers, match, 2) as other:
            early.play(1)
            assert early.hear()["type"] == "rest"
            early.act(9, 1)
            assert early.hear()["reason"] == "it is not your turn"
            other.play(1)
            assert early.next_turn()["state"]["taken"] == [1]


def test_a_dropped_connection_resumes_its_turn(ledgers, match):
    with Person(ledgers, match) as person:
        person.play(1)
        person.next_turn()
    wait_for(lambda: not ledgers.match(match["id"])["seats"][0]["connected"])
    with Person(ledgers, match) as back:
        back.play(2, 3)
        assert scores_of(ledgers.wait_until_ended(match["id"])) == [6]


def test_a_refreshed_page_takes_the_seat_from_its_old_connection(ledgers, match):
    with Person(ledgers, match) as old:
        old.next_turn()
        with Person(ledgers, match) as new:
            assert old.parting() == (4000, "another connection has taken the seat")
            new.play(1, 2, 3)
            assert scores_of(ledgers.wait_until_ended(match["id"])) == [6]


def test_a_person_who_takes_too_long_misses_the_turn(ledgers):
    match = ledgers.create("ledger", ["human"], pace_ms=0, person_ms=50, options={"ticks": 1})
    with Person(ledgers, match) as person:
        person.next_turn()
        assert person.hear()["miss"] == "no answer within the time limit of 50 ms"
    assert scores_of(ledgers.wait_until_ended(match["id"])) == [MISSED]


def test_a_socket_that_comes_after_the_end_is_told_so(ledgers, match):
    ledgers.cancel(match["id"])
    ledgers.wait_until_stored(match["id"])
    with Person(ledgers, match, ready=False) as late:
        assert late.hear() == {"type": "done"}


@pytest.mark.parametrize(
    ("texts", "parting"),
    [
        (['{"type":"ready"}'] * 5000, (1008, "too many messages: the limit is 200 a second")),
        ([" " * (65 << 10)], (1009, "")),
    ],
    ids=["frequent", "large"],
)
def test_too_much_closes_the_socket_and_leaves_the_seat(ledgers, match, texts, parting):
    with Person(ledgers, match) as person:
        person.next_turn()
        with contextlib.suppress(ConnectionClosed):
            for text in texts:
                person.socket.send(text)
        assert person.parting() == parting
    with Person(ledgers, match) as back:
        assert back.next_turn()["tick"] == 0
