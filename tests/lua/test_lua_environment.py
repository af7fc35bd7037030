"""What a game can reach, and what it cannot."""

import pytest
from snippets import assert_blamed, cases, messages, printed, prints_of, write_game

# Lua 5.4's manual, less all that reaches outside the match or differs between runs.
LIBRARIES = {
    "_G": "_G _VERSION assert error getmetatable ipairs math next pairs pcall print rawequal "
    "rawget rawlen rawset require select setmetatable string table tonumber tostring type utf8 "
    "xpcall",
    "math": "abs acos asin atan ceil cos deg exp floor fmod huge log max maxinteger min mininteger "
    "modf pi rad random randomseed sin sqrt tan tointeger type ult",
    "string": "byte char find format gmatch gsub len lower match pack packsize rep reverse sub "
    "unpack upper",
    "table": "concat insert move pack remove sort unpack",
    "utf8": "char charpattern codepoint codes len offset",
    "fray": "CONTENTS_BODY CONTENTS_CLIP CONTENTS_LADDER CONTENTS_LAVA CONTENTS_OPAQUE"
    " CONTENTS_SKY CONTENTS_SLICK CONTENTS_SLIME CONTENTS_SOLID CONTENTS_WATER JSON_EMPTY_OBJECT"
    " JSON_NULL MASK_LIQUID MASK_PLAYER MASK_SHOT MOVE_TYPE_BOUNCE MOVE_TYPE_FLY MOVE_TYPE_NONE"
    " MOVE_TYPE_PUSH MOVE_TYPE_SPECTATE MOVE_TYPE_TOSS MOVE_TYPE_WALK SOLID_BOX SOLID_MESH"
    " SOLID_NOT SOLID_PART SOLID_TRIGGER actor actors after angles_of axes can_see cancel"
    " change_level check_level contents_at cross declare_passage dot emit enum every exists find"
    " find_path finish force_retouch game has_page hook is_hooked is_safe_to_run level"
    " listen loading model"
    " options parse_json particles pending player players precache present random_place returning"
    " score send sequence server_flags set_score set_server_flags sound spawn sprite state steer"
    " stride_toward team tick time time_left to_json trace travel_time unit use vector world",
}


@pytest.mark.parametrize("library", LIBRARIES)
def test_a_library_has_exactly_the_allowed_names(fray, library):
    names = prints_of(fray, f"for name in pairs({library}) do print(name) end")
    assert [name for (name,) in names] == LIBRARIES[library].split()


def test_string_methods_are_the_curated_functions_and_their_metatable_is_hidden(fray):
    body = 'print(getmetatable(""), ("").rep == string.rep, ("").dump, ("10") + 1)'
    assert prints_of(fray, body) == [["false", "true", "nil", "11"]]


@cases(
    ("statement", "phrase"),
    {
        "finalizer": ("setmetatable({}, { __gc = function() while true do end end })", "__gc"),
        "weak table": ('setmetatable({}, { __mode = "v" })', "__mode"),
        "collector": ("collectgarbage()", "'collectgarbage'); the sandbox leaves that out"),
        "coroutine": ("coroutine.wrap(print)()", "global 'coroutine'"),
        "load": ('load("return 1")', "global 'load'"),
        "clock": ("os.time()", "global 'os'"),
        "address": ('string.format("%p", {})', "%p"),
        "address by method": ('local _ = ("%d%% %-8p"):format(1, {})', "%p"),
        "pairs of table keys": ("for _ in pairs({ [{}] = 1 }) do end", "a table as a key"),
        "next of function keys": ("next({ [print] = 1 })", "a function as a key"),
        "the fray module's metatable": ("setmetatable(fray, {})", "protected metatable"),
    },
)
def test_what_would_differ_between_runs_is_refused_at_its_line(fray, statement, phrase):
    write_game(fray, step=f"{statement} -- here")
    assert_blamed(fray, phrase)


def test_a_mode_or_finalizer_added_later_has_no_effect(fray):
    body = """
        local meta = {}
        local weak = setmetatable({}, meta)
        local doomed = setmetatable({}, meta)
        meta.__mode, meta.__gc = "kv", function() print("finalized") end
        weak[1], doomed = {}, nil
        for i = 1, 200 do local _ = ("x"):rep(1000):rep(100) .. i end
        print(type(weak[1]), meta.__mode)
    """
    assert prints_of(fray, body) == [["table", "kv"]]


def test_no_text_holds_an_address(fray):
    body = """
        local named = setmetatable({}, { __name = "Thing" })
        local shown = setmetatable({}, { __tostring = function() return "shown" end })
        for _, value in ipairs({ {}, print, function() end, named, shown }) do
          print(value, tostring(value), ("%d%% %s"):format(1, value))
        end
    """
    texts = ["table", "function", "function", "table", "shown"]
    assert prints_of(fray, body) == [[text, text, f"1% {text}"] for text in texts]


def test_a_house_bot_shares_no_variable_with_the_match(fray):
    write_game(
        fray,
        top="local secret = 'unset'",
        declare={"max_ticks": "1"},
        init="secret = 'dealt'",
        house="print(secret, leaked) leaked = true return {}",
        step="print(secret, leaked)",
    )
    assert printed(messages(fray, player="house")) == [["unset", "nil"], ["dealt", "nil"]]


@pytest.mark.parametrize("ending", ["", "error('broken')", "while true do end", "grow('x')"])
def test_each_match_of_a_series_starts_from_a_pristine_vm(fray, ending):
    write_game(
        fray,
        top="local count, seen = 0, {}\nlocal function grow(text) return grow(text .. text) end",
        init="""
            print(count, #seen, marker, math.pi // 1, string.extra, game.extra)
            count, seen[1], marker, math.pi, string.extra, game.extra = 1, 1, 1, 4, 1, 1
        """,
        step=ending,
    )
    done = fray.run(
        "match", "sample", "random", "random", "--matches", 2, "--jobs", 1, status=int(bool(ending))
    )
    assert printed(done.stderr) == [["0", "0", "nil", "3.0", "nil", "nil"]] * 2
