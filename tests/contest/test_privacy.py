"""Who sees what, route by route."""

import contextlib
import json
import re
import time

import grpc
import pytest
from contesting import Contest, bidder, sleeping, zipped
from glades import scoring, write_glade
from harness import Fray
from match_requests import await_running, command, route_of
from serving import wait_for
from stock_grpc import as_holder, open_channel
from working import make_token

CALLERS = ("nobody", "owner", "other", "admin")
MEMBERS = {"owner", "other", "admin"}

# Who passes each rule, for a match and for code of the owner's. This is the statement of the rules:
# a route whose rule is not here fails the walk.
PASSES = {
    "anyone": set(CALLERS),
    "monitor": {"admin"},  # Behind a proxy.
    "creator": MEMBERS,
    "creator-or-holder": MEMBERS,
    "lister": MEMBERS,
    "member": MEMBERS,
    "admin": {"admin"},
    "participant": {"owner", "other"},
    "worker": set(),  # A worker's token has a walk of its own.
    "guest": {"owner", "admin"},
    "watcher": {"owner", "admin"},
    "player": {"owner", "admin"},
    "host": {"admin"},
    "seat": {"owner", "other"},
}


@pytest.fixture(scope="module")
def played(tmp_path_factory, cache):
    """A contest after a round between #1, the owner, #2 and #3. #2 is the other."""
    fray = Fray(tmp_path_factory.mktemp("privacy"), cache)
    with Contest(fray, "--behind-proxy") as contest:
        people = contest.enrol(3)
        for person in people:
            contest.upload(person.token, bidder(person.id, each=f"print('secret of {person.id}')"))
        contest.play_round()
        contest.tokens = dict(
            zip(CALLERS, (None, people[0].token, people[1].token, contest.admin), strict=True)
        )
        contest.owned = next(
            match
            for match in contest.matches("round=1")
            if [seat["participant"] for seat in match["seats"]] == [1, 3]
        )
        contest.routes = [
            line.split() for line in fray.run("serve", "--list-routes").stdout.splitlines()
        ]
        yield contest


@pytest.fixture
def contest(played):
    yield played
    played.configure(leaderboard_hidden=False, spectator_view=False)


def path_of(contest, pattern):
    """Nothing that a request could change is named."""
    pattern = pattern.replace("{id}", contest.owned["id"]).replace("{service}", "fray.bids.Game")
    return re.sub("{.*?}", "999", pattern)


def is_refused_call(contest, path, token):
    with open_channel(contest) as channel:
        keywords = as_holder(token, match="none") if token else {"timeout": 60}
        call = channel.stream_stream(path)(iter([b""]), **keywords)
        with contextlib.suppress(grpc.RpcError):
            list(call)
        return call.code().name in ("UNAUTHENTICATED", "PERMISSION_DENIED")


@pytest.mark.parametrize("by", ["token", "cookie"])
@pytest.mark.parametrize("who", CALLERS)
def test_every_route_has_a_stated_rule_and_keeps_it(contest, who, by):
    token = contest.tokens[who]
    assert len(contest.routes) > 60
    for method, kind, rule, pattern in contest.routes:
        passes, path = who in PASSES[rule], path_of(contest, pattern)
        if kind == "grpc":
            assert is_refused_call(contest, path, token) != passes, pattern
            continue
        sent = {"headers": contest.sign_in(token)} if token and by == "cookie" else {"token": token}
        body = b"" if path == "/api/code" else b"?"
        status = contest.request(
            method, path, body=None if method == "GET" else body, **sent
        ).status
        if passes:
            assert status not in (401, 403, 500), (method, pattern)
        else:
            assert status == (403 if token else 401), (method, pattern)


