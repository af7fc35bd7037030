"""Each way to install, used by an unprivileged user on a clean Debian that has no checkout."""

import io
import os
import re
import shutil
import tarfile
import zipfile
from pathlib import Path

import pytest
from clean_debian import APT, Ada
from contesting import Contest
from harness import ROOT
from installing import shell
from manuals import examples
from toolchains import require

pytestmark = pytest.mark.acceptance


def play_a_match(ada):
    ada.run("new", "bot", "snake", "python", "mybot")
    result = ada.match("snake", "mybot", "house", "--max-ticks", 20, "--record", "a.replay")
    assert result["ticks"] > 1
    assert result["players"][0]["missed"] == 0
    ada.run("replay", "verify", "a.replay")
    ada.run("replay", "export", "a.replay", "a.html")
    assert "data:image/" in (ada.folder / "a.html").read_text()


def hold_a_contest(ada):
    with Contest(ada, game="connect4", data=Path("data"), program=ada.program) as contest:
        assert os.stat(f"/proc/{contest.process.pid}").st_uid != 0
        script = re.search(r'src="(/app/[^"]+)"', contest.request("GET", "/").text)[1]
        assert contest.request("GET", script).status == 200
        for person, language in zip(contest.enrol(2), ("python", "c"), strict=True):
            kit = contest.request("GET", f"/api/clients/{language}", person.token).body
            assert zipfile.is_zipfile(io.BytesIO(kit))
            verdict = contest.upload(person.token, kit)
            assert verdict["status"] == "ready", verdict
        assert contest.play_round()["finished"] == 2
        standings = contest.get("/api/leaderboard", contest.admin)
        assert [row["wins"] + row["draws"] + row["losses"] for row in standings] == [2, 2]


def build_a_native_game(ada, prefix):
    """With the very commands of the guide."""
    commands = examples("native.md", "sh")[0]
    search = "" if prefix == "/usr" else f"export PKG_CONFIG_PATH={prefix}/lib/pkgconfig\n"
    ada.shell(search + commands)
    assert ada.match("mygame", "house", "random", "--trust")["end"] == "finished"


def do_the_main_jobs(ada, prefix):
    play_a_match(ada)
    hold_a_contest(ada)
    build_a_native_game(ada, prefix)


def without_the_deb(debian):
    """Its dependencies stay, and ada's PATH has /opt/moved."""
    debian.run(f"{APT} purge fray; ln -s /opt/moved/bin/fray /usr/local/bin")
    assert not (debian.folder / "usr/lib/fray").exists()
    return debian


def test_the_main_jobs_work_from_the_deb(own, complete):
    do_the_main_jobs(Ada(own(complete)), "/usr")


def test_the_main_jobs_work_from_the_tarball(own, complete, packages):
    debian = without_the_deb(own(complete))
    (tarball,) = packages.glob("fray-*.tar.gz")
    with tarfile.open(tarball) as archive:
        assert {name.split("/")[0] for name in archive.getnames()} == {tarball.name[:-7]}
    shutil.copy(tarball, debian.folder / "tmp/fray.tar.gz")
    debian.run("mkdir /opt/moved; tar -xf /tmp/fray.tar.gz -C /opt/moved --strip-components=1")
    do_the_main_jobs(Ada(debian), "/opt/moved")


def test_the_main_jobs_work_from_a_fresh_clone_that_is_then_deleted(own, complete, tmp_path):
    clone, prefix = tmp_path / "a clone", tmp_path / "prefix"
    shell("git", "clone", "--quiet", ROOT.as_uri(), clone)
    shell("make", "install", f"PREFIX={prefix}", cwd=clone, timeout=1800)
    assert shell("git", "status", "--porcelain", cwd=clone) == ""
    shutil.rmtree(clone)
    debian = without_the_deb(own(complete))
    prefix.rename(debian.folder / "opt/moved")
    do_the_main_jobs(Ada(debian), "/opt/moved")


def test_an_author_needs_no_more_than_the_dependencies(own, bare):
    ada = Ada(own(bare))
    ada.shell("! command -v node")
    ada.run("new", "game", "mine")
    ada.run("new", "client", "mine")
    ada.run("new", "mod", "arena", "mod")
    for language in ("python", "typescript", "csharp", "c", "proto"):
        ada.run("sdk", "mine", language, language)
        assert any((ada.folder / language).iterdir())
    ada.run("check", "mine", "--trust")
    with (ada.folder / "mine/client.ts").open("a") as module:
        module.write('export const count: number = "three";\n')
    refusal = ada.run("check", "mine", "--trust", status=1)
    assert "TS2322" in refusal.stdout + refusal.stderr

    ada.match("arena", "--players", 2, "--mod", "mod", "--max-ticks", 30, "--record", "a.replay")
    ada.run("replay", "export", "a.replay", "a.html")
    assert "bubblewrap works" in ada.run("doctor").stdout


def test_libcurl_is_among_the_dependencies(own, bare, server):
    """Nothing links it. The server is no Battlesnake, but only libcurl could learn that."""
    done = Ada(own(bare)).run("match", "snake", server.url + "/none", "house", status=1)
    assert "answered with status 404" in done.stderr


def test_every_language_plays_confined(own, complete):
    ada = Ada(own(complete))
    dotnet = Path(shutil.which(require("csharp"))).resolve()
    lent = dotnet.parents[2] if (dotnet.parents[2] / "conda-meta").exists() else dotnet.parent
    ada.environment |= {"LENT_FOLDER": lent, "FRAY_DOTNET": "/mnt" / dotnet.relative_to(lent)}
    report = ada.run("doctor").stdout
    for language in ("python", "typescript", "csharp", "c"):
        assert re.search(rf"^ok +{language} +builds and plays confined", report, re.MULTILINE)


SNOOP = """
    import os, sys
    from fray_bot import PlayerAction, run
    games = os.listdir("/usr/lib/fray/share/games")
    print("sees", games, os.path.exists("/etc/fray"), file=sys.stderr)
    run(lambda state: PlayerAction())
"""


def test_a_confined_bot_sees_no_game_though_they_lie_in_usr_lib(own, complete):
    ada = Ada(own(complete))
    done = ada.run("match", "snake", ada.write("bot.py", SNOOP), "house", "--sandbox")
    assert "sees [] False" in done.stderr
