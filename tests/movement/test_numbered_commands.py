"""A person's numbered commands, on a real server. Nothing here depends on how quickly it runs."""

import json

import pytest
from course import BEFORE_THE_PORTAL, ON_THE_LIFT, RATE, RUN, node_environment, run_script
from following import Follower
from formats import varint
from match_requests import assert_verifies, command, give_up, kinds_of, take_seat
from pytest import approx
from serving import wait_for
from watching import Stream


def own(snapshot, name):
    return snapshot.item("@self")[name] / 1000


def own_data(snapshot):
    return json.loads(snapshot.item("@self")["data"])


def knows_itself(snapshot):
    return any(item["id"] == b"@self" for item in snapshot.scene[1])


def last_run(snapshot):
    """The number of the seat's latest command that has run."""
    return snapshot.item("@self")["since"]


class Walker(Follower):
    def __init__(self, server, match):
        super().__init__(server, match)
        self.start()
        first = self.snapshot(knows_itself)
        self.number = max(first.tick, last_run(first)) + 2 * RATE

    def send(self, actions, seen_tick=None):
        seen_tick = self.snapshots[-1].tick if seen_tick is None else seen_tick
        head = b"\4" + b"".join(map(varint, (len(self.snapshots), seen_tick, self.number)))
        texts = [json.dumps(action).encode() for action in actions]
        self.socket.send(head + b"".join(varint(len(text)) + text for text in texts))
        self.number += len(actions)

    def play(self, actions, **keywords):
        """The first snapshot in which they have all run."""
        self.send(actions, **keywords)
        return self.snapshot(lambda snapshot: last_run(snapshot) == self.number - 1)


def finish(server, match):
    command(server, match, "set over true")
    assert_verifies(server, match)


def test_a_bunch_of_commands_is_spread_over_ticks_and_none_is_lost(course_server):
    match = course_server.create("course", ["human"])
    with Walker(course_server, match) as walker:
        first = walker.number
        last = walker.play([RUN] * 6)
        run = [each for each in walker.snapshots[1:] if last_run(each) >= first]
        assert [last_run(each) - first for each in run] == list(range(6))
        assert [each.tick - last.tick for each in run] == list(range(-5, 1))
        assert own(run[0], "height") == approx(10 * 320 / RATE, abs=0.001)
    finish(course_server, match)
    recorded = "".join(Stream(course_server, match, "seat=1"))
    assert own_data(last)["id"] in recorded
    assert "@self" not in recorded


def test_a_flood_of_commands_gains_no_speed(course_server):
    match = course_server.create("course", ["human"])
    with Walker(course_server, match) as walker:
        while own(walker.snapshots[-1], "y") < 320:
            walker.send([RUN] * RATE)
            walker.snapshot()
        moving = [each for each in walker.snapshots[1:] if own(each, "y") > 0]
    assert all(own(each, "y") <= 320 * each.tick / RATE for each in moving)
    assert moving[-1].tick - moving[0].tick >= RATE - 18  # It may make up 300 ms of its wait.
    assert last_run(moving[-1]) - last_run(moving[0]) > 2 * RATE
    finish(course_server, match)


def test_a_silent_player_hangs_for_a_quarter_of_a_second_and_then_falls(course_server):
    match = course_server.create("course", ["human"])
    with Walker(course_server, match) as walker:
        jumped = walker.play([{"jump": True}])
        assert own(jumped, "depth") > 250
        moved = walker.snapshot(lambda snapshot: own(snapshot, "z") != own(jumped, "z"))
        assert moved.tick - jumped.tick == RATE // 4 + 1
        walker.snapshot(lambda snapshot: own(snapshot, "z") < 25)


