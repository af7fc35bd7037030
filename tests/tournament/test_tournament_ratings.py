"""Ratings and verdicts, against outside libraries and against strengths that are known."""

import math

import choix
import pytest
from contenders import by_entrant, contenders, hold, lottery, recorded, tournament
from pytest import approx
from scipy import stats

FORMATS = ["round-robin", "bracket", "ladder"]
POINTS = 400 / math.log(10)  # For a strength of one.


def comparisons(result):
    """Winners and losers as choix takes them. It knows no draw, so each match counts twice."""
    data = []
    for pair in result["pairs"]:
        first, second = (entrant - 1 for entrant in pair["entrants"])
        data += [(first, second)] * (2 * pair["ahead"] + pair["level"])
        data += [(second, first)] * (2 * pair["behind"] + pair["level"])
    return data


@pytest.mark.parametrize("form", FORMATS)
@pytest.mark.parametrize("flags", [(), ("--set", "grain=1.5"), ("--players", 3)], ids=str)
def test_ratings_are_those_of_choix_with_the_same_prior(fray, form, flags):
    players = contenders(fray, 100, 0, 220, 150, 9999)
    result = tournament(fray, lottery(fray), *players, "--format", form, "--matches", 12, *flags)
    strengths = choix.opt_pairwise(5, comparisons(result), alpha=(POINTS / 600) ** 2, tol=1e-10)
    assert by_entrant(result, "rating") == approx(1500 + POINTS * strengths, abs=0.02)


def test_after_many_matches_the_prior_no_longer_shows(fray):
    result = tournament(fray, lottery(fray), *contenders(fray, 0, 50, 100, 200), "--matches", 400)
    strengths = choix.ilsr_pairwise(4, comparisons(result))
    assert by_entrant(result, "rating") == approx(1500 + POINTS * strengths, abs=0.5)


@pytest.mark.parametrize("seats", [2, 4])
@pytest.mark.parametrize(("form", "matches"), list(zip(FORMATS, [80, 100, 400], strict=True)))
def test_the_order_of_known_strengths_is_recovered(fray, form, matches, seats):
    strengths = [140, 0, 350, 70, 280, 210]
    flags = ("--format", form, "--matches", matches, "--players", seats, "--set", "first_seat=0.3")
    result = tournament(fray, lottery(fray), *contenders(fray, *strengths), *flags)
    best_first = contenders(fray, *sorted(strengths, reverse=True))
    assert [row["name"] for row in result["standings"]] == best_first
    truths = [1500 + POINTS * (each - 175) / 100 for each in strengths]
    assert by_entrant(result, "rating") == approx(truths, abs=70)


def test_the_house_bot_beats_random_which_beats_one_that_never_moves(fray):
    idle = fray.moves("none.jsonl", [])
    result = tournament(fray, "connect4-c", idle, "random", "house", "--matches", 20)
    first, second, third = result["standings"]
    assert [first["name"], second["name"], third["name"]] == ["house", "random", idle]
    assert first["low"] > second["high"] > second["low"] > third["high"]


def test_pairs_count_who_was_ahead_in_the_recorded_matches(fray):
    flags = ("--players", 3, "--matches", 6, "--set", "grain=1", "--record", "kept")
    result = tournament(fray, lottery(fray), *contenders(fray, 0, 30, 60, 90), *flags)
    assert len(result["pairs"]) == 6
    for pair in result["pairs"]:
        ranks = [
            [match["players"][match["entrants"].index(each)]["rank"] for each in pair["entrants"]]
            for match in recorded(fray)
            if set(pair["entrants"]) <= set(match["entrants"])
        ]
        assert pair["ahead"] == sum(first < second for first, second in ranks)
        assert pair["level"] == sum(first == second for first, second in ranks)
        assert pair["behind"] == sum(first > second for first, second in ranks)


@pytest.mark.parametrize(("lead", "significant"), [(5, False), (150, True)])
def test_two_players_get_a_sign_test_over_the_seeds(fray, lead, significant):
    arguments = (lottery(fray), *contenders(fray, 0, lead), "--matches", 120)
    result = tournament(fray, *arguments, "--record", "kept")
    best = result["standings"][0]["entrant"]
    wins = {}
    for match in recorded(fray):
        won = match["players"][match["entrants"].index(best)]["rank"] == 1
        wins[match["seed"]] = wins.get(match["seed"], 0) + won
    ahead, behind = (list(wins.values()).count(each) for each in (2, 0))
    assert result["difference"] == {
        "significant": significant,
        "p_value": approx(stats.binomtest(ahead, ahead + behind).pvalue if ahead else 1),
        "seeds_ahead": ahead,
        "seeds_behind": behind,
    }
    words = "is significant" if significant else "is not significant"
    assert f"The difference {words}" in hold(fray, *arguments).stdout


def test_a_first_seat_that_always_wins_shows_no_difference(fray):
    result = tournament(fray, lottery(fray), *contenders(fray, 0, 300), "--set", "first_seat=99")
    assert by_entrant(result, "rating", "rank") == [(1500, 1), (1500, 1)]
    assert result["difference"]["p_value"] == 1


def test_more_than_two_players_get_no_verdict(fray):
    assert "difference" not in tournament(fray, lottery(fray), *contenders(fray, 0, 1, 2))


def test_mean_scores_have_students_interval_and_a_paired_test(fray):
    flags = ("--players", 1, "--matches", 25, "--set", "grain=1", "--record", "kept")
    result = tournament(fray, lottery(fray), *contenders(fray, 20, 0), *flags)
    matches = sorted(recorded(fray), key=lambda match: match["seed"])
    scores = [[m["players"][0]["score"] for m in matches if m["entrants"] == [n]] for n in (1, 2)]
    for own, row in zip(scores, by_entrant(result, "rating", "low", "high"), strict=True):
        interval = stats.ttest_1samp(own, 0).confidence_interval()
        assert row == approx((sum(own) / 25, interval.low, interval.high))
    assert result["difference"]["p_value"] == approx(stats.ttest_rel(*scores).pvalue)
    assert result["rated_by"] == "mean_score"


def test_a_clean_sweep_of_few_seeds_is_explained(fray):
    players = contenders(fray, 9999, 0)
    table = hold(fray, lottery(fray), *players, "--matches", 10).stdout
    assert "not significant (p = 0.062): moves:9999.jsonl was ahead on 5 seeds" in table
    assert "The 2 matches of a seed share their luck" in table


@pytest.mark.parametrize("seats", [2, 8, pytest.param(64, marks=pytest.mark.acceptance)])
def test_the_usual_length_is_enough_to_tell_a_far_better_player(fray, seats):
    game = fray.folder / lottery(fray)
    game.write_text(game.read_text().replace("max = 8", "max = 64"))
    result = tournament(fray, game, *contenders(fray, 9999, 0), "--players", seats)
    assert result["difference"]["significant"]
