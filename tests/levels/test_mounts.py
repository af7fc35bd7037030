"""Maps from mounts and paths: in matches, replays, pages and savegames."""

import shutil

import pytest
from exported import export, media_of
from formats import read_savegame
from harness import write_files
from mounted_maps import BLUE, GREEN, RED, YARD, plain, write_zip
from snippets import write_game


def play(fray, *flags, **keywords):
    return fray.run("match", YARD, "random", "--max-ticks", 3, *flags, **keywords)


def floor_of(fray, *flags):
    """The height that the player starts on."""
    first, *_ = fray.trace(YARD, "random", "--max-ticks", 1, *flags)
    return round(first["states"][0]["origin"]["z"]) - 24


def exported(fray, *flags):
    """The media of a.replay's page, by their own names."""
    media = media_of(export(fray, "a.replay", *flags))
    return {path.split("/", 1)[1]: content for path, content in media.items()}


def test_loose_files_win_then_later_packs_then_earlier_mounts_whatever_the_case(fray):
    write_zip(fray.folder / "first.zip", {f"maps/{name}.map": plain(100) for name in "abcd"})
    write_zip(fray.folder / "mod/a.pk3", {f"MAPS\\{name}.MAP": plain(200) for name in "ABC"})
    write_zip(fray.folder / "mod/B.PK3", {f"Maps/{name}.map": plain(300) for name in "ab"})
    write_files(fray.folder / "mod", {"mApS/A.map": plain(400)})
    mounts = "--mount", "first.zip", "--mount", "mod"
    names = "a", "B.map", "maps/c.map", "d"
    floors = [floor_of(fray, *mounts, "--set", f"map={name}") for name in names]
    assert floors == [400, 300, 200, 100]


def test_the_games_own_file_wins_over_a_mounts(fray):
    write_files(fray.folder / "mod", {"yard.map": plain(400)})
    assert floor_of(fray, "--mount", "mod") == 0


def test_a_mount_supplies_no_code(fray):
    write_files(fray.folder / "mod", {"extra.lua": "return 1"})
    game = write_game(fray, init='require("extra")')
    done = fray.run("match", game, "random", "random", "--mount", "mod", status=1)
    assert "no file 'extra.lua'" in done.stderr + done.stdout


def test_a_link_out_of_a_mount_leads_nowhere(fray):
    write_files(fray.folder, {"elsewhere/far.map": plain(), "mod/maps/near.map": plain()})
    (fray.folder / "mod/maps/far.map").symlink_to(fray.folder / "elsewhere/far.map")
    refusal = play(fray, "--mount", "mod", "--set", "map=far", status=2).stderr
    assert "no map called 'far'; the choices are near\n" in refusal


@pytest.mark.parametrize(
    ("flags", "status", "words"),
    [
        (("--mount", "mod", "--set", "map=medow"), 2, "did you mean 'meadow'?"),
        (("--set", "map=./gone.map"), 2, "there is no map at ./gone.map"),
        (("--set", "map=mod/maps/cut.map"), 1, "maps/cut.map: "),
        (("--mount", "gone"), 1, "cannot open gone"),
        (("--mount", "broken"), 1, "cannot open broken/a.pk3"),
    ],
)
def test_a_wrong_map_or_mount_is_named(fray, flags, status, words):
    maps = {"mod/maps/meadow.map": plain(), "mod/maps/cut.map": plain()[:90]}
    write_files(fray.folder, {**maps, "broken/a.pk3": "no zip"})
    assert words in play(fray, *flags, status=status).stderr


def test_a_path_brings_its_textures_and_its_replay_follows_the_map(fray, tmp_path):
    fray.environment["XDG_CACHE_HOME"] = str(tmp_path / "cache")
    work = write_files(fray.folder / "my work", {"é/a.map": plain(), "textures/Moss.png": RED})
    play(fray, "--set", "map=my work/é/a.map")
    assert not list(tmp_path.glob("cache/fray/assets/*")), "nothing is baked unless it is shown"
    play(fray, "--set", "map=my work/é/a.map", "--record", "a.replay")
    fray.run("replay", "verify", "a.replay")
    media = exported(fray)
    assert media["textures/Moss.png"] == RED

    moved = shutil.move(work, fray.folder / "moved")
    assert "é/a.map cannot be found" in fray.run("replay", "verify", "a.replay", status=1).stderr
    fray.run("replay", "verify", "a.replay", "--mount", moved)
    fray.run("replay", "view", "a.replay", 0, "a.replay.view")
    assert exported(fray) == media
    shutil.rmtree(tmp_path / "cache")
    assert exported(fray, "--mount", moved) == media

    write_files(moved, {"é/a.map": plain(8)})
    refusal = fray.run("replay", "verify", "a.replay", "--mount", moved, status=1).stderr
    assert "the map é/a.map has changed" in refusal
    shutil.move(fray.folder / "a.replay.view", fray.folder / "a.replay")
    assert exported(fray) == media


def test_a_look_is_baked_again_only_when_a_texture_has_changed_or_come(fray, tmp_path):
    fray.environment["XDG_CACHE_HOME"] = str(tmp_path / "cache")
    mod = write_files(fray.folder / "mod", {"maps/a.map": plain(), "textures/moss.png": RED})

    def record():
        play(fray, "--mount", mod, "--set", "map=a", "--record", "a.replay")
        (receipt,) = tmp_path.glob("cache/fray/assets/*.receipt")
        return receipt.stat().st_ino

    assert record() == record()
    for name, picture in ("textures/moss.png", GREEN), ("maps/moss.png", BLUE):
        write_files(mod, {name: picture})
        record()
        assert exported(fray)[name] == picture


def test_a_savegame_names_its_map_and_needs_it_as_it_was(fray):
    pack = write_zip(fray.folder / "a.pk3", {"maps/a.map": plain()})
    flags = "--mount", pack, "--set", "map=a"
    whole = fray.match(YARD, "random", "--max-ticks", 9, *flags)
    play(fray, *flags, "--save", "a.save")
    saved = read_savegame((fray.folder / "a.save").read_bytes())
    assert saved["mounts"] == [str(pack)]
    assert isinstance(saved["sources"]["maps/a.map"], int)
    assert fray.match(YARD, "random", "--max-ticks", 9, "--load", "a.save")["hash"] == whole["hash"]
    write_zip(pack, {"maps/a.map": plain(8)})
    assert "maps/a.map has changed" in play(fray, "--load", "a.save", status=1).stderr
    pack.unlink()
    assert "needs the map maps/a.map" in play(fray, "--load", "a.save", status=1).stderr


def changing_to(fray, name):
    """The arguments of a match that changes its level at once, with a map b.map mounted."""
    write_files(fray.folder / "mod", {"maps/b.map": plain(300)})
    game = shutil.copytree(YARD, fray.folder / "yard") / "game.lua"
    change = f"""function game.init()
      if fray.server_flags() == 0 then fray.set_server_flags(1) fray.change_level("{name}") end
    end"""
    game.write_text(game.read_text().replace("function game.init() end", change))
    return game.parent, "random", "--max-ticks", 1, "--mount", "mod"


def test_a_game_changes_to_a_mounted_level_by_its_name(fray):
    assert round(fray.trace(*changing_to(fray, "b"))[0]["states"][0]["origin"]["z"]) == 324


def test_a_game_never_changes_to_a_level_by_its_path(fray):
    done = fray.run("match", *changing_to(fray, "../mod/maps/b.map"), status=1)
    assert "no map called" in done.stderr + done.stdout
