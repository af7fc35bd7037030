"""What the server stores of a match, whatever happens to it, and who is given what."""

import base64
import json
import os
import random
import signal
import sqlite3
from contextlib import closing

import pytest
from harness import Fray, children
from serving import Server, wait_for
from watching import MOON, Stepper, Stream, assert_shows, result_of, write_lanterns

OF_MATCH = "match_number = (SELECT number FROM matches WHERE id = ?)"
MOON_URL = "data:image/svg+xml;base64," + base64.b64encode(MOON.encode()).decode()


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    """It shares no cache with the commands that read its replays."""
    host = Fray(tmp_path_factory.mktemp("stored"), tmp_path_factory.mktemp("stored-cache"))
    with Server(host, *write_lanterns(host)) as running:
        yield running


@pytest.fixture(scope="module")
def played(server):
    """A public match that is stored in several pieces."""
    stepper = Stepper(server, ticks=40, padding=10000)
    stepper.step(40)
    server.wait_until_ended(stepper.match["id"])
    return stepper


def download(fray, server, match, token, query=""):
    response = server.request("GET", f"/api/matches/{match['id']}/replay{query}", token)
    assert response.status == 200, response.text
    (fray.folder / "match.replay").write_bytes(response.body)
    return response


def info(fray):
    return json.loads(fray.run("replay", "info", "match.replay", "--json").stdout)


def count_pieces(server, match):
    query = f"SELECT count(*) FROM replay_pieces WHERE {OF_MATCH}"
    with closing(sqlite3.connect(server.data / "fray.db")) as database:
        return database.execute(query, [match["id"]]).fetchone()[0]


def test_the_admin_gets_a_whole_replay_that_verifies(fray, server, played):
    headers = download(fray, server, played.match, server.admin).headers
    assert f'filename="lanterns-{played.match["id"]}.replay"' in headers["Content-Disposition"]
    result = server.match(played.match["id"])["result"]
    assert result.items() <= info(fray).items()
    verdict = fray.run("replay", "verify", "match.replay").stdout
    assert f"is verified: 40 ticks, hash {result['hash']}" in verdict
    fray.run("replay", "export", "match.replay", "page.html")
    assert MOON_URL in (fray.folder / "page.html").read_text()


def test_a_long_match_is_stored_as_it_goes_and_a_quick_one_at_once(server, played):
    quick = server.create("connect4", ["random", "random"])
    server.wait_until_ended(quick["id"])
    assert count_pieces(server, played.match) >= 3
    assert count_pieces(server, quick) == 1


def test_others_get_only_their_own_view(fray, server, played):
    path = f"/api/matches/{played.match['id']}"
    for token, query, view in [(played.token, "", 1), (None, "", 0), (server.admin, "?seat=2", 2)]:
        download(fray, server, played.match, token, query)
        assert (info(fray)["view"], info(fray)["seed"]) == (view, None)
        page = server.get(f"{path}/viewer{query}", token)
        assert (page["views"], page["seed"]) == ([view], None)
        assert page["assets"] == {"full moon.svg": MOON_URL}
        (updates,) = page["streams"]
        events = [json.dumps(a | b) for a, b in zip(updates, page["frames"], strict=True)]
        assert_shows(events, view)
        seats = {action["seat"] for frame in page["frames"] for action in frame["actions"]}
        assert seats == {view} - {0}
    for route in ("replay", "viewer"):
        assert server.request("GET", f"{path}/{route}?seat=2", played.token).status == 403


def test_a_players_replay_of_a_bundled_game_exports_with_its_pictures(fray, server):
    match = server.create("battleship", ["house", "house"], max_ticks=8)
    server.wait_until_ended(match["id"])
    download(fray, server, match, server.admin, "?seat=1")
    fray.environment["XDG_CACHE_HOME"] = str(fray.folder / "empty")
    assert "picture" not in fray.run("replay", "export", "match.replay", "page.html").stderr
    assert '"carrier.svg":"data:image/svg+xml' in (fray.folder / "page.html").read_text()


def test_there_is_no_replay_until_the_end(server):
    stepper = Stepper(server, ticks=1)
    for route in ("replay", "viewer"):
        response = server.request("GET", f"/api/matches/{stepper.match['id']}/{route}")
        assert (response.status, response.error) == (409, "the match has not ended yet")
    stepper.step()


def upload(server, body):
    return server.request("POST", "/api/viewer", body=body)


