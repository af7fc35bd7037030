"""Holds the OpenAPI description against the routes and their real answers."""

import fnmatch
import json
import re
from urllib.parse import parse_qs

from authoring import lua_game
from contesting import BIDS, Contest, zipped
from described_api import DESCRIPTION, OPERATIONS
from eavesdropping import Eavesdropper
from glades import write_glade
from harness import ROOT
from jsonschema import Draft202012Validator
from match_requests import await_running, route_of, token_of
from openapi_spec_validator import OpenAPIV31SpecValidator
from porches import write_porches
from seating import Person
from serving import ADMIN, wait_for
from watching import open_socket
from working import Nats, Worker

OF_CONTESTS = {route for route, operation in OPERATIONS.items() if "tags" in operation}
OF_WORKERS = {route for route in OF_CONTESTS if route[1].startswith("/api/work")}
OF_ANY_SERVER = {route: each for route, each in OPERATIONS.items() if route not in OF_CONTESTS}


def closed(schema):
    """The same, but any member that it does not describe is a mistake."""
    if isinstance(schema, list):
        return [closed(each) for each in schema]
    if not isinstance(schema, dict):
        return schema
    strict = {"additionalProperties": False} if "properties" in schema else {}
    return {**strict, **{key: closed(value) for key, value in schema.items()}}


def assert_fits(value, schema):
    whole = closed({**schema, "components": DESCRIPTION["components"]})
    Draft202012Validator(whole, format_checker=Draft202012Validator.FORMAT_CHECKER).validate(value)


def assert_described(response, operation):
    described = operation["responses"][str(response.status)]
    if "$ref" in described:
        described = DESCRIPTION["components"]["responses"][described["$ref"].split("/")[-1]]
    if "content" not in described:
        assert response.body == b""
        return
    ((media_type, content),) = described["content"].items()
    assert fnmatch.fnmatch(response.headers.get_content_type(), media_type)
    if "schema" in content:
        assert_fits(response.json(), content["schema"])


def test_the_served_description_is_valid(server):
    served = server.get("/api/openapi.json")
    assert served == DESCRIPTION
    OpenAPIV31SpecValidator(served).validate()


def test_it_has_the_servers_version_routes_and_rules(fray):
    assert fray.run("--version").stdout.split()[1] == DESCRIPTION["info"]["version"]
    rows = [line.split() for line in fray.run("serve", "--list-routes").stdout.splitlines()]
    routes = {
        (method, path.replace("...", "")): rule
        for method, kind, rule, path in rows
        if kind == "api" or path.startswith("/assets")
    }
    assert routes == {route: operation["x-rule"] for route, operation in OPERATIONS.items()}
    manual = (ROOT / "docs/api.md").read_text()
    listed = re.findall(r"^\| `(\w+) (\S+)` \| ([\w-]+) \|", manual, re.MULTILINE)
    assert routes == {(method, path): rule for method, path, rule in listed}


class Asker:
    """Holds each answer against its description, and notes the routes that have succeeded."""

    def __init__(self, server):
        self.server = server
        self.succeeded = set()

    def __call__(self, method, pattern, token=ADMIN, query="", status=200, parts=None, **sent):
        response = self.server.request(method, pattern.format(**parts or {}) + query, token, **sent)
        assert response.status == status, response.text
        self.note((method, pattern), response, sent.get("json"))
        return response

    def note(self, route, response, sent_json):
        operation = OPERATIONS[route]
        assert_described(response, operation)
        if response.status in (200, 204):
            self.succeeded.add(route)
            if sent_json is not None:
                content = operation["requestBody"]["content"]
                assert_fits(sent_json, content["application/json"]["schema"])

    def overhear(self, method, target, body, response):
        """The same, for a request that a worker has made."""
        path, _, query = target.partition("?")
        (route,) = (
            (each, pattern)
            for each, pattern in OF_WORKERS
            if each == method and re.fullmatch(re.sub("{.*?}", "[^/]+", pattern), path)
        )
        described = {parameter.get("name") for parameter in OPERATIONS[route]["parameters"]}
        assert set(parse_qs(query)) <= described
        self.note(route, response, json.loads(body) if method == "PUT" else None)