def test_a_command_now_and_then_does_not_slow_a_fall_for_long(course_server):
    match = course_server.create("course", ["human"], options={"z": 30000, "sv_gravity": 60})
    with Walker(course_server, match) as walker:
        first = walker.play([{}])
        while (last := walker.snapshots[-1]).tick < first.tick + 3 * RATE // 2:
            walker.send([{}])
            walker.snapshot(lambda snapshot: snapshot.tick >= last.tick + RATE // 6)
    ticks_fallen = own(first, "depth") - own(last, "depth")  # Each adds 1 to the speed.
    assert ticks_fallen >= (last.tick - first.tick) * 15 / 16 - RATE / 2
    finish(course_server, match)


def test_commands_that_reach_a_paused_match_run_after_it_up_to_a_limit(course_server):
    match = course_server.create("course", ["human"])
    with Walker(course_server, match) as walker:
        command(course_server, match, "pause")
        walker.send([RUN] * 5)
        last_kept = walker.number - 1
        walker.send([{"forward": -1, "yaw": 90.000000001, "pitch": 0.000000001}] * 200)
        walker.say(type="chat", text="All sent")
        walker.message("chat")
        command(course_server, match, "resume")
        ran = walker.snapshot(lambda snapshot: last_run(snapshot) >= last_kept)
        assert own(ran, "y") > 0
        later = walker.snapshot(lambda snapshot: snapshot.tick > ran.tick + 5)
        assert last_run(later) == last_kept
    finish(course_server, match)


def test_numbers_go_on_across_a_change_of_level(course_server):
    match = course_server.create("course", ["human"])
    with Walker(course_server, match) as walker:
        assert own(walker.play([RUN] * 10), "y") > 0
        command(course_server, match, "set again true")
        anew = walker.snapshot(lambda each: any(cue["type"] == "level" for cue in each.cues))
        assert (anew.whole, own(anew, "y")) == (False, 0)
        assert last_run(anew) == walker.number - 1
        # Until it has seen how it was turned, it cannot look its own way.
        walker.play([{"yaw": 90}])
        assert own(walker.play([RUN] * 3), "y") > 0
    finish(course_server, match)


def test_a_page_foresees_each_step_on_a_turning_platform(course_server):
    environment = node_environment(course_server, "course")
    match = course_server.create("course", ["human"], options={**ON_THE_LIFT, "spin": 10})
    creep = {"forward": 0.3}
    with Walker(course_server, match) as walker:
        last = walker.play([creep] * 20)
    lift = last.item(f"@solid{own_data(last)['ground']}")
    assert lift["rotation"] > 0
    recording = course_server.fray.folder / "turning.hex"
    recording.write_text("\n".join(each.packed.hex() for each in walker.snapshots))
    errors = json.loads(
        run_script(environment, "check_forecasts.mjs", recording, json.dumps(creep))
    )
    assert len(errors) >= 10
    assert max(errors) < 0.02  # Each tick carries it 1.5 units.


def test_a_seats_next_holder_is_not_left_with_a_number_at_the_limit(course_server):
    match = course_server.create("course", ["human"], drop_in=True)
    with Walker(course_server, match) as walker:
        walker.number = 2**30
        walker.play([RUN])
    give_up(course_server, match)
    wait_for(lambda: kinds_of(course_server, match) == ["open"])
    take_seat(course_server, match)
    with Walker(course_server, match) as walker:
        assert not knows_itself(walker.snapshots[0])
        assert own(walker.play([RUN]), "y") > 0


def test_a_turn_reaches_the_seat_and_holds_until_that_has_seen_it(course_server):
    match = course_server.create("course", ["human"], options={**BEFORE_THE_PORTAL, "x": 80})
    with Walker(course_server, match) as walker:
        after = walker.play([{"forward": 1}] * 8, seen_tick=0)
        assert (own_data(after)["turn"][1:], own_data(after)["warps"]) == ([0, 90], 1)
        assert own(after, "x") == 3000
        assert own(after, "y") > 0
        assert own(walker.play([{"forward": 1}]), "x") > 3000


def test_a_seat_is_told_of_a_changed_option_and_of_the_lift_under_it(course_server):
    match = course_server.create("course", ["human"], options=ON_THE_LIFT)
    with Walker(course_server, match) as walker:
        command(course_server, match, "set sv_gravity 123")
        walker.snapshot(lambda snapshot: own_data(snapshot)["options"][0] == 123)
        riding = walker.snapshot(lambda snapshot: 50 < own(snapshot, "z") < 150)
    lift = riding.item(f"@solid{own_data(riding)['ground']}")
    assert own(riding, "z") - lift["z"] / 1000 == approx(32, abs=0.04)
    assert abs(json.loads(lift["data"])["velocity"][2]) == 100
    assert riding.size < 50


def test_a_page_that_comes_back_goes_on(course_server):
    match = course_server.create("course", ["human"])
    with Walker(course_server, match) as walker:
        before = walker.play([RUN] * 3)
        with Walker(course_server, match) as again:
            assert own(again.play([RUN] * 3), "y") > own(before, "y")


@pytest.mark.parametrize(
    ("rest", "reason"),
    [
        (b"", "expected a number up to"),
        (b"\1\7{}", "sized actions"),
        (varint(2**31) + b"\2{}", "expected a number up to"),
        (b"\1" + b"\2{}" * 257, "up to 256"),
        (b'\1\x0d{"forward":2}', "forward"),
    ],
    ids=["no number", "cut", "huge number", "too many", "out of range"],
)
def test_a_wrong_message_is_refused_with_its_reason(course_server, rest, reason):
    with Walker(course_server, course_server.create("course", ["human"])) as walker:
        walker.socket.send(b"\4" + varint(len(walker.snapshots)) + b"\0" + rest)
        assert reason in walker.message("refused")["reason"]
