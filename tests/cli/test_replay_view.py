"""`fray replay view` makes a replay that shows one view, and gives nothing else away."""

import json

import pytest
from formats import FILE, FRAME, HASH, LOG, MISS, STEP, read_replay
from harness import Fray
from sample_games import adder, page_of

SEED = "a seed to keep quiet"
CARDS = """
    function game.render(_, scene, seat)
      scene:draw { id = "tick", text = "tick " .. fray.tick(), position = { 0, 0 } }
      if seat and fray.tick() % 4 ~= 2 then
        scene:draw { id = "card", asset = "card" .. seat .. ".svg", position = { fray.tick(), 1 } }
      end
    end
    local step = game.step
    function game.step(state, actions)
      print("the dealer's note")
      step(state, actions)
    end
"""
BOT = """
    import fray_bot

    def play(state):
        print(f"seat {state.you}'s plan")
        return fray_bot.PlayerAction(add=100 if state.tick == 4 else state.you)

    fray_bot.run(play)
"""


@pytest.fixture(scope="module")
def host(tmp_path_factory):
    """Has a whole replay, of a match that went on from a savegame, and one file for each view."""
    fray = Fray(tmp_path_factory.mktemp("host"), tmp_path_factory.mktemp("host-cache"))
    adder(fray, CARDS, "max_ticks = 12,", "private/cards/game.lua")
    for seat in (1, 2):
        fray.write(f"private/cards/card{seat}.svg", f"<svg><!-- {seat} --></svg>")
    match = ("match", "private/cards", fray.write("bot.py", BOT), "bot.py", "--turn-ms", 0)
    fray.run(*match, "--seed", SEED, "--max-ticks", 1, "--save", "start")
    fray.run(*match, "--load", "start", "--max-ticks", 12, "--record", "whole")
    for view in range(3):
        fray.run("replay", "view", "whole", view, f"view{view}")
    return fray


@pytest.mark.parametrize("view", range(3))
def test_it_shows_what_the_whole_replay_shows_of_that_view(host, view):
    whole, _ = page_of(host, "whole")
    page, messages = page_of(host, f"view{view}")
    assert "picture" not in messages
    assert (whole["views"], whole["seed"]) == ([0, 1, 2], SEED)
    assert (page["views"], page["seed"], page["streamOf"]) == ([view], None, [0, 0, 0])
    assert page["streams"] == [whole["streams"][whole["streamOf"][view]]]
    assert page["result"] == whole["result"] | {"hash": None}
    for kind in ("actions", "misses", "logs"):
        assert any(frame[kind] for frame in page["frames"]) == (view > 0)
        for frame in whole["frames"]:
            frame[kind] = [each for each in frame[kind] if view and each["seat"] == view]
    assert page["frames"] == whole["frames"]


@pytest.mark.parametrize("view", range(3))
def test_its_bytes_hold_nothing_of_the_host_or_the_other_seats(host, view):
    def body(replay):
        return b"".join(record.body for chunk in replay.chunks for record in chunk)

    whole, replay = read_replay(host, "whole"), read_replay(host, f"view{view}")
    secrets = [SEED, "private", "dealer", "game.lua", "FRAYSAVE"]
    for seat in {1, 2} - {view}:
        secrets += [f"card{seat}", f"seat {seat}'s"]
    for secret in secrets:
        assert secret.encode() in body(whole)
        assert secret.encode() not in body(replay)
    assert replay.header["view"] == 1 + view
    assert whole.records(HASH)
    assert not replay.records(HASH)
    assert [each.value[1] for each in replay.records(FILE)] == [f"card{view}.svg"] * (view > 0)
    assert {each.value[0] for each in replay.records(MISS) + replay.records(LOG)} <= {view} - {0}
    for step in replay.records(STEP):
        assert {seat for seat, commands in enumerate(step.value, 1) if commands} <= {view}
    for frame, original in zip(replay.records(FRAME), whole.records(FRAME), strict=True):
        assert frame.value["views"] == [original.value["views"][view]] * 3


def test_info_says_whose_view_it_is(host):
    info = json.loads(host.run("replay", "info", "view2", "--json").stdout)
    assert (info["view"], info["seed"], info["ticks"]) == (2, None, 12)
    assert "view     seat 2's only" in host.run("replay", "info", "view2").stdout
    summary = host.run("replay", "info", "view0").stdout
    assert "the spectator's only" in summary
    assert "hash" not in summary


@pytest.mark.parametrize(
    "command",
    [
        ("replay", "verify", "view1"),
        ("replay", "feed", "view1", "bot.py"),
        ("match", "private/cards", "random", "random", "--load", "view1", "--at", 3),
    ],
)
def test_it_cannot_be_played_again(host, command):
    refusal = host.run(*command, status=1).stderr
    assert "it holds only seat 1's view" in refusal
    assert "can be watched but not played again" in refusal


def test_another_machine_finds_the_pictures_in_its_copy_of_the_game(host, tmp_path):
    guest = Fray(host.folder / "private", tmp_path)
    page, _ = page_of(guest, "../view2")
    assert page["assets"] == {"card2.svg": page_of(host, "whole")[0]["assets"]["card2.svg"]}


def test_a_damaged_replay_gives_a_view_up_to_the_damage(host):
    (host.folder / "cut").write_bytes((host.folder / "whole").read_bytes()[:-5])
    assert "cut short after tick 9" in host.run("replay", "view", "cut", 1, "part").stderr
    assert page_of(host, "part")[0]["damage"] == "The replay is cut short after tick 9."


@pytest.mark.parametrize(
    ("words", "message"),
    [
        (("whole", 3, "out"), "there is no seat 3: the match had 2"),
        (("whole", "me", "out"), "expected a seat's number, or 0 for the spectator, got 'me'"),
        (("view1", 2, "out"), "the replay holds only view 1"),
        (("whole", 1, "./whole"), "the view would replace the replay"),
    ],
)
def test_a_view_that_cannot_be_made_is_refused(host, words, message):
    assert message in host.run("replay", "view", *words, status=2).stderr
    assert not (host.folder / "out").exists()
