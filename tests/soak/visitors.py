"""The soak's clients. Each comes once, does one thing, and leaves in one of three ways.

One that is CLEAN sees its business through. One that is ABRUPT resets its connection half way. One
that is STALLED stops there, and is silent for about as long as the server's patience.
"""

import contextlib
import re
import socket
import struct
import time

from contesting import bidder, zipped
from following import Follower
from match_requests import command, route_of, save
from seating import Person
from stock_grpc import Call, as_holder, open_channel
from watching import Stream
from websockets.exceptions import ConnectionClosed, InvalidStatus
from wire import Wire, head, post

CLEAN, ABRUPT, STALLED = "clean", "abrupt", "stalled"
PATIENCE = 15
TURNS = 8
PAGES = "/r/arena", "/api/games/arena", "/api/lobby", "/api/leaderboard"


def source_of(person, chance):
    """Participant N always bids N, slowly, so that a round leaves the machine mostly idle."""
    return bidder(person.id, f"import time  # {chance.random()}", "time.sleep(0.4)")


def turns_before_leaving(way):
    return TURNS if way == CLEAN else 2


def status_after(way):
    """Of a match whose only visitor has left in this way."""
    return "finished" if way == CLEAN else "aborted"


def linger(way, chance):
    if way == STALLED:
        time.sleep(chance.uniform(0.2, 1.3) * PATIENCE)


def break_off(connection, way, chance):
    """Unless the way is clean, no goodbye is said on this socket."""
    linger(way, chance)
    if way != CLEAN:
        with contextlib.suppress(OSError):  # The server may have given up first.
            connection.setsockopt(socket.SOL_SOCKET, socket.SO_LINGER, struct.pack("ii", 1, 0))
            connection.shutdown(socket.SHUT_RDWR)


def fight(follower, chance, snapshots):
    follower.start()
    for number in range(snapshots):
        tick = follower.snapshot().tick
        if number % 5 == 0:
            follower.act(tick, held=True, forward=1, yaw=chance.randrange(180), fire=True)


def fighter(soak, way, chance):
    """A person in a standing room, whose match may end or fill up at any moment."""
    match = soak.standing_match(chance)
    taken = soak.server.request("POST", route_of(match, "/seats"), json={})
    if taken.status == 409:
        return
    assert taken.status == 200, taken.text
    seat, token = taken.json()["seat"], taken.json()["token"]
    match["seats"][seat - 1]["token"] = token
    try:
        with Follower(soak.server, match, seat) as follower:
            fight(follower, chance, chance.randint(30, 150))
            break_off(follower.socket.socket, way, chance)
    except (ConnectionClosed, InvalidStatus):
        assert soak.server.match(match["id"])["status"] == "finished"
        return
    if way == CLEAN:
        given_up = soak.server.request("DELETE", route_of(match, "/seat"), token)
        assert given_up.status == 200 or soak.server.match(match["id"])["status"] == "finished"


def host(soak, way, chance):
    """Opens an arena of their own, and changes, saves and ends it; or just walks away."""
    match = soak.server.create("arena", ["human", "house", "house"], options={"countdown": 0})
    soak.expect(match["id"], "aborted")
    with Follower(soak.server, match) as follower:
        fight(follower, chance, 60)
        if way == CLEAN:
            command(soak.server, match, "restart")
            soak.server.call("DELETE", f"/api/saves/{save(soak.server, match)['id']}")
            soak.server.call("DELETE", route_of(match))
        break_off(follower.socket.socket, way, chance)


def viewer(soak, way, chance):
    """Follows a standing room or a round's match over SSE, from its start or from now."""
    match = chance.choice([soak.standing_match(chance), *soak.server.running()[:1]])
    query = chance.choice(["", "from=now", "from=now&room=true", "seat=1"])
    with contextlib.closing(Stream(soak.server, match, query, narrow=True)) as stream:
        assert next(stream)
        break_off(stream.connection.sock, way, chance)


def player(soak, way, chance):
    """A person who takes turns over the WebSocket."""
    match = soak.server.create("bids", ["human", "house"], options={"turns": TURNS}, pace_ms=50)
    soak.expect(match["id"], status_after(way))
    with Person(soak.server, match) as person:
        for _ in range(turns_before_leaving(way)):
            person.say(type="action", tick=person.next_turn()["tick"], action={"bid": 60})
        if way == CLEAN:
            assert person.parting()[0] == 1000
        break_off(person.socket.socket, way, chance)


def play_remotely(soak, token, way, chance):
    """By a stream or by unary calls, in clear or over TLS. Returns the match's id."""
    game, holder = soak.messages, as_holder(token)
    with open_channel(soak.server, tls=chance.random() < 0.5) as channel:
        stub = game.Stub(channel)
        if chance.random() < 0.5:
            stream = Call(stub.Play, **holder)
            turn, call, act = stream.receive(), stream.call, stream.exchange
        else:
            turn, call = stub.Join.with_call(game.JoinRequest(), **holder)
            act = lambda action: stub.DoAction(action, **holder)  # noqa: E731
        for _ in range(turns_before_leaving(way)):
            turn = act(game.PlayerAction(bid=60))
        assert turn.done == (way == CLEAN)
        linger(way, chance)
        return dict(call.initial_metadata())["fray-match"]


def remote_bot(soak, way, chance):
    match = soak.server.create("bids", ["remote", "house"], options={"turns": TURNS}, turn_ms=0)
    soak.expect(match["id"], status_after(way))
    play_remotely(soak, match["seats"][0]["token"], way, chance)


def debugger(soak, way, chance):
    with soak.participant() as person:
        match_id = play_remotely(soak, person.token, way, chance)
        soak.expect(match_id, status_after(way))
        if way != CLEAN:  # A debug match has no clock, and would wait for hours.
            soak.server.call("DELETE", f"/api/matches/{match_id}")


def uploader(soak, way, chance):
    with soak.participant() as person:
        body = zipped({"main.py": source_of(person, chance), "weights": chance.randbytes(100_000)})
        if way == CLEAN:
            soak.upload(person, body)
            soak.expect(soak.server.call("POST", "/api/tests", person.token)["id"], "finished")
            return
    with Wire(soak.server) as wire:
        wire.send(post("/api/code", body, f"Authorization: Bearer {person.token}")[:-1000])
        break_off(wire.socket, way, chance)


def browser(soak, way, chance):
    """Signs in and fetches pages on one connection. The last answer may be left unread."""
    bearer = f"Authorization: Bearer {chance.choice(soak.people).token}"
    with Wire(soak.server, tls=chance.random() < 0.5, small_buffer=True) as wire:
        signed_in = wire.ask(post("/api/session", b"", bearer))
        cookie = "Cookie: " + signed_in.headers["Set-Cookie"].partition(";")[0]
        for page in PAGES:
            assert wire.ask(head(f"GET {page}", cookie)).status == 200, page
        script = re.search(r"/app/[\w-]+\.js", wire.ask(head("GET /")).text)[0]
        wire.send(head(f"GET {chance.choice([script, '/api/clients/python'])}", cookie))
        if way == CLEAN:
            assert wire.response().status == 200
            assert wire.ask(head("DELETE /api/session", cookie)).status == 200
        break_off(wire.socket, way, chance)


# How many of each come in a minute.
VISITORS = {
    fighter: 12,
    host: 3,
    viewer: 20,
    player: 12,
    remote_bot: 20,
    debugger: 6,
    uploader: 9,
    browser: 30,
}
