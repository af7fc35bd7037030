"""The textures of every map: lamps, pads and teleporters, and those that only an editor shows."""

import numpy as np

from .canvas import Canvas, Color, Fit, Texture, gradient, ramp, repeat, span, texture

IRON: Color = (74, 76, 84)
STEEL: Color = (128, 132, 140)
SOOT: Color = (30, 30, 34)

WHITE: Color = (216, 232, 240)
AMBER: Color = (255, 184, 104)
ICE: Color = (150, 196, 255)
AQUA: Color = (104, 240, 216)
LIME: Color = (176, 255, 150)
EMBER: Color = (255, 104, 56)
VIOLET: Color = (190, 120, 255)


@texture(64, 16, Fit.BAND)
def trim(canvas: Canvas) -> None:
    canvas.lay(canvas.everywhere, (64, 16), (92, 94, 102))
    canvas.emboss(span(canvas.y, 3.5, 12.5), IRON, -0.6)
    canvas.rivet(16, 8)
    canvas.weather()


@texture(64, 64)
def iron(canvas: Canvas) -> None:
    canvas.lay(canvas.everywhere, (64, 64), (88, 90, 98))
    canvas.rivet(16, 5, 59)
    canvas.weather(1.3)


def lamp(name: str, color: Color) -> Texture:
    @texture(64, 16, Fit.BAND, f"lamp_{name}")
    def strip(canvas: Canvas) -> None:
        canvas.lay(canvas.everywhere, (64, 16), IRON)
        canvas.shine(np.minimum(span(canvas.y, 3, 13), 4 * repeat(canvas.x, 32) - 3), color)

    return strip


LAMPS = {
    color: lamp(name, color)
    for name, color in {
        "white": WHITE,
        "amber": AMBER,
        "ice": ICE,
        "aqua": AQUA,
        "lime": LIME,
        "ember": EMBER,
        "violet": VIOLET,
    }.items()
}


@texture(96, 96, Fit.WHOLE)
def jump_pad(canvas: Canvas) -> None:
    canvas.paint(canvas.everywhere, STEEL)
    canvas.emboss(canvas.disc(43), SOOT, -2, 2)
    canvas.weather()
    rings = np.minimum(2 - repeat(canvas.disc(36), 12), canvas.disc(40))
    canvas.shine(np.maximum(rings, canvas.disc(5) / 2), (70, 220, 255), 5)


@texture(64, 64, Fit.WHOLE)
def plinth(canvas: Canvas) -> None:
    canvas.paint(canvas.everywhere, STEEL)
    canvas.emboss(canvas.disc(27), IRON, -1)
    canvas.emboss(canvas.disc(15), STEEL, 1)
    canvas.weather()
    spokes = np.minimum(abs(canvas.x - 32), abs(canvas.y - 32)) - 3
    canvas.shine(np.minimum(span(canvas.disc(23), 0, 3), spokes), AMBER)


@texture(128, 128)
def star_teleport(canvas: Canvas) -> None:
    veins = abs(canvas.noise(96, roughness=0.7))
    canvas.color = gradient(veins, {0: (244, 226, 255), 0.25: (168, 96, 250), 1.6: (36, 12, 96)})
    canvas.stain(ramp(canvas.noise(3, roughness=0.4), 2.6, 3.2), (255, 255, 255))


def tool(name: str, color: Color) -> Texture:
    @texture(16, 16, name=name)
    def chequer(canvas: Canvas) -> None:
        canvas.paint(canvas.everywhere, color)
        canvas.shade(0.15 * np.sign((canvas.x - 8) * (canvas.y - 8)))

    return chequer


clip = tool("clip", (170, 60, 150))
trigger = tool("trigger", (200, 140, 40))
origin = tool("origin", (60, 160, 90))
