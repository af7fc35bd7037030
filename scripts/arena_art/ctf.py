"""The models and the sounds of the mod ctf."""

import json

from synthesis import ORGAN, REED, driven

from .models import flag, wavefront
from .sounds import mastered
from .sounds.kit import GLASS, SAW, Effect, after, chime, chord, fluttering, mix, rush, swell, thump

FOLDER = "mods/ctf"


def sounds() -> dict[str, Effect]:
    """Good news rises, and bad news falls."""
    flutter = fluttering(swell(rush(0.35, 700, 1800, 2), 0.04), 24, 14, 0.8)
    triumph = after(0.36, swell(driven(chord(0.8, SAW, 1, -5, 0, 4, 7), 1.5), 0.02))
    return {
        "taken": (-15, mix((1, chime(0.09, 0.3, ORGAN, 0, 7, 12)), (0.6, flutter))),
        "stolen": (-15, chime(0.16, 0.2, REED, 10, 4, 10, 4)),
        "dropped": (-18, mix((1, after(0.1, thump(0.16, 170, 60))), (0.7, flutter))),
        "returned": (-17, chime(0.08, 0.4, GLASS, 12, 7, 12, 19)),
        "captured": (-13, mix((0.8, chime(0.12, 0.25, SAW, -5, 0, 4)), (1, triumph))),
        "conceded": (-15, chime(0.22, 0.5, SAW, -5, -9, -12, -17)),
    }


def models() -> dict[str, bytes]:
    """They use the game's materials."""
    settings = {"flag": flag.SETTINGS, "flag_stand": {"tinted": flag.SETTINGS["tinted"]}}
    return {
        f"{FOLDER}/models/flag.obj": wavefront(flag.frames(), 1),
        f"{FOLDER}/models/flag_stand.obj": wavefront({"flag_stand": flag.stand()}, 2),
        **{
            f"{FOLDER}/models/{name}.json": json.dumps(each).encode() + b"\n"
            for name, each in settings.items()
        },
    }


def files() -> dict[str, bytes]:
    heard = {f"{FOLDER}/sounds/flag_{name}.wav": mastered(*it) for name, it in sounds().items()}
    return models() | heard
