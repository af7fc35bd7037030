"""The live socket: snapshots, their rate, slow clients, cues and chat."""

import itertools
import json

import pytest
from authoring import sample_game
from following import Follower
from formats import FRAME, STEP, Replay
from match_requests import assert_verifies
from serving import Server, wait_for
from websockets.exceptions import ConnectionClosed


@pytest.fixture(scope="module")
def server(home):
    home.write("games/drift/game.lua", sample_game("drift"))
    home.write("games/drift/ping.wav", "RIFF")
    with Server(home, "--games", "games") as running:
        yield running


@pytest.mark.parametrize("rate", [100, 25, 30])
def test_each_snapshot_is_the_recorded_frame_of_its_tick(server, rate):
    match = server.create("drift", ["human", "house"], max_ticks=61, snapshot_rate=rate)
    with (
        Follower(server, match, 0, server.admin) as spectator,
        Follower(server, match, 2, server.admin) as rival,
        Follower(server, match) as player,
    ):
        player.start()
        player.snapshot()
        player.act(poke=True)
        for follower in spectator, player, rival:
            follower.acknowledging = False  # A send after the server's goodbye can block for 10 s.
            follower.message("done")
    frames = Replay(server.replay(match["id"])).records(FRAME)
    due = [tick for tick in range(1, 61) if tick * rate // 100 > (tick - 1) * rate // 100]
    for view, follower in enumerate([spectator, player, rival]):
        assert [snapshot.tick for snapshot in follower.snapshots] == [0, *due, 61]
        for snapshot in follower.snapshots:
            assert snapshot.scene == frames[snapshot.tick].value["views"][view]
            assert snapshot.scores == frames[snapshot.tick].value["scores"]
        assert {data["seat"] for _, data in follower.cues("event")} <= {view}
        assert follower.cues("sound") == spectator.cues("sound")
    assert len(rival.cues("event")) == len(range(0, 61, 7))
    assert ("ping.wav", {"volume": 1, "pitch": 1, "position": [2, 0.5]}) in player.cues("sound")


def test_a_client_is_told_which_game_it_has_reached_and_what_to_load(server):
    match = server.create("drift", ["human", "house"])
    with Follower(server, match) as player:
        first = player.snapshot()
    hello, room = player.messages[:2]
    assert (hello["game"], hello["author"], hello["game_version"]) == ("drift", "Tests", "2.0.0")
    assert (hello["tick_rate"], hello["snapshot_rate"], hello["seat"]) == (100, 25, 1)
    assert room["room"]["yours"] == [1]
    assert first.whole
    assert player.cues("asset") == [("ping.wav", {"kind": "sound", "media": ["ping.wav"]})]
    assert server.request("GET", hello["asset_root"] + "ping.wav").body == b"RIFF"
    assert server.request("GET", hello["asset_root"] + "game.lua").status == 404
    server.cancel(match["id"])


def test_nothing_is_sent_while_nothing_changes(server):
    match = server.create("drift", ["human", "house"], max_ticks=60, options={"moving": 7})
    with Follower(server, match) as player:
        player.start()
        player.message("done")
    assert [snapshot.tick for snapshot in player.snapshots] == [0, 4, 8]
    assert "turn" not in {message["type"] for message in player.messages}
    assert server.match(match["id"])["result"]["players"][0]["missed"] == 0
    assert_verifies(server, match)


def test_a_client_that_falls_behind_is_skipped_ahead(server):
    match = server.create("drift", ["human", "house"], snapshot_rate=4)
    with Follower(server, match) as player, Follower(server, match, 0, server.admin) as slow:
        slow.acknowledging = False
        slow.snapshot()
        player.start()
        player.snapshot(lambda snapshot: snapshot.tick >= 250)
        slow.snapshot(lambda snapshot: snapshot.tick == 175)
        slow.acknowledge()
        ahead = slow.snapshot()
        assert (ahead.whole, len(slow.snapshots)) == (True, 9)
        assert ahead.tick >= 250
        assert ahead.item("dot")["x"] == ahead.tick * 125
        assert [cue["name"] for cue in ahead.cues] == ["ping.wav"]
        assert slow.snapshot().tick == ahead.tick + 25
    ticks = [snapshot.tick for snapshot in player.snapshots]
    assert {after - before for before, after in itertools.pairwise(ticks)} == {25}
    server.cancel(match["id"])


def test_a_watcher_does_not_start_from_what_another_asked_for_and_left(server):
    match = server.create("drift", ["house", "house"], options={"toil": 4e6}, snapshot_rate=100)

    def await_tick():
        tick = server.match(match["id"])["tick"]
        wait_for(lambda: server.match(match["id"])["tick"] > tick)

    await_tick()
    with Follower(server, match, 0, server.admin):  # It comes and goes within one slow step,
        pass
    await_tick()
    with Follower(server, match, 0, server.admin) as watcher:  # and this one comes in the next.
        first, second = watcher.snapshot(), watcher.snapshot()
    server.cancel(match["id"])
    assert (first.whole, second.whole, second.tick) == (True, False, first.tick + 1)
    assert second.item("dot")["x"] == second.tick * 125


def test_a_command_keeps_the_tick_that_was_seen_but_never_one_to_come(server):
    match = server.create("drift", ["human", "house"])
    with Follower(server, match) as player:
        player.start()
        player.snapshot(lambda snapshot: snapshot.tick >= 8)
        player.act(3, poke=True)
        player.act(2**32 - 1, poke=True)
        last = player.snapshot(lambda _: len(player.cues("event")) == 2)
        for nonsense in {"poke": 1e308}, {"hit": True}:
            player.act(**nonsense)
            assert "PlayerAction" in player.message("refused")["reason"]
        player.socket.send(b"\2\x80")
        assert "cut short" in player.message("refused")["reason"]
    early, late = (data["seen"] for _, data in player.cues("event"))
    assert early == 3
    assert 8 <= late < last.tick
    server.cancel(match["id"])
    steps = Replay(server.replay(match["id"])).records(STEP)
    assert sum(len(step.value[0]) for step in steps) == 2
    assert_verifies(server, match)


def test_a_player_hears_whether_it_is_asked_and_its_state_only_on_request(server):
    match = server.create("drift", ["human", "house"], options={"out": 10}, max_ticks=20)
    with Follower(server, match) as player:
        player.say(type="turns", wanted=True)
        player.start()
        player.message("done")
    told = [each for each in player.messages if each["type"] in ("asked", "turn")]
    assert [each["asked"] for each in told if "asked" in each] == [True, False]
    assert [each["state"]["tick"] for each in told if "state" in each] == list(range(10))


def test_chat_reaches_all_who_follow_as_text_and_never_the_replay(server):
    match = server.create("drift", ["human", "human"], names=["Ada"])
    words = '</script> "good game" é'
    with Follower(server, match) as player, Follower(server, match, 0, server.admin) as spectator:
        spectator.message("room")
        player.say(type="chat", text=words)
        assert spectator.message("chat") == {
            "type": "chat",
            "seat": 1,
            "name": "Ada",
            "text": words,
        }
        for text, reason in ("a\nb", "control"), ("x" * 281, "280"), (7, "280"):
            player.say(type="chat", text=text)
            assert reason in player.message("refused")["reason"]
        for _ in range(8):
            player.say(type="chat", text="again")
        assert "too much chat: the limit is 5 lines" in player.message("refused")["reason"]
        with Follower(server, match, 2) as second:
            player.say(type="ready")
            second.start()
            second.snapshot(lambda snapshot: snapshot.tick > 0)
            second.say(type="chat", text=words)
            second.message("chat", lambda line: line["seat"] == 2)
            said_by = server.match(match["id"])["tick"]
            second.snapshot(lambda snapshot: snapshot.tick > said_by)
    server.cancel(match["id"])
    chunks = Replay(server.replay(match["id"])).chunks
    assert not any(b"good game" in record.body for record in itertools.chain(*chunks))


@pytest.mark.parametrize("watching", [False, True])
def test_a_client_of_another_protocol_is_told_so_and_takes_no_seat(server, watching):
    match = server.create("drift", ["human", "human"])
    token = server.admin if watching else None
    with Follower(server, match) as player:
        wait_for(lambda: server.match(match["id"])["seats"][0]["connected"])
        with Follower(server, match, 1, token, "protocol=2") as stranger:
            with pytest.raises(ConnectionClosed) as closed:
                stranger.hear()
            assert closed.value.rcvd.code == 4001
            assert "protocol 1" in closed.value.rcvd.reason
        player.say(type="chat", text="still here")
        player.message("chat")


def test_a_watcher_of_a_match_that_has_ended_gets_its_result(server):
    match = server.create("drift", ["house", "house"], max_ticks=2)
    server.wait_until_ended(match["id"])
    with Follower(server, match, 0, server.admin) as spectator:
        assert spectator.message("room")["room"]["result"]["ticks"] == 2
        spectator.message("done")


def test_events_carry_the_same_cues_and_a_late_one_only_those_that_last(server):
    match = server.create("drift", ["house", "house"], max_ticks=9)
    server.wait_until_ended(match["id"])

    def cues(query):
        path = f"/api/matches/{match['id']}/events?{query}"
        lines = server.request("GET", path, server.admin).text.splitlines()
        events = [json.loads(line[6:]) for line in lines if line.startswith("data: ")]
        return [(each["index"], cue["type"]) for each in events for cue in each.get("cues", [])]

    assert cues("seat=0") == [(0, "asset"), (1, "sound"), (1, "sound"), (8, "sound"), (8, "sound")]
    assert [index for index, kind in cues("seat=2") if kind == "event"] == [1, 8]
    assert cues("seat=2&from=now") == [(9, "asset")]


@pytest.mark.parametrize(
    ("order", "reason"),
    [({"snapshot_rate": 101}, "1 to 100"), ({"snapshot_rate": 5, "pace_ms": 9}, "real time")],
)
def test_a_snapshot_rate_must_fit_the_match(server, order, reason):
    order = {"game": "drift", "seats": ["house"], **order}
    assert reason in server.order(order).error
