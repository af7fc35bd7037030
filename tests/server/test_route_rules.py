"""Each route lets in those whom its rule names, and nobody else."""

import re

import pytest
from described_api import OPERATIONS

# Who passes each rule, on a server without open rooms. A rival plays in another match.
EVERYONE = {"nobody", "rival", "player", "admin"}
PASSES = {
    "anyone": EVERYONE,
    "monitor": EVERYONE,  # From loopback.
    "creator": {"admin"},
    "creator-or-holder": EVERYONE - {"nobody"},
    "lister": EVERYONE - {"nobody"},
    "admin": {"admin"},
    "member": {"admin"},
    "participant": set(),
    "worker": set(),
    "guest": {"player", "admin"},
    "watcher": {"player", "admin"},
    "player": {"player", "admin"},
    "host": {"player", "admin"},  # The player has the first seat.
}
MATCHES = {
    "private": ({"seats": ["human", "human"]}, {}),
    "public": ({"seats": ["human", "human"], "public": True}, {"guest", "watcher"}),
    "inviting": ({"seats": ["human", "open"]}, {"guest"}),
}


@pytest.fixture
def server(serve):
    """One for each test, or together they would use up an address's ration of requests."""
    return serve()


def credentials(server, token, by):
    if not token:
        return {}
    return server.sign_in(token) if by == "cookie" else {"Authorization": f"Bearer {token}"}


def head_of(server, method, path, headers):
    """A stream need not end."""
    connection = server.connect()
    connection.request(method, path, headers=headers)
    response = connection.getresponse()
    response.close()
    connection.close()
    return response


@pytest.mark.parametrize(
    ("kind", "by"), [(kind, "token") for kind in MATCHES] + [("private", "cookie")]
)
@pytest.mark.parametrize("who", sorted(EVERYONE))
@pytest.mark.games("connect4")
def test_every_route_keeps_its_rule(server, kind, by, who):
    order, open_to_all = MATCHES[kind]
    rival = server.create("connect4", ["human", "human"])["seats"][0]["token"]
    for (method, pattern), operation in OPERATIONS.items():
        if kind != "private" and "{id}" not in pattern:
            continue
        match = server.create("connect4", **order)
        tokens = {"rival": rival, "player": match["seats"][0]["token"], "admin": server.admin}
        token = tokens.get(who)
        headers = credentials(server, token, by)
        path = re.sub("{.*?}", "none", pattern.replace("{id}", match["id"]))
        response = head_of(server, method, f"{path}?room=true", headers)
        rule = operation["x-rule"]
        if who in PASSES[rule] or rule in open_to_all:
            assert response.status not in (401, 403), (method, pattern)
        else:
            assert response.status == (403 if token else 401), (method, pattern)
        assert str(response.status) in operation["responses"], (method, pattern)
        assert (response.status == 401) == ("WWW-Authenticate" in response.headers)
        assert pattern.startswith("/assets") or "no-store" in response.headers["Cache-Control"]
        server.cancel(match["id"])
    assert "SEAT-" not in server.log


def test_only_the_admin_can_tell_a_missing_match_from_a_private_one(server):
    private, other = (server.create("connect4", ["human", "human"]) for _ in range(2))
    for token in None, other["seats"][0]["token"]:
        real, missing = (
            server.request("GET", f"/api/matches/{each}", token) for each in (private["id"], "none")
        )
        assert (real.status, real.body) == (missing.status, missing.body)
    assert server.request("GET", "/api/matches/none", server.admin).status == 404
