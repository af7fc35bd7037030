"""The lines of the table that the benchmarks print."""

import statistics
from collections.abc import Callable
from dataclasses import dataclass

Measure = Callable[[], float]


@dataclass
class Line:
    """One line of the table."""

    work: str
    figure: str
    peer: str = ""
    ratio: str = ""
    target: str = ""
    holds: bool | None = None

    def __str__(self) -> str:
        verdict = {True: "yes", False: "NO", None: ""}[self.holds]
        cells = (self.work, self.figure, self.peer, self.ratio, self.target, verdict)
        return f"| {' | '.join(cells)} |"


def interleaved(rounds: int, *measures: Measure) -> list[list[float]]:
    """Each measure's figures. Taking turns makes a machine's drift fall on all of them alike."""
    by_round = [[measure() for measure in measures] for _ in range(rounds)]
    return [list(figures) for figures in zip(*by_round, strict=True)]


def ratio_of(ours: list[float], theirs: list[float]) -> tuple[float, str]:
    """The median of each round's ratio, and that as text, with the lowest and the highest."""
    ratios = [mine / other for mine, other in zip(ours, theirs, strict=True)]
    ratio = statistics.median(ratios)
    return ratio, f"{ratio:.2f}× ({min(ratios):.2f} to {max(ratios):.2f})"


def race(
    work: str, ours: list[float], peer: str, theirs: list[float], least: float, unit: str = "moves"
) -> Line:
    ratio, text = ratio_of(ours, theirs)
    return Line(
        work,
        figure=f"{statistics.median(ours):,.0f} {unit}/s",
        peer=f"{peer}: {statistics.median(theirs):,.0f}/s",
        ratio=text,
        target=f"≥ {least:.3g}×",
        holds=ratio >= least,
    )


def overhead(work: str, ours: list[float], echo: list[float], most: float) -> Line:
    ratio, text = ratio_of(ours, echo)
    return Line(
        work,
        figure=f"{statistics.median(ours):.1f} µs of CPU",
        peer=f"Bare echo: {statistics.median(echo):.1f} µs",
        ratio=text,
        target=f"≤ {most}×",
        holds=ratio <= most,
    )


def ceiling(work: str, figure: float, unit: str, most: float) -> Line:
    return Line(work, f"{figure:.1f} {unit}", target=f"≤ {most} {unit}", holds=figure <= most)
