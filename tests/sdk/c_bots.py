"""Compiles bots that use the C SDK."""

import subprocess

from toolchains import require

STRICT = ["-Wall", "-Wextra", "-Wconversion", "-Wshadow", "-pedantic", "-Werror"]
SANITIZED = ["-std=c11", "-g", "-fsanitize=address,undefined", "-fno-sanitize-recover=all"]
AS_FRAY_BUILDS = ["-O2", "-g"]


def run_compiler(folder, compiler, *arguments):
    """Runs a compiler at its strictest, with the SDK that is in `folder`."""
    require("c")
    command = [compiler, *STRICT, "-Ifray_bot", *map(str, arguments)]
    done = subprocess.run(
        command, cwd=folder, capture_output=True, text=True, errors="replace", check=False
    )
    assert (done.returncode, done.stderr) == (0, ""), done.stderr[:4000]


def sdk_sources(folder):
    return sorted(folder.glob("fray_bot/*.c"))


def compile_bot(folder, source, flags=SANITIZED, name="bot"):
    """Returns the program, as a player."""
    run_compiler(folder, "cc", *flags, source, *sdk_sources(folder), "-lm", "-o", name)
    return f"cmd:exec {folder / name}"
