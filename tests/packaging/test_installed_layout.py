"""`make install`, staged and then moved."""

import os
import re
import shutil

import pytest
from harness import ROOT
from installing import files_under, make, shell
from manuals import commands_in, flags_in
from toolchains import require, require_sandbox


def install(*settings, **keywords):
    return make("install", "TOOLCHAINS=no", *settings, **keywords)


@pytest.fixture(scope="module")
def prefix(tmp_path_factory):
    folder = tmp_path_factory.mktemp("installed")
    install(f"DESTDIR={folder}/a stage", "PREFIX=/opt/fray", umask=0o077)
    return (folder / "a stage/opt/fray").rename(folder / "déplacé here")


def test_nothing_leads_back_to_the_checkout_and_all_can_be_read(prefix):
    # With a name after it, as the checkout may be /work or /app, which routes are called too.
    inside = re.compile(b"|".join(re.escape(os.fsencode(each)) for each in ROOT.iterdir()))
    for path in prefix.rglob("*"):
        assert path.resolve(strict=True).is_relative_to(prefix), path
        assert path.stat().st_mode & 0o026 == 0o004, path
        assert path.is_dir() or not inside.search(path.read_bytes()), path


def test_all_that_the_program_has_beside_it_when_built_is_installed(prefix):
    wanted = shell(
        *("find", "-L", ".", "(", "-name", "__pycache__", "-o", "-name", ".*_cache"),
        *("-o", "-path", "./tools/dotnet", ")", "-prune", "-o", "-type", "f", "-printf", "%P\n"),
        cwd=ROOT / "build/share",
    ).splitlines()
    assert "games/arena/game.so" in wanted
    assert set(wanted) <= files_under(prefix / "lib/fray/share")


def test_the_licences_of_what_is_bundled_are_kept(prefix):
    holders = {"lua": "PUC-Rio", "esbuild": "Evan Wallace", "typescript": "Apache", "web": "three"}
    for name, holder in holders.items():
        text = (prefix / f"share/doc/fray/licences/{name}.txt").read_text()
        assert holder in text
        assert "AS IS" in text


def test_a_native_game_is_built_with_pkg_config_and_played(fray, prefix):
    require("c")
    shutil.copytree(prefix / "share/doc/fray/examples/connect4-c", fray.folder / "mine")
    build = 'eval "cc -shared -fPIC game.c -o game.so $(pkg-config --cflags --libs fray)"'
    environment = {**os.environ, "PKG_CONFIG_PATH": str(prefix / "lib/pkgconfig")}
    shell("sh", "-c", build, cwd=fray.folder / "mine", env=environment)
    result = fray.match("mine", "house", "random", "--trust", program=prefix / "bin/fray")
    assert result["end"] == "finished"


def test_the_manual_page_has_every_command_with_its_flags(fray, prefix):
    program = prefix / "bin/fray"
    page = (prefix / "share/man/man1/fray.1").read_text().replace("\\-", "-")
    sections = page.split("\n.SS fray ")[1:]
    commands = commands_in(fray.run("--help", program=program).stdout)
    assert "replay export" in commands
    for command, section in zip(commands, sections, strict=True):
        assert section.startswith(command)
        for flag in flags_in(fray.run(*command.split(), "--help", program=program).stdout):
            assert f".TP\n\\fB{flag}\\fR" in section


def test_installing_again_and_uninstalling_take_only_frays_own_files(prefix, tmp_path):
    home = tmp_path / "home"
    local = shutil.copytree(prefix, home / ".local", symlinks=True)
    others = {"bin/other", "share/fray/fray.db"}
    for name in (*others, "lib/fray/share/games/retired/game.lua"):
        (local / name).parent.mkdir(exist_ok=True)
        (local / name).touch()
    at_home = {**os.environ, "HOME": str(home)}

    install("PREFIX=~/.local", env=at_home)
    assert files_under(local) == files_under(prefix) | others
    make("uninstall", "PREFIX=~/.local", env=at_home)
    assert files_under(local) == others
    assert "is not installed in" in make("uninstall", f"PREFIX={local}", status=2)


@pytest.mark.parametrize(
    ("place", "cause"), [("", "PREFIX: is empty"), ("LICENSE/inside", "Cannot write to")]
)
def test_a_prefix_that_will_not_do_is_refused(place, cause):
    assert cause in install(f"PREFIX={place}", status=2)


@pytest.mark.acceptance
def test_the_dotnet_of_make_toolchains_comes_along(fray, tmp_path):
    require_sandbox()
    if not (ROOT / ".tools/dotnet").exists():
        pytest.skip("`make toolchains` has fetched no .NET")
    make("install", f"PREFIX={tmp_path}/first")
    moved = (tmp_path / "first").rename(tmp_path / "second")
    fray.environment.pop("FRAY_DOTNET", None)
    try:
        report = fray.run("doctor", program=moved / "bin/fray").stdout
    finally:
        shutil.rmtree(moved)
    (line,) = (line for line in report.splitlines() if " csharp " in line)
    assert line.startswith("ok")
    assert str(moved) in line
