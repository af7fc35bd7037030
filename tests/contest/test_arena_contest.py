"""Arena as a contest's game, played by the starter that participants download."""

import io
import time
import zipfile

import pytest
from contesting import scores_by_name


@pytest.mark.acceptance
def test_the_uploaded_starter_plays_an_arena_round_faster_than_real_time(hold):
    contest = hold(game="arena")
    contest.configure(seats=2, options={"time_limit": 2, "frag_limit": 0})
    for person in contest.enrol(2):
        kit = contest.request("GET", "/api/clients/python", person.token).body
        source = zipfile.ZipFile(io.BytesIO(kit)).read("main.py").decode()
        assert len(source.splitlines()) <= 40
        contest.upload(person.token, source)
    began = time.monotonic()
    contest.play_round(format="round-robin", matches=1)
    seconds = time.monotonic() - began
    (match,) = contest.matches("round=1")
    print(f"Two minutes of arena took {seconds:.1f} s.")
    assert (match["result"]["ticks"], seconds < 120) == (7200, True)
    assert [player["missed"] for player in match["result"]["players"]] == [0, 0]
    assert sum(scores_by_name(match).values()) >= 3
