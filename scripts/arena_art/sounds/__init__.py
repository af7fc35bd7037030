"""The sounds, each brought to its own loudness."""

import itertools
import math

from synthesis import Sound, peaking

from . import combat, world
from .kit import SYNTHESIZER, shaped

HIGHEST_PEAK = 0.85
EAR_SECONDS = 0.1  # The ear judges loudness over about this long.


def loudness(sound: Sound) -> float:
    """The root mean square of its loudest moment, in which bass counts for less."""
    window = round(EAR_SECONDS * SYNTHESIZER.rate)
    heard = SYNTHESIZER.above(sound, 150) + [0.0] * window
    energy = list(itertools.accumulate(it * it for it in heard))
    return math.sqrt(max(b - a for a, b in zip(energy, energy[window:], strict=False)) / window)


def mastered(decibels: int, sound: Sound) -> bytes:
    centred = peaking(shaped(SYNTHESIZER.above(sound, 25), 0.1, 0.0005), 1)
    peak = math.pow(10, decibels / 20) / loudness(centred)
    return SYNTHESIZER.encode(centred, min(peak, HIGHEST_PEAK))


def files() -> dict[str, bytes]:
    sounds = combat.guns() | combat.impacts() | world.body() | world.pickups() | world.machines()
    return {f"sounds/{name}.wav": mastered(*it) for name, it in sounds.items()}
