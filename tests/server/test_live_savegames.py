"""Savegames of live matches."""

import pytest
from authoring import edited
from match_requests import (
    assert_verifies,
    await_running,
    command,
    drop_in,
    kinds_of,
    load,
    route_of,
    save,
    token_of,
)
from porches import porch, write_porches
from seating import Person, scores_of
from serving import wait_for

pytestmark = pytest.mark.games()


def put_state(server, match, body, number=1, seat=1):
    route = route_of(match, f"/saves/{number}/state")
    return server.request("PUT", route, token_of(match, seat), body=body)


def test_a_restored_match_ends_as_the_saved_one_after_a_backup_and_a_change_of_game(fray, serve):
    flags = write_porches(fray)
    server = serve(*flags)
    seats = ["human", "house", "random"]
    match = server.create("porch", seats, names=["Ada"], pace_ms=0, options={"ticks": 8})
    with Person(server, match) as host:
        host.play(1, 2, 3)
        host.next_turn()
        saved = save(server, match, token_of(match), name="Before the storm")
        assert server.match(match["id"])["save_count"] == 1
        kept = '{"hat":"é","big":12345678901234567890}'
        assert put_state(server, match, kept.encode()).json() == {}
        host.act(4)
        host.play(4, 4, 4, 4)
        original = server.wait_until_ended(match["id"])["result"]
        assert "seed" not in server.get(route_of(match), token_of(match))["result"]
    assert (saved["name"], saved["game"]) == ("Before the storm", "porch")
    assert (saved["tick"], saved["seats"]) == (3, seats)
    fray.run("backup", "backup.zip", "--data", server.data)
    server.stop()
    fray.run("restore", "backup.zip", "--data", "again")
    fray.write("games/porch/game.lua", edited(porch("porch"), {"action.number +": "100 +"}))

    server = serve(*flags, data=fray.folder / "again")
    assert server.get(f"/api/saves/{saved['id']}") == saved
    restored = load(server, saved)
    state = server.get(route_of(restored, "/state"), token_of(restored))
    assert state == {"hat": "é", "big": 12345678901234567890}
    with Person(server, restored) as host:
        assert host.next_turn()["tick"] == 3
        host.act(4)
        host.play(4, 4, 4, 4)
        ended = server.wait_until_ended(restored["id"])
    assert (ended["restored"], ended["result"]) == (True, original)
    for each in match, restored:
        assert "seed" not in server.get(route_of(each), token_of(each))["result"]
    assert_verifies(server, restored)


def test_only_the_admin_gets_the_file_and_fray_match_goes_on_from_it(fray, porches):
    match = porches.create("breeze", ["human", "house"])
    with Person(porches, match) as host:
        host.next_turn()
        saved = save(porches, match, token_of(match))
        porches.cancel(match["id"])
    route = f"/api/saves/{saved['id']}/file"
    assert porches.request("GET", route).status == 401
    assert porches.request("GET", route, token_of(match)).status == 403
    (fray.folder / "file").write_bytes(porches.request("GET", route, porches.admin).body)
    game, ticks = porches.fray.folder / "games/breeze", saved["tick"] + 5
    result = fray.match(game, "random", "house", "--load", "file", "--max-ticks", ticks, seed=None)
    assert result["ticks"] == ticks
    assert result["seed"] == porches.match(match["id"])["result"]["seed"]


def test_a_paused_match_is_saved_with_an_option_that_was_set_in_the_pause(porches):
    match = porches.create("porch", ["human"], pace_ms=0, options={"ticks": 2})
    with Person(porches, match) as host:
        host.play(1)
        host.next_turn()
        for line in "pause", "set bonus 5", "set sky rain", "set motto two words":
            command(porches, match, line, token_of(match))
        restored = load(porches, save(porches, match, token_of(match)))
    with Person(porches, restored) as host:
        host.play(1)
        ended = porches.wait_until_ended(restored["id"])
    assert (scores_of(ended), ended["options"]["motto"]) == ([1 + 6], "two words")
    assert_verifies(porches, restored)


