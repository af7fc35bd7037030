"""The library functions that Fray replaces keep their meaning, and answer alike on any machine."""

import math
import random

import pytest
from snippets import cases, lua_string, prints_of


def test_pcall_and_xpcall_keep_their_meaning_for_ordinary_errors(fray):
    body = """
        print(pcall(function(...) return ... end, 1, nil, 3))
        print(pcall(error, "plain", 0))
        print(select(2, pcall(error, { code = 7 })).code)
        print(xpcall(function(a, b) return a + b end, print, 1, 2))
        print(xpcall(error, function(problem) return problem .. "!" end, "handled", 0))
    """
    assert prints_of(fray, body) == [
        ["true", "1", "nil", "3"],
        ["false", "plain"],
        ["7"],
        ["true", "3"],
        ["false", "handled!"],
    ]


def test_the_bounded_functions_keep_their_meaning(fray):
    body = """
        local list = { "a", "c" }
        table.insert(list, 2, "b")
        table.insert(list, "d")
        print(table.remove(list, 1), table.remove(list), table.remove({}), table.concat(list, "+"))
        print(table.concat(table.move({ 1, 2, 3 }, 1, 3, 2), "", 2, 4), ("ab"):rep(3, "-"))
        print(#("x"):rep(-1), ("%5.2f|%-3s|%q"):format(math.pi, "a", 1))
    """
    assert prints_of(fray, body) == [
        ["a", "d", "nil", "b+c"],
        ["123", "ab-ab-ab"],
        ["0", " 3.14|a  |1"],
    ]


@pytest.mark.parametrize("walk", ["pairs(map)", "next, map"])
def test_keys_come_as_rising_integers_then_strings_by_their_bytes(fray, walk):
    integers = [-(2**62), -3, 0, 1, 2, 3, 7, 10, 2**63 - 1]
    strings = ["", "10", "9", "B", "Z", "_", "a", "a\0", "ab", "b", "z" * 50, "é"]
    keys = [*map(str, integers), *map(lua_string, sorted(strings, key=str.encode))]
    entries = [f"[{key}] = {place}" for place, key in enumerate(keys)]
    random.Random(1).shuffle(entries)
    body = f"local map = {{ {', '.join(entries)} }} for _, place in {walk} do print(place) end"
    assert prints_of(fray, body) == [[str(place)] for place in range(len(keys))]


@pytest.mark.parametrize("walk", ["pairs(map)", "next, map"])
def test_keys_may_be_cleared_and_changed_during_a_walk(fray, walk):
    body = f"""
        local map = {{ 1, 2, 3, a = 4, b = 5, c = 6, [0.5] = 7, [true] = 8 }}
        for key, value in {walk} do
          print(value)
          map[key], map[2], map.b = nil, nil, nil
          if map.c then map.c = 60 end
        end
    """
    assert [value for (value,) in prints_of(fray, body)] == ["1", "3", "4", "60", "7", "8"]


@pytest.mark.parametrize("count", [0, 1, 2, 7, 500])
def test_sort_is_stable_like_pythons(fray, count):
    ranks = random.Random(count).choices(range(5), k=count)
    body = f"""
        local ranks, places = {{ {", ".join(map(str, ranks))} }}, {{}}
        for i = 1, #ranks do places[i] = i - 1 end
        table.sort(places, function(a, b) return ranks[a + 1] > ranks[b + 1] end)
        table.sort(ranks)
        print(table.concat(places, " "), table.concat(ranks, " "))
    """
    places = sorted(range(count), key=lambda place: -ranks[place])
    expected = [" ".join(map(str, numbers)) for numbers in (places, sorted(ranks))]
    assert prints_of(fray, body) == [expected]


