"""Kills, full disks, and backups."""

import os
import random
import re
import resource
import select
import sqlite3
import stat
import tempfile
import threading
import time
import zipfile
from collections import Counter
from contextlib import closing
from http.client import HTTPException
from itertools import permutations
from pathlib import Path

import pytest
from contesting import bidder, scores_of, zipped
from harness import ROOT
from serving import wait_for
from wire import Wire, head


def upload_until_killed(contest, token, acknowledged):
    for number in range(1000):
        body = zipped({"main.py": bidder(1, f"# {contest.port} {number}")})
        try:
            response = contest.request("POST", "/api/code", token, body=body)
        except (OSError, HTTPException):
            return
        if response.status == 200:
            acknowledged[token, response.json()["version"]] = body
        time.sleep(0.15)


@pytest.mark.parametrize(
    ("kills", "each"), [(3, 4), pytest.param(20, 40, marks=pytest.mark.acceptance)]
)
def test_kill_9_in_mid_round_loses_no_upload_and_counts_each_match_once(hold, kills, each):
    chance = random.Random(kills)
    contest = hold()
    contest.field(10, 20, 30, 40, first="import time", each="time.sleep(0.04)")
    contest.start_round(matches=each)
    uploaders, acknowledged = contest.enrol(kills), {}
    for uploader in uploaders:
        thread = threading.Thread(
            target=upload_until_killed, args=(contest, uploader.token, acknowledged)
        )
        thread.start()
        wait_for(lambda: (uploader.token, 1) in acknowledged)  # noqa: B023
        time.sleep(chance.uniform(0, 0.6))
        assert contest.round(1)["status"] == "running"
        contest.kill()
        thread.join()
        contest = hold(data=contest.data)

    assert contest.await_round(1)["finished"] == 6 * each
    seatings = Counter(tuple(scores_of(match)) for match in contest.matches("round=1"))
    assert seatings == {pair: each // 2 for pair in permutations(["#1", "#2", "#3", "#4"], 2)}
    assert contest.standings() == [(n, (n - 1) * each, 0, (4 - n) * each) for n in (4, 3, 2, 1)]
    assert {token for token, _ in acknowledged} == {uploader.token for uploader in uploaders}
    for (token, version), body in acknowledged.items():
        contest.verdict(token)
        assert contest.get(f"/api/code/versions/{version}", token)["status"] == "ready"
        assert contest.request("GET", f"/api/code/versions/{version}/file", token).body == body
    contest.stop()
    with closing(sqlite3.connect(contest.data / "fray.db")) as database:
        assert database.execute("PRAGMA integrity_check").fetchall() == [("ok",)]
        folders = {folder for (folder,) in database.execute("SELECT folder FROM uploads")}
    assert {path.name for path in (contest.data / "uploads").iterdir()} == folders


@pytest.mark.parametrize("form", ["bracket", "ladder"])
@pytest.mark.acceptance
def test_a_round_whose_pairings_follow_its_results_goes_on_after_a_kill(hold, form):
    contest = hold()
    contest.field(10, 20, 30, 40, first="import time", each="time.sleep(0.05)")
    contest.start_round(format=form, matches=6)
    wait_for(lambda: contest.round(1)["finished"] > 4)
    contest.kill()
    contest = hold(data=contest.data)
    played = contest.await_round(1)
    assert len(contest.matches("round=1")) == played["finished"] == played["total"]
    assert sum(row[1] for row in contest.standings()) == played["total"]
    for match in contest.matches("round=1"):
        scores = scores_of(match)
        assert max(scores, key=scores.get) == max(scores)


def test_a_test_that_was_queued_is_played_after_a_kill(hold):
    contest = hold()
    (person,) = contest.field(60, first="import time", each="time.sleep(0.3)")
    asked = [contest.call("POST", "/api/tests", person.token) for _ in range(2)]
    assert [test["status"] for test in asked] == ["waiting"] * 2
    contest.kill()
    contest = hold(data=contest.data)
    for test in asked:
        assert scores_of(contest.wait_until_ended(test["id"]))["#1"] == 120
    assert len(contest.matches("purpose=test", person.token)) == 2


def test_a_full_disk_refuses_new_work_and_the_round_goes_on_afterwards(contest):
    person, _ = contest.field(10, 20, first="import time", each="time.sleep(0.1)")
    contest.start_round(matches=8)
    wait_for(lambda: len(contest.running()) == 2)
    usual = resource.prlimit(contest.process.pid, resource.RLIMIT_FSIZE)
    resource.prlimit(contest.process.pid, resource.RLIMIT_FSIZE, (4096, usual[1]))
    for path, body in ("/api/code", bytes(9000)), ("/api/code", b"x"), ("/api/tests", None):
        assert "is full" in contest.refusal(507, "POST", path, person.token, body=body)
    contest.refusal(507, "POST", "/api/rounds")
    assert "is full" in wait_for(lambda: contest.call("GET", "/api/queue")["warnings"])[0]["reason"]

    resource.prlimit(contest.process.pid, resource.RLIMIT_FSIZE, usual)
    assert contest.await_round(1)["aborted"] == 0
    assert contest.standings() == [(2, 8, 0, 0), (1, 0, 0, 8)]
    assert contest.get("/api/code", person.token)["version"] == 1
    assert len(list((contest.data / "uploads").iterdir())) == 2


def test_the_disk_quota_refuses_new_work_until_it_is_raised(contest):
    (person,) = contest.enrol(1)
    heavy = zipped({"main.py": bidder(1), "data": bytes(700_000)})
    contest.configure(disk_mib=1)
    assert contest.upload(person.token, heavy)["status"] == "ready"
    assert "quota of 1 MiB" in contest.refusal(507, "POST", "/api/code", person.token, body=heavy)
    contest.configure(disk_mib=2)
    assert contest.upload(person.token, heavy)["status"] == "ready"


def test_a_backup_of_a_running_server_restores_the_whole_contest(fray, hold):
    contest = hold()
    person, _ = contest.field(10, 20, first="import time", each="time.sleep(0.1)")
    contest.start_round(matches=12)
    wait_for(lambda: contest.round(1)["finished"])
    fray.run("backup", "my backup.zip", "--data", contest.data)
    assert stat.S_IMODE((fray.folder / "my backup.zip").stat().st_mode) == 0o600
    assert (
        "not empty" in fray.run("restore", "my backup.zip", "--data", contest.data, status=1).stderr
    )
    contest.stop()

    fray.run("restore", "my backup.zip", "--data", "new/data")
    restored = hold(data=fray.folder / "new/data")
    assert restored.certificate.read_bytes() == contest.certificate.read_bytes()
    restored.await_round(1)
    assert restored.standings(token=person.token) == [(2, 12, 0, 0), (1, 0, 0, 12)]
    for match in restored.matches("round=1", person.token):
        assert (
            restored.request("GET", f"/api/matches/{match['id']}/replay", person.token).status
            == 200
        )


@pytest.mark.skipif(os.getuid() != 0, reason="only root can restore for another user")
def test_what_root_restores_belongs_to_the_folders_owner(fray, serve):
    fray.run("backup", "only root reads.zip", "--data", serve().data)
    with tempfile.TemporaryDirectory() as folder:  # No other user can reach the test's own.
        os.chown(folder, 65534, 65533)
        fray.run("restore", "only root reads.zip", "--data", folder)
        owners = {(path.stat().st_uid, path.stat().st_gid) for path in Path(folder).rglob("*")}
        assert owners == {(65534, 65533)}


def test_a_backup_that_cannot_be_restored_leaves_nothing(fray, contest):
    fray.run("backup", "good", "--data", contest.data)
    whole = (fray.folder / "good").read_bytes()
    with zipfile.ZipFile(fray.folder / "good") as archive:
        database = archive.read("fray.db")
    later = database[:60] + (999).to_bytes(4, "big") + database[64:]
    for content, words in (
        (whole[: len(whole) // 2], "cut short"),
        (whole[:200] + bytes(50) + whole[250:], "damaged"),
        (zipped({"main.py": ""}), "no fray.db"),
        (zipped({"fray.db": database, "../escaped": ""}), "leads out"),
        (zipped({"fray.db": later}), "a later Fray"),
    ):
        (fray.folder / "bad").write_bytes(content)
        assert words in fray.run("restore", "bad", "--data", "new", status=1).stderr
        assert list((fray.folder / "new").glob("*")) == []
    assert "fray.db" in fray.run("backup", "none", "--data", "new", status=1).stderr


def test_a_database_from_before_contests_is_brought_up_to_date(fray, hold):
    (fray.folder / "old").mkdir()
    with closing(sqlite3.connect(fray.folder / "old/fray.db")) as database:
        database.executescript((ROOT / "src/store/migrations/001_matches.sql").read_text())
        database.executescript("""
            PRAGMA application_id = 0x46726179; PRAGMA user_version = 1;
            INSERT INTO matches VALUES (1, 'old', 'walk', 'v', 's', '{}', 1, 1, 1, 0,
                                        'finished', 2, 'finished', 0, 9, 0, '');
            INSERT INTO seats VALUES (1, 1, 'house', 'house', x'', 4, 0, 1, 'win');""")
    assert scores_of(hold(data=fray.folder / "old").match("old")) == {"house": 4}


def test_a_database_that_is_cut_short_is_refused_and_costs_no_upload(fray, contest):
    (person,) = contest.enrol(1)
    contest.send(person.token, bidder(1))
    contest.stop()
    path = contest.data / "fray.db"
    whole, uploads = path.read_bytes(), list(contest.data.glob("uploads/*/*"))
    command = "serve", "--contest", "bids", "--listen", "127.0.0.1:0", "--data", contest.data
    for size in (
        0,
        1,
        100,
        4096,
        len(whole) // 2,
        len(whole) - 4096,
        len(whole) - 1024,
        len(whole) - 1,
    ):
        path.write_bytes(whole[:size])
        said = fray.run(*command, status=1, timeout=20).stderr
        assert re.search("fray.db.*(cut short|damaged)", said), (size, said)
    assert uploads == list(contest.data.glob("uploads/*/*")) != []


@pytest.mark.acceptance
def test_the_server_goes_on_answering_while_a_rounds_replays_are_removed(contest):
    contest.field(10, 20)
    contest.play_round()
    with closing(sqlite3.connect(contest.data / "fray.db")) as database, database:
        for number in range(1000, 3000):
            database.execute(
                "INSERT INTO matches (number, id, game, version, seed, options, public, created_ms,"
                " seat_count, team_count, status, purpose, round, pairing)"
                " VALUES (?1, ?1, 'bids', '', '', '{}', 0, 0, 0, 0, 'aborted', 'round', 1, ?1)",
                [number],
            )
            database.execute("INSERT INTO replay_pieces VALUES (?, 0, zeroblob(30000))", [number])
    with Wire(contest) as remover, Wire(contest) as other:
        remover.send(head("DELETE /api/rounds/1/replays", f"Authorization: Bearer {contest.admin}"))
        answers = 0
        while not select.select([remover.socket], [], [], 0)[0]:
            answers += other.is_usable()
        assert (remover.response().json()["recorded"], answers > 5) == (0, True)
    with closing(sqlite3.connect(contest.data / "fray.db")) as database:
        left = "SELECT DISTINCT purpose FROM matches JOIN replay_pieces ON number = match_number"
        assert database.execute(left).fetchall() == [("trial",)]
