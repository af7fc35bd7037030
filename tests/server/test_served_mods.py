"""Mods on a server: what is offered, what a match keeps, and what no client is ever sent."""

import json
import shutil
import zipfile
from io import BytesIO

import pytest
import xxhash
from entity_maps import map_of
from following import Follower
from formats import Replay, savegame_body
from glades import GLADE, order, play, score_of, scoring, write_glade, write_mod
from harness import ROOT, write_files
from match_requests import assert_verifies, await_running, command, load, route_of, save, token_of
from mounted_maps import BLUE, RED, plain, write_zip
from proving_ground import spawn
from serving import Server, refusal_to_serve, wait_for

SECRET = "what-only-the-server-may-read"
FLAG = """
local fray = require("fray")
fray.on_start(function() fray.spawn("flag") end)
fray.class("flag", { sprite = "flag.png" })
fray.on_tick(function() fray.set_score(1, fray.options.lives + require("bonus")) end)
"""
# It names each kind of file that a mod has as each kind of medium.
SHOW_OFF = f"""
local fray = require("fray") -- {SECRET}
fray.class("exhibit", {{}})
fray.on_start(function()
  for _, file in ipairs {{ "mod.lua", "mod.json", "actors/a.json", "maps/stage.lua" }} do
    for _, name in ipairs {{ file, "@show/" .. file, "@/" .. file, "_added/mods/show/" .. file }} do
      pcall(fray.precache, name)
      pcall(fray.sound, {{ name = name }})
      pcall(fray.spawn, "exhibit", {{ sprite = name }})
      pcall(fray.spawn, "exhibit", {{ model = name }})
    end
  end
end)
fray.on_tick(function() fray.set_score(1, 1) end)
"""


def write_flag(fray, folder, bonus, picture=RED):
    files = {"bonus.lua": f"return {bonus}", "flag.png": picture, "maps/keep.map": plain()}
    options = {"options": ["lives: int 1..9 = 3 -- for each"], "defaults": {"dew": 4}}
    return write_mod(fray, folder, FLAG, files, title="Flag", summary="Hold it.", **options)


@pytest.fixture(scope="module")
def host(home):
    write_zip(home.folder / "two.pk3", {"two/mod.lua": scoring(2)})
    write_files(home.folder, {"lone/three.lua": scoring("require('n')"), "lone/n.lua": "return 3"})
    show = {
        "actors/a.json": json.dumps({"$comment": SECRET}),
        "maps/stage.map": plain(),
        "maps/stage.lua": f"-- {SECRET}",
    }
    flags = [
        *write_glade(home, **{"mods/one/mod.lua": scoring(1)}),
        *write_flag(home, "flag", 10),
        *write_flag(home, "edited", 10),
        *write_mod(home, "show", SHOW_OFF, show, **{"$comment": SECRET}),
        *write_mod(home, "elsewhere", game="gallery"),
        *("--mod", "two.pk3", "--mod", "lone/three.lua"),
    ]
    with Server(home, *flags) as server:
        yield server


def extension(name, base, **more):
    return json.dumps({"extends": base, "name": name, "author": "Ada", "version": "2", **more})


def names(game):
    return [mod["name"] for mod in game["mods"]]


def test_a_game_lists_its_mods_and_is_described_with_any_choice_of_them(host):
    game = host.get("/api/games/glade")
    assert names(game) == ["one", "flag", "edited", "show", "two", "three"]
    assert game["mods"][1] == {
        "name": "flag",
        "title": "Flag",
        "summary": "Hold it.",
        "error": None,
    }
    assert names(host.get("/api/games/connect4")) == []

    modded = host.get("/api/games/glade?mods=flag,one", host.admin)
    defaults = {option["name"]: option["default"] for option in modded["options"]}
    assert (defaults["dew"], defaults["lives"]) == (4, 3)
    assert (game["maps"], modded["maps"]) == (["lawn"], ["keep", "lawn"])
    assert (game["chosen_mods"], modded["chosen_mods"]) == ([], ["flag", "one"])
    assert modded["schema"] == game["schema"]
    assert host.request("GET", "/api/games/glade?mods=flag").status == 403


def test_mods_run_in_the_order_given(host):
    assert play(host, mods=["one", "two", "three"]) == 3
    match = order(host, host.admin, mods=["three", "two"]).json()
    assert score_of(host, match) == 2
    assert host.match(match["id"])["mods"] == ["three", "two"]
    assert_verifies(host, match)
    assert play(host, mods=["flag"], options={"lives": 5, "map": "keep"}) == 15

    lawns = list(host.data.glob("games/*/maps/lawn.*"))
    assert len(lawns) > 3
    assert len({lawn.stat().st_ino for lawn in lawns}) == 1, "copies share what is alike"


