"""Rooms whose players do not come, or go away."""

import pytest
from seating import HOUSE, MISSED, Person, scores_of, write_ledgers
from serving import wait_for

pytestmark = pytest.mark.games()


@pytest.fixture
def impatient(fray, serve):
    return serve("--patience", "0.4", *write_ledgers(fray))


def test_abandoned_rooms_are_cleared_with_their_workers(impatient):
    unvisited = impatient.create("ledger", ["open", "remote"])
    deserted = impatient.create("ledger", ["human", "house"], pace_ms=0, options={"ticks": 10**6})
    with Person(impatient, deserted) as person:
        person.next_turn()
    for match in deserted, unvisited:
        ended = impatient.wait_until_stored(match["id"])
        assert ended["status"] == "aborted"
        assert ended["result"]["reason"] == "the match was abandoned"
    wait_for(lambda: impatient.metrics()["fray_workers"] == 0)
    assert impatient.metrics()["fray_rooms"] == 0


def test_a_room_waits_as_long_as_somebody_is_in_it(impatient):
    kept, witness = (impatient.create("ledger", ["human", "open"]) for _ in range(2))
    with Person(impatient, kept):
        impatient.wait_until_ended(witness["id"])
        assert impatient.match(kept["id"])["status"] == "waiting"


def test_one_who_does_not_load_is_dropped_and_the_rest_go_on(impatient):
    match = impatient.create("ledger", ["human", "human", "house"], pace_ms=0)
    with Person(impatient, match, 1) as quick, Person(impatient, match, 2, ready=False):
        quick.play(1, 1, 1)
        assert scores_of(impatient.wait_until_ended(match["id"])) == [3, 3 * MISSED, 3 * HOUSE]


def test_one_who_stays_away_is_no_longer_awaited_but_may_come_back(impatient):
    match = impatient.create("ledger", ["human", "human"], pace_ms=0)
    with Person(impatient, match, 1) as staying:
        with Person(impatient, match, 2) as leaving:
            leaving.next_turn()
        staying.play(1)
        staying.next_turn()
        with Person(impatient, match, 2) as back:
            wait_for(lambda: impatient.match(match["id"])["seats"][1]["connected"])
            staying.act(1)
            staying.play(1)
            back.play(9)
            assert scores_of(impatient.wait_until_ended(match["id"])) == [3, 9 + 2 * MISSED]
