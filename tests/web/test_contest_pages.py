"""A whole contest, as its admin and its participants go through it in their browsers."""

import csv
import os
import re
import shutil
import subprocess
import sys
import zipfile
from pathlib import Path

import pytest
from contest_visitor import HOSTILE, line, sign_in
from contesting import Contest, bidder, bids, zipped
from glades import scoring, write_glade
from playwright.sync_api import expect
from toolchains import NODE_TOOLS, require


@pytest.fixture
def contest(fray):
    with Contest(fray) as started:
        yield started


def drop(visitor, label, path):
    """As from a file manager, so that a folder can be dropped too."""
    box = visitor.page.locator(".drop-box", has_text=label)
    box.scroll_into_view_if_needed()
    corner = box.bounding_box()
    session = visitor.context.new_cdp_session(visitor.page)
    data = {"items": [], "files": [str(path)], "dragOperationsMask": 1}
    for step in "dragEnter", "dragOver", "drop":
        place = {"x": corner["x"] + 30, "y": corner["y"] + 30}
        session.send("Input.dispatchDragEvent", {"type": step, "data": data, **place})


def hand_out_tokens(admin, names):
    admin.link("Add the participants").click()
    admin.field("Or their names").fill("\r\n".join(names) + "\r\n\r\n")
    admin.button("Make their tokens").click()
    _, saved = admin.download("Download as CSV")
    with saved.open(encoding="utf-8-sig", newline="") as file:
        rows = list(csv.DictReader(file))
    admin.page.emulate_media(media="print")
    expect(admin.page.get_by_text(rows[0]["token"])).to_be_visible()
    expect(admin.button("Print")).to_be_hidden()
    admin.page.emulate_media(media="screen")
    admin.button("I have them").click()
    return rows


def fetch_starter(visitor, language, folder):
    visitor.page.get_by_role("radio", name=language, exact=True).check()
    zipfile.ZipFile(visitor.download(f"{language} starter")[1]).extractall(folder)
    return next(folder.rglob("main.*")).parent


def run_the_pages_command(fray, visitor, folder):
    """Installing would need the network, so the project's own grpcio and tsx stand in."""
    (folder / ".venv").symlink_to(sys.prefix)
    tools = [NODE_TOOLS, Path(require("csharp")).parent]
    command = visitor.page.locator(".snippet pre").last.inner_text().replace("npx ", "")
    path = os.pathsep.join([*map(str, tools), os.environ["PATH"]])
    environment = {**fray.environment, "PATH": path, "DOTNET_CLI_TELEMETRY_OPTOUT": "1"}
    done = subprocess.run(
        command,
        shell=True,
        cwd=folder,
        env=environment,
        capture_output=True,
        timeout=180,
        check=False,
    )
    (folder / ".venv").unlink()
    assert b"The match is over" in done.stderr, done.stderr + done.stdout


def upload_and_test(fray, person, language, folder):
    if language == "TypeScript":
        archive = shutil.make_archive(fray.folder / "bot", "zip", folder)
        person.field("Upload your bot").set_input_files(archive)
    else:
        drop(person, "Upload your bot", folder)
    expect(line(person, "Version 1")).to_contain_text(re.compile(f"Playing.*{language}"))
    person.button("Test it").click()
    expect(person.section("Your bot").get_by_role("link", name="Replay and log")).to_be_visible()


def play_a_round(admin):
    admin.link("Rounds").click()
    admin.field("Matches for each pairing").fill("2")
    admin.button("Start it now").click()
    expect(line(admin, "Round 1")).to_contain_text("Finished")
    admin.button("Results").click()
    expect(admin.page.get_by_role("rowheader", name="#3 Chen")).to_be_visible()
    assert len(admin.download("Matches as CSV")[1].read_text().splitlines()) == 1 + 6 * 2


def watch_a_replay(person):
    person.page.get_by_role("radio", name="Rounds", exact=True).check()
    replays = person.section("Your matches").get_by_role("link", name="Replay and log")
    expect(replays).to_have_count(4)
    replays.first.click()
    expect(person.page.get_by_role("img", name="The match").locator("canvas")).to_be_visible()
    person.link("Back to the contest").click()
    person.expect_heading("The Connect Four contest")


@pytest.mark.acceptance
def test_an_admin_and_three_participants_go_from_tokens_to_replays(fray, visit):
    require("typescript")
    with Contest(fray, game="connect4") as contest:
        admin = sign_in(visit, contest, contest.admin, "/admin")
        rows = hand_out_tokens(admin, ["Zoë\tM.", HOSTILE, "Chen"])
        assert [row["name"] for row in rows] == ["Zoë M.", f"'{HOSTILE}", "Chen"]

        people = [visit(contest, row["link"]) for row in rows]
        for number, language in enumerate(["Python", "TypeScript", "C#"]):
            person = people[number]
            folder = fetch_starter(person, language, fray.folder / f"bot {number}")
            assert rows[number]["token"] not in person.page.url
            run_the_pages_command(fray, person, folder)
            expect(person.section("Debug match")).to_contain_text(re.compile("Won|Lost|Drew"))
            expect(person.section("Debug match").locator("canvas")).to_be_visible()
            upload_and_test(fray, person, language, folder)
        expect(line(admin, "Participant 2")).to_contain_text(f"{HOSTILE}Playing")

        play_a_round(admin)
        order = [f"#{row[0]}" for row in contest.standings()]
        for person in people:
            rows = person.section("Leaderboard").get_by_role("rowheader")
            expect(rows).to_have_text([re.compile(name) for name in order])
            watch_a_replay(person)