def test_a_wrong_choice_is_refused_with_its_cause(host):
    for members, status, words in [
        ({"mods": ["flga"]}, 400, "did you mean 'flag'?"),
        ({"mods": ["elsewhere"]}, 400, "glade has no mod called 'elsewhere'"),
        ({"mods": [str(host.fray.folder / "flag")]}, 400, "only `fray serve --mod` takes a path"),
        ({"mods": ["one", "one"]}, 400, "'one' is named twice"),
        ({"mods": "one"}, 400, "expected a list of at most 16 names"),
        ({"mods": ["one", 2]}, 400, "expected a list of at most 16 names"),
        ({"options": {"lives": 5}}, 400, "lives"),
        ({"mods": ["flag", "edited"]}, 409, "the mod flag has an option 'lives' already"),
    ]:
        refusal = order(host, host.admin, **members)
        assert (refusal.status, words in refusal.error) == (status, True), refusal.error


def test_a_match_and_its_savegame_keep_a_mod_that_is_then_edited(host):
    match = host.create("glade", ["human"], mods=["edited"], max_ticks=10**6)
    write_flag(host.fray, "edited", 20, BLUE)
    with Follower(host, match) as page:
        page.start()
        page.snapshot(lambda snapshot: snapshot.scores == [13])
        saved = save(host, match)
    host.cancel(match["id"])
    stored = host.get(route_of(match, "/viewer"), host.admin)
    (digits,) = dict(page.cues("asset"))["flag.png"]["hashes"]
    assert host.request("GET", f"/assets/{digits}/flag.png").body == RED
    assert host.request("GET", stored["assets"][f"{digits}/flag.png"]).body == RED
    assert play(host, mods=["edited"]) == 23

    assert load(host, saved, 400, mods=[])["error"].startswith("mods: leave it out")
    restored = load(host, saved, seats=["random"], pace_ms=0, max_ticks=saved["tick"] + 2)
    assert score_of(host, restored) == 13
    assert host.match(restored["id"])["mods"] == ["edited"]
    replay = host.fray.folder / "restored.replay"
    replay.write_bytes(host.replay(restored["id"]))
    copy = host.data / "games" / host.match(match["id"])["version"]
    host.fray.run("replay", "verify", replay, "--mod", copy / "_added/mods/edited")

    write_files(host.fray.folder, {"edited/mod.json": "{"})
    refusal = order(host, host.admin, mods=["edited"])
    assert (refusal.status, refusal.error.startswith("edited/mod.json:1:")) == (409, True)
    assert host.get("/api/games/glade")["mods"][2]["error"] == refusal.error
    write_flag(host.fray, "edited", 10)


def test_no_client_is_sent_a_script_or_a_mods_json(host):
    options = {"map": "stage"}
    match = host.create("glade", ["human"], mods=["show"], options=options, max_ticks=10**6)
    token, version = token_of(match), host.match(match["id"])["version"]
    with Follower(host, match) as page:
        page.start()
        page.snapshot(lambda snapshot: snapshot.scores == [1])
        saved = save(host, match, token)
    host.cancel(match["id"])

    def fetch(route):
        return host.request("GET", route, token)

    assert fetch(f"/api/saves/{saved['id']}/file").status == 403
    whole = host.request("GET", f"/api/saves/{saved['id']}/file", host.admin).body
    assert SECRET.encode() in savegame_body(whole)
    restored = load(host, saved, seats=["remote"], max_ticks=saved["tick"] + 1, public=True)
    with Follower(host, restored) as later:
        later.start()
        host.wait_until_ended(restored["id"])

    sent = [repr((page.messages, page.snapshots)).encode()]
    for each, holder in [(match, token), (restored, token_of(restored))]:
        replay = Replay(host.request("GET", route_of(each, "/replay"), holder).body)
        sent += [record.body for chunk in replay.chunks for record in chunk]
    kit = zipfile.ZipFile(BytesIO(fetch(f"/api/clients/python?game=glade&version={version}").body))
    sent += map(kit.read, kit.namelist())
    for route in [
        *(route_of(match, rest) for rest in ("", "/events", "/viewer")),
        *(f"/api/games/glade{rest}?version={version}" for rest in ("", "/preview")),
    ]:
        response = fetch(route)
        assert response.status == 200, response.text
        sent.append(response.body)
    depot = [path.read_bytes() for path in (host.data / "media").rglob("*") if path.is_file()]
    assert not any(SECRET.encode() in each for each in [*sent, *depot])
    assert str(host.fray.folder).encode() not in b"".join(sent)

    copy = host.data / "games" / version
    secrets = [path for path in copy.rglob("*") if path.suffix in (".lua", ".json")]
    assert copy / "_added/mods/show/mod.lua" in secrets
    for path in secrets:
        digits = xxhash.xxh3_64_hexdigest(path.read_bytes())
        name = path.relative_to(copy)
        for route in [f"{version}/{name}", f"{digits}/{path.name}", f"{digits}/x.png"]:
            assert fetch(f"/assets/{route}").status == 404


