"""The cache of built bots. A compiler that counts its calls shows when a bot is built."""

import os
import signal
import stat
import subprocess
from concurrent.futures import ThreadPoolExecutor

import pytest
from harness import PROGRAM, write_shell_script
from parcels import (
    GAME,
    entries,
    folder_of,
    own_cache,
    play,
    python,
    refusal,
    scores,
    set_languages,
    told,
    typescript,
    whole_bot,
    write_game,
    zip_of,
)
from serving import wait_for
from toolchains import NODE_TOOLS

ESBUILD = NODE_TOOLS / "esbuild"

COMPILER = """\
echo >>"{folder}/calls"
while [ -e "{folder}/hold" ]; do sleep 0.02; done
exec "{esbuild}" "$@"
"""


@pytest.fixture
def bots(fray):
    write_shell_script(
        fray.folder / "compiler", COMPILER.format(folder=fray.folder, esbuild=ESBUILD)
    )
    (fray.folder / "calls").touch()
    use_flags(fray)
    return own_cache(fray)


def use_flags(fray, *flags):
    tools = {"esbuild": str(fray.folder / "compiler")}
    set_languages(fray, {"typescript": {"tools": tools, "variables": {"flags": flags}}})


def builds(fray):
    return (fray.folder / "calls").read_text().count("\n")


def start(fray, player):
    command = [PROGRAM, "match", write_game(fray), player, "--turn-ms", "0"]
    return subprocess.Popen(command, cwd=fray.folder, env=fray.environment, stdout=subprocess.PIPE)


def test_the_same_content_is_built_once_however_it_comes(fray, bots):
    files = whole_bot("typescript")
    resaved = {f"x/{name}": text.replace("\n", "\r\n") for name, text in files.items()}
    assert scores(play(fray, folder_of(fray, files), "bot", zip_of(fray, resaved))) == [42] * 3
    assert told(fray, folder_of(fray, {**files, "obj/new.o": "1"}, "elsewhere")) == 42
    assert builds(fray) == 1


def test_a_change_that_keeps_the_size_and_the_time_is_built(fray, bots):
    path = fray.folder / fray.write("a.ts", typescript(1))
    before = path.stat()
    assert told(fray, "a.ts") == 1
    path.write_text(typescript(2))
    os.utime(path, ns=(before.st_atime_ns, before.st_mtime_ns))
    assert told(fray, "a.ts") == 2


def test_a_change_of_flags_compiler_or_game_is_built(fray, bots):
    fray.write("a.ts", typescript("N"))
    for number in (1, 2):
        use_flags(fray, f"--define:N={number}")
        assert told(fray, "a.ts") == number
    compiler = fray.folder / "compiler"
    compiler.write_text(compiler.read_text().replace('"$@"', '"$@" --define:N=3'))
    assert told(fray, "a.ts") == 3
    fray.write("other.lua", GAME.replace('{ "number: int" }', '{ "first: int", "number: int" }'))
    assert fray.match("other.lua", "a.ts", "--turn-ms", 0)["players"][0]["score"] == 3


def test_a_failed_build_is_told_each_time(fray, bots):
    fray.write("a.ts", "not yet")
    assert all("a.ts:1:4" in refusal(fray, "a.ts") for _ in range(2))


def test_several_commands_at_once_share_one_build(fray, bots):
    game, name = write_game(fray), zip_of(fray, whole_bot("typescript"))
    with ThreadPoolExecutor(4) as pool:
        results = pool.map(lambda _: fray.match(game, name, "--turn-ms", 0), range(4))
        assert [result["players"][0]["score"] for result in results] == [42] * 4
    assert builds(fray) == 1


def test_a_killed_build_harms_no_later_one(fray, bots):
    (fray.folder / "hold").touch()
    with start(fray, fray.write("a.ts", typescript())) as killed:
        try:
            wait_for(lambda: builds(fray) == 1)
        finally:
            killed.send_signal(signal.SIGKILL)
    (fray.folder / "hold").unlink()
    assert told(fray, "a.ts") == 42
    assert not list(bots.glob("*/scratch"))


def test_a_damaged_copy_is_mended(fray, bots):
    name = zip_of(fray, whole_bot("typescript"))
    assert told(fray, name) == 42
    (entry,) = entries(bots)
    (entry / "bot/data/two.txt").write_text("9")
    (entry / "bot/lib/a.ts").unlink()
    (entry / "product/bot.mjs").unlink()
    assert told(fray, name) == 42


def test_no_other_user_may_look_in(fray, bots):
    bots.mkdir(parents=True)
    bots.chmod(0o777)
    assert told(fray, zip_of(fray, {"main.py": python()})) == 42
    assert stat.S_IMODE(bots.stat().st_mode) == 0o700


def add_old_bots(bots, count, size=0, first=0):
    """The higher its number, the later it was used."""
    for number in range(first, first + count):
        entry = bots / f"{number:015x}".ljust(40, "0")
        entry.mkdir(parents=True)
        with open(entry / "file", "wb") as file:
            file.truncate(size)
        os.utime(entry, (1000 + number, 1000 + number))


@pytest.mark.parametrize(
    ("count", "size", "kept"),
    [(5, 1200 << 20, 3), pytest.param(16400, 0, 16384 - 256 - 1, marks=pytest.mark.acceptance)],
)
def test_the_bots_that_were_used_longest_ago_make_room(fray, bots, count, size, kept):
    add_old_bots(bots, count, size)
    old = entries(bots)
    assert told(fray, zip_of(fray, {"main.py": python()})) == 42
    assert [entry for entry in old if entry.exists()] == old[-kept:]
    assert len(entries(bots)) == kept + 1


def test_a_large_cache_is_measured_only_now_and_then_and_keeps_within_its_limit(fray, bots):
    def add_bot(number):
        assert told(fray, zip_of(fray, {"main.py": python(number)}, f"{number}.zip")) == number
        return len(entries(bots))

    add_old_bots(bots, 150, 32 << 20)
    kept = (4096 - 64) // 32 - 1  # A 64th is left free, for one more bot in each 64.
    assert [add_bot(number) - kept for number in (1, 2)] == [1, 2]
    add_old_bots(bots, 10, 32 << 20, first=150)
    assert [add_bot(number) - kept for number in (3, 4)] == [13, 4]


def test_a_bot_that_is_playing_is_never_removed(fray, bots):
    gate = fray.folder / "gate"
    os.mkfifo(gate)
    bot = python(f"int(open({str(gate)!r}).read()) + int(open('two').read())")
    with start(fray, zip_of(fray, {"main.py": bot, "two": "2"})) as playing:
        with open(gate, "w") as opened:
            (entry,) = entries(bots)
            os.utime(entry, (1, 1))
            add_old_bots(bots, 5, 1200 << 20)
            assert told(fray, zip_of(fray, {"main.py": python(7)}, "other.zip")) == 7
            assert len(entries(bots)) == 3 + 2
            opened.write("40")
        assert b" 42 " in playing.stdout.read()


def test_a_confined_bot_never_runs_what_was_built_unconfined(fray):
    bots = own_cache(fray)
    name = zip_of(fray, {"main.py": python("len(os.listdir())", "open('litter', 'a')")})
    assert told(fray, name) == len(["main.py", "fray_bot", "litter"])
    assert "Read-only file system" in play(fray, name, "--sandbox").stderr
    assert len(entries(bots)) == 2
