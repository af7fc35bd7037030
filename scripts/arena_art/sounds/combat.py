"""Shots, and what they hit."""

from synthesis import PURE, together

from .kit import (
    GLASS,
    HOLLOW,
    SAW,
    STEEL,
    Effect,
    after,
    chime,
    clack,
    fluttering,
    mix,
    rush,
    swell,
    thump,
    tone,
)


def guns() -> dict[str, Effect]:
    drill = mix((1, tone(0.42, 170, 250, SAW, 0.6)), (0.5, rush(0.42, 1800, 2900, 0.8, 4)), drive=2)
    pump = after(0.42, clack(520, 0.08)), after(0.56, clack(700, 0.09))
    arc = mix((1, tone(0.24, 120, 120, SAW, 0.3)), (0.9, rush(0.24, 2600, 2200, 0.3)), drive=3)
    return {
        "melee": (-19, swell(fluttering(drill, 34, 48, 0.55), 0.02)),
        "machine_gun": (
            -19,
            mix(
                (0.7, rush(0.03, 3600, 2000)),
                (1, rush(0.13, 1300, 420, 4)),
                (0.7, thump(0.09, 210, 70)),
                (0.12, after(0.035, clack(900, 0.04))),
                drive=2,
            ),
        ),
        "shotgun": (
            -12,
            mix(
                (0.8, rush(0.07, 4200, 1800)),
                (1, rush(0.3, 1500, 260, 4, 0.7)),
                (0.8, thump(0.2, 160, 42)),
                (0.2, rush(0.6, 600, 160)),
                *((0.14, stroke) for stroke in pump),
                drive=3,
            ),
        ),
        "grenades": (
            -16,
            mix(
                (1, thump(0.16, 330, 80)),
                (0.8, rush(0.2, 620, 260, 3, 5)),
                (0.4, rush(0.03, 2400, 1200)),
                (0.16, after(0.24, clack(480))),
                drive=1.6,
            ),
        ),
        "rockets": (
            -14,
            mix(
                (0.8, thump(0.2, 150, 45)),
                (0.7, rush(0.08, 2000, 600)),
                (0.7, swell(rush(0.6, 420, 1900, 2.5, 1.5), 0.05)),
                (0.6, fluttering(rush(0.55, 300, 140, 2), 45, 25, 0.5)),
                drive=2.2,
            ),
        ),
        "lightning": (-22, swell(fluttering(arc, 60, 60, 0.5), 0.03)),
        "rail": (
            -13,
            mix(
                (0.8, rush(0.05, 5200, 2400)),
                (0.8, tone(0.17, 2600, 130, HOLLOW)),
                (0.8, thump(0.24, 140, 45)),
                (0.4, fluttering(tone(0.8, 760, 560, STEEL, 3), 26, 9, 0.5)),
                (0.25, rush(0.7, 4200, 700, 3, 5)),
                drive=2.2,
            ),
        ),
        "plasma": (
            -20,
            mix(
                (1, tone(0.13, 1150, 210, GLASS, 2.5)),
                (0.5, tone(0.11, 590, 130, HOLLOW)),
                (0.25, rush(0.06, 3000, 1200, 3, 3)),
                drive=1.3,
            ),
        ),
    }


def impacts() -> dict[str, Effect]:
    rubble = together(*(after(0.16 + 0.09 * i, rush(0.05, 2600 - 290 * i, 900)) for i in range(5)))
    return {
        "blast": (
            -11,
            mix(
                (0.7, rush(0.09, 3200, 900)),
                (1, rush(0.6, 900, 110, 3, 0.7)),
                (0.9, thump(0.45, 110, 32)),
                (0.55, fluttering(rush(1.1, 260, 60, 2), 17, 7, 0.4)),
                (0.06, rubble),
                drive=3.5,
            ),
        ),
        "sizzle": (
            -25,
            mix(
                (1, fluttering(rush(0.2, 4200, 1800, 2, 2), 90, 50, 0.6)),
                (0.5, tone(0.08, 520, 160, PURE)),
            ),
        ),
        "bounce": (-21, mix((1, tone(0.18, 430, 415, STEEL, 5)), (0.7, thump(0.05, 240, 130)))),
        "ricochet": (
            -26,
            mix(
                (1, rush(0.03, 3400, 1800)),
                (0.4, rush(0.2, 3800, 1500, 2, 30)),
                (0.2, tone(0.18, 3100, 1500, PURE)),
            ),
        ),
        "hit": (
            -20,
            mix((1, tone(0.08, 1050, 1050, GLASS, 2.5)), (0.3, tone(0.03, 525, 525, PURE))),
        ),
        "frag": (-15, mix((1, chime(0.07, 0.36, GLASS, 19, 26, 31)), (0.6, thump(0.12, 200, 70)))),
    }