def test_an_upload_is_shown_as_the_stored_match_is(fray, server, played):
    whole = download(fray, server, played.match, server.admin).body
    page = upload(server, whole).json()
    assert page == server.get(f"/api/matches/{played.match['id']}/viewer", server.admin)
    assert (page["views"], page["assets"]) == ([0, 1, 2], {"full moon.svg": MOON_URL})
    assert "cut short after tick" in upload(server, whole[:-9]).json()["damage"]


def test_an_upload_gets_no_picture_from_the_place_that_it_names(fray, server):
    write_lanterns(fray)
    fray.write("games/lanterns/full moon.svg", "<svg><!-- private --></svg>")
    fray.run("match", "games/lanterns", "random", "random", "--record", "own.replay")
    page = upload(server, (fray.folder / "own.replay").read_bytes()).json()
    assert (len(page["frames"]), page["assets"]) == (21, {})


@pytest.mark.parametrize(
    ("body", "message"),
    [
        (b"", "it is not a Fray replay"),
        (b"<html>", "it is not a Fray replay"),
        (b"FRAYPLAY\x09", "from a later Fray"),
        (b"FRAYPLAY\x01" + random.Random(1).randbytes(500), "within its header"),
    ],
)
def test_an_upload_that_is_no_replay_is_refused(server, body, message):
    response = upload(server, body)
    assert (response.status, message in response.error) == (400, True)


def assert_aborted_at(fray, server, match, events, tick):
    assert_shows(events[:-1], 0)
    assert len(events) == tick + 2
    assert (result_of(events[-1])["end"], result_of(events[-1])["ticks"]) == ("aborted", tick)
    assert list(Stream(server, match)) == events
    download(fray, server, match, server.admin)
    assert f"verified up to tick {tick}," in fray.run("replay", "verify", "match.replay").stdout


def test_a_workers_crash_loses_nothing_that_was_seen(fray, serve):
    server = serve(*write_lanterns(fray))
    stepper = Stepper(server)
    stream = Stream(server, stepper.match)
    stepper.step(5)
    events = stream.take(6)
    for worker in children(server.process.pid):
        os.kill(worker, signal.SIGKILL)
    assert_aborted_at(fray, server, stepper.match, [*events, *stream], 5)


def test_streams_are_the_same_after_a_restart(fray, serve):
    flags = write_lanterns(fray)
    first = serve(*flags)
    ended, running = Stepper(first, ticks=50, padding=9000), Stepper(first)
    streams = [Stream(first, ended.match), Stream(first, running.match)]
    ended.step(50)
    running.step(9)
    expected = list(streams[0])
    first.stop()
    second = serve(*flags, data=first.data)
    assert_aborted_at(fray, second, running.match, list(streams[1]), 9)
    for last in random.Random(1).sample(range(len(expected)), 12):
        assert list(Stream(second, ended.match, last=last)) == expected[last + 1 :]


def test_a_killed_server_keeps_all_but_the_last_seconds(fray, serve):
    flags = write_lanterns(fray)
    first = serve(*flags, "--patience", 8)
    stepper = Stepper(first)
    stream = Stream(first, stepper.match)
    stepper.step(7)
    seen = stream.take(8)
    assert set(stream.read_block()) == {""}, "a silent stream gets a comment"
    wait_for(lambda: count_pieces(first, stepper.match))
    first.kill()
    second = serve(*flags, data=first.data)
    rest = Stream(second, stepper.match, last=7)
    assert_aborted_at(fray, second, stepper.match, [*seen, *rest], 7)


def test_damage_in_the_store_is_reported(server):
    stepper = Stepper(server, ticks=1)
    stepper.step()
    server.wait_until_stored(stepper.match["id"])
    with closing(sqlite3.connect(server.data / "fray.db")) as database, database:
        query = f"UPDATE replay_pieces SET bytes = x'0100000000' WHERE {OF_MATCH}"
        database.execute(query, [stepper.match["id"]])
    response = server.request("GET", f"/api/matches/{stepper.match['id']}/events")
    assert (response.status, response.error) == (500, "the match's replay cannot be read")
    assert "cannot stream match number" in server.log


def test_a_stored_replay_that_is_cut_short_says_so(fray, server):
    stepper = Stepper(server, ticks=1)
    stepper.step()
    path = f"/api/matches/{server.wait_until_stored(stepper.match['id'])['id']}"
    with closing(sqlite3.connect(server.data / "fray.db")) as database, database:
        cut = "UPDATE replay_pieces SET bytes = substr(bytes, 1, length(bytes) / 2)"
        database.execute(f"{cut} WHERE {OF_MATCH}", [stepper.match["id"]])
    for route in "/viewer", "/replay?seat=0":
        response = server.request("GET", path + route, server.admin)
        assert (response.status, "cut short" in response.error) == (500, True), response.error
