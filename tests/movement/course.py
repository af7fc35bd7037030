"""The game of course/ with its level, and ways to play it."""

from pathlib import Path
from urllib.parse import quote

from entity_maps import box, entity
from following import Follower
from harness import PROGRAM
from toolchains import run_node_tool

HERE = Path(__file__).parent
RATE = 60
RUN = {"forward": 1, "yaw": 90}

# Places to start at, as options. The default is on the floor, facing the stairs.
IN_THE_POOL = {"x": -1500, "z": 200}
ON_THE_LIFT = {"y": -512, "z": 32}
ON_THE_TERRACE = {"x": 800, "z": 152}  # Its edge is at x = 900.
BEFORE_THE_PORTAL = {"y": 2000}

WORLD = [
    box((-8192, -8192, -16), (8192, 8192, 0)),
    *(box((200 + 32 * step, -128, 0), (900, 128, 16 * (step + 1))) for step in range(8)),
    box((-2000, -500, 0), (-1000, 500, 400), "*water"),
]
LEVEL = (
    entity("worldspawn", *WORLD)
    + entity("lift", box((-64, -576, 0), (64, -448, 8)))
    + entity("portal", box((100, 1900, 0), (108, 2100, 100)))
)


def write_course(fray, *changes):
    """Each change is a text of the game, and what replaces it."""
    text = (HERE / "course/game.lua").read_text()
    for old, new in changes:
        assert old in text
        text = text.replace(old, new)
    fray.write("games/course/game.lua", text)
    fray.write("games/course/course.map", LEVEL)
    return fray.folder / "games/course"


def states_of(fray, actions, game=None, **options):
    """The seat's state after each of these actions."""
    settings = [word for name, value in options.items() for word in ("--set", f"{name}={value}")]
    player = fray.moves("moves.jsonl", actions)
    lines = fray.trace(game or write_course(fray), player, "--max-ticks", len(actions), *settings)
    return [line["states"][0] for line in lines[1:]]


def node_environment(server, game):
    """For the scripts beside this file: the physics, and the game's level as a page gets it."""
    with Follower(server, server.create(game, ["human"])) as page:
        page.snapshot()
    (asset,) = [data for _, data in page.cues("asset") if data["kind"] == "level"]
    name = asset["description"]["baked"]
    address = f"/assets/{asset['hashes'][asset['media'].index(name)]}/{quote(name)}"
    level = server.fray.folder / f"{game}.baked"
    level.write_bytes(server.request("GET", address).body)
    physics = PROGRAM.parent / "share/web/physics.wasm"
    return {**server.fray.environment, "LEVEL": str(level), "PHYSICS": str(physics)}


def run_script(environment, name, *arguments):
    return run_node_tool("tsx", HERE / name, *arguments, env=environment)
