"""The game of errands/, and small yards for it: islands in the void, each with one way across."""

from pathlib import Path

from entity_maps import box, entity

GAME = (Path(__file__).parent / "errands/game.lua").read_text()
APART = 1024


class Yard:
    """Its way runs along x, from 0. All of it is 96 wide, unless it says otherwise."""

    def __init__(self, seat):
        self.seat, self.y = seat, seat * APART
        self.brushes, self.things = [], []

    def box(self, xs, zs, texture="stone", ys=(-48, 48)):
        return box((xs[0], self.y + ys[0], zs[0]), (xs[1], self.y + ys[1], zs[1]), texture)

    def build(self, *arguments, **keywords):
        self.brushes.append(self.box(*arguments, **keywords))

    def floor(self, xs, top=0, **keywords):
        self.build(xs, (min(top, 0) - 16, top), **keywords)

    def place(self, class_name, *arguments, **keywords):
        self.things.append(entity(class_name, self.box(*arguments, **keywords)))

    def mark(self, name, x, floor=0):
        self.things.append(entity("mark", targetname=name, origin=f"{x} {self.y} {floor + 24}"))

    def errand(self, x, floor=0):
        self.mark(f"start{self.seat}", 0)
        self.mark(f"goal{self.seat}", x, floor)


def map_of_yards(builders):
    yards = [Yard(seat) for seat in range(1, len(builders) + 1)]
    for yard, builder in zip(yards, builders, strict=True):
        builder(yard)
    world = entity("worldspawn", *(each for yard in yards for each in yard.brushes))
    return "".join([world, *(each for yard in yards for each in yard.things)])


def write_errands(fray, *builders, house=None):
    """`house` is the body of a function to take the place of the house bot."""
    text = GAME
    if house:
        text = text.replace("return game\n", f"function game.house(me) {house} end\nreturn game\n")
    fray.write("errands/game.lua", text)
    fray.write("errands/yards.map", map_of_yards(builders))
    return fray.folder / "errands"


def stairs(yard):
    yard.floor((-32, 64))
    for step in range(1, 6):
        yard.floor((48 + 16 * step, 256), 16 * step)
    yard.errand(200, 80)


def gap(yard):
    yard.floor((-32, 100))
    yard.floor((250, 380))
    yard.errand(330)


def chasm(yard):
    yard.floor((-32, 100))
    yard.floor((400, 520))
    yard.errand(470)


def ledge(yard):
    yard.floor((-32, 100))
    yard.floor((100, 220), 40)
    yard.errand(170, 40)


def cliff(yard):
    yard.floor((-32, 100))
    yard.floor((100, 300), -200)
    yard.errand(250, -200)


def duct(yard):
    yard.floor((-32, 240))
    yard.build((80, 140), (40, 200), ys=(-200, 200))
    yard.errand(200)


def slot(yard):
    """The gap is 44 wide, and off the grid."""
    yard.floor((-32, 240))
    yard.build((80, 112), (0, 200), ys=(-200, -8))
    yard.build((80, 112), (0, 200), ys=(36, 200))
    yard.errand(200)


def pool(yard):
    """The only way is under a wall, and up the far bank."""
    yard.build((-32, 64), (-200, 0))
    yard.build((64, 320), (-200, -180))
    yard.build((320, 420), (-200, 0))
    yard.build((64, 320), (-180, -12), "*water")
    yard.build((176, 208), (-90, 200), ys=(-200, 200))
    yard.errand(380)


def ladder(yard):
    yard.floor((-32, 100))
    yard.floor((100, 220), 200)
    yard.build((96, 100), (0, 200), "ladder")
    yard.errand(170, 200)


def lift(yard):
    yard.floor((-32, 160))
    yard.place("lift", (64, 160), (0, 8))
    yard.floor((160, 280), 128)
    yard.errand(230, 128)


def door(yard):
    yard.floor((-32, 240))
    yard.place("door", (100, 116), (0, 100), ys=(-200, 200))
    yard.errand(200)


def barred(yard):
    yard.floor((-32, 240))
    yard.place("wall", (100, 116), (0, 100), ys=(-400, 400))
    yard.errand(200)


def pad(yard):
    yard.floor((-32, 160))
    yard.place("pad", (96, 160), (0, 8))
    yard.build((380, 560), (184, 200))
    yard.errand(520, 200)


def portal(yard):
    yard.floor((-32, 160))
    yard.mark("exit", 940)
    yard.place("portal", (120, 128), (0, 80))
    yard.floor((900, 1100))
    yard.errand(1060)


def furnace(yard):
    """The straight way is through lava, and then fire."""
    yard.floor((-32, 800), ys=(-48, 160))
    yard.build((60, 360), (0, 8), "*lava")
    yard.place("fire", (400, 700), (0, 200))
    yard.errand(760)
