"""The HUD's icons, white on clear. A gun's is its model, seen from the right."""

import io
from collections.abc import Iterator

from PIL import Image, ImageDraw

from .models import guns
from .models.emblems import BOLT, CHEVRON, CROSS, SHIELD, sized, symmetric
from .models.shapes import Outline, Shape

SIDE = 64
MARGIN = 2
SAMPLES = 4  # Along a pixel's side.
OPACITIES = {"dark": 0.62, "iron": 0.8}

Layer = tuple[Outline, float]  # With its opacity, which replaces what is under it.

EYE = [(0.16, -0.16), (0.6, -0.1), (0.62, 0.34), (0.16, 0.16)]
SKULL = symmetric((0.5, -1), (0.54, -0.52), (0.9, -0.28), (0.92, 0.52), (0.52, 1))
EMBLEMS: dict[str, list[Layer]] = {
    "health": [(CROSS, 1)],
    "armor": [(SHIELD, 1), (sized(CHEVRON, 0.52), 0)],
    "power": [(BOLT, 1)],
    "skull": [
        (SKULL, 1),
        (EYE, 0),
        ([(-x, z) for x, z in EYE], 0),
        (symmetric((0.13, -0.48), (0, -0.24)), 0),
        *(([(x, -1), (x + 0.1, -1), (x + 0.1, -0.68), (x, -0.68)], 0) for x in (-0.23, 0.13)),
    ],
}


def side_view(shape: Shape) -> list[Layer]:
    far_first = sorted(
        shape.faces, key=lambda it: -sum(y for _, y, _ in it.corners) / len(it.corners)
    )
    return [
        ([(x, z) for x, _, z in face.corners], OPACITIES.get(face.material, 1))
        for face in far_first
    ]


def fitted(layers: list[Layer]) -> Iterator[Layer]:
    """In samples from the top left."""
    xs, zs = zip(*(corner for outline, _ in layers for corner in outline), strict=True)
    scale = (SIDE - 2 * MARGIN) * SAMPLES / max(max(xs) - min(xs), max(zs) - min(zs))
    left = SIDE * SAMPLES / 2 - scale * (max(xs) + min(xs)) / 2
    top = SIDE * SAMPLES / 2 + scale * (max(zs) + min(zs)) / 2
    for outline, opacity in layers:
        yield [(left + x * scale, top - z * scale) for x, z in outline], opacity


def icon(layers: list[Layer]) -> bytes:
    mask = Image.new("L", (SIDE * SAMPLES, SIDE * SAMPLES))
    for outline, opacity in fitted(layers):
        ImageDraw.Draw(mask).polygon(list(outline), round(255 * opacity))
    picture = Image.new("L", (SIDE, SIDE), 255)
    picture.putalpha(mask.reduce(SAMPLES))
    content = io.BytesIO()
    picture.save(content, "PNG", optimize=True)
    return content.getvalue()


def files() -> dict[str, bytes]:
    pictures = {name: side_view(shape) for name, shape in guns.shapes().items()} | EMBLEMS
    return {f"icons/{name}.png": icon(layers) for name, layers in pictures.items()}
