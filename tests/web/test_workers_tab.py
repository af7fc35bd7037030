"""The admin's view of real workers on a real NATS, and of the matches that they play."""

import io
import json
import re
import shlex
import signal
import zipfile

import pytest
from browsing import screenshot
from contest_visitor import HOSTILE, line, sign_in
from contesting import Contest, sleeping
from eavesdropping import Eavesdropper
from live_page import Tab
from match_requests import command
from PIL import Image
from playwright.sync_api import expect
from serving import Response, wait_for
from working import Nats, Worker, make_token, workers_of

PASSWORD = "hunter2"


class Works:
    """Starts contests and workers on one NATS, whose URL holds a password."""

    def __init__(self, fray, stack):
        self.fray, self.keep = fray, stack.enter_context
        self.nats = self.keep(Nats(fray.folder, "--user", "fray", "--pass", PASSWORD))
        self.queue = self.nats.url.replace("//", f"//fray:{PASSWORD}@")

    def hold(self, *flags, **keywords):
        return self.keep(Contest(self.fray, "--queue", self.queue, *flags, **keywords))

    def hire(self, url, token, *flags):
        return self.keep(Worker(self.fray, url, self.queue, token, *flags)).await_joining()


@pytest.fixture
def works(fray, stack):
    return Works(fray, stack)


def figure(visitor, name):
    return visitor.page.locator(f".figures dt:text-is('{name}') + dd")


def test_the_pages_command_starts_a_worker_and_revoking_its_token_ends_it(works, visit):
    contest = works.hold()
    admin = sign_in(visit, contest, contest.admin, "/admin", phone=True)
    expect(figure(admin, "Jobs at once")).to_have_text("0")
    admin.link("start a worker").click()
    admin.expect_heading("No worker has joined")
    admin.field("Name").fill(f" Zoë’s {HOSTILE} ")
    admin.button("Make a token").click()
    shown = admin.section("A new token").locator("pre").inner_text()
    admin.link("Settings").click()
    admin.link("Workers").click()
    expect(admin.section("A new token")).to_contain_text(shown)
    admin.expect_no_sideways_scroll()
    setting, *words = shlex.split(shown)
    assert words == ["fray", "worker", "--server", contest.url, "--queue", "NATS_URL"]
    token = setting.removeprefix("FRAY_TOKEN=")
    admin.button("I have it").click()

    name = HOSTILE + "w" * 50
    worker = works.hire(contest.url, token, "--name", name, "--jobs", 3)
    contest.field(10)
    expect(line(admin, name)).to_contain_text(
        re.compile(f"{re.escape(name)}Working.*Python.*Zoë’s =<img.*At once3Finished1Failed0Idle")
    )
    expect(figure(admin, "Jobs at once")).to_have_text("3")
    expect(line(admin, "Token 1")).to_contain_text("1 worker")
    admin.expect_no_sideways_scroll()
    assert not re.search(f"{token}|{PASSWORD}|:{works.nats.port}", admin.page.content())

    admin.button("Revoke").click()
    admin.button("Revoke the token").click()
    admin.expect_heading("No worker has joined")
    assert "no longer valid" in worker.await_exit(1)


@pytest.mark.acceptance
def test_a_server_without_a_queue_says_how_to_have_one(fray, visit):
    with Contest(fray) as contest:
        make_token(contest)
        admin = sign_in(visit, contest, contest.admin, "/admin")
        expect(figure(admin, "Jobs at once")).to_have_text("2")
        admin.link("Workers").click()
        expect(admin.section("Workers")).to_contain_text("--queue nats://HOST:4222")
        expect(line(admin, "Token 1")).to_be_visible()
        expect(admin.button("Make a token")).to_have_count(0)
        admin.page.close()


@pytest.mark.acceptance
def test_the_tab_tells_of_a_draining_worker_a_lost_one_and_a_lost_nats(works, visit):
    contest = works.hold("--patience", 12)
    token = make_token(contest)
    leaving = works.hire(contest.url, token)
    admin = sign_in(visit, contest, contest.admin, "/admin/workers")
    contest.field(10, 20, **sleeping(0.3))
    contest.configure(options={"turns": 1000})
    contest.start_round(matches=1)
    expect(line(admin, leaving.name).get_by_role("link", name="Watch")).to_have_count(1)
    wait_for(contest.running)
    leaving.process.send_signal(signal.SIGTERM)
    expect(line(admin, leaving.name)).to_contain_text("Draining")
    leaving.kill()
    expect(line(admin, leaving.name)).to_contain_text(re.compile(r"Lostseen \d+ seconds ago"))
    expect(line(admin, leaving.name)).to_contain_text("Failed1")
    expect(figure(admin, "On offer")).to_have_text("1")

    works.nats.kill()
    expect(figure(admin, "NATS")).to_have_text("Out of reach")
    expect(admin.page.get_by_role("main")).to_contain_text("Jobs must wait: cannot reach NATS")
    assert PASSWORD not in admin.page.content()
    works.nats.start()
    expect(figure(admin, "NATS")).to_have_text("Connected")


