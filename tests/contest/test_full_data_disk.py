"""A disk that really fills up, at each moment at which a server writes."""

import contextlib
import shutil
import time
import zipfile

import pytest
from contesting import Contest, bidder, bot_of_size, sleeping
from match_requests import assert_verifies, route_of, save
from porches import open_porch, write_porches
from seating import Person, scores_of, write_ledgers
from serving import Server, wait_for
from small_disk import SmallDisk

CAUSES = "is full", "No space left on device", "no room"


def names_cause(message):
    return any(cause in message for cause in CAUSES)


@pytest.fixture
def disk(fray):
    with SmallDisk(fray) as disk:
        fray.environment["XDG_CACHE_HOME"] = str(disk.path / "cache")
        yield disk


@pytest.fixture
def start(fray, disk):
    with contextlib.ExitStack() as stack:
        yield lambda kind, *flags: stack.enter_context(
            kind(fray, *flags, data=disk.path / "data", program=disk.program)
        )


def end_on_a_full_disk(fray, disk, start):
    server = start(Server, *write_ledgers(fray))
    match = server.create("ledger", ["human"], pace_ms=0)
    with Person(server, match) as person:
        person.play(1, 2)
        person.next_turn()
        disk.fill()
        person.act(3)
        assert person.parting()[0] == 1000
    return server, match


def test_a_match_that_ends_on_a_full_disk_is_stored_whole_once_there_is_room(fray, disk, start):
    server, match = end_on_a_full_disk(fray, disk, start)
    early = server.request("GET", route_of(match, "/replay"), server.admin)
    assert (early.status, names_cause(early.error)) == (507, True)
    disk.clear()
    assert scores_of(server.wait_until_stored(match["id"])) == [6]
    assert_verifies(server, match)


@pytest.mark.acceptance
def test_room_that_is_made_just_before_a_stop_saves_the_match(fray, disk, start):
    server, match = end_on_a_full_disk(fray, disk, start)
    disk.clear()
    server.stop()
    server = start(Server, *write_ledgers(fray))
    assert scores_of(server.match(match["id"])) == [6]
    assert_verifies(server, match)


@pytest.mark.acceptance
def test_a_recording_is_aborted_with_the_cause_and_keeps_all_that_was_played(fray, disk, start):
    server = start(Server, *write_ledgers(fray))
    match = server.create("swift", ["house"], options={"ticks": 100000})
    wait_for(lambda: server.match(match["id"])["tick"] > 100)
    disk.fill()
    result = server.wait_until_ended(match["id"])["result"]
    assert (result["end"], names_cause(result["reason"])) == ("aborted", True)
    disk.clear()
    assert server.wait_until_stored(match["id"])["result"] == result
    (fray.folder / "cut.replay").write_bytes(server.replay(match["id"]))
    opened = fray.run("replay", "info", "cut.replay", "--json")
    assert (opened.stderr, result["reason"] in opened.stdout) == ("", True)


@pytest.mark.acceptance
def test_a_savegame_is_refused_and_made_later_and_a_standing_room_comes_back(fray, disk, start):
    server = start(Server, *write_porches(fray), "--room", "breeze", "--patience", 8)
    match = open_porch(server, ["open"])
    time.sleep(3.5)  # So that its first scene is stored, and nothing else is to be written.
    (standing,) = (room["match"] for room in server.get("/api/rooms"))
    disk.fill()
    assert names_cause(save(server, match, status=507)["error"])
    assert server.request("POST", route_of(standing, "/seats"), json={}).status == 507
    wait_for(lambda: names_cause(server.get("/api/rooms")[0]["error"] or ""))
    disk.clear()
    saved = save(server, match)
    assert server.get("/api/saves", server.admin) == [saved]
    wait_for(lambda: server.get("/api/rooms")[0]["match"])


@pytest.mark.acceptance
def test_a_level_that_could_not_be_baked_is_baked_for_the_next_match(disk, start):
    server = start(Server, "--workers", 1)
    keeper = server.create("arena", ["open"], drop_in=True)  # It keeps the one worker there.
    wait_for(lambda: server.match(keeper["id"])["status"] == "running")
    whole = {path.name for path in (disk.view / "data/media").iterdir()}
    server.stop()
    shutil.rmtree(disk.view / "data/media")

    server = start(Server, "--workers", 1)
    disk.fill(spare_kib=200)
    keeper = server.create("arena", ["open"], drop_in=True)
    wait_for(lambda: server.match(keeper["id"])["phase"] in ("running", "finished"))
    assert {path.name for path in (disk.view / "data").glob("media/*")} != whole
    disk.clear()
    later = server.create("arena", ["open"], drop_in=True)
    wait_for(lambda: server.match(later["id"])["status"] == "running")
    assert {path.name for path in (disk.view / "data/media").iterdir()} == whole


