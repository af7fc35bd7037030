"""Foundry's textures. A wall's is one storey high, with its own plinth and cornice."""

import numpy as np

from .canvas import Canvas, Color, Field, Fit, Texture, gradient, ramp, repeat, span, texture
from .common import AMBER, AQUA, EMBER, ICE, IRON, LIME, SOOT, STEEL

STOREY = 192
CEMENT: Color = (146, 142, 134)
YELLOW: Color = (222, 168, 44)
RUST: Color = (112, 66, 42)
FIRE: dict[float, Color] = {
    0: (60, 14, 8),
    0.3: (190, 40, 8),
    0.6: (255, 128, 20),
    1: (255, 236, 140),
}


def rust(canvas: Canvas, amount: float = 0.6) -> None:
    canvas.stain(amount * ramp(canvas.noise(40, roughness=1.7), 0.7, 2.2), RUST)


def louvres(canvas: Canvas, shape: Field) -> None:
    canvas.emboss(shape, IRON, -1)
    canvas.emboss(np.minimum(shape - 2, repeat(canvas.y, 4) - 1), SOOT, -0.6)


def stripes(canvas: Canvas, shape: Field) -> None:
    canvas.paint(shape, (44, 42, 44))
    canvas.paint(np.minimum(shape, repeat(canvas.x + canvas.y, 32) - 8), YELLOW)


@texture(128, STOREY)
def brick(canvas: Canvas) -> None:
    canvas.lay(canvas.everywhere, (16, 8), (136, 102, 86), bond=8, vary=0.09)
    canvas.lay(canvas.y - 160, (64, 32), (112, 108, 104))
    canvas.lay(16 - canvas.y, (8, 16), (104, 82, 72), vary=0.1)
    canvas.relief += 1.5 * ramp(abs(canvas.y - 88), 71, 73)
    canvas.weather(1.4, streaks=0.5)


@texture(128, STOREY)
def panels(canvas: Canvas) -> None:
    canvas.lay(canvas.everywhere, (64, 64), (124, 140, 156), vary=0.04)
    canvas.lay(canvas.y - 128, (128, 64), (70, 86, 108))
    canvas.emboss(span(canvas.y, 124, 132), (190, 150, 60), 1)
    canvas.emboss(16 - canvas.y, IRON, 1.5)
    louvres(canvas, canvas.box(36, 148, 92, 176))
    canvas.rivet(16, 8, 58, 70, 186)
    canvas.weather(streaks=0.35)


@texture(128, STOREY)
def tiles(canvas: Canvas) -> None:
    canvas.lay(canvas.everywhere, (16, 8), (172, 180, 166), bond=8, vary=0.035)
    canvas.lay(canvas.y - 128, (16, 16), (56, 122, 120), vary=0.09)
    canvas.lay(span(canvas.y, 120, 128), (8, 8), (36, 62, 68))
    canvas.lay(16 - canvas.y, (64, 16), (96, 112, 112))
    canvas.stain(0.5 * ramp(canvas.y + 8 * canvas.noise(24), 168, 200), (44, 60, 40))
    canvas.weather(streaks=0.5)


@texture(64, 64)
def mosaic(canvas: Canvas) -> None:
    canvas.lay(canvas.everywhere, (16, 16), (112, 160, 160), vary=0.08)
    canvas.weather()


@texture(128, 128)
def concrete(canvas: Canvas) -> None:
    canvas.lay(canvas.everywhere, (128, 64), CEMENT, vary=0.03)
    ties = 1.6 - np.hypot(repeat(canvas.x - 32, 64), repeat(canvas.y - 32, 64))
    canvas.emboss(ties, (90, 88, 84), -1)
    canvas.weather(1.2, streaks=0.25)


@texture(128, 128)
def paving(canvas: Canvas) -> None:
    canvas.lay(canvas.everywhere, (64, 32), (114, 112, 110), bond=32)
    canvas.relief += 0.12 * canvas.noise(12)
    canvas.stain(0.35 * ramp(canvas.noise(64), 0.6, 2.5), (60, 56, 52))
    canvas.weather(1.2)


