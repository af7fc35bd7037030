"""Participants and their tokens."""

import re

import pytest
from contesting import bidder


def test_tokens_are_allocated_in_bulk_and_are_neither_stored_nor_logged(contest):
    people = contest.enrol(3) + contest.enrol(2)
    assert [person.id for person in people] == [1, 2, 3, 4, 5]
    for person in people:
        assert re.fullmatch(rf"PARTICIPANT-{person.id}-\w{{26}}", person.token)
        assert contest.get("/api/me", person.token)["id"] == person.id
    contest.sign_in(people[0].token)
    contest.upload(people[0].token, bidder(1))
    assert "token" not in contest.call("GET", "/api/participants")[0]
    contest.stop()
    stored = b"".join(path.read_bytes() for path in contest.data.rglob("*") if path.is_file())
    for person in people:
        assert person.token[-26:].encode() not in stored + contest.log.encode()


def test_participants_can_be_named_and_renamed(contest):
    made = contest.call("POST", "/api/participants", json={"names": ["Zoë", "<b>"], "count": 3})
    assert [each["name"] for each in made] == ["Zoë", "<b>", ""]
    contest.call("PATCH", "/api/participants/3", json={"name": "'; --"})
    listed = contest.call("GET", "/api/participants")
    assert [each["name"] for each in listed] == ["Zoë", "<b>", "'; --"]


@pytest.mark.parametrize(
    ("body", "words"),
    [
        ({}, '"count"'),
        ({"count": 0}, "count: expected a whole number from 1"),
        ({"count": 10001}, "to 10000"),
        ({"count": "3"}, "count"),
        ({"cuont": 3}, "did you mean 'count'"),
        ({"names": ["fine", "two\nlines"]}, "name 2: expected one line"),
        ({"names": ["one", "two"], "count": 1}, "one for each"),
    ],
)
def test_a_wrong_request_for_participants_adds_none(contest, body, words):
    assert words in contest.refusal(400, "POST", "/api/participants", json=body)
    assert contest.call("GET", "/api/participants") == []


def test_revoking_and_reissuing_end_the_old_token_and_its_sessions(contest):
    (person,) = contest.field(7)
    cookie = contest.sign_in(person.token)
    assert contest.request("GET", "/api/code", headers=cookie).status == 200

    assert contest.call("DELETE", "/api/participants/1/token")["revoked"]
    assert contest.request("GET", "/api/code", person.token).status == 401
    assert contest.request("GET", "/api/code", headers=cookie).status == 403

    token = contest.call("POST", "/api/participants/1/token")["token"]
    assert contest.get("/api/code", token)["current"]
    assert contest.request("GET", "/api/code", person.token).status == 401
    assert contest.request("GET", "/api/code", headers=cookie).status == 403
    for nobody in "0", "2", "x", "1.0":
        assert "no participant" in contest.refusal(404, "POST", f"/api/participants/{nobody}/token")


def test_one_participants_secret_opens_no_other_id(contest):
    first, _ = contest.enrol(2)
    for other in "2", "0", "01", "-1":
        forged = first.token.replace("-1-", f"-{other}-")
        assert contest.request("GET", "/api/code", forged).status == 401


def test_a_browser_is_the_admin_or_a_participant_but_never_both(contest):
    (person,) = contest.enrol(1)
    admins = contest.sign_in(contest.admin)
    own = contest.sign_in(person.token, cookie=admins)
    session = contest.request("GET", "/api/session", headers=own).json()
    assert (session["admin"], session["participant"]) == (False, 1)
    assert contest.request("GET", "/api/me", headers=admins).status == 401


def test_guessing_is_slowed_without_locking_participants_out(hold):
    contest = hold("--behind-proxy")
    (person,) = contest.enrol(1)
    guesser = {"X-Forwarded-For": "192.0.2.9"}

    def status_with(token):
        return contest.request("GET", "/api/code/versions", token, headers=guesser).status

    assert status_with("ADMIN-wrong") == 401
    for _ in range(50):  # The allowance regains a try now and then, which the right token may get.
        while status_with("ADMIN-wrong") != 429:
            pass
        if (verdict := status_with(contest.admin)) == 429:
            break
        guesser["X-Forwarded-For"] += "0"
    assert verdict == 429
    assert status_with(person.token) == 200
    assert contest.request("GET", "/api/code/versions", contest.admin).status == 200
