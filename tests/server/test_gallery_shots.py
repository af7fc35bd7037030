"""What a client of gallery can and cannot get from a real server."""

import pytest
from following import Follower
from gallery_scene import AVIATOR, RATE, of_class, place, players
from match_requests import command, give_up, take_seat


def test_snapshots_go_out_ten_times_a_second(server):
    with Follower(server, server.create("gallery", ["human"])) as player:
        player.start()
        player.snapshot(lambda snapshot: of_class(snapshot, "duckling"))
        ticks = [player.snapshot().tick for _ in range(6)]
    assert ticks == list(range(ticks[0], ticks[0] + 12, RATE // 10))


def test_a_flood_of_shots_fires_no_faster_and_a_claimed_hit_is_refused(server):
    with Follower(server, server.create("gallery", ["human"])) as player:
        first = player.start()
        player.act(x=10, y=10, fire=True, hit=True)
        assert "hit" in player.message("refused")["reason"]
        seen = first
        while players(seen)[1]["ammo"] > 2:
            for _ in range(5):
                player.act(seen.tick, x=10, y=10, fire=True)
            seen = player.snapshot()
    shots = {players(each)[1]["ammo"]: each.tick for each in reversed(player.snapshots)}
    assert shots[2] - shots[5] >= 3 * 5 - 1  # Five ticks a shot, as seen at every other tick.
    assert seen.scores == [0]


@pytest.mark.acceptance
def test_a_crosshair_leaves_with_its_player_and_the_next_one_starts_afresh(server):
    match = server.create("gallery", ["open", "open"], drop_in=True)
    with Follower(server, match, take_seat(server, match)) as first:
        first.start()
        seen = first.snapshot(lambda it: of_class(it, "bandit") and players(it))
        first.act(seen.tick, **place(of_class(seen, "bandit")[0]), fire=True)
        assert players(first.snapshot(lambda it: it.scores[0] == 100))[1]["ammo"] == 5
        give_up(server, match)
    with Follower(server, match, 0, server.admin) as watcher:
        watcher.snapshot(lambda it: not players(it))
    with Follower(server, match, take_seat(server, match)) as second:
        second.start()
        seen = second.snapshot(players)
    assert (seen.scores[0], players(seen)[1]["ammo"]) == (0, 6)


@pytest.mark.acceptance
@pytest.mark.parametrize(
    ("rewind_ms", "age", "claim", "score"),
    [(750, 8, 0, 250), (0, 8, 0, 0), (250, 14, 0, 0), (750, 8, 10**6, 0)],
    ids=["rewound", "no rewind", "beyond the bound", "a tick of the future"],
)
def test_a_shot_is_judged_by_the_tick_that_was_seen(server, rewind_ms, age, claim, score):
    match = server.create("gallery", ["human"], **AVIATOR)
    with Follower(server, match) as player:
        player.start()
        player.snapshot(lambda snapshot: snapshot.tick > 0)
        command(server, match, f"set rewind_ms {rewind_ms}")
        seen = player.snapshot(
            lambda it: any(300 < place(duck)["x"] < 900 for duck in of_class(it, "aviator"))
        )
        player.snapshot(lambda snapshot: snapshot.tick >= seen.tick + age)
        player.act(seen.tick + claim, **place(of_class(seen, "aviator")[0]), fire=True)
        after = player.snapshot(lambda snapshot: players(snapshot)[1]["ammo"] == 5)
    assert after.scores[0] in (score, 2 * score)
