"""What was written against each release still works, and what was stored with it still opens."""

import json
import subprocess
import sys
import zipfile

import pytest
import releases
from contesting import Contest
from native_games import compile_game
from releases import GAMES, LANGUAGES, LAST_TICK, LUA_GAMES, MODS, lacks, outcome_of
from remote_bots import Started, build_csharp
from serving import wait_for
from toolchains import require
from typescript_bots import bundle

ZIPS = sorted(releases.RELEASES.glob("*.zip"))
PIT = ["--mount", "pit/pit.map"]


def slow(*values):
    return pytest.param(*values, marks=pytest.mark.acceptance)


@pytest.fixture(params=ZIPS, ids=lambda path: path.stem)
def then(request, fray):
    """Unpacks a release into the test's folder, and gives what it said at the time."""
    with zipfile.ZipFile(request.param) as archive:
        archive.extractall(fray.folder)
    return json.loads((fray.folder / "facts.json").read_text())


def test_there_is_a_release_to_hold_to():
    assert ZIPS


def test_a_loss_or_a_change_is_noticed_and_a_gain_is_not():
    now = {"kept": [{"a": 1, "new": 2}], "changed": [1, 2], "shorter": []}
    then = {"kept": [{"a": 1}], "changed": [1, 3], "shorter": [0], "gone": None}

    assert [line.split(":")[0] for line in lacks(now, then)] == [
        "$.changed[1]",
        "$.shorter",
        "$.gone",
    ]


@pytest.mark.parametrize("game", GAMES)
def test_its_replays_show_what_they_showed(fray, then, game):
    for replay, shown in then["games"][game]["shown"].items():
        assert lacks(releases.shown_by(fray, replay), shown) == []


@pytest.mark.parametrize("game", LUA_GAMES)
def test_its_lua_games_still_give_what_their_replays_recorded(fray, then, game):
    done = fray.run("replay", "verify", f"{game}.replay", "--game", f"games/{game}")

    assert then["games"][game]["outcome"]["hash"] in done.stdout


@pytest.mark.parametrize("game", GAMES)
def test_its_savegames_go_on_to_the_same_end(fray, then, game):
    loading = ("--load", f"{game}.save", "--max-ticks", LAST_TICK)

    result = fray.match(game, "house", "house", *loading, *(PIT if game == "arena" else []))

    assert lacks(outcome_of(result), then["games"][game]["outcome"]) == []


@pytest.mark.parametrize("game", ["connect4-c", slow("arena")])
def test_its_native_games_compile_unedited_and_play_as_they_did(fray, then, game):
    folder = fray.folder / "games" / game
    compile_game(folder, "-ffp-contract=off", f"-I{folder}", *sorted(folder.rglob("*.c")), "-lm")

    match = ("house", "house", "--trust", "--max-ticks", LAST_TICK, *releases.setting_of(game))

    assert lacks(outcome_of(fray.match(folder, *match)), then["games"][game]["outcome"]) == []


def test_its_mods_run_on_todays_arena_without_a_warning(fray, then):
    mods = [word for mod in MODS for word in ("--mod", f"games/arena/mods/{mod}")]
    pit = ("--set", "map=pit/pit.map", "--set", "countdown=0")

    done = fray.run("match", "arena", "house", "house", *pit, *mods, "--max-ticks", 120, "--json")

    scripts = json.loads(done.stdout)["scripts"]
    assert {each["name"].split("/")[0] for each in scripts if not each["off"]} == {"pit", *MODS}
    assert ".lua" not in done.stderr


def build_c(folder):
    sources = sorted(folder.rglob("*.c"))
    command = [require("c"), f"-I{folder}/fray_bot", *sources, "-lm", "-o", folder / "bot"]
    subprocess.run(command, check=True)
    return [folder / "bot"]


def build_with_its_own_sdk(fray, language):
    """Returns the command that starts the bot."""
    require(language)
    builders = {
        "python": lambda folder: [sys.executable, folder / "main.py"],
        "typescript": lambda folder: bundle(folder, "main.ts"),
        "csharp": build_csharp,
        "c": build_c,
    }
    return builders[language](fray.folder / "bots" / language)


@pytest.mark.parametrize(
    "language", [each if each == "python" else slow(each) for each in LANGUAGES]
)
def test_its_bots_play_with_their_own_sdk_and_with_todays(fray, then, language):
    command = " ".join(f"'{word}'" for word in build_with_its_own_sdk(fray, language))

    result = fray.match("walk", f"cmd:{command}", f"bots/{language}", "--turn-ms", 10000)

    assert result["end"] == "finished"
    assert [player["missed"] for player in result["players"]] == [0, 0]


@pytest.mark.parametrize("language", ["python", slow("typescript"), slow("csharp")])
def test_its_sdks_play_on_todays_server(fray, then, serve, language):
    command = build_with_its_own_sdk(fray, language)
    server = serve()
    match = server.create("walk", ["remote", "house"], turn_ms=10000)
    settings = {"SERVER_NAME": server.url, "FRAY_TOKEN": match["seats"][0]["token"]}

    Started(command, fray.folder / "run", settings).end(0)

    result = server.wait_until_ended(match["id"])["result"]
    assert (result["end"], result["players"][0]["missed"]) == ("finished", 0)


def test_its_data_folder_has_all_that_it_had_and_its_contest_goes_on(fray, then):
    pinned = (fray.folder / "data/certificate.pem").read_bytes()
    with Contest(fray, game="walk", data=fray.folder / "data") as server:
        assert server.request("GET", "/api/certificate").body == pinned
        for path, token, answer in then["answers"]:
            assert lacks(server.call("GET", path, token), answer, path) == []

        restored = server.call("POST", "/api/matches", json={"save": then["save"]})["id"]
        wait_for(lambda: server.match(restored)["status"] == "running")
        matches = server.matches(f"round={server.play_round()['id']}")

        assert [each["status"] for each in matches] == ["finished"] * 2
        assert {seat["missed"] for each in matches for seat in each["result"]["players"]} == {0}
        assert lacks(releases.routes_of(server), then["routes"]) == []


def test_its_commands_still_have_their_flags(fray, then):
    assert lacks(releases.flags_of(fray), then["flags"]) == []
