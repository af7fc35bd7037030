"""A game's memory and stack are bounded."""

import pytest
from harness import PROGRAM
from snippets import PLACES, assert_blamed, cases, marked_place, messages, play, write_game

# Repeating one byte at a time is so slow under the sanitizers that the timer could trip first.
HOG = 'local kept = {} while true do kept[#kept + 1] = ("x"):rep(4e3):rep(1e3) end -- here'
OVERRUN = "64 MiB of memory"
RECURSIVE_GSUB = 'local function dive() return (("x"):gsub("x", dive)) end -- here\ndive()'


def match_under_ulimit(fray, limit):
    command = f'ulimit {limit} && exec "$0" match sample random random --record match.replay'
    return fray.run("-c", command, PROGRAM, program="sh", status=1).stderr


@pytest.mark.parametrize("place", PLACES)
def test_a_hog_aborts_the_match_at_its_line(fray, place):
    write_game(fray, **{place: HOG})
    assert_blamed(fray, OVERRUN)


def test_a_house_bot_that_hogs_misses_its_turn(fray):
    write_game(fray, house=HOG)
    said = messages(fray, player="house")
    assert f"missed its turn: {marked_place(fray)} the game used more than its {OVERRUN}" in said


@cases(
    "body",
    {
        "doubling a string": 'local text = "x" while true do text = text .. text end -- here',
        "one long list": "local list = {} for i = 1, 1e9 do list[i] = i end -- here",
        "many tables": f"local chain while true do chain = {{ chain{', 1' * 100} }} end -- here",
        "one library call": 'local _ = ("x"):rep(100):gsub(".", ("y"):rep(4e3):rep(1e3)) -- here',
        "pcall": f"pcall(function()\n{HOG}\nend)\nfray.finish()",
        "xpcall": f"xpcall(function()\n{HOG}\nend, function() while true do end end)",
    },
)
def test_nothing_escapes_the_memory_cap(fray, body):
    write_game(fray, step=body)
    assert_blamed(fray, OVERRUN)


@pytest.mark.acceptance  # Under the sanitizers, the timer could trip first.
def test_many_small_tables_do_not_escape_the_memory_cap(fray):
    write_game(fray, step="local chain while true do chain = { chain, 1, 2, 3 } end -- here")
    assert_blamed(fray, OVERRUN)


@pytest.mark.acceptance  # The sanitizers cannot start under a limit on address space.
@cases(
    "item",
    {
        "text": '{ text = ("x"):rep(2e7) }',
        "points": '{ shape = "line", points = points }',
    },
)
def test_refused_items_do_not_pile_up_outside_the_cap(fray, item):
    render = f"""
        local points, point = {{}}, {{ 1, 2 }}
        for i = 1, 1e6 do points[i] = point end
        local item = {item}
        while true do pcall(scene.draw, scene, item) end
    """
    write_game(fray, render=render)
    assert "game.lua:" in match_under_ulimit(fray, "-v 300000")


def test_garbage_does_not_count(fray):
    write_game(
        fray,
        top='local ballast = ("x"):rep(3e4):rep(1e3)',
        step='for _ = 1, 15 do state.size = #ballast + #("z"):rep(2e3):rep(1e3) end',
    )
    assert play(fray)["end"] == "tick_limit"


def test_garbage_of_many_sizes_does_not_count(fray):
    step = """
        local kept, piece = {}, ("x"):rep(1000 + 100 * fray.tick())
        for i = 1, 3e7 // #piece do kept[i] = piece .. "y" end
    """
    write_game(fray, declare={"max_ticks": "8"}, step=step)
    assert play(fray)["end"] == "tick_limit"


# Calls that hold nothing fill the memory so slowly under the sanitizers that the timer may trip.
@pytest.mark.parametrize(
    "held", ['(piece .. "y")', pytest.param("1", marks=pytest.mark.acceptance)]
)
def test_endless_recursion_is_called_by_its_name(fray, held):
    step = f"local function dive() return {held} + dive() end -- here\ndive()"
    write_game(fray, top='local piece = ("x"):rep(3000)', step=step)
    assert_blamed(fray, "recursion")


def test_recursion_through_the_library_is_caught_under_a_small_stack(fray):
    write_game(fray, step=RECURSIVE_GSUB)
    assert f"{marked_place(fray)} C stack overflow" in match_under_ulimit(fray, "-S -s 256")


def test_a_small_stack_that_cannot_be_raised_is_explained(fray):
    write_game(fray, step=RECURSIVE_GSUB)
    assert "raise `ulimit -s`" in match_under_ulimit(fray, "-s 256")
