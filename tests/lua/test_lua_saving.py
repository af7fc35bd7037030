"""A match that is saved and loaded ends as one that is played straight through."""

import pytest
from snippets import cases, messages, play, resume, write_game

TICKS = 4

# Each game asserts what it relies on, so a wrong load shows even if it hashes like the right one.
GAMES = {
    "shared tables and cycles": {
        "init": """
            local shared = { owner = state }
            state.first, state.second, shared.itself = shared, { shared }, shared
        """,
        "step": """
            assert(state.first == state.second[1] and state.first.itself.owner == state)
            table.insert(state.first, actions[1].move)
        """,
    },
    "numbers, strings and keys": {
        "top": """
            local function values()
              return { 1, 1.0, -0.0, 0.1, math.mininteger, math.maxinteger, 2 ^ 63, -math.huge,
                false, "", "\\0\\255", [0] = 0, [-1] = 1, [0.5] = 2, [true] = 3, [false] = 4,
                ["1"] = 5, [1 << 40] = 6 }
            end
        """,
        "init": "state.values, state.nan = values(), 0 / 0",
        "step": """
            for key, value in pairs(values()) do
              assert(state.values[key] == value and tostring(state.values[key]) == tostring(value))
            end
            assert(state.nan ~= state.nan)
        """,
    },
    "a deep chain": {
        "init": "for depth = 1, 20000 do state.chain = { depth, state.chain } end",
        "step": """
            local link, length = state.chain, 0
            while link do link, length = link[2], length + 1 end
            assert(length == 20000)
        """,
    },
    "classes": {
        "top": """
            local Piece = {}
            Piece.__index = Piece
            function Piece:advance(by) self.place = self.place + by * self.speed end
            local Rook = setmetatable({ speed = 5 }, Piece)
            Rook.__index = Rook
        """,
        "init": "state.rook = setmetatable({ place = 0 }, Rook)",
        "step": "assert(getmetatable(state.rook) == Rook) state.rook:advance(actions[1].move)",
    },
    "a metatable made during the match": {
        "init": "state.counts = setmetatable({}, { __index = function() return 0 end })",
        "step": "state.counts[actions[1].move] = state.counts[actions[1].move] + 1",
    },
    "a mode added later": {
        "top": "local meta = {}",
        "init": 'state.kept, state.meta = setmetatable({ {} }, meta), meta meta.__mode = "v"',
        "step": "assert(state.kept[1])",
    },
    "constants compared by identity": {
        "top": """
            local NORTH, SOUTH = { 0, -1 }, { 0, 1 }
            local OPPOSITE = { [NORTH] = SOUTH, [SOUTH] = NORTH }
        """,
        "init": "state.heading, state.round, state.options = NORTH, math.floor, match.options",
        "step": """
            assert(state.heading == (fray.tick() % 2 == 0 and NORTH or SOUTH))
            assert(state.round == math.floor and state.options == fray.options)
            state.heading = OPPOSITE[state.heading]
        """,
    },
    "a table of the file's that the state changes": {
        "top": "local BOARD = { 1, 2, 3, 4, 5, spare = true }",
        "init": "state.board = BOARD",
        "step": """
            assert(#state.board == 5 - fray.tick() and (fray.tick() == 0 or not BOARD.spare))
            table.remove(state.board)
            state.board.spare = nil
        """,
    },
    "closures that share an upvalue": {
        "top": """
            local function counter()
              local count = 0
              local function add(by) count = count + by end
              return { add = add, get = function() return count end }
            end
        """,
        "init": "state.ones, state.tens = counter(), counter()",
        "step": """
            assert(state.ones.get() == fray.tick() and state.tens.get() == 10 * fray.tick())
            state.ones.add(1)
            state.tens.add(10)
        """,
    },
    "closures that recurse and make closures": {
        "top": "local STEP = { size = 2 }",
        "init": """
            local function after(total)
              return function()
                state.think = after(math.max(total + STEP.size, 0.5, #"constant" - 99))
                return total
              end
            end
            state.think = after(0)
        """,
        "step": "assert(state.think() == 2 * fray.tick())",
    },
    "chance and scores": {
        "step": """
            state[#state + 1] = math.random(1000)
            fray.set_score(fray.tick() % 2 + 1, math.random() + actions[2].move)
            if #state == 4 then fray.finish(nil, "four draws") end
        """,
    },
    "house bots' memory": {
        "house": """
            local total = 0
            memory.add = memory.add or function(by) total = total + by return total end
            memory[#memory + 1] = math.random(100)
            return { move = (memory.add(memory[#memory]) + #memory) % 4 }
        """,
        "step": "state[#state + 1] = { actions[1].move, actions[2].move }",
    },
}


