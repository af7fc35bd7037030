"""A game's pictures, opened in a browser straight from the server."""

from authoring import listed, lua_game
from harness import write_file

SCRIPTED = """<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 1 1"
    onload="this.setAttribute('data-loaded', 'yes')">
  <style>rect { fill: rgb(0, 128, 0) }</style>
  <rect width="1" height="1"/>
  <script>document.documentElement.setAttribute("data-ran", "yes")</script>
</svg>"""

TRACES = "Object.keys(document.documentElement.dataset).sort()"


def test_a_games_svg_is_drawn_but_runs_no_script(browser, serve, fray):
    folder = fray.folder / "pebble"
    write_file(folder / "game.lua", lua_game())
    write_file(folder / "dot.svg", SCRIPTED)
    write_file(folder / "disguised.png", SCRIPTED)
    server = serve("--games", "pebble")
    assets = f"{server.url}/assets/{listed(server)['pebble']['version']}"
    with browser.new_context() as context:
        page = context.new_page()
        page.goto((folder / "dot.svg").as_uri())  # Without the server, both scripts do run.
        assert page.evaluate(TRACES) == ["loaded", "ran"]

        page.goto(f"{assets}/dot.svg")
        assert page.evaluate(TRACES) == []
        assert page.evaluate("window.origin") == "null"
        fill = "getComputedStyle(document.querySelector('rect')).fill"
        assert page.evaluate(fill) == "rgb(0, 128, 0)"

        page.goto(f"{assets}/disguised.png")
        assert page.evaluate("document.contentType") == "image/png"
        assert page.evaluate(TRACES) == []
