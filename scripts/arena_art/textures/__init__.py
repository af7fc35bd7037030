"""The maps' textures, and Skyway's sky."""

from . import common, industry, marble, skybox
from .canvas import Texture


def files() -> dict[str, bytes]:
    named = [each for module in (common, industry, marble) for each in vars(module).values()]
    found = [*named, *common.LAMPS.values(), *marble.RED, *marble.BLUE, *marble.GOLD, *marble.JADE]
    textures = [each for each in found if isinstance(each, Texture)]
    return dict(file for texture in textures for file in texture.files()) | dict(skybox.files())
