"""The check that keeps each layer to those above it."""

import subprocess
import sys

import pytest
from harness import ROOT


def check(folder, files):
    for name, text in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text)
    command = [sys.executable, ROOT / "scripts/layers.py"]
    return subprocess.run(command, cwd=folder, capture_output=True, text=True, check=False)


@pytest.mark.parametrize(
    ("source", "header"),
    [
        ("src/base/a.c", '"schema/value.h"'),
        ("src/match/a.h", '"runner/player.h"'),
        ("src/match/a.c", "<cli/options.h>"),
        ("src/match/a.c", '"base/../cli/options.h"'),
        ("src/runner/a.c", '"net/http.h"'),
        ("src/physics/a.c", '"base/arena.h"'),
        ("src/net/a.c", '"match/match.h"'),
        ("src/net/a.c", '"fray/game.h"'),
        ("games/chess/game.c", '"base/arena.h"'),
        ("games/chess/game.c", '"../go/board.h"'),
        ("include/fray/game.h", '"base/arena.h"'),
    ],
)
def test_a_breach_is_caught_with_its_place(tmp_path, source, header):
    done = check(tmp_path, {source: f"#include <stdio.h>\n#  include {header}\n"})
    assert done.returncode == 1
    assert done.stderr.startswith(f"{source}:2: {header[1:-1]} ")


def test_higher_layers_the_system_and_files_beside_are_allowed(tmp_path):
    files = {
        "src/match/a.c": '#include "match/a.h"\n#include "base/b.h"\n#include "fray/game.h"\n',
        "src/base/a.c": "#include <sys/stat.h>\n#include <net/if.h>\n",
        "src/net/a.c": '#include "base/b.h"\n#include "net/a.h"\n',
        "games/chess/game.c": '#include <fray/fray.h>\n#include "board.h"\n',
        "games/chess/board.h": "",
    }
    done = check(tmp_path, files)
    assert (done.returncode, done.stderr) == (0, "")


def test_a_new_folder_must_be_given_a_place(tmp_path):
    done = check(tmp_path, {"src/misc/a.c": ""})
    assert done.returncode == 1
    assert "src/misc: not a layer" in done.stderr
