"""Where an input at the limit is too costly to make, one past it is refused by name."""

import os

from boundaries import LONG, lua_list, match
from entity_games import write_entity_game
from harness import PROGRAM
from snippets import cases, write_game

MIB = 1 << 20
PLAY = ["match", "sample", "random"]
SERVE = ["serve", "--listen=127.0.0.1:0", "--data=data"]


@cases(
    ("name", "most", "command"),
    {
        "a moves file": ("a", 256, [*PLAY, "moves:a"]),
        "a game's zip": ("a.zip", 256, ["match", "a.zip", "random"]),
        "a bot's zip": ("a.zip", 128, [*PLAY, "a.zip"]),
        "a replay": ("a", 1024, ["replay", "info", "a"]),
        "a configuration": ("a", 1, [*SERVE, "--config=a"]),
        "a certificate": ("a", 1, [*SERVE, "--cert=a", "--key=a"]),
        "languages": ("languages.json", 1, [*PLAY, "bot.py"]),
    },
)
@LONG
def test_a_file_that_is_too_large_is_refused_unread(fray, name, most, command):
    write_game(fray)
    fray.write("bot.py", "")
    if name == "languages.json":
        fray.environment["FRAY_LANGUAGES"] = name
    os.truncate(fray.folder / fray.write(name, "PK\3\4"), most * MIB + 1)
    done = fray.run(f"--data={100 * MIB}", PROGRAM, *command, program="prlimit", status=1)
    assert f"larger than the limit of {most} MiB" in done.stderr


THINGS = 'game.classes = { thing = { movetype = "fly", velocity = { 1, 0 } } }'


@cases(
    ("game", "refusal"),
    {
        "a scene's text": (
            {"render": 'for _ = 1, 17 do scene:draw { text = ("xxxx"):rep(1 << 18) } end'},
            "16 MiB of content",
        ),
        "a saved state": (
            {"init": 'local text = ("xxxx"):rep(1 << 18) for i = 1, 129 do state[i] = text end'},
            "128 MiB",
        ),
        "precached names": (
            {"init": 'for i = 1, 2000 do fray.precache(("x"):rep(200) .. i .. ".wav") end'},
            "256 KiB",
        ),
        "entities' texts": (
            {"init": 'for i = 1, 9000 do fray.spawn("thing").name = ("x"):rep(4000) .. i end'},
            "32 MiB of text",
        ),
        "fields": (
            {"entities": "{ fields = " + lua_list(f"a{i}: bool" for i in range(256)) + " }"},
            "256",
        ),
        "moves": (
            {
                "init": 'for _ = 1, 16000 do fray.spawn("thing") end',
                "entities": "{ rewind_ms = 10000 }",
                "declare": {"tick_rate": "60", "max_ticks": "140"},
            },
            "2097152",
        ),
        "calls within calls": (
            {"init": "local function again() error(select(2, pcall(again)), 0) end again()"},
            "stack overflow",
        ),
    },
)
@LONG
def test_a_game_that_holds_too_much_is_told_the_limit(fray, game, refusal):
    write_entity_game(fray, THINGS, **game)
    command = match() if "render" in game else [*PLAY, "random", "--save=match.save"]
    assert refusal in fray.run(*command, status=1).stderr
