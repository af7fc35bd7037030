"""The gallery's sounds."""

from synthesis import ORGAN, PURE, REED, TIN, Synthesizer, together

SYNTHESIZER = Synthesizer(16000)
tone, noise, tune = SYNTHESIZER.tone, SYNTHESIZER.noise, SYNTHESIZER.tune


def files() -> dict[str, bytes]:
    click = together(noise(0.05, 0.9), tone(0.05, 1100, 700, TIN, 6))
    sounds = {
        "shot": together(noise(0.16, 0.7), tone(0.1, 420, 70, PURE)),
        "miss": together(noise(0.07, 0.25), tone(0.08, 190, 120, PURE, 3)),
        "hit": together(tone(0.3, 1320, 1300, TIN, 4), noise(0.03, 0.9)),
        "reload": click + SYNTHESIZER.after(0.05, click),
        "quack": tone(0.09, 330, 260, REED, 0.6) + tone(0.15, 310, 210, REED, 0.8),
        "peep": tone(0.08, 1700, 2500, PURE, 0.6) + tone(0.16, 2400, 1400, PURE, 0.8),
        "cork": together(tone(0.1, 220, 900, PURE, 1.5), noise(0.02, 0.6)),
        "ouch": together(tone(0.35, 150, 45, ORGAN), noise(0.25, 0.2)),
        "heart": tune(0.06, PURE, 19, 24, 28, 31),
        "fanfare": tune(0.1, ORGAN, 7, 12, 16, 19, 16, 19),
        "defeat": tune(0.2, REED, -2, -3, -4, -5),
    }
    return {f"sounds/{name}.wav": SYNTHESIZER.encode(sound) for name, sound in sounds.items()}
