"""Help, mistakes and exit statuses: 0 done, 1 failed, 2 wrong usage."""

import shlex

import pytest

MATCH = "match connect4 random random"


@pytest.mark.parametrize(
    ("line", "shown"),
    [
        ("--help", "fray match GAME PLAYER..."),
        ("help", "connect4"),
        ("help match", "--seed TEXT"),
        ("help replay verify", "--trust"),
        ("match --help", "--seed TEXT"),
        ("replay verify -h", "--trust"),
        ("--version", "fray "),
    ],
)
def test_help_is_a_result(fray, line, shown):
    done = fray.run(*line.split())
    assert shown in done.stdout
    assert done.stderr == ""


@pytest.mark.parametrize(
    ("line", "status", "message"),
    [
        ("", 2, "fray match GAME PLAYER..."),
        ("mach", 2, "did you mean 'match'?"),
        ("replay", 2, "verify"),
        ("replay verfy x", 2, "did you mean 'verify'?"),
        ("replay export x", 2, "usage: fray replay export FILE OUT.html"),
        ("match", 2, "usage: fray match GAME"),
        ("serve snake", 2, "'snake' is a word too many; usage: fray serve; add --help"),
        ("serve --port 80", 2, "no flag --port; the choices are"),
        ("new bot python snake mine", 2, "the game comes before the language"),
        ("match connect4 random", 2, "is for 2 players, not 1"),
        (f"{MATCH} random", 2, "is for 2 players, not 3"),
        (f"{MATCH} --players 1", 2, "2 are named"),
        (f"{MATCH} --sede 1", 2, "did you mean '--seed'?"),
        (f"{MATCH} --seed", 2, "--seed needs a value"),
        (f"{MATCH} --json=yes", 2, "--json takes no value"),
        (f"{MATCH} --matches 0", 2, "--matches: expected a whole number from 1"),
        (f"{MATCH} --jobs two", 2, "got 'two'"),
        (f"{MATCH} --max-ticks -1", 2, "got '-1'"),
        (f"{MATCH} --turn-ms 1.5", 2, "got '1.5'"),
        (f"{MATCH} --players 99999999999999999999", 2, "--players"),
        (f"{MATCH} --matches 2 --save s", 2, "for one match"),
        (f"{MATCH} --record same --trace same", 2, "must name different files"),
        ("match connect4 cmd: random", 2, "needs a command"),
        ("match connect4 moves: random", 2, "moves:"),
        ("match conect4 random random", 1, "did you mean 'connect4'?"),
        ("match ./nowhere random", 1, "no game at ./nowhere"),
        ("match connect4 randon house", 1, "did you mean 'random'?"),
        ("match connect4 bot.py house", 1, "'bot.py'"),
        ("match connect4 . house", 1, "has no main.py"),
        ("match connect4 moves:nothing house", 1, "cannot read nothing"),
        (f"{MATCH} --load nothing", 1, "cannot read nothing"),
        ("replay info nothing", 1, "cannot read nothing"),
    ],
)
def test_a_mistake_is_explained_and_gives_no_result(fray, line, status, message):
    done = fray.run(*shlex.split(line), status=status)
    assert message in done.stderr
    assert done.stdout == ""
