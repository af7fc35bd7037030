"""Games as an author writes them, and what a server does about them."""

from pathlib import Path

from harness import ROOT
from native_games import compile_game

PICTURE = (
    '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 1 1"><rect width="1" height="1"/></svg>'
)


def edited(text, changes):
    """The text with each change made, none of which may miss."""
    for old, new in changes.items():
        assert old in text, f"there is no {old!r} to replace"
        text = text.replace(old, new)
    return text


def sample_game(name, called=None, declaration=""):
    """The source of games/NAME.lua, perhaps called otherwise and with more in its declaration."""
    source = (Path(__file__).parent / f"games/{name}.lua").read_text()
    return edited(source, {f'name = "{name}",': f'name = "{called or name}",{declaration}'})


def lua_game(name="pebble", version="1", score="1", action="take: int 0..9", first=""):
    """A game for one, of one tick. `first` is Lua for its first line."""
    return f"""{first}
local fray = require("fray")
local game = fray.game {{
  name = "{name}", author = "Tests", version = "{version}", players = {{ min = 1, max = 1 }},
  player_state = {{ "left: int" }}, player_action = {{ "{action}" }},
}}
function game.init() end
function game.observe() return {{}} end
function game.step() fray.finish({{ {score} }}) end
function game.render(_, scene)
  scene:grid(1, 1)
  scene:draw {{ id = "dot", shape = "circle", position = {{ 0, 0 }} }}
end
return game
"""


def build_native(folder, on_load=""):
    """Compiles connect4-c into a folder, with C statements that run as it is opened."""
    source = f"""#include "{ROOT}/games/connect4-c/game.c"
        #include <signal.h>
        #include <unistd.h>
        __attribute__((constructor)) static void on_load(void) {{ {on_load} }}"""
    compile_game(folder, "-xc", "-", given=source)


def listed(server):
    """The server's games, by name."""
    return {game["name"]: game for game in server.get("/api/games")}


def copy_of(server, game):
    """The names of the files in the server's copy of a game."""
    folder = server.data / "games" / game["version"]
    return {str(path.relative_to(folder)) for path in folder.rglob("*") if path.is_file()}


def reaped_faults(server):
    """A count that rises whenever one of the server's children has run and ended."""
    return int(Path(f"/proc/{server.process.pid}/stat").read_text().rpartition(")")[2].split()[8])
