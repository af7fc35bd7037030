"""A match's events are the same for every viewer, whenever and however it reads them."""

import json
import random
from itertools import islice

import pytest
from serving import TIMEOUT, Server, wait_for
from watching import (
    MOON,
    Stepper,
    Stream,
    assert_shows,
    open_socket,
    result_of,
    write_lanterns,
)


@pytest.fixture(scope="module")
def server(home):
    with Server(home, *write_lanterns(home)) as running:
        yield running


@pytest.fixture(scope="module")
def ended(server):
    match = server.create("lanterns", ["random", "random"])
    return server.wait_until_ended(match["id"])


def count(server, name):
    (value,) = (value for key, value in server.metrics().items() if name in key)
    return value


def test_events_show_each_frame_and_then_the_result(server, ended):
    stream = Stream(server, ended)
    headers = stream.response.headers
    assert headers["Content-Type"].startswith("text/event-stream")
    assert headers["X-Accel-Buffering"] == "no"
    *frames, last = stream
    assert len(frames) == 21
    assert_shows(frames, 0)
    result = {key: value for key, value in ended["result"].items() if key != "seed"}
    assert json.loads(last) == {"index": 21, "changes": [], "result": result}
    assert ['"id":"moon"' in frame for frame in frames] == [True] + [False] * 20


def test_a_picture_is_named_by_a_route_that_serves_it(server, ended):
    path = json.loads(next(Stream(server, ended)))["changes"][0]["assetPath"]
    assert path == f"/assets/{ended['version']}/full%20moon.svg"
    assert server.request("GET", path).text == MOON


def test_a_websocket_carries_the_same_events(server, ended):
    with open_socket(server, f"/api/matches/{ended['id']}/events?after=4", server.admin) as socket:
        assert list(socket) == list(Stream(server, ended))[5:]
        assert socket.protocol.close_code == 1000


def test_resuming_starts_after_the_event_that_is_named(server, ended):
    events = list(Stream(server, ended))
    assert list(Stream(server, ended, "after=6")) == events[7:]
    assert list(Stream(server, ended, "after=6&from=now", last=19)) == events[20:]
    assert list(Stream(server, ended, last=20)) == events[21:]
    for last in (21, 22, 10**30):
        assert Stream(server, ended, "room=true", last=last).response.status == 204


@pytest.mark.parametrize(
    ("query", "headers", "message"),
    [
        ("after=soon", {}, "after must be the index of an event"),
        ("after=-2", {}, "after must be the index of an event"),
        ("", {"Last-Event-ID": "1.5"}, "Last-Event-ID must be the index of an event"),
        ("from=later", {}, "from must be now or start"),
        ("room=yes", {}, "room must be true or false"),
    ],
)
def test_a_senseless_request_is_refused(server, ended, query, headers, message):
    path = f"/api/matches/{ended['id']}/events?{query}"
    response = server.request("GET", path, server.admin, headers=headers)
    assert (response.status, response.error) == (400, message)


def test_from_now_starts_with_the_whole_of_the_latest_frame(server):
    stepper = Stepper(server, ticks=12)
    stepper.step(7)
    live = Stream(server, stepper.match, "from=now", token=stepper.token)
    first = next(live)
    assert (json.loads(first)["whole"], json.loads(first)["grid"]) == (True, [8, 8])
    stepper.step(5)
    *rest, result = live
    assert_shows([first, *rest], 1, first=7)
    assert [*rest, result] == list(Stream(server, stepper.match, "seat=1&after=7"))
    last, end = Stream(server, stepper.match, "from=now&seat=1")
    assert_shows([last], 1, first=12)
    assert end == result


@pytest.mark.parametrize("seed", range(3))
def test_a_stream_that_is_cut_at_random_gives_the_events_of_an_unbroken_one(server, seed):
    chance = random.Random(seed)
    stepper = Stepper(server, ticks=90, padding=[0, 3000, 12000][seed])
    unbroken = Stream(server, stepper.match)
    readers = [[] for _ in range(6)]

    def read_on(events, most):
        stream = Stream(server, stepper.match, last=len(events) - 1 if events else None)
        events += islice(stream, most)
        stream.close()

    while stepper.tick is not None:
        events = chance.choice(readers)
        read_on(events, chance.randint(0, stepper.tick + 1 - len(events)))
        stepper.step(chance.randint(0, 5))
    expected = list(unbroken)
    assert_shows(expected[:-1], 0)
    assert result_of(expected[-1])["ticks"] == 90
    for events in [*readers, []]:
        while len(events) < len(expected):
            read_on(events, chance.randint(1, 40))
        assert events == expected


