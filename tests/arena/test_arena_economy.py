"""The bytes that a fight takes, in a replay and on a socket."""

import formats
import pytest
from following import Follower
from serving import Server

pytestmark = pytest.mark.acceptance

MINUTE = 3600
WEBSOCKET_HEAD = 4


def test_eight_players_with_views_of_their_own_and_a_command_in_every_tick_fit_the_budget(fray):
    """They repeat a minute that house bots have fought, which is a tenth of 5 MB."""
    flags = ("--set", "act_every=1", "--max-ticks", MINUTE, "--record", "match.replay")
    fought = fray.match("arena", *["house"] * 8, *flags)
    steps = formats.read_replay(fray).records(formats.STEP)
    players = [
        fray.moves(f"{place}.jsonl", [step.value[place][0][2][0] for step in steps])
        for place in range(8)
    ]
    assert fray.match("arena", *players, *flags)["hash"] == fought["hash"]
    assert sum(player["score"] for player in fought["players"]) > 10
    assert (fray.folder / "match.replay").stat().st_size < 500_000


def test_even_a_spectator_of_sixteen_fighters_gets_less_than_12_kilobytes_a_second(fray):
    with Server(fray) as server:
        match = server.create("arena", ["house"] * 16, max_ticks=600)
        with Follower(server, match, seat=0, watch_with=server.admin) as spectator:
            spectator.message("done")
    fight = [snapshot for snapshot in spectator.snapshots[1:] if snapshot.tick > 300]
    assert len(fight) == 150
    assert len(spectator.cues("sound")) > 100
    assert sum(snapshot.size + WEBSOCKET_HEAD for snapshot in fight) / 5 < 12_000
