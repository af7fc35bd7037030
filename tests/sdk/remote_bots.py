"""A game that tells its bot what to do, and that bot in each language, started by hand."""

import contextlib
import io
import os
import shutil
import signal
import subprocess
import sys
import zipfile
from pathlib import Path

from csharp_bots import run_dotnet
from dotnet_sdk import QUIET
from serving import TIMEOUT, wait_for
from toolchains import require
from typescript_bots import bundle

SOURCES = Path(__file__).parent / "fixtures/say_tick"
GAME = (SOURCES / "game.lua").read_text()


def build_csharp(folder):
    built = run_dotnet(folder, "build", "-o=bin")
    assert built.returncode == 0, built.stdout
    return [require("csharp"), folder / "bin/bot.dll"]


# The entry file, and what gives the command that starts it.
LANGUAGES = {
    "python": ("main.py", lambda folder: [sys.executable, folder / "main.py"]),
    "typescript": ("main.ts", lambda folder: bundle(folder, "main.ts")),
    "csharp": ("main.cs", build_csharp),
}


def download(server, language, folder):
    """Unzips the server's SDK, puts the bot in the starter's place, and returns its folder."""
    require(language)
    response = server.request("GET", f"/api/clients/{language}?game=say-tick", server.admin)
    assert response.status == 200, response.text
    zipfile.ZipFile(io.BytesIO(response.body)).extractall(folder)
    name, _ = LANGUAGES[language]
    (entry,) = folder.rglob(name)
    shutil.copyfile(SOURCES / name, entry)
    return entry.parent


class Started:
    """A bot started by hand, with none of the test's own environment."""

    def __init__(self, command, folder, settings):
        self.paths = folder / "out", folder / "errors"
        folder.mkdir()
        environment = {"PATH": os.environ["PATH"], "LANG": "C.UTF-8", **QUIET, **settings}
        with self.paths[0].open("w") as out, self.paths[1].open("w") as errors:
            self.process = subprocess.Popen(
                command,
                cwd=folder,
                env={name: str(value) for name, value in environment.items() if value is not None},
                stdin=subprocess.PIPE,
                stdout=out,
                stderr=errors,
                preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),  # noqa: PLW1509
            )

    @property
    def printed(self):
        return self.paths[0].read_text().splitlines()

    @property
    def said(self):
        return self.paths[1].read_text().splitlines()

    def await_line(self, start, count=1):
        def has_come():
            is_running = self.process.poll() is None
            found = sum(line.startswith(start) for line in self.printed + self.said) >= count
            assert found or is_running, self.said
            return found

        wait_for(has_come)
        return self

    def end(self, status):
        """Lets it out of any pause, and waits for it to exit."""
        self.process.stdin.close()
        assert self.process.wait(TIMEOUT) == status, self.said
        return self

    def complaint(self):
        """The one line with which it must fail."""
        (line,) = self.end(1).said
        return line

    def kill(self):
        self.process.kill()
        self.process.wait()
        self.process.stdin.close()


@contextlib.contextmanager
def without_pins(folder):
    pins = {path: path.read_bytes() for path in Path(folder).rglob("server.pem")}
    assert pins
    for path in pins:
        path.unlink()
    try:
        yield
    finally:
        for path, content in pins.items():
            path.write_bytes(content)
