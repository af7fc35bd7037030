"""What holds for every bundled game."""

import subprocess
import sys
from xml.etree import ElementTree

import pytest
from entity_maps import map_of
from exported import record
from harness import ROOT
from proving_ground import flags_of, spawn, walls
from sample_games import BUNDLED

# Where a whole match of a real-time game would be thousands of ticks.
SHORTENED = {"gallery": ["--max-ticks", 150], "arena": ["--max-ticks", 150]}
QUICK_CHECK = {game: ["--max-ticks", 20, "--players", 2] for game in SHORTENED}
FLAT_GAMES = [game for game in BUNDLED if game != "arena"]

every_game = pytest.mark.parametrize("game", BUNDLED)


@every_game
def test_fray_check_finds_no_mistake(fray, game):
    flags = QUICK_CHECK.get(game, ["--max-ticks", 30])
    report = fray.run("check", game, "--matches", 4, *flags).stdout
    assert f"{game} 1.0.0 passes every check" in report


@every_game
@pytest.mark.acceptance
def test_the_whole_of_fray_check_finds_no_mistake(fray, game):
    assert f"{game} 1.0.0 passes every check" in fray.run("check", game, timeout=600).stdout


def short_match(fray, game):
    """The flags of a match that has a winner soon: in arena, to the first frag in a small room."""
    if game != "arena":
        return SHORTENED.get(game, [])
    fray.write("room.map", map_of(spawn(-96, 0), spawn(96, 0), brushes=walls(160, 160)))
    return ["--max-ticks", 600, *flags_of({"map": "room.map", "frag_limit": 1})]


@every_game
@pytest.mark.parametrize("seat", [0, 1], ids=["first", "second"])
def test_the_house_bot_beats_random(fray, game, seat):
    seating = ["random", "house"] if seat else ["house", "random"]
    results = fray.matches(
        game, *seating, "--matches", 25, "--seed", "house", *short_match(fray, game)
    )
    assert sum(result["players"][1 - seat]["rank"] == 2 for result in results) >= 22
    assert sum(result["players"][seat]["missed"] for result in results) == 0


@every_game
def test_the_house_bots_play_differently_with_each_seed(fray, game):
    def actions(seed):
        trace = fray.trace(game, "house", "house", "--seed", seed, "--max-ticks", 20)
        return str([line["actions"] for line in trace[:-1]])

    assert len({actions(seed) for seed in range(4)}) == 4


def media_named_in(page):
    """The path of each file that an item draws or a cue asks for."""
    updates = [update for stream in page["streams"] for update in stream]
    changes = [change for update in updates for change in update["changes"]]
    named = {change["assetPath"] for change in changes if "assetPath" in change}
    cues = [cue for update in updates for cue in update.get("cues", [])]
    named |= {name for cue in cues if cue["type"] == "asset" for name in cue["data"]["media"]}
    for cue in page["packed"]["cues"] if "packed" in page else []:
        if cue["type"] == "asset":
            media = cue["data"]["media"]
            paths = zip(cue["data"].get("hashes", [None] * len(media)), media, strict=True)
            named |= {"/".join(filter(None, path)) for path in paths}
    return named


@every_game
def test_a_replay_verifies_and_its_page_holds_every_picture(fray, game):
    page = record(fray, game, "house", "random", "--seed", "pictures", *SHORTENED.get(game, []))
    fray.run("replay", "verify", "match.replay")
    named = media_named_in(page)
    assert len(named) >= 3
    assert named <= set(page["assets"])


@pytest.mark.parametrize("game", FLAT_GAMES)
def test_every_picture_states_its_size(game):
    pictures = list((ROOT / "games" / game).rglob("*.svg"))
    assert pictures
    for picture in pictures:
        assert {"width", "height", "viewBox"} <= set(ElementTree.parse(picture).getroot().attrib)


@pytest.mark.parametrize(
    ("game", "flags"),
    [pytest.param("arena", ["--into"], marks=pytest.mark.acceptance), ("gallery", [])],
)
def test_the_art_is_what_its_script_makes(tmp_path, game, flags):
    script = [sys.executable, "-m", f"{game}_art", *flags, tmp_path]
    subprocess.run(script, cwd=ROOT / "scripts", check=True)
    made = [path for path in tmp_path.rglob("*") if path.is_file()]
    assert len(made) > 15
    for path in made:
        kept = ROOT / "games" / game / path.relative_to(tmp_path)
        assert path.read_bytes() == kept.read_bytes(), path.name
