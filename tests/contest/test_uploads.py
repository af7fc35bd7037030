"""Uploads, their trials and their versions; and tests against the opponent."""

import json

import pytest
from contesting import bidder, scores_by_name, zipped
from false_bubblewrap import replace_bubblewrap
from serving import wait_for
from toolchains import require

SOURCES = {
    "python": ("main.py", bidder(60)),
    "typescript": ("main.ts", 'import { run } from "fray-bot";\nrun(() => ({ bid: 60 }));'),
    "csharp": ("main.cs", "using Fray;\nBot.Run(state => new PlayerAction { Bid = 60 });"),
}


@pytest.mark.parametrize("language", [*SOURCES, "c"])
@pytest.mark.acceptance
def test_the_starter_as_it_is_downloaded_passes_its_trial(contest, language):
    require(language)
    (person,) = contest.enrol(1)
    starter = contest.request("GET", f"/api/clients/{language}", person.token).body
    assert contest.send(person.token, starter)["status"] == "building"
    upload = contest.verdict(person.token)
    assert (upload["status"], upload["language"]) == ("ready", language), upload["log"]
    assert upload["log"].endswith("Passed: it answered 2 of 2 turns in its trial match.\n")
    assert contest.get(f"/api/matches/{upload['trial']}", person.token)["purpose"] == "trial"


@pytest.mark.parametrize("language", SOURCES)
def test_a_lone_file_plays_under_a_safe_name(contest, language):
    require(language)
    name, source = SOURCES[language]
    (person,) = contest.enrol(1)
    body = b"\xef\xbb\xbf" + source.replace("\n", "\r\n").encode()
    contest.call("POST", f"/api/code?name=..%2F..%5C-my%20%22{name}", person.token, body=body)
    assert contest.verdict(person.token)["file"] == f"_my__{name}"
    assert scores_by_name(contest.test(person.token)) == {"#1": 120, "house": 100}
    assert contest.request("GET", "/api/code/versions/1/file", person.token).body == body


BAD = {
    "syntax": ("def play(:", "SyntaxError"),
    "exception": (bidder(1, each="1 / 0"), "ZeroDivisionError"),
    "range": (bidder(100), "100"),
    "exit": (bidder(1, each="state.turn and __import__('os')._exit(3)"), "exited with status 3"),
    "idle": ("print('hello')", "never called run()"),
    "garbage": (b"\x00not a zip", "bot.zip"),
    "no entry": (zipped({"bot.py": ""}), "has no main.py"),
    "escape": (zipped({"main.py": "", "../evil.py": ""}), "../evil.py"),
    "compiler": (zipped({"main.c": "int main(void) { return oops; }"}), "main.c:1:"),
}


@pytest.mark.parametrize("flaw", BAD)
def test_a_bad_upload_says_why_and_leaves_the_last_good_one_playing(contest, flaw):
    source, words = BAD[flaw]
    (person,) = contest.field(60)
    upload = contest.upload(person.token, source)
    assert (upload["version"], upload["status"], upload["current"]) == (2, "failed", False)
    assert words in upload["log"]
    assert "Failed: " in upload["log"]
    assert str(contest.data) not in upload["log"]
    assert scores_by_name(contest.test(person.token))["#1"] == 120
    assert contest.failures() == []


def test_an_upload_sees_nothing_of_the_server(contest):
    (person,) = contest.enrol(1)
    look = f"""import os, socket
print("data", os.path.exists({str(contest.data)!r}), "token", "ADMIN" in str(os.environ))
print("port", socket.socket().connect_ex(("127.0.0.1", {contest.port})) == 0)"""
    log = contest.upload(person.token, bidder(1, look))["log"]
    assert "data False token False" in log
    assert "port True" not in log


def test_a_participant_goes_back_to_a_version_that_passed(contest):
    (person,) = contest.field(10)
    for source in bidder(20), "broken(":
        contest.upload(person.token, source)
    history = contest.get("/api/code/versions", person.token)
    assert [(each["version"], each["current"]) for each in history] == [
        (3, False),
        (2, True),
        (1, False),
    ]
    choose = ("PUT", "/api/code/current", person.token)
    assert "not passed" in contest.refusal(409, *choose, json={"version": 3})
    assert "no version 4" in contest.refusal(404, *choose, json={"version": 4})
    contest.call(*choose, json={"version": 1})
    assert scores_by_name(contest.test(person.token))["#1"] == 20


