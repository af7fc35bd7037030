"""Past each limit of a server, the answer names it."""

import pytest
from boundaries import LONG
from contesting import Contest
from serving import ADMIN
from snippets import cases, source

MIB = 1 << 20


def rooms(count):
    return [f"--room=room{i}=walk" for i in range(count)]


@cases(
    ("flags", "files", "refusal"),
    {
        "standing rooms": (rooms(65), {}, "--room: the limit is 64"),
        "a room's name": ([f"--room={'a' * 33}=walk"], {}, "32"),
        "mods": (
            [f"--mod={i}.lua" for i in range(65)],
            {f"{i}.lua": "" for i in range(65)},
            "the limit is 64",
        ),
        "workers": (["--workers=257"], {}, "from 1 to 256"),
        "patience": (["--patience=86401"], {}, "to 86400"),
        "its lines": (["--config=a"], {"a": "games = .\n" * 1025}, "over 1024 times"),
    },
)
@LONG
def test_a_server_does_not_start_past_a_limit(fray, flags, files, refusal):
    for name, text in files.items():
        fray.write(name, text)
    done = fray.run("serve", "--listen=127.0.0.1:0", "--data=data", *flags, status=2)
    assert refusal in done.stderr


@LONG
def test_a_server_says_once_that_it_leaves_games_out(fray, serve):
    for i in range(257):
        fray.write(f"games/game{i}/game.lua", source(declare={"name": f'"game{i}"'}))
    server = serve("--games=games")
    server.create("walk", ["remote"])
    assert server.log.count("--games has 257 games, and only the first 256 are served") == 1


@LONG
def test_a_server_takes_2000_rooms_and_no_more(serve):
    server = serve()
    for _ in range(2000):
        server.create("walk", ["open"])
    response = server.request("POST", "/api/matches", ADMIN, {"game": "walk", "seats": ["open"]})
    assert (response.status, "2000 matches" in response.error) == (503, True)


@pytest.fixture
def contest(fray):
    with Contest(fray) as started:
        yield started


@cases(
    ("route", "sent", "status", "refusal"),
    {
        "a roster": ("POST /api/participants", {"body": b" " * (2 * MIB + 1)}, 413, "2097152"),
        "a name": ("POST /api/participants", {"json": {"names": ["a" * 81]}}, 400, "80"),
        "a title": ("PATCH /api/settings", {"json": {"title": "a" * 81}}, 400, "80"),
        "a game": ("PUT /api/game", {"body": bytes(64 * MIB + 1)}, 413, "67108864"),
        "a replay": ("POST /api/viewer", {"body": bytes(32 * MIB + 1)}, 413, "33554432"),
        "a page": ("GET /api/matches?page=1000001", {}, 400, "to 1000000"),
        "a host": ("GET /api/games", {"headers": {"Host": "a" * 261}}, 400, "260"),
    },
)
@LONG
def test_a_request_past_a_limit_is_told_which(contest, route, sent, status, refusal):
    assert refusal in contest.refusal(status, *route.split(), **sent)


@cases(
    ("path", "sent", "times", "refusal"),
    {
        "participants": ("/api/participants", {"count": 5000}, 2, "at most 10000 participants"),
        "tokens": ("/api/workers", {}, 1000, "1000 workers' tokens"),
    },
)
@LONG
def test_a_contest_that_has_as_many_as_it_may_takes_no_more(contest, path, sent, times, refusal):
    for _ in range(times):
        contest.call("POST", path, json=sent)
    assert refusal in contest.refusal(409, "POST", path, json=sent)
