"""Eight house bots play five minutes on every map that there is. Each test prints a table."""

from pathlib import Path

import pytest
from harness import shared
from proving_ground import flags_of
from reports import report_in
from toolchains import require_openarena
from worlds import openarena_maps

pytestmark = pytest.mark.acceptance

HEADING = "map                  kills mishaps  picked reachable   all   stay"


def play(fray, level, *flags):
    options = flags_of({"map": level, "frag_limit": 0, "time_limit": 5, "report": "true"})
    done = fray.run("match", "arena", "house", "--players", 8, *options, *flags, timeout=600)
    return report_in(done.stderr)


def row_of(name, report):
    return (
        f"{name:20} {report.kills:5} {report.mishaps:7} {report.picked:7} {report.reachable:9}"
        f" {report.items:5} {report.stay:6.1f}  {'; '.join(report.failures())}"
    )


@pytest.fixture
def survey(fray, capsys):
    """Returns the maps that fail, and why."""

    def run(levels, *flags):
        reports = {Path(level).stem: play(fray, level, *flags) for level in levels}
        reachable = sum(report.reachable for report in reports.values())
        items = sum(report.items for report in reports.values())
        with capsys.disabled():
            print("", HEADING, *(row_of(*each) for each in reports.items()), sep="\n")
            print(f"{reachable} of {items} items are reachable")
        assert reachable >= 0.8 * items  # Else half of them would prove little.
        return {name: report.failures() for name, report in reports.items() if report.failures()}

    return run


def test_house_bots_play_the_bundled_deathmatch_maps(survey):
    assert survey(["foundry", "skyway"]) == {}


def test_house_bots_play_the_sample_deathmatch_maps(survey):
    levels = sorted(shared("samples/librequake/maps").glob("lqdm*.map"))
    assert len(levels) == 4
    assert survey(levels) == {}


def test_house_bots_play_75_of_the_85_openarena_maps(survey):
    folder = require_openarena()
    assert len(openarena_maps()) == 85
    assert len(survey(openarena_maps(), "--mount", folder)) <= 10
