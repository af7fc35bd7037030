"""A server's maps: from its mounts, from the host's paths, and as a mapper saves them."""

import gzip
import shutil

import pytest
from following import Follower
from harness import write_files
from map_files import entity, wad
from match_requests import assert_verifies, await_running, load, route_of, save, take_seat
from mounted_maps import BLUE, GREEN, RED, YARD, plain, write_zip
from serving import Server, wait_for


@pytest.fixture(scope="module")
def host(home):
    files = {"maps/Meadow.map": plain(), "textures/moss.png": RED, "textures/unused.png": BLUE}
    write_zip(home.folder / "mod/pak0.pk3", files)
    write_files(home.folder, {"work/my.map": plain()})
    with Server(home, "--games", YARD, "--mount", "mod", "--open-rooms") as server:
        yield server


class Walker(Follower):
    """Seat 1 of a match of yard, who keeps up with its levels."""

    def __init__(self, server, match):
        super().__init__(server, match)
        self.server = server
        self.start()

    def body(self, level):
        """The player's item, as soon as it is in that level. A scene at rest is not sent again."""

        def find(snapshot):
            items = snapshot.scene[1]
            there = any(item["content"] == level.encode() for item in items)
            return there and next((item for item in items if item["seat"] == 1), None)

        return find(self.snapshots[-1]) or find(self.snapshot(find))

    def media(self, level):
        """Their addresses, by name."""
        (data,) = [data for name, data in self.cues("asset") if name == level]
        pairs = zip(data["media"], data["hashes"], strict=True)
        return {name: f"/assets/{digits}/{name}" for name, digits in pairs}

    def fetch(self, level, name):
        return self.server.request("GET", self.media(level)[name]).body


def order(server, name, token=None):
    body = {"game": "yard", "seats": ["random"], "options": {"map": name}, "max_ticks": 2}
    return server.request("POST", "/api/matches", token, json=body)


def test_anyone_may_name_a_map_but_only_the_admin_may_give_a_path(host):
    assert host.get("/api/games/yard")["maps"] == ["Meadow"]
    write_files(host.fray.folder, {"mod/maps/new.map": plain()})
    assert host.get("/api/games/yard")["maps"] == ["Meadow", "new"]
    assert order(host, "new").status == 200
    assert "did you mean 'Meadow'?" in order(host, "medow").error
    path = str(host.fray.folder / "work/my.map")
    for name, words in [
        (path, "only the host may give a path"),
        ("../work/my.map", "only the host may give a path"),
        ("work/my.map", "no map called"),
        ("maps/new@2.map", "is a revision"),
    ]:
        refusal = order(host, name)
        assert refusal.status == 400
        assert words in refusal.error
    match = host.wait_until_ended(order(host, path, host.admin).json()["id"])
    assert (match["status"], match["options"]["map"]) == ("finished", "work/my.map")


def test_a_levels_media_are_served_by_hash_and_nothing_else_of_its_mount(host):
    match = host.create("yard", ["human"], options={"map": "meadow"}, max_ticks=10)
    with Walker(host, match) as walker:
        walker.body("maps/Meadow.map")
        media = walker.media("maps/Meadow.map")
        assert_verifies(host, match)
    assert set(media) == {"textures/moss.png", "maps/Meadow.map.baked"}
    picture = host.request("GET", media["textures/moss.png"])
    assert (picture.body, picture.headers["Content-Type"]) == (RED, "image/png")
    assert "immutable" in picture.headers["Cache-Control"]
    baked = host.request("GET", media["maps/Meadow.map.baked"]).body
    assert baked.startswith(b"FRLV")
    for _ in "made", "kept":
        headers = {"Accept-Encoding": "gzip"}
        packed = host.request("GET", media["maps/Meadow.map.baked"], headers=headers)
        assert gzip.decompress(packed.body) == baked
    version = host.match(match["id"])["version"]
    for name in "textures/unused.png", "maps/Meadow.map", "yard.map":
        assert host.request("GET", f"/assets/{version}/{name}").status == 404
    stored = host.get(route_of(match, "/viewer"), host.admin)["assets"]
    assert {host.request("GET", address).body for address in stored.values()} == {RED, baked}