def test_a_workers_token_opens_a_workers_routes_and_is_wrong_on_all_others(contest):
    token = make_token(contest)
    for number, (method, kind, rule, pattern) in enumerate(contest.routes):
        path = path_of(contest, pattern)
        assert (rule == "worker") == pattern.startswith("/api/work/")
        if rule == "anyone":
            continue
        if kind == "grpc":
            assert is_refused_call(contest, path, token), pattern
            continue
        afar = {"X-Forwarded-For": f"192.0.2.{number}"}  # An address has few wrong tokens to spend.
        answer = contest.request(method, path, token, headers=afar)
        status, words = (409, "--queue") if rule == "worker" else (401, "this token is wrong")
        assert (answer.status, words in answer.error) == (status, True), (method, pattern)
    assert contest.request("POST", "/api/session", json={"token": token}).status == 401
    assert token not in contest.request("GET", "/api/workers", contest.admin).text


def test_a_revoked_workers_token_opens_nothing(contest):
    made = contest.call("POST", "/api/workers")
    assert contest.request("PUT", "/api/work/any", made["token"]).status == 409
    assert contest.request("DELETE", f"/api/workers/{made['id']}", contest.admin).status == 204
    assert contest.request("PUT", "/api/work/any", made["token"]).status == 401


def everything_for(contest, who, match_ids):
    """All that every route gives, in each way in which it can be asked."""
    queries = ["", "participant=1", "round=1", "public=true", "purpose=round", "scope=all"]
    queries += ["public=true&participant=1", "public=true&round=1", "status=finished", "seat=0"]
    paths = {
        path_of(
            contest,
            pattern.replace("{id}", match_id).replace("{version}", "1").replace("{round}", "1"),
        )
        for method, kind, _, pattern in contest.routes
        for match_id in match_ids
        if (method, kind) == ("GET", "api") and "openapi" not in pattern and "replay" not in pattern
    }
    answers = (
        contest.request("GET", f"{path}?{query}", contest.tokens[who])
        for path in paths
        for query in queries
    )
    return "".join(answer.body.decode(errors="replace") for answer in answers)


def test_no_route_gives_a_participant_anothers_matches_code_or_logs_or_any_seed(contest):
    matches = contest.matches("round=1")
    strangers = [m["id"] for m in matches if 2 not in (seat["participant"] for seat in m["seats"])]
    own = next(match["id"] for match in matches if match["id"] not in strangers)
    seen = everything_for(contest, "other", [strangers[0], own])
    assert own in seen
    assert "secret of 2" in seen
    assert not re.search("secret of [13]|spectator at", seen)
    assert not any(match_id in seen for match_id in strangers)
    assert matches[0]["result"]["seed"].partition("/")[0] not in seen


def test_a_participants_replay_is_their_own_view_without_the_seed(fray, contest):
    path = f"/api/matches/{contest.owned['id']}"
    token = contest.tokens["owner"]
    (fray.folder / "own").write_bytes(contest.request("GET", f"{path}/replay", token).body)
    fray.run("replay", "export", "own", "own.html")
    page = (fray.folder / "own.html").read_text()
    assert "seat 1 at 2" in page
    assert "secret of 1" in page
    assert not re.search("seat 2 at|spectator at|secret of 3", page)
    assert contest.owned["result"]["seed"] not in page
    assert "seed" not in contest.get(path, token)["result"]
    for route in "events", "replay", "viewer":
        assert contest.request("GET", f"{path}/{route}?seat=2", token).status == 403


def test_the_admin_can_open_the_spectators_view_of_ones_own_finished_matches(contest):
    path = f"/api/matches/{contest.owned['id']}/viewer?seat=0"
    assert contest.request("GET", path, contest.tokens["owner"]).status == 403
    contest.configure(spectator_view=True)
    view = json.dumps(contest.get(path, contest.tokens["owner"]))
    assert "spectator at 2" in view
    assert "secret of" not in view
    assert contest.request("GET", path, contest.tokens["other"]).status == 403
    running = contest.call("POST", "/api/debug", contest.tokens["owner"])["match"]
    events = f"/api/matches/{running}/events?seat=0"
    assert contest.request("GET", events, contest.tokens["owner"]).status == 403


