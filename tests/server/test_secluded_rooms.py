"""A room that could meet a script which is not bundled has a worker to itself."""

import contextlib

from glades import order, play, score_of, scoring, write_glade
from harness import write_files
from match_requests import await_running, command
from mounted_maps import plain, write_zip
from seating import Person
from serving import wait_for

MOST_SECLUDED = 32


def seat(stack, server, **members):
    match = server.create("glade", ["human"], pace_ms=0, max_ticks=2, **members)
    person = stack.enter_context(Person(server, match))
    await_running(server, match)
    return match, person


def workers(server):
    return server.metrics()["fray_workers"]


def test_rooms_share_a_worker_until_a_script_is_within_their_reach(fray, serve):
    mount = write_files(fray.folder / "mount", {"far/away.map": plain()})
    server = serve("--workers", 1, "--mount", mount, *write_glade(fray))
    with contextlib.ExitStack() as stack:
        early, person = seat(stack, server)
        seat(stack, server)
        assert workers(server) == 1

        write_files(mount, {"far/away.lua": scoring(7)})
        seat(stack, server, options={"scripting": "off"})
        assert workers(server) == 1
        late, latecomer = seat(stack, server)
        seat(stack, server)
        assert workers(server) == 3

        for match, player, score in [(early, person, 0), (late, latecomer, 7)]:
            command(server, match, "map far/away.map")
            player.play(0, 0)
            assert score_of(server, match) == score
        wait_for(lambda: workers(server) == 2)

    write_files(mount, {"far/away.lua": scoring(8)})
    assert play(server, options={"map": "far/away.map"}) == 8


def test_secluded_rooms_are_bounded_and_only_a_trusting_admin_elevates(fray, serve):
    pack = write_zip(fray.folder / "pack.pk3", {"maps/lawn.lua": scoring(5)})
    server = serve("--open-rooms", "--trust", "--mount", pack, *write_glade(fray))
    elevated = {"options": {"scripting": "elevated"}}
    assert play(server, **elevated) == 5
    refusal = order(server, **elevated)
    assert (refusal.status, refusal.error) == (400, "only the admin may ask for scripting=elevated")
    assert not server.get("/api/session")["can_elevate"]
    assert server.get("/api/session", server.admin)["can_elevate"]

    waiting = [server.create("glade", ["human"]) for _ in range(MOST_SECLUDED)]
    refusal = order(server, server.admin)
    assert (refusal.status, "32 matches with scripts" in refusal.error) == (503, True)
    assert play(server, options={"scripting": "off"}) == 0
    server.cancel(waiting[0]["id"])
    assert play(server) == 5


def test_nobody_elevates_without_trust_not_even_in_a_bundled_game(server):
    refusal = order(server, server.admin, game="gallery", options={"scripting": "elevated"})
    assert (refusal.status, "it needs --trust" in refusal.error) == (400, True)
    assert not server.get("/api/session", server.admin)["can_elevate"]