@pytest.mark.acceptance
def test_standing_rooms_play_the_hosts_mods_and_a_savegame_outlasts_them(fray, serve):
    flags = [*write_glade(fray, **{"mods/one/mod.lua": scoring(1)}), *write_flag(fray, "flag", 10)]
    rooms = ["all=glade,set.lives=7", "own=glade,mod=one", "none=glade,mod=", "gallery"]
    server = serve(*flags, "--mod", "one", *(f"--room={room}" for room in rooms))

    def matches():
        return [room["match"] for room in server.get("/api/rooms")]

    first = matches()
    assert [match["mods"] for match in first] == [["flag", "one"], ["one"], [], []]
    assert first[0]["options"]["lives"] == 7
    match = server.create("glade", ["house"], mods=["flag"], max_ticks=10**6)
    saved = save(server, await_running(server, match))
    write_flag(fray, "flag", 20)
    wait_for(lambda: (matches()[0] or first[0])["version"] != first[0]["version"])

    server.stop()
    shutil.rmtree(fray.folder / "flag")
    server = serve("--games", "games", data=server.data)
    restored = load(server, saved, pace_ms=0, max_ticks=saved["tick"] + 2)
    assert score_of(server, restored) == 13
    assert server.match(match["id"])["mods"] == ["flag"]


@pytest.mark.acceptance
def test_a_mod_that_cannot_be_offered_stops_the_start(fray):
    write_mod(fray, "a/same")
    write_mod(fray, "b/same")
    for flags, status, words in [
        (["--mod", "./absent"], 1, "--mod ./absent: there is no mod at"),
        (["--mod", "absent"], 2, "no game has such a mod"),
        (["--mod", "a/same", "--mod", "b/same"], 2, "two mods are called same"),
    ]:
        assert words in refusal_to_serve(fray, *flags, status=status)


@pytest.mark.acceptance
def test_bundled_mods_share_a_worker_and_the_hosts_scripts_do_not(fray, serve):
    write_files(
        fray.folder, {"games/duel/game.json": extension("duel", "arena", mods=["instagib"])}
    )
    write_files(fray.folder, {"mount/maps/yard.map": map_of(spawn(0, 0))})
    flags = write_mod(fray, "own", scoring(1), game="arena")
    server = serve("--workers", 1, "--games", "games", "--mount", "mount", *flags)
    for game, mods, workers in [("arena", ["instagib"], 1), ("duel", [], 2), ("arena", ["own"], 4)]:
        for _ in range(2):
            await_running(
                server, server.create(game, ["random"], mods=mods, options={"map": "yard"})
            )
        assert server.metrics()["fray_workers"] == workers


@pytest.mark.acceptance
def test_a_game_that_extends_another_is_served_with_its_base(fray, serve):
    write_glade(fray, **{"mods/one/mod.lua": scoring(1)})
    write_files(
        fray.folder / "games",
        {
            "dell/game.json": extension("dell", "../glade", title="The dell"),
            "dell/mod.lua": scoring("fray.options.dew"),
            "fair/game.json": extension("fair", "gallery"),
        },
    )
    write_zip(fray.folder / "games/vale.zip", {"game.json": extension("vale", "../dell")})
    server = serve("--games", "games", *write_mod(fray, "six", scoring(6)))
    dell = server.get("/api/games/dell")
    assert (dell["title"], dell["author"], names(dell)) == ("The dell", "Ada", ["one", "six"])
    match = order(server, server.admin, game="vale", mods=["six"]).json()
    assert score_of(server, match) == 6
    assert_verifies(server, match)
    assert play(server, game="dell") == 1
    write_files(fray.folder, {"games/glade/game.lua": GLADE.replace("int = 1", "int = 9")})
    assert play(server, game="dell") == 9

    fair, gallery = server.get("/api/games/fair"), ROOT / "games/gallery"
    assert "export" in server.request("GET", fair["client"]).text
    picture = next(gallery.rglob("*.svg"))
    address = f"/assets/{fair['version']}/{picture.relative_to(gallery)}"
    assert server.request("GET", address).body == picture.read_bytes()
    with Follower(server, server.create("fair", ["human"])) as page:
        hello = page.message("hello")
    assert hello["game"] == "fair"
    assert (hello["base"]["name"], hello["base"]["author"]) == ("gallery", "Fray")


@pytest.mark.acceptance
def test_a_reload_reads_a_mod_where_the_host_keeps_it(fray, serve):
    server = serve(*write_glade(fray), *write_mod(fray, "live", scoring(1)))
    match = server.create("glade", ["human"], mods=["live"], max_ticks=10**6)
    with Follower(server, match) as page:
        page.start()
        page.snapshot(lambda snapshot: snapshot.scores == [1])
        write_mod(fray, "live", scoring(2))
        command(server, match, "script_reload")
        assert page.snapshot(lambda snapshot: snapshot.scores == [2])
