"""What sounds are made of. Most have a crack to begin, a body that falls in pitch, and a tail."""

from synthesis import PURE, Sound, Synthesizer, Timbre, driven, peaking, pitch_of, together

SYNTHESIZER = Synthesizer(22050)
tone, rush, after = SYNTHESIZER.tone, SYNTHESIZER.rush, SYNTHESIZER.after
fluttering, shaped = SYNTHESIZER.fluttering, SYNTHESIZER.shaped

SAW = {float(multiple): 1 / multiple for multiple in range(1, 13)}
HOLLOW = {1.0: 1.0, 3.0: 0.33, 5.0: 0.15}
GLASS = {1.0: 1.0, 2.0: 0.3, 3.01: 0.12}
STEEL = {1.0: 1.0, 1.47: 0.8, 2.09: 0.7, 2.56: 0.5, 3.39: 0.4, 4.72: 0.25}

Effect = tuple[int, Sound]  # Its loudness in decibels, and its form.


def mix(*layers: tuple[float, Sound], drive: float = 0.5) -> Sound:
    """Each layer comes with its peak."""
    return driven(together(*(peaking(sound, peak) for peak, sound in layers)), drive)


def thump(seconds: float, start: float, end: float) -> Sound:
    """With overtones, by which small speakers can tell of it."""
    return driven(tone(seconds, start, end, PURE, 3), 2)


def clack(pitch: float, seconds: float = 0.06) -> Sound:
    return mix(
        (1, rush(seconds / 2, 4 * pitch, 2 * pitch)),
        (0.8, tone(seconds, pitch, pitch * 0.9, STEEL, 4)),
    )


def chime(beat: float, ring: float, timbre: Timbre, *notes: int) -> Sound:
    """Each note rings on under the next."""
    pitches = enumerate(map(pitch_of, notes))
    return together(*(after(i * beat, tone(ring, it, it, timbre, 3)) for i, it in pitches))


def chord(seconds: float, timbre: Timbre, decay: float, *notes: int) -> Sound:
    """Each note is doubled a little out of tune, which makes it wide."""
    pitches = [pitch_of(note + off) for note in notes for off in (-0.05, 0.05)]
    return together(*(tone(seconds, it, it, timbre, decay) for it in pitches))


def swell(sound: Sound, seconds: float) -> Sound:
    return shaped(sound, 0, seconds)
