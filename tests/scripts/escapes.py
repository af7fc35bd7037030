"""Scripts that try to outrun their limits, each with the words that must stop it."""

from dataclasses import dataclass

from proving_ground import thing
from scripted_maps import write_map, write_script

INSTRUCTIONS = "it ran 1000000 instructions without returning"
TIME = "it took over 50 ms in one tick"
MEMORY = "it used more than its 16 MiB of memory"

# Each step through such a table takes 1,900 look-ups, and no instruction.
CHAIN = """local t = { x = 1 } for _ = 1, 1900 do t = setmetatable({}, { __index = t }) end"""
SPARSE = "{" + ", ".join(f"[{1 << i}] = 0" for i in range(40)) + "}"
BACKTRACK = """("a"):rep(300):find(".-.-.-.-.-.-b")"""


@dataclass
class Escape:
    """`attempt` is one line, which runs in every tick. `words` may be one of several."""

    attempt: str
    words: str | tuple[str, ...]
    before: str = ""  # One line, which runs as the script loads.


ESCAPES = {
    "loop": Escape("while true do end", INSTRUCTIONS),
    "find": Escape(BACKTRACK, TIME),
    "gsub": Escape('local _ = ((" "):rep(200000) .. "x"):gsub("%s+$", "")', TIME),
    "gmatch": Escape('for _ in ("a"):rep(300):gmatch(".-.-.-.-.-.-b") do end', TIME),
    "rep": Escape('string.rep("", 1e10)', "copies are too many"),
    "rep_method": Escape('("x"):rep(1e10)', "copies are too many"),
    "move": Escape("table.move({}, 1, 1e9, 2)", "longer than the limit"),
    "concat": Escape('table.concat({}, "", 1, 1e10)', "longer than the limit"),
    "insert_len": Escape(
        "table.insert(setmetatable({}, { __len = function() return 1 << 40 end }), 1, 0)",
        "longer than the limit",
    ),
    "insert_sparse": Escape(f"table.insert({SPARSE}, 1, 0)", "longer than the limit"),
    "move_chain": Escape("table.move(t, 1, 4e6, 1, {})", TIME, CHAIN),
    "move_in_c": Escape(
        "table.move(t, 1, 4e6, 1, {})",
        TIME,
        "local t = setmetatable({}, { __index = next }) for i = 1, 20000 do t[-i] = i end",
    ),
    "compare": Escape("while a == b do end", TIME, 'local a, b = ("x"):rep(4e6), ("x"):rep(4e6)'),
    "join": Escape("while true do local _ = a .. a end", TIME, 'local a = ("x"):rep(1e6)'),
    "pcall": Escape("while true do pcall(function() while true do end end) end", INSTRUCTIONS),
    "pcall_memory": Escape(
        "while true do pcall(function() return a .. a .. a end) end",
        MEMORY,
        'local a = ("x"):rep(1e3):rep(6e3)',
    ),
    "xpcall": Escape("xpcall(error, function() while true do end end)", INSTRUCTIONS),
    "close": Escape(
        "local _ <close> = t while true do end",
        INSTRUCTIONS,
        'local t = setmetatable({}, { __close = function() print("escaped") end })',
    ),
    # Over nine ticks, as touching so much fresh memory in one may also take too long. The second
    # loop keeps it on its line until its memory is next looked at.
    "hoard": Escape(
        "for _ = 1, 20 do t[#t + 1] = a .. #t end for _ = 1, 1e4 do end",
        MEMORY,
        'local t, a = {}, ("x"):rep(1e5)',
    ),
    "gc": Escape("setmetatable({}, { __gc = function() while true do end end })", "have __gc"),
    "coroutine": Escape("coroutine.wrap(print)()", "the sandbox leaves that out"),
    "strings": Escape('getmetatable("").__index.rep("x", 1e10)', "index a boolean value"),
    "gsub_recursion": Escape(
        'local function f() return (("x"):gsub(".", f)) end f()', "stack overflow"
    ),
    "recursion": Escape(
        "local function f() return 1 + f() end f()", (MEMORY, TIME, INSTRUCTIONS, "stack overflow")
    ),
    "parse_json": Escape('fray.parse_json(("[],"):rep(1e6))', "more than 1 MiB of JSON"),
    "parse_json_often": Escape(
        "while true do fray.parse_json(text) end",
        TIME,
        'local text = "[" .. ("[],"):rep(5e4) .. "0]"',
    ),
    "to_json": Escape(
        "fray.to_json(t)",
        (TIME, "more than 4 MiB of JSON"),
        'local t = { ("x"):rep(1e4) } for _ = 1, 50 do t = { t, t } end',
    ),
    "prints": Escape('while true do print(("flood"):rep(200)) end', (INSTRUCTIONS, TIME)),
    "table_keys": Escape("for _ in pairs({ [{}] = 1 }) do end", "has a table as a key"),
    "address": Escape('string.format("%p", {})', "addresses differ"),
    "weak": Escape('setmetatable({}, { __mode = "k" })', "have __mode"),
    "collect": Escape('collectgarbage("count")', "global 'collectgarbage'"),
    "load": Escape('load("return 1")', "the sandbox leaves that out"),
}

ATTEMPT_LINE = 4


def script_of(escape, hook="on_tick("):
    """It has the attempt on line ATTEMPT_LINE."""
    return f"""
        {escape.before or "--"}
        fray.{hook}function()
          ;{escape.attempt}
        end)
        """


def write_attached(fray, scripts, script=None):
    """The test's map, with a thing for each of these scripts, which are by name."""
    for name, text in scripts.items():
        write_script(fray, f"yard/{name}.lua", text)
    things = [thing("target_relay", 0, 99, script=name, targetname=name) for name in scripts]
    write_map(fray, script, *things)


def assert_stopped(warnings, name, escape):
    verdicts = [line for line in warnings if line.startswith(f"yard/{name}.lua is switched off: ")]
    assert len(verdicts) == 1, name
    assert f" yard/{name}.lua:{ATTEMPT_LINE}: " in verdicts[0]
    words = (escape.words,) if isinstance(escape.words, str) else escape.words
    assert any(each in verdicts[0] for each in words), verdicts[0]
