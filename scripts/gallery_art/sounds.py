"""Short sounds, added up from gliding tones and filtered noise."""

import io
import itertools
import math
import random
import struct
import wave

RATE = 16000
Sound = list[float]

# How loud each multiple of a tone's pitch is.
PURE = {1.0: 1.0}
TIN = {1.0: 1.0, 2.76: 0.5, 4.1: 0.3}
REED = {1.0: 0.4, 2.0: 0.7, 3.0: 1.0, 4.0: 0.8, 5.0: 0.5, 7.0: 0.3}
ORGAN = {1.0: 1.0, 2.0: 0.5, 3.0: 0.35, 4.0: 0.15}


def shaped(samples: Sound, decay: float) -> Sound:
    """Rises in 2 ms, so as not to click, and dies away to nothing."""
    count = len(samples)
    return [
        it * min(1, i / (RATE * 0.002)) * (1 - i / count) ** decay for i, it in enumerate(samples)
    ]


def tone(
    seconds: float, start: float, end: float, timbre: dict[float, float], decay: float = 2
) -> Sound:
    count = round(seconds * RATE)
    steps = (math.tau * start * (end / start) ** (i / count) / RATE for i in range(count))
    whole = sum(timbre.values())
    samples = [
        sum(level * math.sin(phase * multiple) for multiple, level in timbre.items()) / whole
        for phase in itertools.accumulate(steps)
    ]
    return shaped(samples, decay)


def noise(seconds: float, brightness: float) -> Sound:
    chance = random.Random(1)
    hiss = (chance.uniform(-1, 1) for _ in range(round(seconds * RATE)))
    return shaped(
        list(itertools.accumulate(hiss, lambda low, it: low + brightness * (it - low))), 4
    )


def together(*sounds: Sound) -> Sound:
    return [sum(samples) for samples in itertools.zip_longest(*sounds, fillvalue=0.0)]


def tune(beat: float, timbre: dict[float, float], *notes: int) -> Sound:
    """Notes are semitones above middle C. The last is held."""
    pitches = [261.63 * 2 ** (note / 12) for note in notes]
    lengths = [beat] * (len(notes) - 1) + [beat * 3]
    return [
        sample
        for pitch, length in zip(pitches, lengths, strict=True)
        for sample in tone(length, pitch, pitch, timbre, 0.7)
    ]


def encode(sound: Sound) -> bytes:
    gain = 0.7 * 32767 / max(map(abs, sound))
    content = io.BytesIO()
    with wave.open(content, "wb") as file:
        file.setparams((1, 2, RATE, 0, "NONE", ""))
        file.writeframes(struct.pack(f"<{len(sound)}h", *(round(it * gain) for it in sound)))
    return content.getvalue()


def files() -> dict[str, bytes]:
    click = together(noise(0.05, 0.9), tone(0.05, 1100, 700, TIN, 6))
    sounds = {
        "shot": together(noise(0.16, 0.7), tone(0.1, 420, 70, PURE)),
        "miss": together(noise(0.07, 0.25), tone(0.08, 190, 120, PURE, 3)),
        "hit": together(tone(0.3, 1320, 1300, TIN, 4), noise(0.03, 0.9)),
        "reload": click + [0.0] * (RATE // 20) + click,
        "quack": tone(0.09, 330, 260, REED, 0.6) + tone(0.15, 310, 210, REED, 0.8),
        "peep": tone(0.08, 1700, 2500, PURE, 0.6) + tone(0.16, 2400, 1400, PURE, 0.8),
        "cork": together(tone(0.1, 220, 900, PURE, 1.5), noise(0.02, 0.6)),
        "ouch": together(tone(0.35, 150, 45, ORGAN), noise(0.25, 0.2)),
        "heart": tune(0.06, PURE, 19, 24, 28, 31),
        "fanfare": tune(0.1, ORGAN, 7, 12, 16, 19, 16, 19),
        "defeat": tune(0.2, REED, -2, -3, -4, -5),
    }
    return {f"sounds/{name}.wav": encode(sound) for name, sound in sounds.items()}
