"""Skyway's textures: pale stone, brass, and the teams' colours."""

from typing import NamedTuple

import numpy as np

from .canvas import Canvas, Color, Fit, Texture, gradient, ramp, repeat, span, texture

STONE: Color = (204, 196, 182)
SLATE: Color = (84, 94, 112)
BRASS: Color = (196, 152, 72)


def veins(canvas: Canvas) -> None:
    canvas.shade(-0.07 * ramp(abs(canvas.noise(96, roughness=1.1)), 0.12, 0))
    canvas.weather(0.6)


@texture(128, 128)
def ashlar(canvas: Canvas) -> None:
    canvas.lay(canvas.everywhere, (64, 32), STONE, bond=32, vary=0.035)
    veins(canvas)
    canvas.weather(0, streaks=0.15)


@texture(128, 128)
def flagstones(canvas: Canvas) -> None:
    canvas.lay(canvas.everywhere, (64, 64), (172, 168, 162), vary=0.04)
    diamond = 14 - repeat(canvas.x, 128) - repeat(canvas.y, 128)
    canvas.relief[diamond > -1] = 0
    canvas.emboss(diamond, SLATE, 0.6)
    veins(canvas)


@texture(128, 128)
def slates(canvas: Canvas) -> None:
    canvas.lay(canvas.everywhere, (32, 64), (116, 124, 140), vary=0.06)
    veins(canvas)


@texture(256, 256, Fit.WHOLE)
def compass(canvas: Canvas) -> None:
    canvas.lay(canvas.everywhere, (32, 32), (172, 168, 162), vary=0.03)
    canvas.relief[canvas.disc(118) > 0] = 0
    canvas.emboss(canvas.disc(118), BRASS, 0.5)
    canvas.emboss(canvas.disc(113), SLATE, -0.5)
    turn = np.degrees(np.arctan2(canvas.y - 128, canvas.x - 128))
    canvas.emboss(canvas.disc(108) - 2.6 * repeat(turn, 45), STONE, 1.5, 16)
    canvas.emboss(span(canvas.disc(44), 0, 4), BRASS, 0.5)
    veins(canvas)


@texture(64, 32, Fit.BAND)
def cornice(canvas: Canvas) -> None:
    canvas.lay(canvas.everywhere, (64, 32), STONE, vary=0)
    canvas.emboss(span(canvas.y, 9, 23), SLATE, -1)
    canvas.emboss(5 - repeat(canvas.x, 16) - abs(canvas.y - 16), BRASS, 1, 2)
    veins(canvas)


@texture(64, 16, Fit.BAND)
def coping(canvas: Canvas) -> None:
    canvas.lay(canvas.everywhere, (64, 16), STONE, vary=0)
    canvas.emboss(span(canvas.y, 6, 10), BRASS, -0.4)
    veins(canvas)


@texture(64, 16)
def stone_riser(canvas: Canvas) -> None:
    canvas.paint(canvas.everywhere, SLATE)
    canvas.emboss(5 - canvas.y, STONE, 1)
    veins(canvas)


@texture(128, 16, Fit.BAND)
def fluting(canvas: Canvas) -> None:
    canvas.paint(canvas.everywhere, STONE)
    canvas.relief += np.cos(canvas.y * np.pi / 4)
    canvas.shade(0.06 * np.cos(canvas.y * np.pi / 4))
    veins(canvas)


@texture(64, 64)
def brass(canvas: Canvas) -> None:
    canvas.lay(canvas.everywhere, (32, 32), BRASS, bond=16, vary=0.05)
    canvas.weather()


@texture(128, 128)
def keel(canvas: Canvas) -> None:
    canvas.lay(canvas.everywhere, (64, 32), (124, 128, 144), bond=32)
    canvas.emboss(4 - repeat(canvas.y, 128), BRASS, 1)
    canvas.weather(streaks=0.3)


@texture(128, 128)
def planks(canvas: Canvas) -> None:
    canvas.lay(canvas.everywhere, (128, 16), (150, 116, 84), bond=64, vary=0.07)
    canvas.shade(0.05 * canvas.noise(64, 2))
    canvas.weather()


def foliage(name: str, dark: Color, pale: Color, grain: int) -> Texture:
    @texture(64, 64, name=name)
    def green(canvas: Canvas) -> None:
        tufts = canvas.noise(grain, 2 * grain)
        canvas.color = gradient(tufts + 0.4 * canvas.noise(32), {-2.5: dark, 2.5: pale})
        canvas.relief += 0.03 * grain * tufts

    return green


lawn = foliage("lawn", (70, 104, 56), (124, 152, 78), 2)
leaves = foliage("leaves", (28, 62, 44), (82, 128, 70), 6)


class Livery(NamedTuple):
    color: Color
    banner: Texture
    beacon: Texture
    crystal: Texture


def livery(name: str, color: Color) -> Livery:
    @texture(64, 128, Fit.WHOLE, f"banner_{name}")
    def banner(canvas: Canvas) -> None:
        canvas.paint(canvas.everywhere, BRASS)
        canvas.emboss(canvas.inset(3), np.multiply(color, 0.7), -0.5)
        across = abs(canvas.x - 32)
        canvas.paint(span(18 - across - abs(canvas.y - 40) * 0.7, 0, 6), STONE)
        for y in (92, 108):
            canvas.paint(np.minimum(3 - abs(canvas.y - y + across * 0.7), 22 - across), STONE)
        canvas.shade(0.07 * canvas.noise(24, 256, roughness=0.6))
        canvas.glow += 0.15 * canvas.color

    @texture(64, 16, Fit.BAND, f"beacon_{name}")
    def beacon(canvas: Canvas) -> None:
        canvas.paint(canvas.everywhere, SLATE)
        canvas.shine(np.minimum(span(canvas.y, 4, 12), 2 * repeat(canvas.x, 64) - 6), color)

    @texture(64, 64, name=f"crystal_{name}")
    def crystal(canvas: Canvas) -> None:
        canvas.paint(canvas.everywhere, np.multiply(color, 0.5))
        facets = canvas.noise(32, 128, roughness=0.7).round()
        canvas.glow += np.multiply.outer(0.55 + 0.07 * facets, color)

    return Livery(color, banner, beacon, crystal)


RED = livery("red", (255, 72, 60))
BLUE = livery("blue", (64, 132, 255))
GOLD = livery("gold", (255, 196, 84))
JADE = livery("jade", (72, 224, 144))


@texture(32, 32)
def sky_plain(canvas: Canvas) -> None:
    """An editor shows this. The game shows the world's `sky` in its place."""
    canvas.paint(canvas.everywhere, (120, 164, 224))
