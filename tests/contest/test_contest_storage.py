"""A contest's data folder: its quota, failing writes, and databases that are old or cut short."""

import re
import resource
import select
import sqlite3
from contextlib import closing

import pytest
from contesting import bidder, scores_by_name, sleeping, zipped
from harness import ROOT
from serving import wait_for
from wire import Wire, head


def test_a_full_disk_refuses_new_work_and_the_round_goes_on_afterwards(contest):
    person, _ = contest.field(10, 20, **sleeping(0.1))
    contest.start_round(matches=8)
    wait_for(lambda: len(contest.running()) == 2)
    usual = resource.prlimit(contest.process.pid, resource.RLIMIT_FSIZE)
    resource.prlimit(contest.process.pid, resource.RLIMIT_FSIZE, (4096, usual[1]))
    for path, body in ("/api/code", bytes(9000)), ("/api/code", b"x"), ("/api/tests", None):
        assert "is full" in contest.refusal(507, "POST", path, person.token, body=body)
    contest.refusal(507, "POST", "/api/rounds")
    assert "is full" in wait_for(contest.warnings)[0]["reason"]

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


def test_a_database_from_before_contests_is_brought_up_to_date(fray, hold):
    (fray.folder / "old").mkdir()
    with closing(sqlite3.connect(fray.folder / "old/fray.db")) as database:
        database.executescript((ROOT / "src/store/migrations/001_matches.sql").read_text())
        database.executescript("""
            PRAGMA application_id = 0x46726179; PRAGMA user_version = 1;
            INSERT INTO matches VALUES (1, 'old', 'walk', 'v', 's', '{}', 1, 1, 1, 0,
                                        'finished', 2, 'finished', 0, 9, 0, '');
            INSERT INTO seats VALUES (1, 1, 'house', 'house', x'', 4, 0, 1, 'win');""")
    assert scores_by_name(hold(data=fray.folder / "old").match("old")) == {"house": 4}


def test_a_database_that_is_cut_short_is_refused_and_costs_no_upload(fray, contest):
    (person,) = contest.enrol(1)
    contest.send(person.token, bidder(1))
    contest.stop()
    path = contest.data / "fray.db"
    whole, uploads = path.read_bytes(), list(contest.data.glob("uploads/*/*"))
    command = "serve", "--contest", "bids", "--listen", "127.0.0.1:0", "--data", contest.data
    nearly_whole = [len(whole) - lost for lost in (4096, 1024, 1)]
    for size in 0, 1, 100, 4096, len(whole) // 2, *nearly_whole:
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
