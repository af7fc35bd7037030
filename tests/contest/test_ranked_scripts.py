"""A round's matches run only the scripts that the admin has approved."""

import hashlib

import pytest
import xxhash
from contesting import bidder
from formats import Replay
from glades import GLADE, scoring, write_glade, write_mod
from harness import write_files
from match_requests import assert_verifies, route_of
from mounted_maps import plain, write_zip
from serving import wait_for

LAWN = 'require("lib.dew")\n'


def hash_of(text):
    return hashlib.sha256(text.encode()).hexdigest()


def approval(text):
    return f"/api/scripts/{hash_of(text)}/approval"


def states(contest):
    """Each script's name, and which of its flags are set."""
    flags = "present", "needed", "approved"
    return [
        (each["name"], *(flag for flag in flags if each[flag]))
        for each in contest.call("GET", "/api/scripts")
    ]


def hold_glade(fray, hold, *flags, **files):
    """For one seat, so that one participant makes a round."""
    write_glade(fray, **{"game.lua": GLADE.replace("max = 4", "max = 1"), **files})
    contest = hold(*flags, game="games/glade")
    contest.configure(max_ticks=3)
    return contest


def enter(contest):
    (person,) = contest.enrol(1)
    assert contest.upload(person.token, bidder(0).replace("bid=", "number="))["status"] == "ready"
    return person


def test_the_admin_reads_approves_and_withdraws_scripts_and_an_edit_loses_that(fray, hold):
    mount = write_files(fray.folder / "mount", {"maps/Lawn.lua": LAWN.replace("\n", "\r\n")})
    pack = write_zip(fray.folder / "a.pk3", {"maps/bog.map": plain(), "maps/bog.lua": scoring(1)})
    own = {"maps/lib/dew.lua": scoring(2), "helper.lua": ""}
    contest = hold_glade(fray, hold, "--mount", mount, "--mount", pack, **own)
    others = [("maps/bog.lua", "present"), ("maps/lib/dew.lua", "present")]
    assert states(contest) == [others[0], ("maps/Lawn.lua", "present", "needed"), others[1]]
    assert contest.call("GET", f"/api/scripts/{hash_of(LAWN)}")["text"] == LAWN
    assert "these are not: maps/Lawn.lua." in contest.refusal(409, "POST", "/api/rounds")

    contest.call("PUT", approval(LAWN))
    assert states(contest)[1] == ("maps/Lawn.lua", "present", "needed", "approved")
    assert "too few for a round" in contest.refusal(409, "POST", "/api/rounds")

    write_files(mount, {"maps/Lawn.lua": scoring(99)})
    assert states(contest)[1::2] == [
        ("maps/Lawn.lua", "present", "needed"),
        ("maps/Lawn.lua", "approved"),
    ]
    assert "edited" in contest.refusal(404, "GET", f"/api/scripts/{hash_of(LAWN)}")
    assert "64 hexadecimal" in contest.refusal(404, "PUT", "/api/scripts/lawn/approval")
    contest.call("DELETE", approval(LAWN))
    contest.configure(options={"scripting": "off"})
    assert states(contest) == []
    assert "too few for a round" in contest.refusal(409, "POST", "/api/rounds")


@pytest.mark.acceptance
def test_a_round_pauses_at_a_script_that_is_not_approved_and_loses_no_match(fray, hold):
    careful = 'pcall(require, "lib.dew")\n'
    contest = hold_glade(fray, hold, **{"maps/lawn.lua": careful, "maps/lib/dew.lua": scoring(7)})
    person = enter(contest)
    assert contest.test(person.token)["result"]["players"][0]["score"] == 7

    contest.call("PUT", approval(careful))
    paused = contest.await_round(contest.start_round(), "paused")
    assert "maps/lib/dew.lua has not been approved" in paused["note"]
    assert hash_of(scoring(7)) in paused["note"]
    assert paused["finished"] == 0

    contest.call("PUT", approval(scoring(7)))
    contest.steer(1, "running")
    played = contest.await_round(1, timeout=40)
    assert (played["finished"], played["aborted"]) == (2, 0)
    match, _ = contest.matches("round=1")
    assert match["result"]["players"][0]["score"] == 7
    assert_verifies(contest, match)
    approved = {hash_of(careful), hash_of(scoring(7))}
    for token, told in (contest.admin, approved), (person.token, set()):
        header = Replay(contest.request("GET", route_of(match, "/replay"), token).body).header
        assert (header["ranked"], set(header["approved"])) == (True, told)


