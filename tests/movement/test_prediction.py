"""The page's physics and predictor, under Node."""

import json
import queue
import random
import subprocess
import threading
import time
from contextlib import suppress

import pytest
from course import HERE, ON_THE_LIFT, RATE, node_environment, run_script
from harness import PROGRAM
from match_requests import assert_verifies, command
from pytest import approx
from serving import wait_for
from toolchains import NODE_TOOLS
from watching import open_socket
from websockets.exceptions import ConnectionClosed

ONE_WAY_SECONDS, JITTER_SECONDS = 0.075, 0.030


@pytest.mark.parametrize("count", [200_000, pytest.param(10**6, marks=pytest.mark.acceptance)])
def test_native_and_webassembly_movement_agree_to_the_bit(course_server, count):
    environment = node_environment(course_server, "arena")
    output = run_script(environment, "compare_wandering.mjs", PROGRAM.parent / "wander", count)
    tally = json.loads(output)
    assert (tally["commands"], tally["differences"]) == (count, 0)
    assert 0.1 < tally["grounded"] / count < 0.9
    assert min(tally["swimming"], tally["steps"]) > 100


def test_the_predictor_on_a_simulated_network(course_server):
    run_script(node_environment(course_server, "course"), "predictor.test.mjs")


def delay(messages, deliver, seed):
    """Passes them on in order, each late by half the round trip, give or take half the jitter."""
    chance, waiting = random.Random(seed), queue.SimpleQueue()

    def take():
        with suppress(ConnectionClosed):
            for message in messages:
                lateness = ONE_WAY_SECONDS + JITTER_SECONDS * chance.uniform(-0.5, 0.5)
                waiting.put((time.monotonic() + lateness, message))
        waiting.put(None)

    def give():
        with suppress(ConnectionClosed, BrokenPipeError, ValueError):
            for due, message in iter(waiting.get, None):
                time.sleep(max(due - time.monotonic(), 0))
                deliver(message)

    for work in (take, give):
        threading.Thread(target=work, daemon=True).start()


def predict(server, moves, meanwhile=lambda match: None, **options):
    """Plays through the delaying proxy, and gives the page's samples. Its replay must verify."""
    environment = node_environment(server, "course")
    match = server.create("course", ["human"], options=options)
    script = [NODE_TOOLS / "tsx", HERE / "predict_live.mjs", json.dumps(moves)]
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True, "bufsize": 1}
    reports = queue.SimpleQueue()

    def sent_by(page):
        for line in page.stdout:
            if line.startswith('{"type":"report"'):
                reports.put(json.loads(line))
            else:
                yield line if line.startswith("{") else bytes.fromhex(line)

    def show(message):
        print(message if isinstance(message, str) else message.hex(), file=page.stdin)

    page = subprocess.Popen(script, env=environment, **pipes)
    try:
        assert json.loads(page.stdout.readline()) == {"type": "loaded"}
        path = f"/api/matches/{match['id']}/play?seat=1&protocol=1"
        with open_socket(server, path, match["seats"][0]["token"]) as socket:
            delay(socket, show, seed=1)
            delay(sent_by(page), socket.send, seed=2)
            meanwhile(match)
            samples = reports.get(timeout=60)["samples"]
            command(server, match, "set over true")
    finally:
        page.terminate()
        page.wait()
    assert_verifies(server, match)
    return samples


@pytest.mark.acceptance
@pytest.mark.parametrize("style", ["quakeworld", "quake2"])
def test_at_150_ms_with_jitter_a_player_alone_on_fixed_ground_is_never_corrected(
    course_server, style
):
    hopping = [[600, {"forward": 1, "side": 1, "jump": True}, -40], [150, {"forward": 1}, 20]]
    moves = [[2200, {"forward": 1}], *hopping * 8, [800, {"side": -1, "crouch": True}, 200]]
    samples = predict(course_server, moves, movement=style)
    assert samples[-1]["corrections"] == 0
    assert max(sample["origin"][2] for sample in samples) > 128 + 24 + 40
    trips = sorted(sample["roundTripMs"] for sample in samples)
    assert 150 <= trips[len(trips) // 2] <= 300


@pytest.mark.acceptance
def test_a_rider_is_shown_at_one_height_over_a_lift_that_starts_and_stops(course_server):
    samples = predict(course_server, [[6000, {}]], **ON_THE_LIFT)
    settled = [sample for sample in samples if sample["time"] > 1000]
    assert {0, 150} <= {sample["lift"] for sample in settled}
    assert all(each["origin"][2] - each["lift"] == approx(32, abs=0.2) for each in settled)
    assert settled[-1]["corrections"] == settled[0]["corrections"]


@pytest.mark.acceptance
def test_after_an_option_has_changed_the_prediction_agrees_again(course_server):
    def slow_down(match):
        wait_for(lambda: course_server.match(match["id"])["tick"] > 2 * RATE)
        command(course_server, match, "set sv_maxspeed 150")

    samples = predict(course_server, [[4500, {"side": -1}]], slow_down)
    assert max(sample["velocity"][1] for sample in samples) == approx(320)
    assert (samples[-1]["velocity"][1], samples[-1]["corrections"]) == (approx(150), 1)