def test_uploads_and_tests_that_come_at_once_are_taken_in_order(contest):
    (person,) = contest.enrol(1)
    assert "upload a bot first" in contest.refusal(409, "POST", "/api/tests", person.token)
    contest.send(person.token, bidder(10, "import time; time.sleep(0.5)"))
    contest.send(person.token, bidder(30))
    assert scores_by_name(contest.test(person.token))["#1"] == 60


def test_a_test_of_an_upload_that_then_fails_is_aborted_with_the_reason(contest):
    (person,) = contest.enrol(1)
    contest.send(person.token, "import time; time.sleep(0.5)")
    assert contest.test(person.token)["result"]["reason"] == "no upload has passed its trial"


def test_the_opponent_is_the_house_bot_until_the_admin_uploads_one(contest):
    (person,) = contest.field(60)
    secret = bidder(70, each="print('the opponent thinks aloud')")
    assert contest.upload(contest.admin, secret)["status"] == "ready"
    match = contest.test(person.token)
    assert scores_by_name(match) == {"#1": 120, "Test opponent": 140}
    replay = f"/api/matches/{match['id']}/viewer"
    assert "thinks aloud" in json.dumps(contest.get(replay, contest.admin))
    assert "thinks aloud" not in json.dumps(contest.get(replay, person.token))
    assert contest.request("GET", "/api/code?participant=0", person.token).status == 403

    contest.call("PUT", "/api/code/current", json={"version": 0})
    assert "house" in scores_by_name(contest.test(person.token))


def test_closed_uploads_fix_the_version_but_allow_tests(contest):
    (person,) = contest.field(60)
    contest.configure(uploads_open=False)
    assert "closed uploads" in contest.refusal(403, "POST", "/api/code", person.token, body=b"x")
    contest.refusal(403, "PUT", "/api/code/current", person.token, json={"version": 1})
    assert contest.test(person.token)["status"] == "finished"


def test_quotas_on_uploads_and_tests_are_each_participants_own(contest):
    contest.configure(uploads_per_hour=1, tests_per_hour=1, upload_mib=1)
    first, second = contest.field(1, 2)
    response = contest.request("POST", "/api/code", first.token, body=b"x")
    assert (response.status, "your 1 uploads an hour" in response.error) == (429, True)
    assert 3500 < int(response.headers["Retry-After"]) <= 3601
    large = bytes(2**20 + 1)
    assert "limit of 1 MiB" in contest.refusal(413, "POST", "/api/code", first.token, body=large)
    assert "empty" in contest.refusal(400, "POST", "/api/code", first.token, body=b"")
    form = {"body": b"--a\r\n", "headers": {"Content-Type": "multipart/form-data; boundary=a"}}
    assert "--data-binary" in contest.refusal(400, "POST", "/api/code", first.token, **form)
    contest.test(first.token)
    assert "tests an hour" in contest.refusal(429, "POST", "/api/tests", first.token)
    assert contest.test(second.token)["status"] == "finished"


def test_the_log_quota_bounds_what_a_bot_adds_to_a_replay(contest):
    contest.configure(log_kib=2, options={"turns": 200})
    often_wrong = "1 if state.turn % 3 else 100 + state.turn"
    (person,) = contest.field(often_wrong, first="import os", each="print(os.urandom(400).hex())")
    path = f"/api/matches/{contest.test(person.token)['id']}"
    assert len(contest.request("GET", f"{path}/replay", contest.admin).body) < 8000
    shown = contest.request("GET", f"{path}/viewer", person.token).text
    assert "over 2 KiB was printed" in shown
    assert "too many reasons" in shown


def test_old_versions_go_but_never_one_that_plays(contest):
    (person,) = contest.field(60)
    for _ in range(22):
        contest.upload(person.token, b"no zip")
    history = contest.get("/api/code/versions", person.token)
    assert [each["version"] for each in history] == [*range(23, 3, -1), 1]
    assert len(list((contest.data / "uploads").iterdir())) == 21
    assert scores_by_name(contest.test(person.token))["#1"] == 120


def test_where_nothing_can_be_confined_uploads_are_refused_and_the_admin_is_told(fray, hold):
    replace_bubblewrap(fray, "echo 'bwrap: no permission' >&2; exit 1")
    contest = hold()
    (warning,) = wait_for(contest.warnings)
    assert warning["reason"] in contest.log
    assert "cannot confine" in contest.refusal(409, "POST", "/api/code", body=b"x")