def test_a_hidden_leaderboard_hides_every_result_of_a_round(contest):
    token = contest.tokens["owner"]
    test = contest.test(token)
    wait_for(lambda: not contest.call("GET", "/api/queue")["tests"])
    contest.configure(leaderboard_hidden=True)
    assert "hidden" in contest.refusal(403, "GET", "/api/leaderboard", token)
    seen = everything_for(contest, "owner", [contest.owned["id"]])
    assert test["id"] in seen
    assert not any(match["id"] in seen for match in contest.matches("round=1"))
    assert not re.search('"wins"|"#[23]"', seen)
    assert contest.request("GET", f"/api/matches/{contest.owned['id']}/replay", token).status == 403
    assert contest.standings() == [(3, 4, 0, 0), (2, 2, 0, 2), (1, 0, 0, 4)]


def test_the_admin_watches_a_running_match_that_will_not_be_recorded(hold):
    contest = hold()
    contest.field(10, 20, **sleeping(0.5))
    contest.start_round(record=0)
    match = wait_for(contest.running)[0]
    stream = contest.request("GET", f"/api/matches/{match['id']}/events", contest.admin).text
    assert re.findall(r"spectator at (\d)", stream) == ["0", "1", "2"]


def test_what_the_host_says_of_its_failure_is_for_the_admin_alone(hold):
    contest = hold()
    (person,) = contest.enrol(1)
    contest.upload(contest.admin, bidder(70))
    contest.stop()
    next(contest.data.glob("uploads/*/bot.zip")).unlink()
    contest = hold(data=contest.data)
    with open_channel(contest) as channel:
        call = channel.unary_unary("/fray.bids.Game/Join")
        last_turn = call(b"", **as_holder(person.token))
    (match,) = contest.matches(token=person.token)
    assert match["result"]["reason"] == "the server failed to play it"
    assert str(contest.data).encode() not in last_turn
    (failure,) = contest.failures()
    assert (failure["match"], str(contest.data) in failure["reason"]) == (match["id"], True)


def test_a_missing_language_is_named_to_a_participant_without_the_hosts_paths(fray, hold):
    fray.environment["FRAY_DOTNET"] = "/home/organiser/dotnet"
    contest = hold()
    (person,) = contest.enrol(1)
    log = contest.upload(person.token, zipped({"main.cs": ""}))["log"]
    assert log == "Failed: csharp is not installed on this server; tell the organiser.\n"


@pytest.mark.acceptance
def test_only_the_admin_pauses_a_rounds_match_and_nobody_saves_it(hold):
    contest = hold()
    first, _ = contest.field(10, 20, **sleeping(0.5))
    contest.start_round()
    match = await_running(contest, wait_for(contest.running)[0])
    assert "host" in command(contest, match, "pause", first.token, 403)
    command(contest, match, "pause")
    assert "cannot be saved" in contest.refusal(409, "POST", route_of(match, "/saves"))
    time.sleep(2)
    assert contest.match(match["id"])["paused"]
    command(contest, match, "resume")
    ended = contest.wait_until_ended(match["id"])
    assert [player["missed"] for player in ended["result"]["players"]] == [0, 0]


def test_a_participant_is_told_a_scripts_name_and_hash_but_never_its_text(fray):
    secret = "-- the secret of the lawn\n"
    write_glade(fray, **{"maps/lawn.lua": secret + scoring(1)})
    with Contest(fray, game="games/glade") as contest:
        contest.configure(max_ticks=2)
        (script,) = contest.call("GET", "/api/scripts")
        (person,) = contest.enrol(1)
        order = {"game": "glade", "seats": ["random"], "pace_ms": 0, "max_ticks": 2, "public": True}
        match = contest.call("POST", "/api/matches", person.token, json=order)
        contest.wait_until_ended(match["id"])
        told = contest.get(route_of(match), person.token)["result"]["scripts"]
        assert told == [{"name": "maps/lawn.lua", "hash": script["hash"], "off": False}]
        version = contest.game_version()
        for path, status in [
            (f"/api/scripts/{script['hash']}", 403),
            (f"/assets/{version}/maps/lawn.lua", 404),
            (route_of(match, "/viewer"), 200),
        ]:
            answer = contest.request("GET", path, person.token)
            assert (answer.status, "secret of" in answer.text) == (status, False)
