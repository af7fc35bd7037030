"""A game's client.ts: how it is compiled and served."""

import shutil
import subprocess
import zipfile

import pytest
from authoring import lua_game
from harness import write_file
from serving import Server

GREETING = """import type { Color } from "fray-client";
import { word } from "./words/word";
const color: Color = "#fff";
export default { greeting: `${word} ${color}` };
"""
WORDS = {
    "words/word.ts": 'export { accented as word } from "../accent";',
    "accent.ts": 'export const accented: string = "héllo";',
}


@pytest.fixture(scope="module")
def studio(home):
    """A server that trusts the games in a folder, beside which lie private files."""
    write_file(home.folder / "games/pebble/game.lua", lua_game())
    write_file(home.folder / "private.ts", 'export default "PRIVATE";')
    write_file(home.folder / "private.js", "PRIVATE notes, which are not JavaScript")
    with Server(home, "--trust", "--games", "games") as server:
        yield server


def publish(studio, files):
    """The game as the server describes it, once these are its files."""
    folder = studio.fray.folder / "games/pebble"
    shutil.rmtree(folder)
    for name, content in {"game.lua": lua_game(), **files}.items():
        write_file(folder / name, content)
    return studio.get("/api/games/pebble")


def greeting_of(server, game):
    """What Node.js finds in the module that is served."""
    response = server.request("GET", game["client"])
    assert response.headers["Content-Type"] == "text/javascript; charset=utf-8"
    script = """const source = encodeURIComponent(require("fs").readFileSync(0, "utf8"));
        import(`data:text/javascript,${source}`).then((it) => console.log(it.default.greeting));"""
    done = subprocess.run(
        ["node", "-e", script], input=response.body, capture_output=True, check=True
    )
    return done.stdout.decode().strip()


def test_a_module_is_served_as_one_script_that_follows_its_files(studio):
    first = publish(studio, {"client.ts": GREETING, **WORDS})
    assert first["client_error"] is None
    assert greeting_of(studio, first) == "héllo #fff"
    assert studio.request("GET", f"/assets/{first['version']}/client.ts").status == 404

    second = publish(
        studio, {"client.ts": GREETING, **WORDS, "accent.ts": "export const accented = 1;"}
    )
    assert second["client"] != first["client"]
    assert greeting_of(studio, second) == "1 #fff"


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_a_module_may_be_saved_as_windows_saves_text(studio, encoding):
    files = {"client.ts": GREETING, **WORDS}
    saved = {name: text.replace("\n", "\r\n").encode(encoding) for name, text in files.items()}
    assert greeting_of(studio, publish(studio, saved)) == "héllo #fff"


def test_a_zipped_game_has_its_module(studio):
    with zipfile.ZipFile(studio.fray.folder / "games/packed.zip", "w") as packed:
        for name, text in {"game.lua": lua_game("packed"), "client.ts": GREETING, **WORDS}.items():
            packed.writestr(f"packed/{name}", text)
    assert greeting_of(studio, studio.get("/api/games/packed")) == "héllo #fff"


def test_a_game_without_a_module_has_no_address_and_no_error(studio):
    game = publish(studio, {"bot.ts": "not even TypeScript"})
    assert (game["client"], game["client_error"]) == (None, None)
    assert studio.request("GET", "/api/games/pebble/client.js").status == 404


def test_a_mistake_is_told_with_its_file_and_line_and_the_game_still_loads(studio):
    game = publish(studio, {"client.ts": GREETING, **WORDS, "accent.ts": "\n\nexport const = 1;"})
    assert (game["error"], game["client"]) == (None, None)
    assert game["client_error"].startswith("accent.ts:3: Expected identifier")
    assert game["client_error"] in studio.log
    assert studio.request("GET", "/api/games/pebble/client.js").error == game["client_error"]


def test_a_module_must_have_a_default_export(studio):
    assert "export default" in publish(studio, {"client.ts": "export const a = 1;"})["client_error"]


@pytest.mark.parametrize(
    "source",
    [
        '"./game.lua" with { type: "text" }',
        '"./answers.json"',
        '"fray-client"',
        '"react"',
        '"http://127.0.0.1/library.js"',
        '"{folder}/private.ts"',
        '"../../../../../../../../../..{folder}/private.ts"',
    ],
)
def test_a_module_can_import_nothing_but_its_own_typescript(studio, source):
    source = source.replace("{folder}", str(studio.fray.folder))
    text = f"// One line.\nimport thing from {source};\nexport default {{ thing }};"
    game = publish(studio, {"client.ts": text, "answers.json": "[42]"})
    assert game["client"] is None
    assert game["client_error"].startswith("client.ts:2: ")
    assert "can import only its game's .ts files" in game["client_error"]


def test_an_error_says_nothing_of_what_a_file_outside_the_game_holds(studio):
    game = publish(
        studio, {"client.ts": f'export {{ default }} from "{studio.fray.folder}/private.js";'}
    )
    assert game["client_error"].startswith("an import leaves the game's folder")


def test_without_trust_the_stock_client_is_used_and_the_host_is_told_why(fray, serve):
    fray.write("pebble/game.lua", lua_game())
    fray.write("pebble/client.ts", "export default {};")
    server = serve("--games", "pebble")
    game = server.get("/api/games/pebble")
    assert (game["error"], game["client"]) == (None, None)
    assert "--trust" in game["client_error"]
    assert "pebble is played with the stock client" in server.log
    assert server.request("GET", "/api/games/pebble/client.js").status == 409
