"""Zips and folders as people make them all play, if they have one entry point."""

import random
import unicodedata
import zlib

import pytest
from parcels import (
    WHOLE_BOTS,
    c,
    folder_of,
    link,
    play,
    python,
    refusal,
    scores,
    told,
    typescript,
    whole_bot,
    zip_of,
)

BOT = python()


def renamed(change):
    return lambda files: {change(name): content for name, content in files.items()}


def resaved(change):
    return lambda files: {
        name: content if name.startswith("data") else change(content)
        for name, content in files.items()
    }


def with_strays(*folders):
    names = ["main.py", "main.c", "x/main.ts", "x/bad.c"]
    return lambda files: files | {f"{each}/{name}": "(" for each in folders for name in names}


def from_a_mac(files):
    files = renamed("My Bot/{}".format)(files)
    forks = {"__MACOSX/" + "/._".join(name.rsplit("/", 1)): "\0\5\26\7" for name in files}
    return files | forks | {"My Bot/._main.c": "\0", ".DS_Store": "\0", "My Bot/Icon\r": ""}


HABITS = {
    "a wrapping folder": renamed("bot/{}".format),
    "several wrapping folders": renamed("Downloads/bot (1)/bot/{}".format),
    "a wrapping folder named as the SDK": renamed("fray_bot/{}".format),
    "notes beside the folder": lambda files: renamed("src/{}".format)(files) | {"README": "Hi"},
    "macOS": from_a_mac,
    "capitals": renamed(lambda name: name.upper() if name.startswith("main") else name),
    "Main": renamed(lambda name: name.replace("main", "Main")),
    "CRLF": resaved(lambda text: text.replace("\n", "\r\n")),
    "a BOM": resaved(lambda text: text.encode("utf-8-sig")),
    "UTF-16": resaved(lambda text: text.replace("\n", "\r\n").encode("utf-16")),
    "Windows-1252": resaved(
        lambda text: text.replace("40;", "40; /* é */").replace("40\n", "40 # é\n").encode("cp1252")
    ),
    "strays": with_strays("node_modules", ".venv", "venv", "bin", "obj", ".git", "a/__pycache__"),
    "a venv of any name": lambda files: files | {"env/pyvenv.cfg": "", "env/lib/bad.c": "("},
}


@pytest.mark.parametrize("habit", HABITS)
def test_a_zip_or_folder_as_people_make_it_plays(fray, habit):
    players = []
    for language in ("python", "c"):
        files = HABITS[habit](whole_bot(language))
        players += [zip_of(fray, files, f"{language}.zip"), folder_of(fray, files, language)]
    assert scores(play(fray, *players)) == [42] * 4


@pytest.mark.parametrize("language", WHOLE_BOTS)
def test_a_zip_from_windows_plays_in_each_language(fray, language):
    files = whole_bot(language)
    for habit in ("Main", "CRLF", "a BOM", "strays", "a wrapping folder"):
        files = HABITS[habit](files)
    files = renamed(lambda name: name.replace("/", "\\"))({"bot/": "", "bot/lib/": "", **files})
    assert told(fray, zip_of(fray, files, "BOT.ZIP")) == 42


def test_a_zip_is_known_without_its_ending_and_with_dots_in_its_paths(fray):
    files = {"/": "", "./": "", **renamed(".//{}".format)(whole_bot("python"))}
    assert told(fray, zip_of(fray, files, "upload")) == 42


def test_data_files_keep_their_bytes(fray):
    data = b"\xef\xbb\xbfa\r\nb\r\0" + random.Random(1).randbytes(200_000)
    bot = python("zlib.crc32(open('book.txt', 'rb').read()) % 2**31", "import zlib")
    assert told(fray, zip_of(fray, {"main.py": bot, "book.txt": data})) == zlib.crc32(data) % 2**31


def test_accents_survive_in_a_source_from_an_old_editor(fray):
    western = typescript('"é€".charCodeAt(1)').encode("cp1252")
    declared = ("# coding: cp1251\n" + python('ord("я")')).encode("cp1251")
    players = zip_of(fray, {"main.ts": western}), zip_of(fray, {"main.py": declared}, "py.zip")
    assert scores(play(fray, *players)) == [ord("€"), ord("я")]


@pytest.mark.parametrize("pack", [zip_of, folder_of])
@pytest.mark.parametrize(
    "heading",
    ["# Décoding boards", "# -*- coding: utf-8 -*-", "WAY = dict(encoding='ascii')"],
)
def test_only_a_declaration_of_another_coding_stops_the_conversion(fray, pack, heading):
    source = heading + "\n" + python('ord("€")')
    assert told(fray, pack(fray, {"main.py": source.encode("cp1252")})) == ord("€")


def zip_with_raw_name(fray, files, raw):
    """Names the file that is called with as many `#` by these bytes, and sets no flag for them."""
    path = fray.folder / zip_of(fray, {**files, "#" * len(raw): "42"})
    path.write_bytes(path.read_bytes().replace(b"#" * len(raw), raw))
    return path.name


