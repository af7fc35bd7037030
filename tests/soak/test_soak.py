"""The soak. `make soak` sets its length and its load; in acceptance it takes a minute."""

import os
import sqlite3
from contextlib import closing

import pytest
from contesting import Contest
from soaking import FLAGS, Soak
from vitals import Vitals, growth, medians, table

MINUTES = float(os.environ.get("SOAK_MINUTES", "1"))
LOAD = float(os.environ.get("SOAK_LOAD", "1"))
WARMING = 1 / 3  # Of the time. Caches fill meanwhile.
PERIODS = 4

# At rest, the only new descriptors may be the checkpointer's two, which it opens when first needed.
SLACK_AT_REST = Vitals(3, 8, 2, 2, 0)
# Under load, a period's median depends on who happened to be there.
SLACK_UNDER_LOAD = Vitals(4, 40, 20, 120, 12)


@pytest.mark.acceptance
def test_a_busy_server_stays_flat_and_loses_no_match(fray):
    with Contest(fray, *FLAGS) as server:
        soak = Soak(server, LOAD)
        warming = medians(soak.run(60 * MINUTES * WARMING), 2)
        before = soak.rest()
        periods = medians(soak.run(60 * MINUTES * (1 - WARMING)), PERIODS)
        after = soak.rest()
        metrics = server.metrics()
        failures = server.call("GET", "/api/failures")

    rows = [("warming", each) for each in warming] + [("at rest", before)]
    rows += [(f"under load, {place}", each) for place, each in enumerate(periods, 1)]
    print(f"\n{table([*rows, ('at rest', after)])}")
    visits = ", ".join(f"{count} {way}" for way, count in soak.visits.items())
    print(f"{MINUTES:g} minutes. Visits: {visits}. Matches audited: {len(soak.audited)}.")

    assert growth(before, after, SLACK_AT_REST) == []
    assert growth(periods[0], periods[-1], [LOAD * each for each in SLACK_UNDER_LOAD]) == []
    assert (failures, metrics["fray_workers_lost_total"]) == ([], 0)
    assert metrics['fray_responses_total{status="5xx"}'] == 0
    assert metrics["fray_matches_created_total"] == len(soak.expected)
    ended = metrics["fray_matches_finished_total"] + metrics["fray_matches_aborted_total"]
    assert ended == len(soak.audited)
    with closing(sqlite3.connect(server.data / "fray.db")) as database:
        assert database.execute("PRAGMA integrity_check").fetchall() == [("ok",)]
        stored = dict(database.execute("SELECT id, status FROM matches"))
    assert stored.keys() <= soak.expected.keys()
    assert set(stored.values()) == {"finished", "aborted"}
