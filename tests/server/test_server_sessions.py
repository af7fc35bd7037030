"""A browser exchanges tokens for one cookie."""

import pytest


def seats_of(server, match, cookie):
    response = server.request("GET", f"/api/matches/{match['id']}", headers=cookie)
    return response.json()["yours"] if response.status == 200 else response.status


def tokens_of(match):
    return [seat.get("token") for seat in match["seats"]]


def test_one_cookie_gathers_seats_until_it_signs_out(server):
    first, second, other = (server.create("connect4", ["human", "human"]) for _ in range(3))
    cookie = server.sign_in(*tokens_of(first), tokens_of(second)[1])
    assert [seats_of(server, each, cookie) for each in (first, second, other)] == [[1, 2], [2], 403]
    listed = server.request("GET", "/api/matches", headers=cookie).json()
    assert [match["id"] for match in listed] == [second["id"], first["id"]]

    signed_out = server.request("DELETE", "/api/session", headers=cookie)
    assert "Max-Age=0" in signed_out.headers["Set-Cookie"]
    assert seats_of(server, first, cookie) == 401


@pytest.mark.parametrize("tls", [False, True])
def test_the_cookie_is_hidden_from_scripts_and_other_sites(server, tls):
    match = server.create("connect4", ["house", "human"])
    response = server.request("POST", "/api/session", tokens_of(match)[1], tls=tls)
    assert response.json() == {
        "admin": False,
        "can_create": True,
        "can_elevate": False,
        "pinned": True,
        "contest": False,
        "participant": 0,
        "origin": server.url.replace("http", "https") if tls else server.url,
        "seat": {"match": match["id"], "seat": 2, "game": "connect4"},
    }
    pair, *attributes = response.headers["Set-Cookie"].split("; ")
    assert {"HttpOnly", "SameSite=Strict", "Path=/"} <= set(attributes)
    assert ("Secure" in attributes) == pair.startswith("__Host-") == tls
    assert match["id"] not in pair


def test_becoming_the_admin_changes_the_cookie_and_keeps_its_seats(server):
    match = server.create("connect4", ["human", "human"])
    old = server.sign_in(tokens_of(match)[0])
    new = server.sign_in(server.admin, cookie=old)
    assert server.request("GET", "/api/session", headers=new).json()["admin"]
    assert (seats_of(server, match, old), seats_of(server, match, new)) == (401, [1])


def test_a_token_wins_over_the_cookie(server):
    match = server.create("connect4", ["human", "human"])
    cookie = server.sign_in(server.admin)
    with_both = server.request("GET", "/api/session", tokens_of(match)[0], headers=cookie)
    assert not with_both.json()["admin"]
    assert server.request("GET", "/api/session", "wrong", headers=cookie).status == 401
    meant_for_a_proxy = {**cookie, "Authorization": "Basic YTpi"}
    assert server.request("GET", "/api/session", headers=meant_for_a_proxy).json()["admin"]


def test_a_grant_lapses_with_its_token(server):
    match = server.create("connect4", ["human", "human"])
    path, token = f"/api/matches/{match['id']}", tokens_of(match)[0]
    cookie = server.sign_in(token)
    assert server.request("DELETE", f"{path}/seat", headers=cookie).status == 200
    assert server.request("POST", f"{path}/seats").json()["seat"] == 1
    assert seats_of(server, match, cookie) == 403
    assert server.request("GET", path, token).status == 401
    assert server.request("GET", "/api/matches", headers=cookie).json() == []


def test_a_token_is_good_only_for_its_own_seat(server):
    match, other = (server.create("connect4", ["human", "house"]) for _ in range(2))
    token = tokens_of(match)[0]
    wrong = [token.replace("-1-", f"-{seat}-") for seat in (0, 2, 3, 65, 2**32 + 1, "01")]
    wrong += [token[:-1], token + "0", token[:21], token.replace(match["id"], other["id"]), ""]
    for each in wrong:
        response = server.request("POST", "/api/session", json={"token": each})
        assert (response.status, response.headers["Set-Cookie"]) == (401, None), each


@pytest.mark.parametrize("body", [b"", b"{", b"[]", b'{"token":7}', b"\xff\x00"])
def test_a_body_without_a_token_is_bad_input(server, body):
    response = server.request("POST", "/api/session", body=body)
    assert (response.status, "token" in response.error) == (400, True)


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_token_may_come_as_people_paste_and_save_it(server, encoding):
    body = f'{{"token": " {server.admin}\\n"}}\r\n'.encode(encoding)
    assert server.request("POST", "/api/session", body=body).json()["admin"]


def test_a_spectators_view_of_a_private_match_is_not_a_players(server):
    for public, expected in (False, [403, 200, 403, 400, 400]), (True, [200, 200, 403, 400, 400]):
        match = server.create("connect4", ["human", "human"], public=public)
        path = f"/api/matches/{match['id']}"
        server.request("DELETE", path, server.admin)
        statuses = [
            server.request("GET", f"{path}/events?seat={seat}", tokens_of(match)[0]).status
            for seat in (0, 1, 2, 3, "1x")
        ]
        assert statuses == expected