def test_a_restored_drop_in_match_awaits_its_players_or_starts_without_them(porches):
    match = await_running(porches, porches.create("breeze", ["open"] * 3, drop_in=True))
    with drop_in(porches, match) as ada, drop_in(porches, match, name="Bo") as bo:
        ada.next_turn()
        bo.next_turn()
        saved = save(porches, match, token_of(match))
        assert put_state(porches, match, b'"of Bo"', seat=2).status == 200
        with drop_in(porches, match) as late:
            late.next_turn()
            assert "not in that savegame" in put_state(porches, match, b"1", seat=3).error
    porches.cancel(match["id"])
    restored = load(porches, saved, names=["Ada"])
    room = porches.match(restored["id"])
    assert [seat["name"] for seat in room["seats"]] == ["Ada", "Bo", "open"]
    assert (room["phase"], room["drop_in"]) == ("waiting_for_players", True)
    assert porches.get(route_of(restored, "/state"), token_of(restored, 2)) == "of Bo"
    with Person(porches, restored) as ada:
        wait_for(lambda: porches.match(restored["id"])["seats"][0]["connected"])
        porches.request("POST", route_of(restored, "/start"), token_of(restored))
        assert ada.next_turn()["state"]["log"][2:] == ["leave 2"]
        assert kinds_of(porches, restored) == ["human", "open", "open"]
        with drop_in(porches, restored) as stranger:
            stranger.next_turn()
            assert porches.get(route_of(restored, "/state"), token_of(restored, 2)) is None
            command(porches, restored, "set ticks 0")
            assert_verifies(porches, restored)


def test_wrong_requests_are_refused_with_the_cause(porches):
    waiting = porches.create("porch", ["human"])
    assert save(porches, waiting, status=409)["error"] == "the match has not begun"
    with Person(porches, waiting) as host:
        host.next_turn()
        assert "64 characters" in save(porches, waiting, name="x" * 65, status=400)["error"]
        saved = save(porches, waiting, name="  ")
        assert saved["name"] == "Tick 0"
        assert "not JSON" in put_state(porches, waiting, b"{").error
        assert put_state(porches, waiting, b"1", number=2).status == 404
        assert put_state(porches, waiting, b" " * (64 << 10) + b"1").status == 413
    for members, words in [
        ({"game": "porch"}, "game: leave it out"),
        ({"seed": "1"}, "seed: leave it out"),
        ({"seats": ["human", "human"]}, "a list of 1"),
        ({"names": "Ada"}, "names: expected a list"),
        ({"save": 7}, "the id of a savegame"),
    ]:
        assert words in load(porches, saved, 400, **members)["error"]
    assert porches.request("DELETE", f"/api/saves/{saved['id']}").status == 200
    assert "no such savegame" in load(porches, saved, 404)["error"]
    assert saved not in porches.get("/api/saves", porches.admin)


def test_a_match_has_only_so_many_savegames_and_none_makes_way(porches):
    match = await_running(porches, porches.create("porch", ["open"], drop_in=True))
    saves = [save(porches, match) for _ in range(20)]
    assert "delete one first" in save(porches, match, status=409)["error"]
    assert porches.get("/api/saves", porches.admin)[:20] == saves[::-1]
    porches.request("DELETE", f"/api/saves/{saves[0]['id']}")
    save(porches, match)


@pytest.mark.acceptance
def test_a_state_that_is_too_large_is_refused_and_the_match_goes_on(porches):
    order = {"drop_in": True, "options": {"ballast": 600_000}}
    match = await_running(porches, porches.create("porch", ["open"], **order))
    assert "the limit is 4 MiB" in save(porches, match, status=409)["error"]
    assert porches.match(match["id"])["status"] == "running"
