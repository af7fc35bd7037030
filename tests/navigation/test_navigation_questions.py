"""What a game may ask about the ways through a level, and how their graph is kept."""

import pytest
import yards
from entity_maps import parsed, write_3d_game
from snippets import messages
from yards import write_errands

SAY = """
local function say(...) print("said", ...) end
local function at(x, y, floor) return { x, 1024 + y, floor + 24 } end
"""


def said_by_house(fray, builder, snippet):
    game = write_errands(fray, builder, house=f"{SAY} {snippet} return {{}}")
    text = fray.run("match", game, "house", "--max-ticks", 1).stderr
    return [
        [parsed(word) for word in line.split("said")[1].split()]
        for line in text.splitlines()
        if "said" in line
    ]


def terrace(yard):
    """A long floor with a wall, lava at one side, and a pit at its end."""
    yard.floor((-32, 1700), ys=(-96, 96))
    yard.build((-48, -32), (0, 100), ys=(-96, 96))
    yard.build((200, 300), (0, 4), "*lava", ys=(40, 96))
    yard.floor((1700, 1900), -200)
    yard.place("wall", (600, 616), (0, 100), ys=(-16, 16))
    yard.errand(1600)


def test_a_house_bot_learns_times_traps_and_dangers(fray):
    times, traps, safety, places = said_by_house(
        fray,
        terrace,
        """
        local home, pit = at(0, 0, 0), at(1800, 0, -200)
        say(fray.travel_time(home, at(1600, 0, 0)), fray.travel_time(home, at(64, 0, 0)))
        say(fray.travel_time(home, pit), fray.find_path(home, pit) ~= nil,
          fray.travel_time(home, at(0, 0, 500)), fray.travel_time(home, { 1e300, 0, 0 }))
        local function safe(x, y, dx, dy) return fray.is_safe_to_run(at(x, y, 0), { dx, dy }) end
        say(safe(0, 0, 150, 0), safe(0, 0, -150, 0), safe(0, 0, 0, 150), safe(250, -20, 0, 80),
          safe(1650, 0, 100, 0))
        local low, high = 1e9, -1e9
        for _ = 1, 100 do
          local place = fray.random_place(home)
          low, high = math.min(low, place.x), math.max(high, place.x)
        end
        say(low, high)
        """,
    )
    assert times == [pytest.approx(1600 / 320, abs=1), pytest.approx(64 / 320, abs=0.2)]
    assert traps == ["nil", "true", "nil", "nil"]
    assert safety == ["true", "true", "false", "false", "false"]
    assert places[0] < 300 < 1400 < places[1] <= 1700


def test_a_house_bot_sees_the_fixed_level_and_no_entity(fray):
    (said,) = said_by_house(
        fray,
        terrace,
        """
        local down = fray.trace(at(100, 0, 0), at(100, 0, -100))
        say(down.end_position.z, down.entity, fray.can_see(at(500, 0, 0), at(700, 0, 0)),
          fray.can_see(at(0, 0, 0), at(-100, 0, 0)),
          fray.contents_at(at(250, 60, -22)) == fray.CONTENTS_LAVA)
        """,
    )
    assert said == [pytest.approx(0, abs=0.1), "nil", "true", "false", "true"]


def test_navigation_needs_movement(fray):
    write_3d_game(fray, yards.map_of_yards([yards.gap]), init="fray.random_place({ 0, 0, 0 })")
    assert 'random_place needs the capability "movement"' in messages(fray, status=1)


def test_a_match_ends_alike_whatever_the_cache_holds_and_when_saved_half_way(fray):
    game = write_errands(fray, yards.pad, yards.lift, yards.gap)
    cache = fray.folder / "cache"
    fray.environment["XDG_CACHE_HOME"] = str(cache)

    def play(*flags, ticks=120):
        return fray.match(game, *["house"] * 3, "--max-ticks", ticks, *flags)["hash"]

    built = play()
    (file,) = cache.rglob("*.ways")
    sound, written = file.read_bytes(), file.stat().st_mtime_ns
    assert play() == built
    assert file.stat().st_mtime_ns == written

    middle = len(sound) // 2
    file.write_bytes(sound[:middle] + bytes([sound[middle] ^ 1]) + sound[middle + 1 :])
    assert play() == built
    assert file.read_bytes() == sound

    fray.environment["XDG_CACHE_HOME"] = str(file)  # No folder can be made in a file.
    play("--save", "half.save", ticks=50)
    assert play("--load", "half.save") == built
