"""A small room as a .map, and a game that moves things about in it by the tick alone."""

from map_files import box, entity, world
from PIL import Image
from sprite_files import write_files

RED, GREEN, BLUE, YELLOW = (200, 0, 0), (0, 200, 0), (0, 0, 200), (200, 200, 0)
GREY, BLACK = (100, 100, 100), (0, 0, 0)
QUARTERS = [RED, GREEN, BLUE, YELLOW]

# The walls are 128 from the middle: a poster toward +x, then green, a missing texture and blue.
ROOM = world(
    box((-128, -128, -80), (128, 128, -64), "grey"),
    box((-128, -128, 128), (128, 128, 144), "sky1"),
    box((128, -128, -64), (144, 128, 128), "poster"),
    box((-128, 128, -64), (128, 144, 128), "green"),
    box((-144, -128, -64), (-128, 128, 128), "absent"),
    box((-128, -144, -64), (128, -128, 128), "blue"),
    box((-128, -128, -64), (-64, 128, -16), "*water"),
) + entity("func_door", box((64, -16, -16), (72, 16, 16), "yellow"))

GAME = """
local fray = require("fray")
local game = fray.game {
  name = "room", author = "Tests", version = "1", players = { min = 2, max = 2 }, tick_rate = 60,
  player_state = { "tick: int" }, player_action = { "echo: int" },
}
function game.init(state) state.tick = 0 end
function game.observe(state) return { tick = state.tick } end
function game.house(state) return { echo = 1000 + state.tick } end
function game.step(state)
  state.tick = state.tick + 1
  if state.tick == 250 then
    fray.particles { position = { 0, 0, 100 }, count = 1, size = 16, life = 1, color = "#ff00ff" }
  end
end
function game.render(state, scene, seat)
  local tick = state.tick
  scene:draw { id = "world", level = "room.map", part = 0 }
  scene:draw { id = "door", level = "room.map", part = 1, position = { 0, 0, 100 - tick / 2 } }
  for number, yaw in ipairs { 90, -90 } do
    scene:draw { id = "player" .. number, seat = number, eye = 8, rotation = yaw, color = "white",
                 shape = "rect", position = { 0, 0, 40 * number - 40 }, size = { 8, 8, 8 } }
  end
  if tick >= 130 then
    scene:draw { id = "lamp", light = 48, color = "red", position = { 0, 0, -56 } }
  end
  if seat == 2 then
    scene:draw { id = "badge", hud = true, shape = "rect", color = "#c8c800", size = { 16, 1 },
                 position = { 0, 8 } }
  end
end
return game
"""


def plain(color, size=(8, 8)):
    return Image.new("RGBA" if len(color) == 4 else "RGB", size, color)


def quartered(colors=QUARTERS, size=(64, 64)):
    """Top left, top right, bottom left, bottom right."""
    image = Image.new("RGBA" if len(colors[0]) == 4 else "RGB", (2, 2))
    image.putdata(colors)
    return image.resize(size, Image.Resampling.NEAREST)


def near(seen, wanted):
    return all(abs(one - other) <= 6 for one, other in zip(seen, wanted, strict=True))


def write_room(folder):
    """The sky's front is red, with holes through which its back shows blue."""
    sky = plain(BLUE, (128, 64))
    sky.paste(quartered([RED, BLACK, BLACK, RED]))
    colors = {"grey": GREY, "green": GREEN, "blue": BLUE, "yellow": YELLOW}
    textures = {name: plain(color) for name, color in colors.items()}
    textures |= {"poster": quartered(), "star_water": quartered(), "sky1": sky}
    write_files(folder / "room", {"game.lua": GAME, "room.map": ROOM})
    for name, image in textures.items():
        image.save(folder / "room" / f"{name}.png")
