"""Real time, steady matches and the pace of lock-step."""

import os
import signal
import statistics
import time
from itertools import groupby, pairwise

import pytest
from harness import children
from seating import HOUSE, MISSED, Person, scores_of, write_ledgers
from stock_grpc import Call, as_holder, open_channel
from watching import Stream

ENDLESS = {"ticks": 10**6}


def runs_of(numbers):
    return [number for number, _ in groupby(numbers)]


def taken_once(person, number, count=1):
    """What the game has taken, once that holds `number` often enough."""
    while (taken := person.next_turn()["state"]["taken"]).count(number) < count:
        pass
    return taken


def test_a_steady_match_awaits_a_first_move_and_then_holds_the_last(ledgers):
    match = ledgers.create("steady", ["human"], options=ENDLESS)
    with Person(ledgers, match) as person:
        person.next_turn()
        time.sleep(0.2)
        person.act(1)
        taken_once(person, 1, count=3)
        person.act(2)
        assert runs_of(taken_once(person, 2, count=3)) == [1, 2]


def test_two_quick_keys_in_a_steady_match_each_get_a_tick(ledgers):
    with Person(ledgers, ledgers.create("steady", ["human"], options=ENDLESS)) as person:
        person.play(1)
        person.next_turn()
        for number in (2, 2, 3):
            person.act(number)
        taken = taken_once(person, 3)
        assert runs_of(taken) == [1, 2, 3]


def test_in_real_time_nobody_is_awaited_and_a_persons_action_counts_once(ledgers):
    match = ledgers.create("swift", ["human"], options=ENDLESS)
    with Person(ledgers, match) as person:
        assert ledgers.match(match["id"])["real_time"]
        taken_once(person, MISSED, count=2)
        person.act(5)
        taken_once(person, 5)
        taken = person.next_turn()["state"]["taken"]
        assert (runs_of(taken), taken.count(5)) == ([MISSED, 5, MISSED], 1)


def test_in_real_time_a_bots_action_is_held(ledgers):
    match = ledgers.create("swift", ["remote"], options={"ticks": 30})
    with open_channel(ledgers) as channel:
        play = channel.stream_stream("/fray.swift.Game/Play")
        bot = Call(play, **as_holder(match["seats"][0]["token"]))
        bot.send(b"\x08\x02")
        assert len(bot.rest()) == 3  # The turn that it answered, the next, and the end.
    (player,) = ledgers.match(match["id"])["result"]["players"]
    assert player["missed"] < 29
    assert player["score"] == 2 * (30 - player["missed"]) + MISSED * player["missed"]


def test_a_pace_puts_a_real_time_game_in_lock_step(ledgers):
    match = ledgers.create("swift", ["human", "house"], pace_ms=0)
    with Person(ledgers, match) as person:
        person.next_turn()
        time.sleep(0.2)
        person.act(1)
        person.play(2, 3)
        assert scores_of(ledgers.wait_until_ended(match["id"])) == [6, 3 * HOUSE]


def lateness(stream, period, after_each=lambda _: None):
    """How long after its time each tick came, counted from the best of them."""
    offsets = []
    for index, _ in enumerate(stream):
        offsets.append(time.monotonic() - index * period)
        after_each(index)
    ticks = offsets[1:-1]  # The first scene comes before the start, and the result with the last.
    return [offset - min(ticks) for offset in ticks]


@pytest.mark.acceptance
@pytest.mark.parametrize(
    ("game", "members", "period"), [("swift", {}, 1 / 30), ("ledger", {"pace_ms": 50}, 0.05)]
)
def test_ticks_do_not_drift(ledgers, game, members, period):
    match = ledgers.create(game, ["house"], options={"ticks": round(20 / period)}, **members)
    late = lateness(Stream(ledgers, match), period)
    assert abs(statistics.median(late[-50:]) - statistics.median(late[:50])) < 0.001
    assert statistics.quantiles(late, n=20)[-1] < 0.005


@pytest.mark.acceptance
def test_real_time_makes_up_for_a_short_stall(fray, serve):
    server = serve(*write_ledgers(fray))
    match = server.create("swift", ["house"], options={"ticks": 120})

    def stall(index):
        if index == 30:
            (worker,) = children(server.process.pid)
            os.kill(worker, signal.SIGSTOP)
            time.sleep(0.5)
            os.kill(worker, signal.SIGCONT)

    late = lateness(Stream(server, match), 1 / 30, stall)
    assert max(late) > 0.4
    assert statistics.median(late[-30:]) < 0.002


@pytest.mark.acceptance
def test_a_slow_move_is_followed_by_a_whole_pause(ledgers):
    with Person(ledgers, ledgers.create("ledger", ["human"], options=ENDLESS)) as person:
        person.next_turn()
        time.sleep(1)
        person.act(1)
        times = []
        for _ in range(4):
            person.play(1)
            times.append(time.monotonic())
    assert [later - earlier for earlier, later in pairwise(times)] == pytest.approx([0.3] * 3, 0.1)
