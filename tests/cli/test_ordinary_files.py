"""Games, mods and settings as people's editors and systems save and name them."""

import json
import os
import shutil
import unicodedata
import zipfile

import pytest
from harness import FREE_OR_CONFINED, PROGRAM
from sample_bots import PATIENT, python_bot
from sample_games import adder, adder_source, column
from toolchains import require

WORDS = "l’été à 5 €"
WAYS = [("utf-8-sig", "\r"), ("utf-16", "\r\n"), ("cp1252", "\r\n")]

SPEAKER = adder_source(
    "function game.step() fray.finish(nil, require('words') .. fray.options.motto) end",
    'options = { "motto: string" },',
)
TEXTS = {
    "game/game.lua": f"-- {WORDS}\n{SPEAKER}",
    "game/words.lua": f"return [[\n{WORDS}: ]]\n",
    "mod/mod.json": f'{{\n"defaults": {{"motto": "{WORDS}"}}\n}}\n',
}


def save(fray, texts, encoding="utf-8", end="\n"):
    for name, text in texts.items():
        (fray.folder / name).parent.mkdir(parents=True, exist_ok=True)
        (fray.folder / name).write_text(text, encoding, newline=end)


def pack(fray, name, texts):
    with zipfile.ZipFile(fray.folder / name, "w") as archive:
        for path, text in texts.items():
            archive.writestr(path, text)
    return name


@pytest.mark.parametrize(("encoding", "end"), WAYS)
def test_a_game_and_a_mod_play_and_verify_however_they_were_saved(fray, encoding, end):
    save(fray, TEXTS)
    clean = fray.match("game", "random", "--mod", "./mod", "--record", "r")
    save(fray, TEXTS, encoding, end)
    assert fray.match("game", "random", "--mod", "./mod") == clean
    assert clean["reason"] == f"{WORDS}: {WORDS}"
    fray.run("replay", "verify", "r")


def test_moves_and_languages_from_an_old_editor_keep_their_accents(fray):
    game = fray.write("game.lua", SPEAKER.replace('"add: int 0..99"', '"say: string"'))
    fray.write("words.lua", "return ''")
    languages = json.dumps({"python": {"tools": {"python": WORDS}}}, ensure_ascii=False)
    save(fray, {"moves": f'{{"say": "{WORDS}"}}', "own.json": languages}, "cp1252")
    assert fray.trace(game, "moves:moves")[0]["actions"] == [{"say": WORDS}]
    fray.environment["FRAY_LANGUAGES"] = "own.json"
    assert f"cannot find {WORDS}" in fray.run("match", game, python_bot(fray), status=1).stderr


@pytest.mark.parametrize(("stored", "typed"), [("NFD", "NFC"), ("NFC", "NFD")])
@pytest.mark.parametrize("zipped", [False, pytest.param(True, marks=pytest.mark.acceptance)])
def test_a_required_file_is_found_however_its_accents_are_stored(fray, stored, typed, zipped):
    source = SPEAKER.replace("words", unicodedata.normalize(typed, "règles.été"))
    texts = {"g/game.lua": source, unicodedata.normalize(stored, "g/règles/été.lua"): "return 'ok'"}
    save(fray, texts)
    assert fray.match(pack(fray, "g.zip", texts) if zipped else "g", "random")["reason"] == "ok"


@pytest.mark.acceptance
def test_a_mods_script_finds_a_file_whose_name_macos_stored(fray):
    name = unicodedata.normalize("NFD", "moon/été.lua")
    save(fray, {"moon/mod.lua": "require('été')", name: "print('found')"})
    done = fray.run("match", "arena", "random", "--mod", "./moon", "--max-ticks", 0)
    assert "found" in done.stderr


def test_a_zipped_mod_is_found_in_any_letter_case(fray):
    save(fray, TEXTS)
    mod = pack(fray, "Moon.ZIP", {"Moon/Mod.JSON": TEXTS["mod/mod.json"]})
    assert fray.match("game", "random", "--mod", mod)["reason"] == f"{WORDS}: {WORDS}"


def test_a_zipped_game_in_another_letter_case_is_told_so(fray):
    game = pack(fray, "g.zip", {"g/Game.lua": SPEAKER})
    assert "did you mean 'Game.lua'?" in fray.run("match", game, "random", status=1).stderr


@pytest.mark.parametrize("name", ["mod.json.txt", "mod.lua.txt", "moon/mod.json", "moon/mod.lua"])
def test_a_mod_that_would_do_nothing_for_a_misplaced_file_is_refused(fray, name):
    fray.write(f"moon/{name}", "")
    done = fray.run("match", adder(fray), "random", "--mod", "./moon", status=1)
    assert f"the mod moon has {name}, which must be mod." in done.stderr


def test_a_cache_whose_path_would_break_a_search_path_is_refused(fray):
    fray.environment["XDG_CACHE_HOME"] = str(fray.folder / "a:b")
    done = fray.run("match", adder(fray), python_bot(fray), status=1)
    assert "has a colon in it; set XDG_CACHE_HOME" in done.stderr


@pytest.mark.acceptance
@FREE_OR_CONFINED
@pytest.mark.parametrize("language", ["python", "typescript", "csharp", "c"])
def test_every_path_may_have_spaces_accents_and_quotes(fray, language, flags):
    require(language)
    home = fray.folder / "Zoë d'Arc, $1 %s"
    (home / "share").mkdir(parents=True)
    program = shutil.copy(PROGRAM, home)
    for each in (PROGRAM.parent / "share").iterdir():
        (home / "share" / each.name).symlink_to(each)
    fray.environment |= {"HOME": str(home), "TMPDIR": str(home), "XDG_CACHE_HOME": str(home)}
    fray.run("new", "bot", "connect4", language, home / "mon été", program=program)
    match = ("match", "connect4", home / "mon été", "house", "--max-ticks", 4, "--json")
    done = fray.run(*match, *PATIENT, *flags, program=program)
    assert column(json.loads(done.stdout), "missed") == [0, 0], done.stderr


@pytest.mark.acceptance
@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_token_may_come_from_a_file_that_windows_saved(fray, serve, encoding):
    saved = "ADMIN-0123456789abcdefghijklmnop\r\n".encode(encoding)
    server = serve(admin=os.fsdecode(saved.replace(b"\0", b"")))  # As $(cat FILE) gives it.
    assert server.request("GET", "/api/matches", token=saved.decode(encoding).strip()).status == 200


@pytest.mark.parametrize("flag", ["--server-cert", "--queue-ca"])
def test_a_certificate_that_a_library_could_not_read_is_named(fray, flag):
    save(fray, {"ca.pem": "-----BEGIN CERTIFICATE-----\n"}, "utf-16")
    fray.environment.pop("FRAY_TOKEN", None)  # So nothing is ever connected to.
    addresses = ("--server", "https://localhost:1", "--queue", "tls://localhost:1")
    done = fray.run("worker", *addresses, flag, "ca.pem", status=1)
    assert f"{flag}: ca.pem is not PEM in plain text" in done.stderr