@pytest.mark.acceptance
def test_one_of_200_workers_can_be_found_on_a_phone(works, visit):
    """One is real, and the rest repeat its greeting under other names."""
    contest = works.hold("--patience", 600)
    token, eavesdropper = make_token(contest), works.keep(Eavesdropper(contest))
    works.hire(eavesdropper.url, token, "--name", "node 0")
    _, path, greeting, _ = eavesdropper.heard[0]
    for number in range(199, 0, -1):
        echo = {**json.loads(greeting), "name": f"node {number}", "draining": number == 150}
        contest.call("PUT", f"{path[:-3]}{number:03}", token, json=echo)
    admin = sign_in(visit, contest, contest.admin, "/admin/workers", phone=True)
    names = admin.section("Workers").locator("strong")
    expect(names).to_have_text([f"node {number}" for number in (150, *range(19))])
    expect(figure(admin, "Working")).to_have_text("199")
    for count in 80, 200:
        admin.button("Show more of the 200").click()
        expect(names).to_have_count(count)
    admin.expect_no_sideways_scroll()
    admin.field("Find a worker").fill(" NODE 177")
    expect(names).to_have_text(["node 177"])


def field_slow_starters(contest, seconds):
    """Two of the game's own Python starter, which dawdle over each turn."""
    for person in contest.enrol(2):
        kit = contest.request("GET", "/api/clients/python", person.token).body
        source = zipfile.ZipFile(io.BytesIO(kit)).read("main.py").decode()
        slow = f"run(lambda state: __import__('time').sleep({seconds}) or choose(state))"
        assert "run(choose)" in source
        contest.send(person.token, source.replace("run(choose)", slow))
        assert contest.verdict(person.token)["status"] == "ready"


def open_paused_match(admin, contest, worker):
    """Starts a round of one match, holds that still, and follows its worker's link to it."""
    contest.start_round(format="round-robin", matches=1)
    (match,) = wait_for(contest.running)
    command(contest, match, "pause")
    assert workers_of(contest)[worker.name]["running"] == [match["id"]]
    line(admin, worker.name).get_by_role("link", name="Watch").click()
    assert admin.arrive_at_match()["id"] == match["id"]
    return match


def watch_it_move(admin, contest, match):
    tab = Tab(admin.page)
    still = tab.tick
    command(contest, match, "resume")
    wait_for(lambda: tab.tick > still + 1)
    assert contest.match(match["id"])["status"] == "running"


@pytest.mark.acceptance
def test_the_admin_watches_a_workers_grid_game_and_then_its_replay(works, visit):
    contest = works.hold(game="connect4")
    contest.configure(turn_ms=5000, max_ticks=2)
    worker = works.hire(contest.url, make_token(contest))
    field_slow_starters(contest, 1)
    contest.configure(max_ticks=12)
    admin = sign_in(visit, contest, contest.admin, "/admin/workers")
    match = open_paused_match(admin, contest, worker)
    admin.page.locator(".stage[data-tick]").wait_for()
    watch_it_move(admin, contest, match)

    ticks = contest.wait_until_ended(match["id"])["result"]["ticks"]
    admin.page.get_by_role("link", name="replay").last.click()
    admin.page.locator(".stage[data-tick]").wait_for()
    admin.page.keyboard.press("End")
    expect(admin.page.locator(".stage")).to_have_attribute("data-tick", str(ticks))


class Customs(Eavesdropper):
    """Keeps a worker's media from the server, until it is opened."""

    open = False

    def pass_on(self, method, target, token, body):
        if target.endswith("/media") and not self.open:
            return Response(503, None, b"")
        return super().pass_on(method, target, token, body)


def is_a_level(picture):
    """An empty stage, with or without words, has few colours."""
    return len(screenshot(picture).resize((64, 36), Image.NEAREST).getcolors(64 * 36)) > 300


@pytest.mark.acceptance
def test_arena_is_watched_and_replayed_though_the_worker_brings_its_level_late(works, visit):
    contest = works.hold(game="arena")
    contest.configure(seats=2, turn_ms=5000, max_ticks=60, options={"countdown": 0})
    customs = works.keep(Customs(contest))
    worker = works.hire(customs.url, make_token(contest))
    field_slow_starters(contest, 0.1)
    trial = contest.call("GET", "/api/participants")[0]["latest"]["trial"]
    contest.configure(max_ticks=900)
    admin = sign_in(visit, contest, contest.admin, "/admin/workers", webgl=True)
    early = sign_in(visit, contest, contest.admin, f"/m/{trial}/replay", webgl=True)
    expect(early.page.get_by_text("Loading the level")).to_be_visible()
    with admin.page.expect_response(lambda answer: answer.status == 503):
        match = open_paused_match(admin, contest, worker)

    customs.open = True
    wait_for(lambda: is_a_level(early.page.locator(".space")))
    early.page.close()
    picture = admin.page.locator(".space")
    wait_for(lambda: is_a_level(picture))
    watch_it_move(admin, contest, match)

    assert contest.wait_until_ended(match["id"], 120)["status"] == "finished"
    admin.page.goto(f"/m/{match['id']}/replay#tick=600")
    admin.page.locator('.stage[data-tick="600"]').wait_for()
    assert is_a_level(picture)