@pytest.mark.parametrize("encoding", ["utf-8", "cp437"])
def test_accents_in_a_name_need_no_flag(fray, encoding):
    bot = python("int(open('données.txt').read())")
    name = zip_with_raw_name(fray, {"main.py": bot}, "données.txt".encode(encoding))
    assert told(fray, name) == 42


@pytest.mark.parametrize(("stored", "typed"), [("NFC", "NFC"), ("NFD", "NFC"), ("NFD", "NFD")])
def test_accents_are_found_as_macos_stores_them_and_as_people_type_them(fray, stored, typed):
    sources = {
        "main.py": python("N + int(open('été/deux').read())", "from stratégie import N"),
        "main.c": c('n() + getc(fopen("été/deux", "r")) - \'0\'', "int n(void);"),
    }
    others = {
        "stratégie.py": "N = 40",
        "stratégie.c": "int n(void) { return 40; }",
        "été/deux": "2",
    }
    players = []
    for number, (name, text) in enumerate(sources.items()):
        files = renamed(lambda name: unicodedata.normalize(stored, name))(others)
        files[name] = unicodedata.normalize(typed, text)
        players += [zip_of(fray, files, f"{number}.zip"), folder_of(fray, files, f"bot{number}")]
    assert scores(play(fray, *players)) == [42] * 4


def stale_sdk(fray, language):
    """The SDK of another game."""
    fray.run("sdk", "connect4", language, "stale")
    root = fray.folder / "stale"
    return {str(path.relative_to(root)): path.read_bytes() for path in root.glob("*/*.*")}


@pytest.mark.parametrize("language", WHOLE_BOTS)
def test_a_stale_copy_of_the_sdk_is_ignored_wherever_it_is(fray, language):
    files, sdk = whole_bot(language), stale_sdk(fray, language)
    loose = renamed(lambda name: name.rsplit("/", 1)[1])(sdk)
    files |= sdk | renamed("vendor/{}".format)(sdk) | loose
    assert told(fray, zip_of(fray, files)) == 42


def test_a_file_that_only_shares_a_name_with_the_sdk_is_kept(fray):
    files = {"main.py": python("N", "from messages import N"), "messages.py": "N = 42"}
    assert told(fray, zip_of(fray, files)) == 42


def test_an_sdk_that_is_imported_by_its_path_is_the_fresh_one(fray):
    bot = typescript().replace('"fray-bot"', '"./fray-bot"')
    assert told(fray, zip_of(fray, {"main.ts": bot, **stale_sdk(fray, "typescript")})) == 42


def test_strays_count_towards_no_limit_and_may_hold_links(fray):
    files = {
        "main.py": BOT,
        link(".venv/bin/python"): "/usr/bin/python3",
        link("node_modules"): "/",
    }
    files |= {link("env/lib64"): "lib", "env/pyvenv.cfg": "", "obj/huge": bytes(129 << 20)}
    files |= {f"lib/node_modules/{number}.js": "" for number in range(5000)}
    assert told(fray, zip_of(fray, files)) == 42


def test_data_may_lie_above_the_entry_point(fray):
    files = {"a/src/main.py": python("int(open('../data/n').read())"), "a/data/n": "42"}
    assert told(fray, zip_of(fray, files)) == 42


@pytest.mark.parametrize("pack", [zip_of, folder_of])
def test_an_installed_package_is_no_rival_to_the_entry_point(fray, pack):
    pip = "env/lib/python3.11/site-packages/pip/_internal/main.py"
    assert told(fray, pack(fray, {"src/main.py": BOT, "env/pyvenv.cfg": "", pip: "("})) == 42


@pytest.mark.parametrize("pack", [zip_of, folder_of])
@pytest.mark.parametrize(
    "names",
    [
        ["main.py", "main.ts"],
        ["Main.py", "main.py"],
        ["v1/main.py", "v2/main.py"],
        ["a/main.c", "b/src/main.cs"],
    ],
)
def test_two_entry_points_are_listed(fray, pack, names):
    errors = refusal(fray, pack(fray, dict.fromkeys([*names, "notes.txt"], BOT)))
    assert errors.endswith(f"has 2 entry points, and a bot has one: {', '.join(names)}\n")


@pytest.mark.parametrize("pack", [zip_of, folder_of])
def test_without_an_entry_point_the_files_are_listed(fray, pack):
    errors = refusal(fray, pack(fray, {"a/bot.py": BOT, "a/main.py.txt": BOT}))
    assert (
        "has no main.py, main.ts, main.cs or main.c; it holds a/bot.py, a/main.py.txt\n" in errors
    )


def test_an_entry_point_among_the_strays_is_explained(fray):
    errors = refusal(fray, zip_of(fray, {"bin/main.py": BOT}))
    assert "left out of every bot, such as bin/" in errors
