"""The maps' textures."""

from . import common, industry
from .canvas import Texture


def files() -> dict[str, bytes]:
    named = [each for module in (common, industry) for each in vars(module).values()]
    textures = [each for each in (*named, *common.LAMPS.values()) if isinstance(each, Texture)]
    return dict(file for texture in textures for file in texture.files())
