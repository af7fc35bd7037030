"""A game that tells its bot what to do, that bot in each language, and a relay that can be cut."""

import contextlib
import io
import os
import signal
import socket
import subprocess
import sys
import threading
import zipfile
from pathlib import Path

from csharp_bots import run_dotnet
from dotnet_sdk import QUIET
from serving import TIMEOUT, wait_for
from toolchains import require
from typescript_bots import bundle

# A seat scores for each tick that it repeats. At tick 1 it is given the option `order`.
GAME = """
    local fray = require("fray")
    local game = fray.game {
      name = "say-tick", author = "Tests", version = "1.0.0", turn_ms = 60000, --[[clock]]
      players = { min = 1, max = 2 },
      player_state = { "tick: int", "order: string", "text: string" --[[more]] },
      player_action = { "tick: int 0..1000", "text: string" },
      options = { "ticks: int = 3", 'order: string = ""', "size: int = 0" },
    }
    local function text() return string.rep("é", fray.options.size) end
    function game.init(state, match)
      state.tick, state.scores = 0, {}
      for seat = 1, match.players do state.scores[seat] = 0 end
    end
    function game.observe(state)
      local order = state.tick == 1 and fray.options.order or ""
      return { tick = state.tick, order = order, text = string.rep(text(), 8) }
    end
    function game.step(state, actions)
      if fray.options.order == "fail" then error("a secret of the game") end
      for seat, action in pairs(actions) do
        local right = action.tick == state.tick and action.text == text()
        state.scores[seat] = state.scores[seat] + (right and 1 or 0)
      end
      state.tick = state.tick + 1
      if state.tick == fray.options.ticks then fray.finish(state.scores, "all said") end
    end
    function game.render() end
    return game
"""

# Each prints its turns, and gives back an eighth of the text. With LOOP set, it keeps its own loop.
PYTHON = """
import os, sys
from fray_bot import PlayerAction, connect, current_client, run

def choose(state):
    client = current_client()
    print(f"tick {state.tick}: {client.last_miss}", flush=True)
    if state.order == "pause":
        sys.stdin.readline()
    if state.order == "crash":
        raise ValueError("my own fault")
    if state.order == "pass":
        return client.pass_turn("no thanks, café")
    tick = -1 if state.order == "blunder" else state.tick
    return PlayerAction(tick=tick, text=state.text[: len(state.text) // 8])

if os.environ.get("LOOP"):
    client = connect()
    while not client.done:
        client.do_action(choose(client.state))
else:
    run(choose)
print("ended", current_client().result.end)
"""

TYPESCRIPT = """
import { readSync } from "node:fs";
import { connect, currentClient, type PlayerState, run } from "fray-bot";

function choose(state: PlayerState) {
  const client = currentClient();
  console.log(`tick ${state.tick}: ${client.lastMiss}`);
  if (state.order === "pause") readSync(0, Buffer.alloc(1));
  if (state.order === "crash") throw new Error("my own fault");
  if (state.order === "pass") client.passTurn("no thanks, café");
  const tick = state.order === "blunder" ? -1 : state.tick;
  return { tick, text: state.text.slice(0, state.text.length / 8) };
}

async function main() {
  if (process.env.LOOP) {
    for (const client = connect(); !client.done; ) client.doAction(choose(client.state));
  } else {
    await run(choose);
  }
  console.log("ended", currentClient().result?.end);
}

main();
"""

CSHARP = """
using Fray;

if (Environment.GetEnvironmentVariable("LOOP") is not null)
{
    for (var client = Bot.Connect(); !client.Done;) client.DoAction(Choose(client.State));
}
else
{
    Bot.Run(Choose);
}
Console.WriteLine($"ended {Bot.CurrentClient.Result?.End}");

static PlayerAction Choose(PlayerState state)
{
    var client = Bot.CurrentClient;
    Console.WriteLine($"tick {state.Tick}: {client.LastMiss}");
    if (state.Order == "pause") Console.ReadLine();
    if (state.Order == "crash") throw new InvalidDataException("my own fault");
    if (state.Order == "pass") client.PassTurn("no thanks, café");
    int tick = state.Order == "blunder" ? -1 : state.Tick;
    return new PlayerAction { Tick = tick, Text = state.Text[..(state.Text.Length / 8)] };
}
"""


def build_csharp(folder):
    built = run_dotnet(folder, "build", "-o=bin")
    assert built.returncode == 0, built.stdout
    return [require("csharp"), folder / "bin/bot.dll"]


# The entry file, its source, and what gives the command that starts it.
LANGUAGES = {
    "python": ("main.py", PYTHON, lambda folder: [sys.executable, folder / "main.py"]),
    "typescript": ("main.ts", TYPESCRIPT, lambda folder: bundle(folder, "main.ts")),
    "csharp": ("main.cs", CSHARP, build_csharp),
}


def download(server, language, folder):
    """Unzips the server's SDK, puts the bot in the starter's place, and returns its folder."""
    require(language)
    response = server.request("GET", f"/api/clients/{language}?game=say-tick", server.admin)
    assert response.status == 200, response.text
    zipfile.ZipFile(io.BytesIO(response.body)).extractall(folder)
    name, source, _ = LANGUAGES[language]
    (entry,) = folder.rglob(name)
    entry.write_text(source)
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


class Relay:
    """Passes connections on to a port, and notes the first byte of each."""

    def __init__(self, port):
        self.listener = socket.create_server(("127.0.0.1", 0))
        self.port = self.listener.getsockname()[1]
        self.first_bytes = []
        self.links = []
        self.muted = []
        threading.Thread(target=self.accept, args=[port], daemon=True).start()

    def accept(self, port):
        with contextlib.suppress(OSError):
            while True:
                near, _ = self.listener.accept()
                self.first_bytes.append(near.recv(1, socket.MSG_PEEK))
                far = socket.create_connection(("127.0.0.1", port))
                self.links += [near, far]
                for ends in (near, far), (far, near):
                    threading.Thread(target=self.pump, args=ends, daemon=True).start()

    def pump(self, source, target):
        with contextlib.suppress(OSError):
            while data := source.recv(1 << 16):
                if source not in self.muted:
                    target.sendall(data)
            target.shutdown(socket.SHUT_WR)

    def mute(self):
        """The connections so far stay open, and carry nothing."""
        self.muted += self.links

    def cut(self):
        links, self.links = self.links, []
        for link in links:
            with link, contextlib.suppress(OSError):
                link.shutdown(socket.SHUT_RDWR)

    def close(self):
        with self.listener:
            self.listener.shutdown(socket.SHUT_RDWR)
        self.cut()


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