def test_a_room_follows_a_mappers_saves_and_outlasts_broken_ones(fray, serve):
    work = write_files(fray.folder / "work", {"my.map": plain(start="100 50"), "moss.png": RED})
    game = shutil.copytree(YARD, fray.folder / "yard") / "game.lua"
    bomb = 'game.classes = { bomb = { spawn = function() error("boom") end },'
    game.write_text(game.read_text().replace("game.classes = {", bomb))
    server = serve("--games", game.parent, "--room", "yard", "--set", "map=work/my.map")
    (room,) = server.get("/api/rooms")
    match = await_running(server, {"id": room["match"]["id"], "seats": [{}]})
    take_seat(server, match)

    def notice():
        return server.match(match["id"])["notice"]

    with Walker(server, match) as walker:
        first = walker.body("work/my.map")
        write_files(work, {"my.map": plain(20, entity("gargoyle"), start="-300 -300")})
        second = walker.body("work/my@2.map")
        for key in "x", "y", "rotation":
            assert second[key] == first[key], key
        assert second["z"] > first["z"], "it is lifted out of the new floor"
        wait_for(lambda: "gargoyle" in server.log)

        write_files(work, {"my.map": plain()[:120]})
        assert "the brush on line 3" in wait_for(notice)
        write_files(work, {"my.map": plain(0, entity("bomb"))})
        wait_for(lambda: "boom" in notice())
        assert server.log.count("the map stays as it was") == 2
        refused_at = server.match(match["id"])["tick"]
        walker.act(forward=0, side=0, yaw=0, pitch=0, jump=True, crouch=False)
        walker.snapshot(lambda snapshot: snapshot.tick > refused_at)
        walker.body("work/my@2.map")

        write_files(work, {"my.map": plain()})
        walker.body("work/my@3.map")
        assert notice() is None
        write_files(work, {"moss.png": GREEN})
        walker.body("work/my@4.map")
        assert walker.fetch("work/my@4.map", "work/moss.png") == GREEN
        assert walker.fetch("work/my@3.map", "work/moss.png") == RED

        with Walker(server, load(server, save(server, match))) as again:
            again.body("work/my@4.map")
        server.cancel(match["id"])
    (fray.folder / "a.replay").write_bytes(server.replay(match["id"]))
    assert "work/my.map has changed" in fray.run("replay", "verify", "a.replay", status=1).stderr


def test_a_match_whose_wad_was_saved_still_verifies(host):
    work = write_files(host.fray.folder / "paint", {"my.map": plain(wad="../wads/a.wad")})
    wads = write_files(work.parent / "wads", {"a.wad": wad({"moss": (8, [1] * 64)})})
    match = host.create("yard", ["human"], options={"map": str(work / "my.map")})
    with Walker(host, match) as walker:
        walker.body("paint/my.map")
        write_files(wads, {"a.wad": wad({"moss": (8, [200] * 64)})})
        walker.body("paint/my@2.map")
        host.cancel(match["id"])
    assert_verifies(host, match)


def test_a_contest_takes_a_mounted_map_and_no_path(fray, serve):
    write_zip(fray.folder / "a.pk3", {"maps/meadow.map": plain()})
    write_files(fray.folder, {"work/my.map": plain()})
    server = serve("--contest", YARD, "--mount", "a.pk3")

    def choose(name):
        settings = {"options": {"map": name}}
        return server.request("PATCH", "/api/settings", server.admin, json=settings)

    assert "only the host may give a path" in choose(str(fray.folder / "work/my.map")).error
    assert "did you mean 'meadow'?" in choose("medow").error
    assert choose("meadow").json()["options"] == {"map": "meadow"}


def test_a_room_whose_map_is_broken_from_the_start_opens_once_it_is_mended(fray, serve):
    work = write_files(fray.folder / "work", {"my.map": plain()[:120]})
    server = serve("--games", YARD, "--room", "yard,set.map=work/my.map", "--patience", 3600)
    wait_for(lambda: "the brush on line 3 never ends" in server.log)
    write_files(work, {"my.map": plain()})
    wait_for(lambda: (server.get("/api/rooms")[0]["match"] or {}).get("status") == "running")