@cases(
    ("expression", "reference", "low", "high"),
    {
        "sin": ("math.sin(x)", math.sin, -1000, 1000),
        "cos": ("math.cos(x)", math.cos, -1000, 1000),
        "tan": ("math.tan(x)", math.tan, -10, 10),
        "asin": ("math.asin(x)", math.asin, -1, 1),
        "acos": ("math.acos(x)", math.acos, -1, 1),
        "atan": ("math.atan(x)", math.atan, -50, 50),
        "atan of two": ("math.atan(x, -2)", lambda x: math.atan2(x, -2), -50, 50),
        "exp": ("math.exp(x)", math.exp, -700, 700),
        "log": ("math.log(x)", math.log, 0, 1e6),
        "log with a base": ("math.log(x, 10)", math.log10, 0, 1e6),
        "base": ("x ^ 1.7", lambda x: x**1.7, 0, 1e6),
        "power": ("1.5 ^ x", lambda x: 1.5**x, -500, 500),
    },
)
def test_maths_agrees_with_pythons_to_the_last_few_bits(fray, expression, reference, low, high):
    generator = random.Random(1)
    inputs = [generator.uniform(low, high) for _ in range(100)]
    listed = ", ".join(number.hex() for number in inputs)
    body = f'for _, x in ipairs({{ {listed} }}) do print(("%a"):format({expression})) end'
    for number, (text,) in zip(inputs, prints_of(fray, body), strict=True):
        assert abs(float.fromhex(text) - reference(number)) <= 4 * math.ulp(reference(number))


def test_maths_is_exact_where_authors_count_on_it(fray):
    body = "print(2 ^ 53 == 1 << 53, 10 ^ 15 == 1e15, (-3) ^ 3, 81 ^ 0.5, math.log(8, 2) == 3, "
    body += "math.log(1000, 10) == 3, math.sin(0), math.cos(0), math.exp(0))"
    expected = ["true", "true", "-27.0", "9.0", "true", "true", "0.0", "1.0", "1.0"]
    assert prints_of(fray, body) == [expected]


def test_random_covers_exactly_its_interval(fray):
    body = """
        local seen = {}
        for _ = 1, 300 do
          seen[math.random(3)], seen[math.random(-12, -10)] = true, true
          seen[math.floor(math.random() * 2) + 10] = true
        end
        for number in pairs(seen) do print(number) end
    """
    assert [int(text) for (text,) in prints_of(fray, body)] == [-12, -11, -10, 1, 2, 3, 10, 11]


def test_randomseed_does_not_replace_the_matchs_seed(fray):
    body = "print(math.random(1 << 40))"
    assert prints_of(fray, f"math.randomseed(42) {body}") == prints_of(fray, body)


@pytest.mark.parametrize("spelling", ["tostring(%s)", '("%%s"):format(%s)', '("%%g"):format(%s)'])
def test_a_nan_is_written_without_the_sign_that_its_processor_gave_it(fray, spelling):
    body = f"print({spelling % '0 / 0'}, {spelling % '-(0 / 0)'})"
    assert prints_of(fray, body) == [["nan", "nan"]]


def test_nothing_shows_the_sign_of_a_nan_which_a_save_does_not_keep(fray):
    body = """
        for _, nan in ipairs { 0 / 0, -(0 / 0), (string.unpack("d", ("\\255"):rep(8))) } do
          local _, why = pcall(fray.after, nan, print)
          print("" .. nan, table.concat { nan }, ("%f"):format(nan), string.len(nan), nan,
            ("%x"):format(("<i8"):unpack(("<d"):pack(nan))), why:match("%S+$"))
        end
    """
    assert prints_of(fray, body) == [["nan"] * 3 + ["3", "nan", "7ff8000000000000", "nan"]] * 3


def test_of_several_mistakes_a_pcall_always_hears_the_same(fray):
    body = """
        local wrong = {}
        for letter in ("zyxwvutsrqponmlkjihgfedcba"):gmatch(".") do wrong[letter:rep(9)] = 1 end
        for _, name in ipairs { "sound", "particles" } do
          print((select(2, pcall(fray[name], wrong)):match("'(%a+)'")))
        end
    """
    assert prints_of(fray, body) == [["aaaaaaaaa"]] * 2
