"""The console: options at run time, a game's own commands, and the pause."""

import time

import pytest
from match_requests import (
    assert_verifies,
    await_running,
    command,
    drop_in,
    give_up,
    route_of,
    token_of,
)
from porches import write_porches
from seating import Person, scores_of
from serving import wait_for
from stock_grpc import Call, as_holder, open_channel
from watching import Stream


def test_the_host_changes_an_option_and_the_replay_records_it(porches):
    match = porches.create("porch", ["human"], pace_ms=0, options={"ticks": 3})
    token = token_of(match)
    assert command(porches, match, "set bonus 2", token, 409) == "the match has not begun"
    with Person(porches, match) as host:
        host.next_turn()
        assert command(porches, match, "  set  bonus  2 ", token) == "bonus = 2"
        assert command(porches, match, "set motto café, <b>", token) == "motto = café, <b>"
        assert command(porches, match, "set sky rain", token) == "sky = rain"
        assert porches.match(match["id"])["options"]["bonus"] == 2
        assert command(porches, match, "options", token).splitlines()[1:5] == [
            "bonus = 2 -- added to each number",
            "motto = café, <b>",
            "sky = rain",
            "lucky = [] (fixed)",
        ]
        host.act(1)
        host.play(1, 1)
        stored = porches.wait_until_stored(match["id"])
    assert (scores_of(stored), stored["options"]["sky"]) == ([1 + 3 + 3], "rain")
    assert '{"type":"option","name":"bonus","data":2}' in list(Stream(porches, match))[1]
    assert command(porches, match, "help", token, 409) == "the match has already ended"
    assert_verifies(porches, match)


def test_a_wrong_line_says_what_is_wrong_and_changes_nothing(porches):
    match = await_running(porches, porches.create("porch", ["open"], drop_in=True))
    before = porches.match(match["id"])["options"]
    for line, status, words in [
        ("set bonus 10", 400, "0..9"),
        ("set bonus many", 400, "bonus"),
        ("set bonsu 1", 400, "bonus"),
        ("set bonus", 400, "set NAME VALUE"),
        ("set lucky [1]", 409, "live_options"),
        ("pause now", 400, "takes nothing"),
        ("shuot", 400, "shout"),
        ("shout hey", 400, "?seat=N"),
        ("", 400, "help"),
        ("help\nhelp", 400, "one line"),
        ("x" * 1001, 400, "1000 characters"),
        (7, 400, "line"),
    ]:
        assert words in command(porches, match, line, status=status), line
    assert porches.match(match["id"])["options"] == before


def test_any_player_gives_the_games_commands_and_only_the_host_the_rest(porches):
    match = porches.create("porch", ["house", "human", "human"], pace_ms=0, options={"ticks": 2})
    guest = token_of(match, 3)
    with Person(porches, match, 2) as host, Person(porches, match, 3) as other:
        other.next_turn()
        assert porches.match(match["id"])["host_seat"] == 2
        assert "shout -- writes in the log" in command(porches, match, "help", guest)
        for line in "set bonus 1", "pause", "resume":
            assert "only for the match's host" in command(porches, match, line, guest, 403)
        assert porches.request("POST", route_of(match, "/saves"), guest).status == 403
        assert command(porches, match, "shout over here", guest) == ""
        other.act(0)
        host.play(0)
        assert host.next_turn()["state"]["log"][-1] == "shout 3 over here"
        for _ in range(64):
            command(porches, match, "set bonus 1")
        assert "waiting for the next tick" in command(porches, match, "shout", guest, 409)
        host.act(0)
        other.play(0)
        assert_verifies(porches, match)


def test_a_host_stays_one_until_they_go_and_their_pause_ends_with_the_last(porches):
    match = await_running(porches, porches.create("breeze", ["open", "human"], drop_in=True))
    with Person(porches, match, 2) as creator, drop_in(porches, match) as guest:
        creator.next_turn()
        guest.next_turn()
        command(porches, match, "pause", token_of(match, 2))
        give_up(porches, match, 2)
        room = porches.match(match["id"])
        assert (room["host_seat"], room["paused"]) == (1, True)
        give_up(porches, match, 1)
    room = porches.match(match["id"])
    assert (room["host_seat"], room["paused"]) == (None, False)


def test_a_pause_stops_real_time_takes_no_action_and_is_not_made_up_for(porches):
    match = porches.create("breeze", ["human"])
    with Person(porches, match) as host:
        host.next_turn()
        assert command(porches, match, "pause") == "The match is paused."
        assert "admin has paused" in command(porches, match, "resume", token_of(match), 409)
        assert command(porches, match, "shout", token_of(match), 409) == "the match is paused"
        time.sleep(0.1)
        paused = porches.match(match["id"])
        host.act(9)
        time.sleep(0.6)
        assert (porches.match(match["id"])["tick"], paused["paused"]) == (paused["tick"], True)
        began = time.monotonic()
        command(porches, match, "resume")
        while host.next_turn()["tick"] < paused["tick"] + 10:
            pass
        assert time.monotonic() - began >= 10 / 50
        assert host.turn["state"]["score"] == 0
        porches.cancel(match["id"])


@pytest.mark.acceptance
def test_neither_a_persons_clock_nor_patience_runs_in_a_pause(fray, serve):
    server = serve(*write_porches(fray), "--patience", 1)
    match = server.create("porch", ["human"], pace_ms=0, person_ms=1200, options={"ticks": 1})
    with Person(server, match) as host:
        host.next_turn()
        command(server, match, "pause")
        host.act(9)
        assert host.hear() == {"type": "refused", "reason": "the match is paused"}
    time.sleep(1.4)
    with Person(server, match) as host:
        host.next_turn()
        command(server, match, "resume")
        assert host.next_turn()["tick"] == 0  # Again, with the time that is left.
        host.act(3)
        assert scores_of(server.wait_until_ended(match["id"])) == [3]


@pytest.mark.acceptance
def test_a_bot_is_not_timed_out_by_a_pause_nor_charged_for_it(porches):
    match = porches.create("porch", ["remote"], turn_ms=200, options={"ticks": 2})
    with open_channel(porches) as channel:
        bot = Call(channel.stream_stream("/fray.porch.Game/Play"), **as_holder(token_of(match)))
        bot.receive()
        command(porches, match, "pause")
        time.sleep(6)  # Longer than its turn and its bank.
        bot.send(b"\x08\x02")
        time.sleep(0.2)
        assert porches.match(match["id"])["tick"] == 0
        command(porches, match, "resume")
        bot.receive()
        time.sleep(1)  # This needs the bank.
        bot.send(b"\x08\x03")
        bot.rest()
    assert scores_of(porches.match(match["id"])) == [5]


@pytest.mark.acceptance
def test_the_pause_of_a_host_who_has_gone_ends_by_itself(fray, serve):
    server = serve(*write_porches(fray), "--patience", 0.3)
    match = server.create("breeze", ["human", "human"])
    with Person(server, match, 2) as guest:
        with Person(server, match):
            guest.next_turn()
            command(server, match, "pause", token_of(match))
        wait_for(lambda: not server.match(match["id"])["paused"])
        assert server.match(match["id"])["status"] == "running"
