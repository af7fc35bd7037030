"""What a contest's jobs come to, when workers play them."""

from contesting import bidder, scores_of, zipped
from serving import wait_for
from working import warnings_of, workers_of


def test_trials_tests_and_a_round_are_played_by_workers_alone(fray, contest, hire):
    early, broken = contest.enrol(2)
    contest.send(early.token, bidder(70, each="print('thinking')"))
    wait_for(lambda: contest.call("GET", "/api/workers")["queue"]["offered"] == 1)
    assert "no worker has joined" in warnings_of(contest)["jobs must wait"]

    workers = [hire(contest), hire(contest)]
    assert contest.verdict(early.token)["status"] == "ready"
    refused = contest.upload(broken.token, zipped({"main.c": "int main(void) { return oops; }"}))
    assert refused["status"] == "failed"
    assert "oops" in refused["log"]

    test = contest.test(early.token)
    assert sorted(scores_of(test).values()) == [100, 140]
    replay = contest.request("GET", f"/api/matches/{test['id']}/replay", contest.admin)
    (fray.folder / "test.replay").write_bytes(replay.body)
    fray.run("replay", "verify", "test.replay")
    assert (
        "thinking"
        in contest.request("GET", f"/api/matches/{test['id']}/viewer", contest.admin).text
    )

    contest.field(10, 90)
    assert contest.play_round()["finished"] == 6
    assert contest.standings() == [(4, 4, 0, 0), (1, 2, 0, 2), (3, 0, 0, 4)]
    listed = workers_of(contest)
    assert set(listed) == {worker.name for worker in workers}
    assert sum(each["finished"] for each in listed.values()) == 4 + 1 + 6
    assert contest.metrics()["fray_workers"] == 0
    assert warnings_of(contest) == {}
    assert contest.call("GET", "/api/failures") == []
