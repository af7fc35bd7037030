"""What the tests of the bundled mods and of the puzzle share."""

from proving_ground import flags_of
from scripted_maps import outcome_of


def play_twice(fray, players, ticks, half, *flags, **options):
    """Plays a match, whose replay must verify; and again with a save, which changes nothing."""
    match = ("match", "arena", *players, "--json")
    start = (*match, *flags, *flags_of(options))
    whole = outcome_of(fray.run(*start, "--max-ticks", ticks, "--record", "whole.replay"))
    assert whole.warnings == []
    assert whole.result["ticks"] > half
    fray.run("replay", "verify", "whole.replay")
    fray.run(*start, "--max-ticks", half, "--save", "half.save")
    rest = outcome_of(fray.run(*match, "--max-ticks", ticks, "--load", "half.save"))
    assert (rest.result, rest.warnings) == (whole.result, [])
    assert rest.prints == whole.prints[len(whole.prints) - len(rest.prints) :]
    return whole


def scores_of(outcome):
    return [player["score"] for player in outcome.result["players"]]
