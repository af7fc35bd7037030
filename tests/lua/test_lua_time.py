"""A game that does not return is stopped, with its place. Each loop costs a second."""

import pytest
from commands import children_seconds
from snippets import PLACES, assert_blamed, cases, marked_place, messages, play, write_game

LOOP = "while true do end -- here"
OVERRUN = "without returning"

ESCAPES = {
    "backtracking find": 'string.find(("a"):rep(300), ".-.-.-.-.-b") -- here',
    "quadratic gsub": 'local _ = ((" "):rep(500000) .. "x"):gsub("%s+$", "") -- here',
    "comparing long strings": """
        local first, second = ("x"):rep(1e4):rep(1e3), ("x"):rep(1e4):rep(1e3)
        while first == second do end -- here
    """,
    "joining long strings": """
        local text = ("x"):rep(1e6)
        while true do local _ = text .. text end -- here
    """,
    "pcall": "while true do pcall(function() while true do end end) end -- here",
    "xpcall's handler": "xpcall(error, function() while true do end end) -- here",
    "a closing method": f"""
        local _ <close> = setmetatable({{}}, {{ __close = function() while true do end end }})
        {LOOP}
    """,
    "printing": 'while true do print("again") end -- here',
}


def quick_or_not(place):
    return pytest.param(place, marks=[] if place in ("top", "step") else [pytest.mark.acceptance])


@pytest.mark.parametrize("place", list(map(quick_or_not, PLACES)))
def test_a_loop_aborts_the_match_at_its_line(fray, place):
    write_game(fray, **{place: LOOP})
    assert_blamed(fray, OVERRUN)


def test_a_house_bot_that_loops_misses_its_turns_and_the_match_goes_on(fray):
    write_game(fray, house=LOOP)
    done = fray.run("match", "sample", "house", "random", "--json")
    assert f"{marked_place(fray)} the game ran for over" in done.stderr
    assert '"end":"tick_limit"' in done.stdout
    assert '"missed":4' in done.stdout


@cases("body", ESCAPES)
def test_nothing_escapes_the_timer(fray, body):
    write_game(fray, step=body)
    assert_blamed(fray, OVERRUN)


@cases(
    ("statement", "function"),
    {
        "rep of nothing": ('string.rep("", 1e10)', "string.rep"),
        "rep as a method": ('local _ = ("x"):rep(1e10)', "string.rep"),
        "move": ("table.move({}, 1, 1e9, 2)", "table.move"),
        "concat": ('table.concat(endless, "", 1, 1e12)', "table.concat"),
        "insert with __len": ("table.insert(endless, 1, 0)", "table.insert"),
        "insert when sparse": ("table.insert(sparse, 1, 0)", "table.insert"),
        "remove": ("table.remove(endless, 1)", "table.remove"),
        "sort": ("table.sort(endless)", "table.sort"),
        "unpack": ("table.unpack({}, 1, 1e9)", "unpack"),
    },
)
def test_a_huge_range_is_refused_at_once(fray, statement, function):
    powers = ", ".join(f"[{2**power}] = 1" for power in range(41))
    top = f"""
        local endless = setmetatable({{}}, {{ __len = function() return 1 << 40 end }})
        local sparse = {{ {powers} }}
    """
    write_game(fray, top, step=f"{statement} -- here")
    assert_blamed(fray, function)


def test_the_time_limit_is_for_one_call_and_not_for_the_match(fray):
    write_game(fray, declare={"max_ticks": "150"}, step="for _ = 1, 2e6 do end")
    assert play(fray)["ticks"] == 150


@pytest.mark.acceptance
@cases(
    "bodies",
    {place: {place: LOOP} for place in PLACES}
    | {name: {"step": body} for name, body in ESCAPES.items()}
    | {"memory": {"step": "local chain while true do chain = { chain } end"}},
)
def test_a_runaway_match_is_aborted_within_two_seconds(fray, bodies):
    write_game(fray, **bodies)
    start = children_seconds()
    messages(fray, status=1)
    assert children_seconds() - start < 2


@pytest.mark.acceptance
def test_check_reports_a_loop_within_two_seconds(fray):
    write_game(fray, step=LOOP)
    start = children_seconds()
    fray.run("check", "sample", status=1)
    assert children_seconds() - start < 2
