"""A mapper tests scripts in a live room: reloads them, and reads their prints."""

import pytest
from following import Follower
from harness import write_files
from map_files import entity
from match_requests import await_running, command, load, route_of, save, token_of
from mounted_maps import YARD, plain
from scripted_maps import PRELUDE
from serving import wait_for


def await_line(follower, words):
    """The next message of the console that has these words."""
    return follower.message("console", lambda message: words in message["text"])["text"]


def replay_of(server, match):
    server.cancel(match["id"])
    (server.fray.folder / "a.replay").write_bytes(server.replay(match["id"]))
    return "a.replay"


def test_a_room_follows_its_scripts_saves_and_outlasts_broken_ones(fray, serve):
    files = {"my.map": plain(0, entity("crate", origin="200 0 50", script="box")), "box.lua": ""}
    work = write_files(fray.folder / "work", files)
    server = serve("--games", YARD)
    match = server.create("yard", ["human", "human"], options={"map": str(work / "my.map")})

    def notice():
        return server.match(match["id"])["script_notice"]

    with Follower(server, match) as host, Follower(server, match, 2) as guest:
        host.start()
        guest.start()
        await_running(server, match)
        assert "only for the match's host" in command(
            server, match, "script_reload", token_of(match, 2), 403
        )

        mover = "fray.after(0, function() fray.player(1).origin = { 96, 64, 24 } print('new') end)"
        write_files(work, {"my.lua": PRELUDE + mover})
        await_line(host, "new")

        write_files(work, {"my.lua": "\n\nif"})
        assert "work/my.lua:3: " in await_line(host, "the scripts stay as they were")
        write_files(work, {"my.lua": "require('words').speak()", "words.lua": "\nerror('boom')"})
        await_line(host, "work/words.lua:2: boom")
        assert notice().startswith("work/words.lua:2: boom")
        host.message("room", lambda message: "boom" in (message["room"]["script_notice"] or ""))
        for seat, told in [(1, notice()), (2, None)]:
            assert server.get(route_of(match), token_of(match, seat))["script_notice"] == told
        assert "work/my.lua: running" in command(server, match, "scripts", token_of(match))

        speech = "fray.after(0, function() print('x is', fray.player(1).origin.x) end)"
        write_files(work, {"words.lua": f"{PRELUDE} return {{ speak = function() {speech} end }}"})
        assert await_line(host, "x is") == "x is\t96.0"
        assert notice() is None

        write_files(work, {"box.lua": PRELUDE + "fray.on_tick(function() error('flat') end)"})
        await_line(host, "work/box.lua is switched off")
        assert "work/box.lua: switched off" in command(server, match, "scripts")
        command(server, match, "script_reload", token_of(match))
        await_line(host, "warning: work/box.lua:2: flat")

        write_files(work, {"box.lua": PRELUDE + "fray.on_tick(function() print('kept') end)"})
        await_line(host, "kept")
        saved = save(server, match)
        write_files(work, {"box.lua": "print('later')"})
        await_line(host, "later")
        replay = replay_of(server, match)
        guest.message("done")
    assert [each for each in guest.messages if each["type"] == "console"] == []
    assert "boom" not in str(guest.messages)
    assert "fray: new\n" in server.log

    restored = load(server, saved, seats=["human", "random"])
    with Follower(server, restored) as host:
        host.start()
        assert host.message("console")["text"] == "kept"
    assert "work/box.lua has changed" in fray.run("replay", "verify", replay, status=1).stderr
    fray.run("replay", "export", replay, "a.html")


def test_a_rerun_leaves_out_a_script_that_has_appeared_since(fray):
    write_files(fray.folder, {"work/my.map": plain()})
    flags = ("--set", "map=work/my.map", "--max-ticks", 2, "--record", "a.replay")
    fray.run("match", YARD, "random", *flags)
    write_files(fray.folder, {"work/my.lua": ""})
    assert fray.run("replay", "verify", "a.replay").stdout.startswith("a.replay is verified")


@pytest.mark.acceptance
def test_a_replay_verifies_after_reloads_that_have_changed_no_script_that_ran(fray, serve):
    work = write_files(fray.folder / "work", {"my.map": plain()})
    server = serve("--games", YARD)
    match = server.create("yard", ["human"], options={"map": str(work / "my.map")})
    with Follower(server, match) as host:
        host.start()
        await_running(server, match)
        assert command(server, match, "scripts") == "No script has run."
        write_files(work, {"my.lua": "if"})
        await_line(host, "the scripts stay as they were")
        write_files(work, {"my.lua": PRELUDE + "fray.spawn('crate') print('new')"})
        await_line(host, "new")
        command(server, match, "script_reload")
        await_line(host, "new")
        fray.run("replay", "verify", replay_of(server, match))
    bundled = await_running(server, server.create("yard", ["random"], pace_ms=50))
    assert "no script of the host's own" in command(server, bundled, "script_reload", status=409)


def counting_mod(word, tick=""):
    return f"""{PRELUDE}
        local state = fray.state()
        state.starts = (state.starts or 0) + 1
        print(require("words") .. " {word} " .. state.starts)
        fray.on_tick(function() {tick} end)
        """


@pytest.mark.acceptance
def test_a_mod_is_reloaded_on_request_with_its_state_and_in_no_other_room(fray, serve):
    files = {"mod.lua": counting_mod("one"), "words.lua": "return 'take'"}
    tally = write_files(fray.folder / "tally", files)
    server = serve("--mod", tally)
    match, other = (server.create("arena", ["human"], mods=["tally"]) for _ in range(2))

    def reload(host, expected, **files):
        write_files(tally, {f"{name}.lua": text for name, text in files.items()})
        command(server, match, "script_reload")
        await_line(host, expected)

    with Follower(server, match) as host, Follower(server, other) as neighbour:
        for each, its in (host, match), (neighbour, other):
            each.start()
            await_running(server, its)
        reload(host, "cut two 2", mod=counting_mod("two"), words="return 'cut'")
        reload(host, "tally/mod.lua:1: ", mod="?")
        saved = save(server, match)
        reload(host, "is switched off", mod=counting_mod("three", "while true do end"))
        reload(host, "cut four 1", mod=counting_mod("four"))
        command(server, other, "changelevel foundry")
        assert await_line(neighbour, " 2") == "take one 2"

    restored = load(server, saved)
    with Follower(server, restored) as host:
        host.start()
        await_running(server, restored)
        command(server, restored, "changelevel foundry")
        assert await_line(host, " 3") == "cut two 3"


@pytest.mark.acceptance
def test_empty_standing_rooms_reload_a_lone_mod_in_2d_and_a_saved_one_in_3d(fray, serve):
    write_files(fray.folder, {"hi.lua": "print('first')", "work/my.map": plain()})
    rooms = ("--room", "gallery,mod=hi", "--room", "arena,mod=hi,set.map=work/my.map")
    server = serve("--mod", "hi.lua", *rooms)
    gallery, _ = (await_running(server, room["match"]) for room in server.get("/api/rooms"))
    write_files(fray.folder, {"hi.lua": "print('second')"})
    wait_for(lambda: server.log.count("fray: second") == 1)
    command(server, gallery, "script_reload")
    wait_for(lambda: server.log.count("fray: second") == 2)
    assert server.match(gallery["id"])["status"] == "running"
