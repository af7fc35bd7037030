"""The same seed and actions give the same match, wherever and however it is played."""

import math
import random

import pytest
from harness import ROOT
from snippets import cases, play, prints_of, write_game

EVERYTHING = {
    "declare": {"max_ticks": "30"},
    "init": """
        state.weights = {}
        for name in ("ash birch cedar elm fir hazel oak pine"):gmatch("%a+") do
          state.weights[name] = math.random()
        end
    """,
    "step": """
        local names, carried = {}, actions[1].move - actions[2].move
        for name, weight in pairs(state.weights) do
          carried = math.sin(carried * 100) + (weight + 1) ^ 1.7 + math.log(weight + 2)
          state.weights[name] = math.exp(math.cos(carried)) * math.random()
          names[#names + 1] = name
        end
        table.sort(names, function(first, second) return #first < #second end)
        state.story = (state.story or "") .. names[math.random(#names)] .. next(state.weights)
    """,
    "observe": "return { count = math.random(100) }",
    "render": "scene:draw { shape = 'rect', position = { math.random(), math.random() } }",
    "house": "return { move = (view.count + math.random(0, 3)) % 4 }",
}

# Recorded once. If it changes, so has every stored replay's hash.
PINNED_HASH = "37e953c1b29d0ba5"


def test_a_match_has_its_pinned_hash(fray):
    write_game(fray, **EVERYTHING)
    assert play(fray, player="house")["hash"] == PINNED_HASH


def test_the_optimised_build_agrees(fray):
    write_game(fray, **EVERYTHING)
    assert play(fray, program=ROOT / "build/fray") == play(fray)


def test_a_series_gives_the_matches_that_separate_processes_do(fray):
    arguments = [write_game(fray, **EVERYTHING), "house", "random", "--seed"]
    alone = [fray.match(*arguments, seed) for seed in ("1", "1/2", "1/3", "1/4")]
    assert len({result["hash"] for result in alone}) == 4
    for jobs in (1, 2):
        assert fray.matches(*arguments, "1", "--matches", 4, "--jobs", jobs) == alone


@pytest.mark.parametrize("player", ["house", "random"])
@pytest.mark.parametrize("flag", ["--record", "--trace", "--save"])
def test_watching_a_match_does_not_change_it(fray, player, flag):
    write_game(fray, **EVERYTHING)
    assert play(fray, flag, "file", player=player) == play(fray, player=player)


def test_the_hash_depends_on_the_actions_and_not_on_who_chose_them(fray):
    write_game(fray, **EVERYTHING)
    lines = fray.trace("sample", "house", "random", "--seed", 1)[:-1]
    players = [
        fray.moves(f"{seat}.jsonl", [line["actions"][seat] for line in lines]) for seat in (0, 1)
    ]
    original = fray.match("sample", "house", "random", "--seed", 1)["hash"]
    assert fray.match("sample", *players, "--seed", 1)["hash"] == original
    assert fray.match("sample", *reversed(players), "--seed", 1)["hash"] != original


def test_the_hash_does_not_depend_on_how_a_table_was_built(fray):
    write_game(fray, init="state.list, state.a, state.b = { 1, 2, 3 }, 1, 2")
    direct = play(fray)
    roundabout = """
        state.b, state.gone, state.a, state.list = 2, 0, 1, {}
        for i = 50, 1, -1 do state.list[i] = i end
        for i = 4, 50 do state.list[i], state.gone = nil, nil end
    """
    write_game(fray, init=roundabout)
    assert play(fray) == direct


@cases(
    ("first", "second"),
    {
        "integer and float": ("1", "1.0"),
        "number and string": ("1", '"1"'),
        "false and nil": ("false", "nil"),
        "shared and equal": ("{ shared, shared }", "{ shared, {} }"),
        "metatable": ("{}", "setmetatable({}, {})"),
    },
)
def test_the_hash_tells_states_apart(fray, first, second):
    hashes = set()
    for value in (first, second):
        write_game(fray, init=f"local shared = {{}} state.value = {value}")
        hashes.add(play(fray)["hash"])
    assert len(hashes) == 2


def lua_string(text):
    return '"' + "".join(f"\\{byte:03}" for byte in text.encode()) + '"'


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