@texture(64, 64)
def tread(canvas: Canvas) -> None:
    canvas.lay(canvas.everywhere, (64, 64), (98, 102, 108))
    lean = 1 - 2 * ((canvas.x // 8 + canvas.y // 8) % 2)
    across, down = canvas.x % 8 - 4, (canvas.y % 8 - 4) * lean
    ridges = 1 - np.hypot((across - down) / 1.2, (across + down) / 4.5)
    canvas.emboss(np.minimum(ridges, canvas.inset(1)), (112, 116, 122), 0.45, 0.6)
    rust(canvas, 0.2)
    canvas.weather()


@texture(64, 64)
def roof(canvas: Canvas) -> None:
    canvas.paint(canvas.everywhere, (98, 100, 106))
    canvas.relief += 2 * ramp(repeat(canvas.x, 16), 2, 6)
    canvas.emboss(4 - repeat(canvas.y, 64), IRON, 2)
    canvas.weather()


def beam(name: str, color: Color) -> Texture:
    @texture(64, 32, Fit.BAND, name)
    def truss(canvas: Canvas) -> None:
        canvas.paint(canvas.everywhere, color)
        web = span(canvas.y, 6, 26)
        brace = abs(repeat(canvas.x, 64) - canvas.y) / 1.4 - 2.5
        canvas.emboss(np.minimum(web, brace), np.multiply(color, 0.5), -1.5)
        canvas.rivet(8, 3, 29, start=4)
        rust(canvas, 0.4)
        canvas.weather()

    return truss


girder = beam("girder", (104, 106, 114))
crane = beam("crane", YELLOW)


@texture(64, 16, Fit.BAND)
def hazard(canvas: Canvas) -> None:
    stripes(canvas, canvas.everywhere)
    canvas.stain(0.7 * ramp(canvas.noise(8, roughness=1.6), 1.2, 2), IRON)
    canvas.relief += ramp(span(canvas.y, 0, 16), 0, 1)
    canvas.weather(1.5)


@texture(64, 16)
def riser(canvas: Canvas) -> None:
    canvas.paint(canvas.everywhere, (62, 64, 70))
    canvas.emboss(3 - canvas.y, (200, 160, 64), 1)
    canvas.rivet(16, 10)
    canvas.weather(1.5)


@texture(128, 32, Fit.BAND)
def pipe(canvas: Canvas) -> None:
    canvas.paint(canvas.everywhere, (164, 108, 72))
    canvas.stain(0.5 * ramp(canvas.noise(32), 0.5, 2.2), (78, 138, 120))
    canvas.emboss(5 - repeat(canvas.x, 128), IRON, 2)
    canvas.weather()


@texture(64, 128)
def tank(canvas: Canvas) -> None:
    canvas.lay(canvas.everywhere, (64, 64), (108, 118, 120))
    canvas.emboss(8 - repeat(canvas.y, 128), IRON, 2)
    canvas.rivet(8, 4, 60, 68, 124, start=4)
    rust(canvas)
    canvas.weather(streaks=0.5)


def gauge(name: str, color: Color) -> Texture:
    @texture(64, 32, Fit.BAND, name)
    def slots(canvas: Canvas) -> None:
        canvas.lay(canvas.everywhere, (64, 32), (92, 98, 106))
        canvas.emboss(canvas.box(8, 9, 56, 23), SOOT, -1.5)
        canvas.rivet(16, 4, 28)
        canvas.weather()
        canvas.shine(np.minimum(canvas.box(11, 12, 53, 20), 3 * repeat(canvas.x - 4, 8) - 3), color)

    return slots


gauge_aqua = gauge("gauge_aqua", AQUA)
gauge_ice = gauge("gauge_ice", ICE)
gauge_ember = gauge("gauge_ember", EMBER)


@texture(32, 32, name="{grate")
def grate(canvas: Canvas) -> None:
    bars = 1.5 - np.minimum(repeat(canvas.x, 8), repeat(canvas.y, 16))
    canvas.paint(canvas.everywhere, IRON)
    canvas.emboss(bars, (96, 98, 104), 0.6)
    canvas.holes = bars < 0


@texture(64, 32, Fit.BAND, "{railing")
def railing(canvas: Canvas) -> None:
    rails = np.maximum(span(canvas.y, 0, 4), span(canvas.y, 16, 18))
    bars = np.maximum(rails, 1.5 - repeat(canvas.x, 32))
    canvas.paint(canvas.everywhere, (170, 128, 40))
    canvas.emboss(bars, YELLOW, 1)
    canvas.weather(2)
    canvas.holes = bars < 0


@texture(64, 16)
def ladder_rungs(canvas: Canvas) -> None:
    canvas.paint(canvas.everywhere, SOOT)
    canvas.emboss(np.maximum(span(canvas.y, 6, 10), 6 - repeat(canvas.x, 64)), YELLOW, 2, 2)
    canvas.weather(2)


@texture(64, 128, Fit.WHOLE)
def door(canvas: Canvas) -> None:
    canvas.lay(canvas.everywhere, (64, 128), (160, 72, 48))
    canvas.emboss(canvas.box(8, 8, 56, 92), (140, 62, 44), -1.5, 2)
    stripes(canvas, span(canvas.y, 102, 122))
    louvres(canvas, canvas.box(16, 60, 48, 84))
    canvas.weather(streaks=0.4)
    canvas.shine(canvas.box(18, 30, 46, 36), AMBER)


@texture(64, 64, Fit.WHOLE)
def crate(canvas: Canvas) -> None:
    canvas.lay(canvas.everywhere, (8, 64), (136, 102, 64), vary=0.08)
    frame = np.maximum(-canvas.inset(8), 4 - abs(canvas.x - canvas.y) / 1.4)
    canvas.relief[frame > 0] = 0
    canvas.emboss(frame, (168, 130, 84), 2)
    canvas.shade(0.05 * canvas.noise(2, 32))
    canvas.rivet(56, 4, 60, start=4)
    canvas.weather()


def container(name: str, color: Color) -> Texture:
    @texture(64, 128, name=name)
    def corrugated(canvas: Canvas) -> None:
        canvas.paint(canvas.everywhere, color)
        folds = np.minimum(repeat(canvas.x, 16) - 3, span(canvas.y, 8, 120))
        canvas.emboss(folds, np.multiply(color, 0.85), -2.5, 2.5)
        canvas.emboss(1 - repeat(canvas.y, 128), SOOT, -1)
        rust(canvas, 0.5)
        canvas.weather(streaks=0.4)

    return corrugated


container_red = container("container_red", (176, 72, 52))
container_blue = container("container_blue", (62, 112, 156))


@texture(128, 128, Fit.WHOLE)
def furnace(canvas: Canvas) -> None:
    canvas.lay(canvas.everywhere, (32, 32), IRON)
    mouth = np.minimum(44 - np.hypot(canvas.x - 64, np.minimum(canvas.y - 64, 0)), 120 - canvas.y)
    canvas.emboss(mouth + 8, (104, 96, 92), 2)
    canvas.emboss(mouth, SOOT, -3)
    canvas.weather(1.5, streaks=0.5)
    heat = canvas.y / 128 + 0.12 * canvas.noise(16, 48, roughness=0.8)
    is_open = np.minimum(mouth, repeat(canvas.x, 16) - 2) > 0
    canvas.glow = gradient(heat, FIRE) * np.where(is_open, 1, 0.2 * ramp(mouth, -16, 0))[..., None]


@texture(64, 128, Fit.WHOLE)
def window(canvas: Canvas) -> None:
    glass = np.minimum(27 - np.hypot(canvas.x - 32, np.minimum(canvas.y - 32, 0)), 122 - canvas.y)
    canvas.lay(canvas.everywhere, (64, 128), IRON)
    canvas.lay(glass, (16, 16), (40, 44, 52), vary=0.14)
    panes = np.minimum(glass, np.minimum(repeat(canvas.x, 16), repeat(canvas.y, 16)) - 1) > 0
    dusk = gradient(canvas.y, {0: (84, 116, 176), 128: (196, 176, 170)})
    canvas.glow = dusk * canvas.color / (40, 44, 52) * panes[..., None] * 0.8


@texture(64, 64, Fit.WHOLE)
def console(canvas: Canvas) -> None:
    canvas.lay(canvas.everywhere, (64, 64), (98, 108, 104))
    screen = canvas.box(6, 6, 58, 38)
    canvas.emboss(screen, (10, 22, 14), -1.5)
    canvas.weather()
    curve = 22 + 7 * np.sin(canvas.x / 4) * np.sin(canvas.x / 11)
    lines = np.minimum(repeat(canvas.x, 8), repeat(canvas.y - 6, 8)) < 0.4
    canvas.glow += np.multiply.outer((screen > 1) * (0.12 + 0.15 * lines), (70, 255, 110))
    canvas.shine(np.minimum(screen - 2, 1 - abs(canvas.y - curve)), LIME, 2)
    for y, color in ((46, AMBER), (55, EMBER)):
        keys = np.minimum(repeat(canvas.x, 8) - 2, 1.5 - abs(canvas.y - y))
        canvas.shine(np.minimum(keys, canvas.inset(6)), color, 1)


@texture(32, 32, Fit.WHOLE)
def button(canvas: Canvas) -> None:
    stripes(canvas, canvas.everywhere)
    canvas.emboss(canvas.disc(12), IRON, 2)
    canvas.shine(canvas.disc(9), (255, 40, 30))


@texture(128, 128)
def star_lava(canvas: Canvas) -> None:
    veins = abs(canvas.noise(64, roughness=0.8))
    canvas.color = gradient(0.9 - 0.33 * veins + 0.05 * canvas.noise(8), FIRE)


@texture(32, 64)
def star_lava_stream(canvas: Canvas) -> None:
    canvas.color = gradient(0.72 + 0.11 * canvas.noise(12, 96, roughness=0.8), FIRE)


@texture(128, 128)
def star_water(canvas: Canvas) -> None:
    ripples = abs(canvas.noise(48, roughness=0.6))
    canvas.color = gradient(ripples, {0: (104, 196, 190), 0.3: (40, 132, 140), 2: (18, 84, 104)})


@texture(256, 256)
def sky_dusk(canvas: Canvas) -> None:
    clouds = canvas.noise(320, 640, roughness=1.15)
    stops: dict[float, Color] = {
        -2: (62, 86, 148),
        0.2: (98, 116, 170),
        1: (206, 156, 150),
        2.4: (255, 214, 170),
    }
    canvas.color = gradient(clouds, stops)


@texture(64, 64)
def blade(canvas: Canvas) -> None:
    canvas.paint(canvas.everywhere, STEEL)
    rust(canvas)
    canvas.weather()


@texture(128, 128, Fit.WHOLE)
def lift(canvas: Canvas) -> None:
    stripes(canvas, canvas.everywhere)
    canvas.lay(canvas.inset(12), (16, 16), STEEL, vary=0.02)
    canvas.weather()
    chevrons = 3 - repeat(canvas.y - abs(canvas.x - 64), 24)
    canvas.shine(np.minimum(chevrons, canvas.inset(40)), ICE)


@texture(32, 32)
def daylight(canvas: Canvas) -> None:
    canvas.paint(canvas.everywhere, SOOT)
    canvas.shine(repeat(canvas.y, 16) - 1.5, (70, 130, 230))