def test_a_failed_upload_shows_its_log_as_text_and_an_old_version_can_return(fray, contest, visit):
    (owner,) = contest.field(10)
    contest.upload(owner.token, bidder(20))
    person = sign_in(visit, contest, owner.token, "/contest", phone=True)
    person.field("Upload your bot").set_input_files(
        fray.folder / fray.write("main.py", f"raise SystemExit({HOSTILE!r})")
    )
    expect(line(person, "Version 3").locator("pre")).to_contain_text(HOSTILE)
    expect(line(person, "Version 2")).to_contain_text("Playing")
    person.button("Use this one").click()
    expect(line(person, "Version 1")).to_contain_text("Playing")
    person.expect_no_sideways_scroll()

    contest.call("DELETE", "/api/participants/1/token")
    person.expect_heading("Your token is no longer valid")


@pytest.mark.acceptance
def test_hiding_the_leaderboard_reaches_the_participants_and_the_projector(contest, visit):
    first, _ = contest.field(10, 20)
    contest.call("PATCH", "/api/participants/1", json={"name": HOSTILE})
    contest.play_round()
    person = sign_in(visit, contest, first.token, "/contest")
    projector = sign_in(visit, contest, contest.admin, "/projector")
    admin = sign_in(visit, contest, contest.admin, "/admin", phone=True)
    expect(projector.page.locator(".lineup")).to_contain_text("#2")
    expect(projector.page.get_by_role("rowheader")).to_have_text(["#2", "#1"])
    expect(admin.page.get_by_role("rowheader")).to_have_text(["#2", f"#1 {HOSTILE}"])
    expect(person.section("Your matches")).to_contain_text("Round 1Lost")

    admin.field("Hide the leaderboard").click()
    for visitor in person, projector:
        visitor.expect_heading("The leaderboard is hidden")
        expect(visitor.page.get_by_role("main")).not_to_contain_text("#2")
    expect(admin.section("Leaderboard").get_by_role("rowheader")).to_have_count(2)
    admin.expect_no_sideways_scroll()


@pytest.mark.acceptance
def test_the_admin_changes_the_game_the_opponent_the_settings_and_a_token(fray, contest, visit):
    (owner,) = contest.enrol(1)
    admin = sign_in(visit, contest, contest.admin, "/admin/game")
    (fray.folder / "bad.zip").write_bytes(zipped({"game.lua": bids(step="+ actions[seat].bid")}))
    admin.field("Upload a Lua game").set_input_files(fray.folder / "bad.zip")
    expect(admin.page.get_by_role("alert")).to_contain_text("game.lua:")
    fray.write("mine/game.lua", bids().replace("1.0.0", "2.0.0"))
    drop(admin, "Upload a Lua game", fray.folder / "mine")
    expect(admin.section("The game")).to_contain_text("Version 2.0.0")
    admin.field("Upload an opponent").set_input_files(fray.folder / fray.write("it.py", bidder(9)))
    expect(admin.button("Use the house bot")).to_be_visible()

    admin.link("Settings").click()
    admin.field("Title").fill(HOSTILE)
    admin.field("Seats").fill("9")
    admin.button("Save").click()
    expect(admin.page.get_by_role("alert")).to_contain_text("is for 2 to 4")
    admin.field("Seats").fill("3")
    admin.field("Turns").fill("7")
    admin.button("Save").click()
    admin.expect_heading(HOSTILE)
    assert contest.get("/api/contest")["options"] == {"turns": 7}

    admin.link("Rounds").click()
    admin.field("Minutes between rounds").fill("30")
    admin.button("Schedule it").click()
    expect(admin.section("Or on a schedule")).to_contain_text("then every 30 minutes")

    admin.link("Participants").click()
    admin.button("Details").click()
    admin.button("Reissue").click()
    admin.button("Reissue the token").click()
    token = admin.page.locator(".tickets code").inner_text()
    statuses = [contest.request("GET", "/api/me", each).status for each in (owner.token, token)]
    assert statuses == [401, 200]
    admin.button("I have them").click()


@pytest.mark.acceptance
def test_the_admin_is_warned_of_a_script_and_reads_and_approves_it(fray, visit):
    text = f"-- {HOSTILE}\n{scoring(1)}"
    write_glade(fray, **{"maps/lawn.lua": text, "maps/lib/dew.lua": scoring(2)})
    with Contest(fray, game="games/glade") as contest:
        admin = sign_in(visit, contest, contest.admin, "/admin")
        admin.link("Review the scripts").click()
        lawn = line(admin, "maps/lawn.lua")
        expect(lawn).to_contain_text("Needs approval")
        lawn.get_by_role("button", name="Read").click()
        expect(lawn.locator("pre")).to_have_text(text)
        lawn.get_by_role("button", name="Approve").click()
        expect(lawn.get_by_role("button", name="Withdraw")).to_be_visible()
        assert [each["approved"] for each in contest.call("GET", "/api/scripts")] == [True, False]
        lawn.get_by_role("button", name="Withdraw").click()
        expect(lawn).to_contain_text("Needs approval")
        admin.page.close()
