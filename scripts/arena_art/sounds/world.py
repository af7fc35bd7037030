"""Robots, pickups and the machines of a map."""

from synthesis import ORGAN, PURE, REED, TIN, Sound, driven, pitch_of, together

from .kit import (
    GLASS,
    HOLLOW,
    SAW,
    Effect,
    after,
    chime,
    chord,
    clack,
    fluttering,
    mix,
    rush,
    swell,
    thump,
    tone,
)


def body() -> dict[str, Effect]:
    drops = (
        after(0.07 + 0.05 * i, tone(0.05, it, 1.8 * it, PURE))
        for i, it in enumerate((420, 700, 510, 880, 620))
    )

    def step(pitch: float) -> Sound:
        return mix((1, thump(0.08, pitch, pitch / 2)), (0.5, clack(2.4 * pitch, 0.1)))

    return {
        "pain": (
            -17,
            mix(
                (1, fluttering(tone(0.22, 360, 190, REED, 1.3), 55, 35, 0.7)),
                (0.8, clack(380, 0.12)),
                drive=1.8,
            ),
        ),
        "death": (
            -14,
            mix(
                (0.8, fluttering(tone(0.75, 520, 48, REED, 1), 32, 8, 0.8)),
                (1, rush(0.25, 2000, 300)),
                (0.7, thump(0.2, 150, 50)),
                (0.6, after(0.36, clack(260, 0.25))),
                (0.35, after(0.55, clack(390, 0.2))),
                drive=1.8,
            ),
        ),
        "jump": (
            -25,
            mix(
                (0.8, swell(rush(0.17, 900, 2600, 2, 2), 0.015)), (0.7, tone(0.13, 150, 340, ORGAN))
            ),
        ),
        "land": (
            -21,
            mix(
                (1, thump(0.15, 140, 50)),
                (0.6, clack(270, 0.14)),
                (0.2, after(0.03, rush(0.14, 2400, 1100))),
            ),
        ),
        "step1": (-28, step(150)),
        "step2": (-28, step(172)),
        "splash": (
            -20,
            mix(
                (1, swell(rush(0.5, 2400, 800, 3, 0.8), 0.02)),
                (0.6, thump(0.12, 190, 70)),
                (0.25, together(*drops)),
            ),
        ),
        "burn": (
            -21,
            mix(
                (0.8, fluttering(rush(0.36, 4400, 2800, 1.5), 47, 29, 0.7)),
                (1, swell(rush(0.36, 260, 520, 1.5), 0.03)),
            ),
        ),
        "switch": (
            -24,
            mix(
                (0.6, clack(620)),
                (0.3, swell(rush(0.11, 1100, 2400, 1, 3), 0.03)),
                (1, after(0.1, clack(440, 0.08))),
            ),
        ),
        "empty": (-26, mix((1, clack(1000, 0.035)), (0.6, after(0.05, clack(720, 0.04))))),
    }


def pickups() -> dict[str, Effect]:
    return {
        "health": (-19, chime(0.06, 0.24, GLASS, 12, 16, 19)),
        "mega": (
            -16,
            mix(
                (1, chime(0.06, 0.4, GLASS, 7, 12, 16, 19, 24, 28)),
                (0.5, swell(chord(0.7, ORGAN, 1.5, -12, -5), 0.1)),
            ),
        ),
        "armor": (
            -19,
            mix((1, clack(330, 0.12)), (0.8, after(0.05, chime(0.07, 0.26, TIN, 7, 14)))),
        ),
        "ammo": (
            -22,
            mix(
                (0.8, clack(760)),
                (1, after(0.07, clack(560, 0.1))),
                (0.5, after(0.07, thump(0.06, 220, 120))),
            ),
        ),
        "weapon": (
            -18,
            mix(
                (0.9, clack(400, 0.09)),
                (1, after(0.11, clack(580, 0.1))),
                (0.7, after(0.11, thump(0.1, 190, 80))),
                (0.5, after(0.12, chime(0.05, 0.22, ORGAN, 2, 9))),
                drive=1.2,
            ),
        ),
        "power": (
            -14,
            mix(
                (1, swell(fluttering(chord(0.95, SAW, 1.2, -20, -13, -8), 7, 18, 0.4), 0.1)),
                (0.4, swell(rush(0.8, 400, 4200, 1, 6), 0.3)),
                (0.7, thump(0.3, 130, 45)),
                drive=1.5,
            ),
        ),
        "item_return": (
            -24,
            swell(fluttering(tone(0.34, 420, 1260, GLASS, 1.3), 22, 34, 0.6), 0.1),
        ),
    }


def machines() -> dict[str, Effect]:
    shimmer = together(*(tone(0.6, it, 5 * it, PURE, 1.8) for it in (220, 277, 333)))
    return {
        "teleport": (
            -17,
            mix(
                (1, swell(fluttering(shimmer, 14, 44, 0.7), 0.04)),
                (0.6, rush(0.55, 5000, 500, 2, 4)),
                (0.6, thump(0.16, 170, 55)),
            ),
        ),
        "pad": (
            -16,
            mix(
                (1, thump(0.13, 150, 60)),
                (0.8, tone(0.38, 110, 560, ORGAN, 1.8)),
                (0.5, swell(rush(0.4, 500, 3000, 2, 2), 0.03)),
                drive=1.4,
            ),
        ),
        "door_start": (
            -22,
            mix(
                (0.9, clack(240, 0.1)),
                (0.6, swell(tone(0.5, 70, 115, SAW, 0.9), 0.08)),
                (0.4, swell(rush(0.4, 3000, 1500, 2), 0.03)),
            ),
        ),
        "door_stop": (-21, mix((1, thump(0.2, 120, 48)), (0.7, clack(190, 0.26)), drive=1.2)),
        "button": (
            -21,
            mix((1, clack(640, 0.04)), (0.6, after(0.03, chime(0.06, 0.11, HOLLOW, 14, 19)))),
        ),
        "beep": (-18, tone(0.16, pitch_of(12), pitch_of(12), HOLLOW, 0.7)),
        "go": (-15, mix((1, chord(0.5, ORGAN, 1.3, 12, 19, 24)), (0.5, thump(0.16, 180, 60)))),
        "horn": (-15, swell(driven(chord(1.1, SAW, 0.7, -15, -8, -3), 1.5), 0.04)),
    }
