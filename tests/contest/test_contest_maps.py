"""A contest on a map from a mount."""

import pytest
from contesting import bidder
from match_requests import assert_verifies
from mounted_maps import RED, YARD, plain, write_zip


@pytest.mark.acceptance
def test_a_round_is_played_on_a_mounted_map_and_its_replay_verifies(fray, hold):
    write_zip(fray.folder / "a.pk3", {"maps/meadow.map": plain(), "textures/moss.png": RED})
    contest = hold("--mount", "a.pk3", game=YARD)
    contest.configure(options={"map": "meadow"}, max_ticks=5, seats=2)
    for person in contest.enrol(2):
        assert (
            contest.upload(person.token, bidder(0).replace("bid=0", "jump=True"))["status"]
            == "ready"
        )
    contest.play_round(matches=1)
    match, *_ = contest.matches("round=1")
    assert (match["status"], match["options"]["map"]) == ("finished", "meadow")
    assert_verifies(contest, match)
    media = contest.call("GET", f"/api/matches/{match['id']}/viewer")["assets"]
    assert RED in [contest.request("GET", address).body for address in media.values()]