def test_viewers_who_keep_up_share_one_encoding(server):
    wait_for(lambda: count(server, "viewers") == 0)
    encoded, sent = count(server, "events_encoded"), count(server, "events_sent")
    stepper = Stepper(server, ticks=30)
    stepper.step(10)
    assert count(server, "events_encoded") == encoded
    streams = [Stream(server, stepper.match, token="") for _ in range(20)]
    assert count(server, "viewers") == server.match(stepper.match["id"])["viewers"] == 20
    stepper.step(20)
    assert len({tuple(stream) for stream in streams}) == 1
    assert count(server, "events_encoded") - encoded == 32
    assert count(server, "events_sent") - sent == 20 * 32
    assert count(server, "viewers") == 0


def test_stalled_viewers_delay_nobody_and_miss_nothing(server):
    stepper = Stepper(server, ticks=160, padding=60000)
    stalled = [Stream(server, stepper.match, narrow=True) for _ in range(7)]
    keen = Stream(server, stepper.match)
    expected = keen.take(1)
    sent = count(server, "events_sent")
    while stepper.tick is not None:
        stepper.step()
        expected += keen.take(1)
    expected += keen
    assert_shows(expected[:-1], 0)
    assert count(server, "events_sent") - sent < 8 * 160, "the sockets took it all"
    # There are more of them, at different places, than there are projectors.
    chance = random.Random(1)
    seen = [[] for _ in stalled]
    while any(len(events) < len(expected) for events in seen):
        place = chance.randrange(len(stalled))
        seen[place] += islice(stalled[place], chance.randint(1, 25))
    assert all(events == expected for events in seen)


def test_a_seat_gets_its_own_view_and_no_other(server):
    stepper = Stepper(server, public=False, ticks=6)
    match = stepper.match
    streams = {
        1: Stream(server, match, token=stepper.token),
        2: Stream(server, match, "seat=2"),
        0: Stream(server, match),
    }
    stepper.step(6)
    for view, stream in streams.items():
        assert_shows(list(stream)[:-1], view)
    path = f"/api/matches/{match['id']}/events"
    assert server.request("GET", f"{path}?seat=2", stepper.token).status == 403
    assert server.request("GET", path).status == 401


def test_each_admiral_is_streamed_what_the_replay_shows_of_that_seat(server):
    match = server.create("battleship", ["house", "house"], max_ticks=8)
    server.wait_until_ended(match["id"])
    page = server.get(f"/api/matches/{match['id']}/viewer", server.admin)
    assert page["streamOf"] == [0, 1, 2]
    prefix = f"/assets/{server.match(match['id'])['version']}/"
    for view, updates in enumerate(page["streams"]):
        *frames, _ = Stream(server, match, f"seat={view}")
        changes = [json.loads(frame.replace(prefix, ""))["changes"] for frame in frames]
        assert changes == [update["changes"] for update in updates]


def test_room_events_follow_the_phases_and_only_when_asked_for(server):
    match = server.create("lanterns", ["open", "random"], options={"ticks": 3}, pace_ms=0)
    told, untold = Stream(server, match, "room=true"), Stream(server, match)
    path = f"/api/matches/{match['id']}"
    with open_socket(server, f"{path}/events?room=true", server.admin) as socket:
        assert json.loads(socket.recv(TIMEOUT))["room"]["phase"] == "lobby"
        assert server.request("POST", f"{path}/start", server.admin).status == 200
        assert list(told) == list(untold) == [each for each in socket if '"room"' not in each]
    phases = [room["phase"] for room in told.rooms]
    assert (phases[0], phases[-1], untold.rooms) == ("lobby", "finished", [])
    assert "running" in phases


def test_a_guest_hears_of_the_room_until_its_seats_are_gone(server):
    match = server.create("lanterns", ["open", "open"])
    path = f"/api/matches/{match['id']}"
    refusal = server.request("GET", f"{path}/events")
    assert (refusal.status, "?room=true" in refusal.error) == (403, True)
    guest = Stream(server, match, "room=true", token="")
    for name in ("Ada", "Bo"):
        assert server.request("POST", f"{path}/seats", json={"name": name}).status == 200
    assert list(guest) == []
    assert [seat["name"] for seat in guest.rooms[-1]["seats"]] == ["Ada", "Bo"]


def test_giving_a_seat_up_ends_its_stream_before_another_plays_it(server):
    match = server.create("lanterns", ["open", "open"], public=True, pace_ms=0)
    path = f"/api/matches/{match['id']}"
    token = server.request("POST", f"{path}/seats", json={}).json()["token"]
    stream = Stream(server, match, token=token)
    assert server.request("DELETE", f"{path}/seat", token).status == 200
    assert server.request("POST", f"{path}/start", server.admin).status == 200
    assert list(stream) == []


def test_a_match_that_never_began_has_only_its_result(server):
    match = server.create("lanterns", ["human", "open"])
    streams = [Stream(server, match), Stream(server, match, "from=now")]
    server.cancel(match["id"])
    for (event,) in [*streams, Stream(server, match), Stream(server, match, "from=now")]:
        assert (json.loads(event)["index"], result_of(event)["end"]) == (0, "aborted")
    assert server.request("GET", f"/api/matches/{match['id']}/replay", server.admin).status == 404