@pytest.mark.acceptance
def test_a_round_needs_every_script_of_its_mods(fray, hold):
    files = {"lib/dew.lua": scoring(4), "maps/fen.map": plain(), "maps/fen.lua": scoring(1)}
    lone = "-- It does nothing.\n"
    flags = (*write_mod(fray, "rain", LAWN, files), "--mod", fray.write("calm.lua", lone))
    contest = hold_glade(fray, hold, *flags, **{"mods/unused/mod.lua": scoring(9)})
    contest.configure(mods=["rain", "calm"])
    assert states(contest) == [
        ("calm/calm.lua", "present", "needed"),
        ("maps/fen.lua", "present"),
        ("rain/lib/dew.lua", "present", "needed"),
        ("rain/mod.lua", "present", "needed"),
    ]
    enter(contest)
    for text in LAWN, scoring(4), lone:
        assert "these are not" in contest.refusal(409, "POST", "/api/rounds")
        contest.call("PUT", approval(text))
    assert contest.play_round(matches=1)["aborted"] == 0
    (match,) = contest.matches("round=1")
    assert match["result"]["players"][0]["score"] == 4
    assert_verifies(contest, match)


@pytest.mark.acceptance
def test_a_script_that_is_switched_off_aborts_a_rounds_match_and_no_test(fray, hold):
    greedy = scoring('(function() t = {} while true do t[#t + 1] = ("x"):rep(1 << 16) end end)()')
    contest = hold_glade(fray, hold, **{"maps/lawn.lua": greedy})
    test = contest.test(enter(contest).token)
    assert (test["status"], test["result"]["scripts"][0]["off"]) == ("finished", True)

    contest.call("PUT", approval(greedy))
    assert contest.play_round(matches=1)["aborted"] == 1
    (failure,) = contest.failures()
    assert "maps/lawn.lua is switched off: maps/lawn.lua:2: " in failure["reason"]
    assert_verifies(contest, {"id": failure["match"]})


def test_a_tournament_needs_no_approval_but_aborts_a_match_that_loses_a_script(fray):
    write_glade(fray, **{"maps/lawn.lua": "error('rot')"})
    arguments = ("games/glade", "random", "random", "--matches", 1, "--max-ticks", 2)
    done = fray.run("tournament", *arguments, status=1)
    assert "maps/lawn.lua is switched off" in done.stderr


def forged(number):
    """Scripts that differ and have one XXH3: it multiplies what follows these 8 bytes by zero."""
    start = b"--[[".ljust(16) + bytes.fromhex("cb79e64eccc0e578")
    return (start + b"]] a = %d" % number).ljust(64)


def test_a_script_that_forges_anothers_quick_hash_gets_neither_its_approval_nor_its_version(
    fray, hold
):
    assert xxhash.xxh3_64_digest(forged(1)) == xxhash.xxh3_64_digest(forged(2))
    contest = hold_glade(fray, hold)
    script = fray.folder / "games/glade/maps/lawn.lua"
    script.write_bytes(forged(1))
    first = contest.call("GET", "/api/games/glade")["version"]
    wait_for(lambda: contest.game_version() == first)
    (listed,) = contest.call("GET", "/api/scripts")
    contest.call("PUT", f"/api/scripts/{listed['hash']}/approval")

    script.write_bytes(forged(2))

    assert contest.call("GET", "/api/games/glade")["version"] != first
    wait_for(lambda: contest.game_version() != first)
    assert states(contest) == [
        ("maps/lawn.lua", "present", "needed"),
        ("maps/lawn.lua", "approved"),
    ]
