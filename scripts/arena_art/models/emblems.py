"""Outlines that pickups and icons share: counter-clockwise, and reaching 1 from the centre."""

from .shapes import Outline, turn


def symmetric(*right: tuple[float, float]) -> Outline:
    """From the right half, which goes upward."""
    return [*right, *((-x, z) for x, z in reversed(right) if x)]


def sized(outline: Outline, factor: float) -> Outline:
    return [(x * factor, z * factor) for x, z in outline]


ARM = [(0.34, -0.34), (1, -0.34), (1, 0.34)]
CROSS = [turn(*corner, 90 * quarter) for quarter in range(4) for corner in ARM]
SHIELD = symmetric((0, -1), (0.56, -0.56), (0.82, 0), (0.86, 0.72), (0.4, 0.8), (0, 1))
BOLT = [(-0.36, -1), (0.66, 0.2), (0.12, 0.2), (0.4, 1), (-0.66, -0.2), (-0.12, -0.2)]
CHEVRON = symmetric((0, -0.5), (1, 0.1), (1, 0.6), (0, 0))
