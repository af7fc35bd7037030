"""--config gives a command its flags from a file."""

import re
import shutil

import pytest
from contesting import BIDS
from harness import PROGRAM, ROOT
from serving import wait_for

SETTING = re.compile(r"^#?([a-z-]+) = ", re.MULTILINE)


def refusal(fray, text, *flags, status=2):
    """What is said of a file, without the program's name."""
    path = fray.folder / "a.conf"
    path.write_bytes(text if isinstance(text, bytes) else text.encode())
    base = fray.write("base.conf", "data = data\nlisten = 127.0.0.1:0")
    done = fray.run("serve", "--config", base, "--config", "a.conf", *flags, status=status)
    return done.stderr.strip().removeprefix("fray: ")


def rooms_of(server):
    return re.findall(r"To drop in on (\S+),", server.log)


def is_open(server):
    order = {"game": "connect4", "seats": ["house", "house"]}
    return server.request("POST", "/api/matches", json=order).status == 200


@pytest.mark.parametrize("command", ["serve", "worker"])
def test_the_sample_has_every_flag_and_no_other(fray, command):
    flags = set(re.findall(r"^  --([a-z-]+)", fray.run(command, "--help").stdout, re.MULTILINE))
    sample = (ROOT / f"packaging/{command}.conf").read_text()
    assert set(SETTING.findall(sample)) == flags - {"config"}


def test_the_sample_serves_as_it_is_and_is_sound_with_every_line_in_use(fray, serve):
    sample = ROOT / "packaging/serve.conf"
    assert not is_open(serve("--config", sample))
    fray.write("all.conf", SETTING.sub(r"\1 = ", sample.read_text()))
    assert "/healthz" in fray.run("serve", "--config", "all.conf").stdout  # From list-routes.


def test_the_workers_sample_is_sound_with_every_line_in_use(fray):
    lines = SETTING.sub(r"\1 = ", (ROOT / "packaging/worker.conf").read_text())
    fray.write("any", "-----BEGIN NATS USER JWT-----\na\n-----BEGIN USER NKEY SEED-----\nb\n")
    fray.write("all.conf", re.sub(r"/etc/fray/\S+", "any", lines))
    fray.environment.pop("FRAY_TOKEN", None)
    assert "FRAY_TOKEN must hold" in fray.run("worker", "--config", "all.conf", status=2).stderr


def test_the_command_line_overrides_a_value_a_list_and_a_switch(fray, serve):
    fray.write("a.conf", "listen = nowhere\nroom = a=gallery\nroom = b=gallery\nopen-rooms\n")
    plain = serve("--config", "a.conf")  # It has a --listen of its own.
    assert (is_open(plain), rooms_of(plain)) == (True, ["a", "b"])
    changed = serve("--room", "c=gallery", "--config", "a.conf", "--open-rooms=no")
    assert (is_open(changed), rooms_of(changed)) == (False, ["c"])


def test_a_later_file_overrides_an_earlier_one_and_a_later_line_an_earlier(fray):
    fray.write("b.conf", "patience = 5\nworkers = 256\nworkers = 0\nlist-routes\nlist-routes = Off")
    said = refusal(fray, "patience = never\nworkers = 1\nlist-routes = yes", "--config", "b.conf")
    assert said == "b.conf:3: --workers: expected a whole number from 1 to 256, got '0'"


def test_paths_start_from_the_files_folder_but_names_stay_names(fray, serve):
    home = fray.folder / "état civil"
    fray.write("état civil/bids/game.lua", BIDS)
    fray.write("état civil/more/other.lua", BIDS.replace('"bids"', '"other"'))
    fray.write("état civil/gallery/game.lua", "error('a bundled name wins')")
    fray.write("état civil/tweak.lua", "")
    copy = '{"extends": "gallery", "name": "copy", "author": "Tests", "version": "1"}'
    fray.write("état civil/copy/game.json", copy)
    fray.write("maps/.keep", "")
    shutil.copy(min((ROOT / "games/arena/maps").glob("*.map")), home / "my.map")
    fray.write(
        "état civil/serve.conf",
        """
        games = ./more
        mod = tweak.lua
        mod = instagib
        contest = bids
        room = gallery
        room = mine=copy,players=2
        room = arena,set.map=my.map,fill=2
        mount = not-there
        """,
    )
    server = serve("--config", home / "serve.conf", "--mount", "maps")  # This one starts from here.
    assert {"bids", "other"} <= {game["name"] for game in server.get("/api/games")}
    assert rooms_of(server) == ["gallery", "mine", "arena"]
    match = wait_for(lambda: server.get("/api/rooms")[-1]["match"])
    assert (match["options"]["map"], match["mods"]) == ("état civil/my.map", ["tweak", "instagib"])