@pytest.mark.acceptance
def test_an_upload_is_refused_or_kept_and_tried_once_there_is_room(disk, start):
    contest = start(Contest)
    (person,) = contest.enrol(1)
    disk.fill(spare_kib=1500)
    large = bot_of_size(600_000, 7)
    assert names_cause(contest.refusal(507, "POST", "/api/code", person.token, body=large))
    contest.send(person.token, bidder(7, **sleeping(0.5)))
    disk.fill()
    wait_for(contest.warnings)
    disk.clear()
    assert contest.verdict(person.token)["status"] == "ready"
    assert contest.upload(person.token, large)["version"] == 2
    assert len(contest.matches("purpose=trial", person.token)) == 2
    assert len(list((disk.view / "data/uploads").iterdir())) == 2


@pytest.mark.acceptance
def test_a_round_counts_each_match_once_wherever_its_commit_runs_out_of_room(disk, start):
    contest = start(Contest)
    contest.field(10, 20, **sleeping(0.2))
    contest.start_round(matches=24)
    for spare_kib in 0, 8, 24, 40, 56, 72:
        wait_for(contest.running)
        disk.fill(spare_kib)
        wait_for(lambda: not contest.call("GET", "/api/queue")["running"])
        (warning,) = wait_for(contest.warnings)
        assert names_cause(warning["reason"])
        assert contest.round(1)["finished"] == len(contest.matches("round=1"))
        disk.clear()
    assert contest.await_round(1)["aborted"] == 0
    assert contest.standings() == [(2, 24, 0, 0), (1, 0, 0, 24)]
    for match in contest.matches("round=1"):
        assert_verifies(contest, match)


@pytest.mark.acceptance
def test_a_scheduled_round_waits_for_room(disk, start):
    contest = start(Contest)
    contest.field(10, 20)
    disk.fill(spare_kib=500)
    contest.configure(next_round="2001-01-01T00:00:00Z", matches=2)
    time.sleep(2.5)
    assert contest.call("GET", "/api/rounds") == []
    disk.clear()
    wait_for(lambda: contest.call("GET", "/api/rounds"), 10)
    assert contest.await_round(1)["finished"] == 2
    assert contest.get("/api/contest")["next_round"] is None


@pytest.mark.acceptance
def test_a_backup_that_does_not_fit_leaves_the_last_one_and_nothing_else(fray, disk, start):
    start(Server).stop()
    backup = "backup", disk.path / "backup.zip", "--data", disk.path / "data"
    fray.run(*backup, program=disk.program)
    last = (disk.view / "backup.zip").read_bytes()
    for spare_kib in 0, 40, 120, 400:
        disk.fill(spare_kib)
        for command in backup, ("restore", backup[1], "--data", disk.path / "new"):
            assert names_cause(fray.run(*command, program=disk.program, status=1).stderr)
        assert (disk.view / "backup.zip").read_bytes() == last
        assert list(disk.view.glob("backup.zip?*")) + list(disk.view.glob("new/*")) == []
        disk.clear()
    fray.run(*backup, program=disk.program)
    with zipfile.ZipFile(disk.view / "backup.zip") as archive:
        assert archive.testzip() is None


@pytest.mark.acceptance
@pytest.mark.parametrize("is_first", [True, False], ids=["first start", "later start"])
def test_a_start_that_runs_out_of_room_says_so_and_spoils_nothing(disk, start, is_first):
    match = None
    if not is_first:
        server = start(Contest)
        match = server.create("connect4", ["remote", "house"])
        server.kill()
    refusals = 0
    for spare_kib in 0, 4, 8, 36, 64, 128, *range(256, 480, 8), 1000:
        if is_first:
            shutil.rmtree(disk.view / "data", ignore_errors=True)
        disk.fill(spare_kib)
        try:
            start(Contest).stop()
        except AssertionError as refusal:
            assert names_cause(str(refusal).splitlines()[-1]), refusal  # noqa: PT017
            refusals += 1
        disk.clear()
        with start(Contest) as server:
            assert [game["error"] for game in server.get("/api/games") if game["error"]] == []
            assert not match or server.match(match["id"])["status"] == "aborted"
    assert refusals > 0
