"""What POST /api/matches takes, and what it refuses."""

import json

import pytest

TWO = {"game": "connect4", "seats": ["house", "random"]}


def test_only_people_and_remote_bots_get_tokens(server):
    kinds = ["human", "remote", "open", "house", "random"]
    created = server.create("snake", kinds, names=[" Zoë <b> ", None, None, "Ouroboros"])
    assert ["token" in seat for seat in created["seats"]] == [True, True, False, False, False]
    match = server.match(created["id"])
    assert (match["status"], match["phase"], match["result"]) == ("waiting", "lobby", None)
    assert [seat["kind"] for seat in match["seats"]] == kinds
    names = [seat["name"] for seat in match["seats"]]
    assert names == ["Zoë <b>", "remote", "open", "Ouroboros", "random"]
    assert "SEAT-" not in json.dumps(match)


@pytest.mark.parametrize("seed", ["walnut", 7])
def test_a_seed_gives_the_match_that_the_command_line_plays(fray, server, seed):
    seats = ["house", "random", "house"]
    created = server.create("snake", seats, seed=seed, options={"width": 7}, max_ticks=40)
    flags = ["--seed", seed, "--set", "width=7", "--max-ticks", 40]
    assert server.wait_until_ended(created["id"])["result"] == fray.match("snake", *seats, *flags)


def test_the_seed_is_secret_until_the_end(server):
    created = server.create("connect4", ["human", "house"], seed="walnut")
    assert "walnut" not in json.dumps(server.match(created["id"]))


@pytest.mark.parametrize(
    ("game", "seats", "members", "pace_ms", "steady"),
    [
        ("connect4", ["remote", "house"], {}, 0, False),
        ("connect4", ["remote", "house"], {"public": True}, 300, False),
        ("connect4", ["human", "house"], {}, 300, False),
        ("connect4", ["open", "house"], {"pace_ms": 20.0}, 20, False),
        ("snake", ["remote", "house"], {}, 0, False),
        ("snake", ["human", "house"], {}, 250, True),
        ("snake", ["human", "house"], {"steady": False}, 250, False),
        ("snake", ["human", "house"], {"pace_ms": 0}, 0, False),
    ],
)
def test_a_match_is_paced_where_people_look_on(server, game, seats, members, pace_ms, steady):
    match = server.match(server.create(game, seats, **members)["id"])
    assert (match["pace_ms"], match["steady"]) == (pace_ms, steady)


@pytest.mark.parametrize(
    ("members", "status", "words"),
    [
        ({"game": None}, 400, "game: expected"),
        ({"game": "conect4"}, 404, "connect4"),
        ({"game": "../connect4"}, 404, "no game"),
        ({"seats": "house"}, 400, "seats: expected a list"),
        ({"seats": ["house"]}, 400, "seats: "),
        ({"seats": ["house"] * 1000}, 400, "seats: "),
        ({"seats": ["house", "humna"]}, 400, "human"),
        ({"seats": ["house", "cmd:id"]}, 400, "seat 2 cannot be 'cmd:id'"),
        ({"seats": ["house", 2]}, 400, "seat 2 must be a string"),
        ({"pubilc": True}, 400, "public"),
        ({"public": "yes"}, 400, "public: expected true or false"),
        ({"options": {"colour": 1}}, 400, "colour"),
        ({"options": []}, 400, "options"),
        ({"names": ["a", "b", "c"]}, 400, "at most one for each seat"),
        ({"names": ["a", "b\nc"]}, 400, "names, seat 2: "),
        ({"names": ["\u202eevil"]}, 400, "without control characters"),
        ({"names": ["é" * 33]}, 400, "1 to 32 characters"),
        ({"seed": "x" * 257}, 400, "at most 256 bytes"),
        ({"seed": 1.5}, 400, "seed: "),
        ({"pace_ms": -1}, 400, "pace_ms: expected a whole number"),
        ({"turn_ms": 1e30}, 400, "turn_ms: expected a whole number"),
        ({"max_ticks": 0.5}, 400, "max_ticks: expected a whole number"),
        ({"steady": True}, 400, "needs a pace_ms"),
    ],
)
def test_a_wrong_order_is_told_why_and_makes_nothing(server, members, status, words):
    before = server.metrics()["fray_matches_created_total"]
    response = server.order({**TWO, **members})
    assert response.status == status
    assert words in response.error
    assert server.metrics()["fray_matches_created_total"] == before


@pytest.mark.parametrize(
    ("body", "status", "words"),
    [
        (b'{\n"game": connect4}', 400, "line 2"),
        (b'{"game":"a","game":"b"}', 400, "duplicate"),
        (b"[]", 400, "a JSON object"),
        (b"[" * 100000, 400, "not JSON"),
        (b" " * (257 << 10), 413, "262144 bytes"),
    ],
    ids=["bare word", "twice", "list", "deep", "large"],
)
def test_a_body_that_is_no_order_is_told_why(server, body, status, words):
    response = server.request("POST", "/api/matches", server.admin, body=body)
    assert response.status == status
    assert words in response.error


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_an_order_that_an_editor_saved_is_taken(server, encoding):
    text = json.dumps({**TWO, "names": ["Zoë"]}, indent=2, ensure_ascii=False)
    body = text.replace("\n", "\r\n").encode(encoding)
    created = server.request("POST", "/api/matches", server.admin, body=body).json()
    assert server.match(created["id"])["seats"][0]["name"] == "Zoë"


@pytest.mark.acceptance
@pytest.mark.games("connect4")
def test_a_full_server_refuses_a_match_until_one_ends(serve):
    server = serve()
    order = {"game": "connect4", "seats": ["open", "house"]}
    *_, last = (server.create(**order) for _ in range(2000))
    refused = server.order(order)
    assert (refused.status, "2000 matches" in refused.error) == (503, True)
    server.cancel(last["id"])
    server.create(**order)
