"""Sounds for the bundled games, added up from gliding tones and filtered noise."""

import io
import itertools
import math
import random
import struct
import wave
from collections.abc import Iterator
from dataclasses import dataclass

Sound = list[float]

# How loud each multiple of a tone's pitch is.
Timbre = dict[float, float]
PURE = {1.0: 1.0}
TIN = {1.0: 1.0, 2.76: 0.5, 4.1: 0.3}
REED = {1.0: 0.4, 2.0: 0.7, 3.0: 1.0, 4.0: 0.8, 5.0: 0.5, 7.0: 0.3}
ORGAN = {1.0: 1.0, 2.0: 0.5, 3.0: 0.35, 4.0: 0.15}


def together(*sounds: Sound) -> Sound:
    return [sum(samples) for samples in itertools.zip_longest(*sounds, fillvalue=0.0)]


def peaking(sound: Sound, peak: float) -> Sound:
    gain = peak / max(map(abs, sound))
    return [it * gain for it in sound]


def driven(sound: Sound, drive: float) -> Sound:
    """Rounds off its peaks, as an amplifier does, which makes it denser."""
    return [math.tanh(it) for it in peaking(sound, drive)]


def pitch_of(note: float) -> float:
    """A note is semitones above middle C."""
    return 261.63 * math.pow(2, note / 12)


@dataclass(frozen=True)
class Synthesizer:
    rate: int

    def shaped(self, samples: Sound, decay: float, attack: float = 0.002) -> Sound:
        """Rises in `attack` seconds, so as not to click, and dies away to nothing."""
        count, rise = len(samples), self.rate * attack
        return [it * min(1, i / rise) * (1 - i / count) ** decay for i, it in enumerate(samples)]

    def glide(self, seconds: float, start: float, end: float) -> Iterator[float]:
        """From one pitch to another, in radians a sample."""
        count = round(seconds * self.rate)
        return (math.tau * start * (end / start) ** (i / count) / self.rate for i in range(count))

    def tone(
        self, seconds: float, start: float, end: float, timbre: Timbre, decay: float = 2
    ) -> Sound:
        whole = sum(timbre.values())
        samples = [
            sum(level * math.sin(phase * multiple) for multiple, level in timbre.items()) / whole
            for phase in itertools.accumulate(self.glide(seconds, start, end))
        ]
        return self.shaped(samples, decay)

    def noise(self, seconds: float, brightness: float) -> Sound:
        chance = random.Random(1)
        hiss = (chance.uniform(-1, 1) for _ in range(round(seconds * self.rate)))
        dulled = itertools.accumulate(hiss, lambda low, it: low + brightness * (it - low))
        return self.shaped(list(dulled), 4)

    def rush(
        self, seconds: float, start: float, end: float, decay: float = 3, focus: float = 1
    ) -> Sound:
        """Noise about a gliding pitch. With more `focus` it comes nearer to a whistle."""
        chance = random.Random(f"{seconds} {start} {end}")
        samples, band, low = [], 0.0, 0.0
        for step in self.glide(seconds, start, end):  # A state-variable filter, by trapezoids.
            gain = math.tan(step / 2)
            passed = (band + gain * (chance.uniform(-1, 1) - low)) / (1 + gain * (gain + 1 / focus))
            band, low = 2 * passed - band, low + 2 * gain * passed
            samples.append(passed / math.sqrt(step))
        return peaking(self.shaped(samples, decay), 1)

    def tune(self, beat: float, timbre: Timbre, *notes: int) -> Sound:
        """The last note is held."""
        lengths = [beat] * (len(notes) - 1) + [beat * 3]
        return [
            sample
            for pitch, length in zip(map(pitch_of, notes), lengths, strict=True)
            for sample in self.tone(length, pitch, pitch, timbre, 0.7)
        ]

    def after(self, seconds: float, sound: Sound) -> Sound:
        return [0.0] * round(seconds * self.rate) + sound

    def fluttering(self, sound: Sound, start: float, end: float, depth: float = 1) -> Sound:
        """Its loudness dips so many times a second."""
        phases = itertools.accumulate(self.glide(len(sound) / self.rate, start, end))
        return [
            it * (1 - depth * math.sin(phase / 2) ** 2)
            for it, phase in zip(sound, phases, strict=True)
        ]

    def above(self, sound: Sound, pitch: float) -> Sound:
        """Without what is much lower than that."""
        share = 1 - math.exp(-math.tau * pitch / self.rate)
        lows = itertools.accumulate(sound, lambda low, it: low + share * (it - low))
        return [it - low for it, low in zip(sound, lows, strict=True)]

    def encode(self, sound: Sound, peak: float = 0.7) -> bytes:
        gain = peak * 32767 / max(map(abs, sound))
        content = io.BytesIO()
        with wave.open(content, "wb") as file:
            file.setparams((1, 2, self.rate, 0, "NONE", ""))
            file.writeframes(struct.pack(f"<{len(sound)}h", *(round(it * gain) for it in sound)))
        return content.getvalue()