@cases("snippets", GAMES)
def test_a_match_saved_and_loaded_at_every_tick_ends_the_same(fray, snippets):
    write_game(fray, **snippets)
    straight = play(fray, player="house")
    assert straight["ticks"] == TICKS
    play(fray, "--max-ticks", 0, "--save", "match.save", player="house")
    for tick in range(1, TICKS + 1):
        resumed = resume(
            fray, "match.save", "--max-ticks", tick, "--save", "match.save", player="house"
        )
    assert resumed == straight


@cases(
    ("init", "path"),
    {
        "gmatch": ('state.words = { list = { ("a b"):gmatch("%a") } }', "state.words.list[1]"),
        "pairs": ("state.walk = pairs({})", "state.walk"),
        "table key": ("state.units = { {}, { seen = { [{}] = true } } }", "state.units[2].seen"),
        "function key": ("state[print] = 1", "state"),
        "upvalue": (
            "local walk = pairs({}) state.think = function() return walk end",
            "state.think (its local walk)",
        ),
    },
)
def test_what_cannot_be_saved_is_named_by_its_path(fray, init, path):
    write_game(fray, init=init)
    assert f"{path} cannot be saved" in messages(fray, "--save", "match.save", status=1)
    assert not (fray.folder / "match.save").exists()


def test_what_a_house_bot_cannot_save_is_named_by_its_path(fray):
    write_game(fray, house="memory.plan = { pairs({}) } return {}")
    said = messages(fray, "--save", "match.save", player="house", status=1)
    assert "memory.plan[1] cannot be saved" in said


@pytest.mark.parametrize("change", ["new rules", "syntax error", "a file gone"])
def test_a_savegame_carries_the_sources_that_it_needs(fray, change):
    helper = "return function(sum) return function(by) sum = sum + by return sum end end"
    fray.write("sample/adder.lua", helper)
    top, init = 'local adder = require("adder")', "state.add = adder(0)"
    write_game(fray, top, init=init, step="state.sum = state.add(actions[1].move + 1)")
    straight = play(fray)
    play(fray, "--max-ticks", 2, "--save", "match.save")
    if change == "a file gone":
        (fray.folder / "sample/adder.lua").unlink()
    else:
        write_game(fray, step="state.sum = " + ("0" if change == "new rules" else "= 0"))
    assert resume(fray, "match.save") == straight


def test_a_savegame_keeps_the_options(fray):
    write_game(fray, declare={"options": '{ "size: int = 3" }'}, step="state.n = fray.options.size")
    play(fray, "--set", "size=9", "--max-ticks", 2, "--save", "match.save")
    assert resume(fray, "match.save") == play(fray, "--set", "size=9") != play(fray)


@pytest.mark.parametrize("damage", ["cut short", "a changed byte", "empty"])
def test_a_damaged_savegame_is_refused(fray, damage):
    write_game(fray, **GAMES["classes"])
    play(fray, "--max-ticks", 2, "--save", "match.save")
    path = fray.folder / "match.save"
    saved = bytearray(path.read_bytes())
    saved[len(saved) // 2] ^= 1
    path.write_bytes(saved[: {"cut short": len(saved) // 2, "empty": 0}.get(damage)])
    done = fray.run("match", "sample", "random", "random", "--load", "match.save", status=1)
    assert "match.save" in done.stderr