def ask_about_savegames(ask, server):
    order = {"game": "porch", "seats": ["human", "open"], "drop_in": True}
    match = await_running(server, ask("POST", "/api/matches", json=order).json())
    with Person(server, match) as host:
        host.next_turn()
        ask("POST", "/api/matches/{id}/console", parts=match, json={"line": "pause"})
        saved = ask("POST", "/api/matches/{id}/saves", parts=match, json={"name": "One"}).json()
        parts = {**match, "number": 1, "save": saved["id"]}
        ask("PUT", "/api/matches/{id}/saves/{number}/state", query="?seat=1", parts=parts, json=[1])
    restored = ask("POST", "/api/matches", json={"save": saved["id"]}).json()
    ask("GET", "/api/matches/{id}/state", query="?seat=1", parts=restored)
    for pattern in "/api/saves", "/api/saves/{save}", "/api/saves/{save}/file":
        ask("GET", pattern, parts=parts)
    ask("DELETE", "/api/saves/{save}", None, parts=parts)


def ask_about_games(ask):
    ask("GET", "/api/games/{game}/client.js", parts={"game": "pebble"})
    ask("GET", "/api/games/{game}/client.js", parts={"game": "connect4"}, status=404)
    for game in "battleship", "broken":
        ask("GET", "/api/games/{game}", parts={"game": game})
    ask("GET", "/api/games/{game}/preview", parts={"game": "broken"}, status=409)
    preview = ask("GET", "/api/games/{game}/preview", parts={"game": "connect4"})
    version, name = re.search(r'"/assets/(\w+)/([^"]+)"', preview.text).groups()
    ask("GET", "/assets/{version}/{name}", parts={"version": version, "name": name})
    ask("GET", "/api/clients/{language}", query="?game=snake", parts={"language": "python"})


def ask_about_a_room(ask, server):
    ask("POST", "/api/matches", json={"game": "snake"}, status=400)
    ask("POST", "/api/matches", json={"game": "chess", "seats": ["house"]}, status=404)

    order = {"game": "snake", "seats": ["human", "open", "open"], "public": True, "seed": "7"}
    waiting = ask("POST", "/api/matches", json={**order, "names": ["Ada", None, None]}).json()
    taken = ask("POST", "/api/matches/{id}/seats", None, parts=waiting, json={"name": "Bo"}).json()
    ask("POST", "/api/session", None, json={"token": taken["token"]})
    ask("DELETE", "/api/session", None)
    ask("GET", "/api/lobby", None)
    ask("DELETE", "/api/matches/{id}/seat", taken["token"], parts=waiting)
    ask("POST", "/api/matches/{id}/start", parts=waiting)
    ask("GET", "/api/matches/{id}/replay", parts=waiting, status=409)
    token = token_of(waiting)
    with open_socket(server, route_of(waiting, "/watch?protocol=1"), token):
        ask.succeeded.add(("GET", "/api/matches/{id}/watch"))
    with open_socket(server, route_of(waiting, "/play"), token):
        ask.succeeded.add(("GET", "/api/matches/{id}/play"))
        ask("DELETE", "/api/matches/{id}", parts=waiting)


def ask_about_a_played_match(ask, server):
    played = server.create("connect4", ["random", "house"], public=True)
    server.wait_until_ended(played["id"])
    ask("GET", "/api/matches")
    ask("GET", "/api/matches/{id}", parts=played)
    for token in server.admin, None:
        ask("GET", "/api/matches/{id}/viewer", token, parts=played)
    ask("POST", "/api/viewer", body=ask("GET", "/api/matches/{id}/replay", parts=played).body)
    ask("POST", "/api/viewer", body=b"no replay", status=400)
    stream = ask("GET", "/api/matches/{id}/events", parts=played).text
    events = [json.loads(data) for data in re.findall("^data: (.*)", stream, re.MULTILINE)]
    assert "result" in events[-1]
    assert_fits(events, {"items": {"$ref": "#/components/schemas/Update"}})


def test_every_route_answers_as_described(fray, serve):
    fray.write("games/broken/game.lua", "this is not Lua")
    fray.write("games/pebble/game.lua", lua_game())
    fray.write("games/pebble/client.ts", "export default {};")
    server = serve("--open-rooms", "--trust", *write_porches(fray), "--room", "porch")
    ask = Asker(server)
    for method, pattern in OF_ANY_SERVER:
        if method == "GET" and "{" not in pattern:
            ask(method, pattern)
    ask_about_games(ask)
    ask_about_a_room(ask, server)
    ask_about_a_played_match(ask, server)
    ask_about_savegames(ask, server)
    assert ask.succeeded == set(OF_ANY_SERVER)