@pytest.mark.parametrize(
    ("written", "meant"),
    [
        ("a b  # why", "a b"),
        ("\u00a0\ta\u00a0", "a"),
        ("a#b=c;d", "a#b=c;d"),
        ('" a # b " # why', " a # b "),
        ("'say \"a\"'", 'say "a"'),
        ('a=["b #1"] # why', 'a=["b #1"]'),
        ("it's $HOME\\n # why", "it's $HOME\\n"),
    ],
)
def test_a_value_ends_at_a_comment_or_its_quote(fray, written, meant):
    assert refusal(fray, f"  patience={written}\n").endswith(f"got '{meant}'")


@pytest.mark.parametrize(
    ("encoding", "end"), [("utf-8-sig", "\r\n"), ("utf-16", "\r\n"), ("latin-1", "\r")]
)
def test_a_file_is_read_however_it_was_saved(fray, encoding, end):
    text = end.join(["trust = no", "; réglages", "", "patience = très", ""])
    said = refusal(fray, text.encode(encoding))
    assert said == "a.conf:4: --patience: expected seconds from 0.1 to 86400, got 'très'"


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("lisen = :80", "`fray serve` has no setting 'lisen'; did you mean 'listen'?"),
        ("open_rooms = yes", "did you mean 'open-rooms'?"),
        ("--key = a", "has no setting '--key'; did you mean 'key'?"),
        ("listen :80", "expected NAME = VALUE, but no = follows the first word"),
        ("= 5", "there is no name"),
        ("[server]", "this file has no sections"),
        ("cert =  # later", "cert needs a value: cert = FILE"),
        ("trust = maybe", "trust: expected yes or no, got 'maybe'"),
        ('games = "a', "the value's \" is never closed"),
        ('games = "a" "b"', "give each value a line of its own"),
        ("games = “a”", "quotes are curly"),
        ("config = b.conf", "one file cannot name another"),
        ("listen = 80", "--listen: expected HOST:PORT"),
        ("room = snake,fil=2", "got 'fil=2'"),
    ],
)
def test_a_mistake_is_named_with_its_file_and_line(fray, line, cause):
    said = refusal(fray, f"room = snake\n\n{line}\nroom = connect4\n")
    assert said.startswith("a.conf:3: ")
    assert cause in said


def test_a_path_that_leads_nowhere_is_traced_to_its_line(fray):
    fray.environment["HOME"] = str(fray.folder / "home")
    said = refusal(fray, "cert = ~/c.pem\nkey = k.pem\n", status=1)
    assert said.startswith("a.conf:1: ")
    assert f"{fray.folder}/home/c.pem" in said


def test_a_room_that_cannot_open_is_traced_to_its_line(fray):
    text = "room = a=gallery\nroom = b=connect4\nroom = bb=gallery"
    assert refusal(fray, text, status=1).startswith("a.conf:2: --room b: players cannot drop in")


def test_a_mistake_on_the_command_line_is_not_blamed_on_the_file(fray):
    assert refusal(fray, "workers = 2", "--workers", "2x").startswith("--workers: ")


def test_a_file_that_is_missing_or_not_text_is_named(fray):
    done = fray.run("serve", "--config", "no.conf", status=1)
    assert "--config: cannot read no.conf: No such file" in done.stderr
    assert refusal(fray, "trust".encode("utf-32-le")) == "a.conf is not text; save it as UTF-8"


@pytest.mark.parametrize(
    "line", ["name = a" + " " * 10**6 + "b", "room = a" + ",=" * 20_000], ids=["spaces", "parts"]
)
def test_a_long_line_takes_no_more_than_its_share_of_time_and_memory(fray, line):
    fray.write("a.conf", line + "\nnonsense")
    command = "worker" if line.startswith("name") else "serve"
    script = f'ulimit -t 20; exec "$0" {command} --config a.conf'
    fray.environment["ASAN_OPTIONS"] += ":hard_rss_limit_mb=200"
    done = fray.run("-c", script, PROGRAM, program="/bin/sh", status=2)
    assert "a.conf:2: " in done.stderr
