"""Follows docs/guide.md as a reader would, from the template on."""

from guides import follow


def test_the_guide_runs_and_builds_the_rules_of_the_bundled_walk(fray):
    printed, _ = follow(fray, "guide.md", "walk")
    assert "passes every check" in printed
    assert (fray.folder / "walk.html").exists()

    match = ["house", "house", "random", "--seed", "guide"]
    written = fray.trace("./walk", *match)
    (fray.folder / "walk").rename(fray.folder / "written")
    assert written == fray.trace("walk", *match)
