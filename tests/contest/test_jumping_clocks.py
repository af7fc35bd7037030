"""A wall clock that jumps by hours or years, and a server that stands still for a while."""

import itertools
import time
from datetime import datetime

import pytest
from authoring import build_native, listed
from contesting import bidder, sleeping
from match_requests import drop_in
from mishaps import HOUR, YEAR, ShiftedClock, children_that_run, standing_still
from porches import open_porch, write_porches
from seating import Person, scores_of, write_ledgers
from serving import wait_for
from stock_grpc import TALLY, as_holder, generate, open_channel
from watching import Stream

JUMPS = 3 * HOUR, -3 * HOUR, 20 * YEAR, -20 * YEAR, 0


@pytest.fixture
def clock(fray):
    return ShiftedClock(fray)


def seconds_until(date):
    return datetime.fromisoformat(date).timestamp() - time.time()


def misses_in_round(contest):
    """Each count of missed turns that some player has in round 1."""
    matches = contest.matches("round=1")
    return {player["missed"] for match in matches for player in match["result"]["players"]}


def test_turns_and_the_order_of_matches_take_no_notice_of_the_date(fray, serve, clock):
    server = serve(*write_ledgers(fray), prefix=clock.prefix)
    match = server.create("ledger", ["human"], pace_ms=0, options={"ticks": len(JUMPS)})
    made = [match["id"]]
    with Person(server, match) as person:
        for jump in JUMPS:
            person.next_turn()
            clock.shift(jump)
            made.append(server.create("ledger", ["house"])["id"])
            created = server.wait_until_stored(made[-1])["created"]
            assert seconds_until(created) == pytest.approx(jump, abs=HOUR)
            person.act(1)
        assert scores_of(server.wait_until_ended(match["id"])) == [len(JUMPS)]
    assert [each["id"] for each in server.get("/api/matches", server.admin)] == made[::-1]


def test_a_session_lasts_for_thirty_days_by_the_date_and_a_token_for_good(serve, clock):
    server = serve(prefix=clock.prefix)
    cookie = server.sign_in(server.admin)
    for jump in JUMPS:
        clock.shift(jump)
        signed_in = server.request("GET", "/api/session", headers=cookie).json()["admin"]
        assert signed_in == (jump < 30 * 24 * HOUR)
        assert server.get("/api/session", server.admin)["admin"]


@pytest.mark.acceptance
def test_real_time_keeps_its_rate(fray, serve, clock):
    server = serve(*write_ledgers(fray), prefix=clock.prefix)
    match = server.create("swift", ["house"], options={"ticks": 150})
    jumps, arrivals = itertools.cycle(JUMPS), []
    for index, _ in enumerate(Stream(server, match)):
        arrivals.append(time.monotonic())
        if index % 10 == 0:
            clock.shift(next(jumps))
    assert arrivals[-1] - arrivals[0] == pytest.approx(150 / 30, abs=0.5)
    assert server.match(match["id"])["status"] == "finished"


@pytest.mark.acceptance
def test_bots_miss_no_turn_and_quotas_are_neither_refilled_nor_emptied(hold, clock):
    contest = hold(prefix=clock.prefix)
    contest.configure(turn_ms=1000, uploads_per_hour=2, options={"turns": 5})
    person, other = contest.field(10, 20, **sleeping(0.1))
    contest.upload(person.token, bidder(10))
    contest.start_round(matches=8)
    for jump in itertools.cycle(JUMPS):
        clock.shift(jump)
        time.sleep(0.07)
        contest.refusal(429, "POST", "/api/code", person.token, body=b"x")
        if contest.round(1)["status"] == "finished":
            break
    assert contest.standings() == [(2, 8, 0, 0), (1, 0, 0, 8)]
    assert misses_in_round(contest) == {0}
    clock.shift(-20 * YEAR)
    assert contest.upload(other.token, bidder(20))["status"] == "ready"


@pytest.mark.acceptance
def test_a_schedule_follows_the_clock_ahead_with_one_round_and_back_with_none(hold, clock):
    contest = hold(prefix=clock.prefix)
    contest.field(10, 20)
    first = contest.configure(round_every_minutes=10, matches=2)["next_round"]

    def follows(jump):
        clock.shift(jump)
        wait_for(lambda: 0 < seconds_until(next_round()) - jump <= 600, 10)

    def next_round():
        return contest.get("/api/contest")["next_round"]

    follows(20 * YEAR)
    contest.await_round(1)
    follows(-3 * HOUR + 60)
    follows(0)
    contest.await_round(2)
    assert (next_round(), len(contest.call("GET", "/api/rounds"))) == (first, 2)

    far = contest.configure(next_round="2090-01-01T00:00:00.000Z")["next_round"]
    clock.shift(-YEAR)
    time.sleep(2.5)
    assert next_round() == far


@pytest.mark.acceptance
def test_nobody_is_taken_to_be_away_because_the_server_has_stood_still(fray, serve):
    fray.write("games/tally/game.lua", TALLY)
    server = serve(*write_porches(fray), "--patience", 8)
    game = generate(fray, "games/tally")
    match, porch = server.create("tally", ["remote"], turn_ms=0), open_porch(server, ["open"])
    holder = as_holder(match["seats"][0]["token"])
    with open_channel(server) as channel, drop_in(server, porch) as person:
        person.next_turn()
        stub = game.Stub(channel)
        turn = stub.Join(game.JoinRequest(), **holder)
        with standing_still(server, with_descendants=True):
            time.sleep(18)
        time.sleep(0.1)
        while not turn.done:
            turn = stub.DoAction(game.PlayerAction(number=1), **holder)
        person.act(0)
        person.next_turn()
    assert server.match(match["id"])["status"] == "finished"


@pytest.mark.acceptance
def test_a_game_that_was_loading_is_not_blamed_for_a_standstill(fray, serve):
    build_native(fray.folder / "slow", "for (int i = 0; i < 10; i++) usleep(100000);")
    server = serve("--games", "slow", "--trust")
    wait_for(lambda: children_that_run(server, "describe"))
    with standing_still(server, with_descendants=True):
        time.sleep(6)
    assert listed(server)["slow"]["error"] is None


@pytest.mark.acceptance
def test_a_bot_misses_no_turn_while_the_machine_stands_still(hold):
    contest = hold()
    contest.configure(turn_ms=1000, options={"turns": 10})
    contest.field(10, 20, **sleeping(0.1))
    contest.start_round(matches=2)
    wait_for(lambda: any(match["tick"] > 1 for match in contest.running()))
    with standing_still(contest, with_descendants=True):
        time.sleep(12)
    assert contest.await_round(1)["aborted"] == 0
    assert (misses_in_round(contest), contest.failures()) == ({0}, [])
