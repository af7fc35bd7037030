"""The same seed and actions give the same match, wherever and however it is played."""

import pytest
from harness import ROOT
from snippets import cases, play, write_game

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