def test_every_route_of_a_contest_answers_as_described(fray):
    with Contest(fray) as contest:
        ask, parts = Asker(contest), {"participant": 3, "round": 1, "version": 1}
        own = contest.field(10, 20)[0].token
        ask("POST", "/api/participants", json={"names": ["Ada"]})
        ask("PATCH", "/api/participants/{participant}", parts=parts, json={"name": "Bo"})
        for method in "POST", "DELETE":
            ask(method, "/api/participants/{participant}/token", parts=parts)
        ask("PATCH", "/api/settings", json={"next_round": "2001-01-01T00:00:00Z", "matches": 2})
        ask("POST", "/api/code", body=b"no zip")
        ask("PUT", "/api/code/current", own, json={"version": 1})
        for pattern in "/api/tests", "/api/debug":
            ask("POST", pattern, own)
        wait_for(lambda: contest.call("GET", "/api/rounds"))
        contest.await_round(1)
        ask("POST", "/api/rounds", json={"format": "ladder", "matches": 500, "record": "all"})
        ask("PATCH", "/api/rounds/{round}", parts={"round": 2}, json={"status": "paused"})
        ask("DELETE", "/api/rounds/{round}/replays", parts=parts)
        contest.configure(next_round="2001-01-01T00:00:00Z")
        wait_for(lambda: contest.call("GET", "/api/failures"))
        for method, pattern in OF_CONTESTS - OF_WORKERS:
            if method == "GET" and "{hash}" not in pattern:
                is_for_admin = OPERATIONS[method, pattern]["x-rule"] == "admin"
                ask(method, pattern, ADMIN if is_for_admin else own, parts=parts)
        ask("GET", "/api/matches", own)
        assert ask("GET", "/api/workers").json()["queue"] is None
        ask("PUT", "/api/game", body=zipped({"game.lua": BIDS}))
        ask("DELETE", "/api/game")
    write_glade(fray, **{"maps/lawn.lua": ""})
    with Contest(fray, game="games/glade") as ask.server:
        (script,) = ask("GET", "/api/scripts").json()
        ask("GET", "/api/scripts/{hash}", parts=script)
        for method in "PUT", "DELETE":
            ask(method, "/api/scripts/{hash}/approval", parts=script)
    assert ask.succeeded >= OF_CONTESTS - OF_WORKERS


def ask_in_a_workers_name(ask, token, shift):
    """For what its own jobs have not called for: this game has no media, and nothing went wrong."""
    parts = {"shift": shift, "ticket": "none"}
    unknown = bytes(range(8))
    assert ask("POST", "/api/work/{shift}/offers", token, parts=parts, body=unknown).body == unknown
    ask("POST", "/api/work/{shift}/media", token, parts=parts, body=b"a level", status=204)
    ask("POST", "/api/work/{shift}/jobs/{ticket}", token, parts=parts, status=410)
    stranger = {"shift": shift[::-1]}
    ask("DELETE", "/api/work/{shift}", token, parts=stranger, status=428)
    ask("PUT", "/api/work/{shift}", token, parts=stranger, json={"build": "0.0"}, status=409)


def test_every_route_of_workers_answers_as_described(fray):
    with (
        Nats(fray.folder) as nats,
        Contest(fray, "--queue", nats.url) as contest,
        Eavesdropper(contest) as eavesdropper,
    ):
        ask = Asker(contest)
        made = ask("POST", "/api/workers", json={"name": "Attic"}).json()
        with Worker(fray, eavesdropper.url, nats.url, made["token"]).await_joining():
            contest.field(10)
            assert len(ask("GET", "/api/workers").json()["workers"]) == 1
            shift = eavesdropper.heard[0].target.removeprefix("/api/work/")
            ask_in_a_workers_name(ask, made["token"], shift)
            for version, status in ("0" * 16, 503), (contest.get("/api/contest")["version"], 404):
                parts = {"version": version, "name": "missing.png"}
                ask("GET", "/assets/{version}/{name}", parts=parts, status=status)
        for exchange in eavesdropper.heard:
            ask.overhear(*exchange)
        for status in 204, 404:
            ask("DELETE", "/api/workers/{token}", parts={"token": made["id"]}, status=status)
    assert ask.succeeded == OF_WORKERS
