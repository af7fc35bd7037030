"""fray.to_json writes what another library reads back."""

import json
import random

import pytest
from snippets import assert_blamed, cases, lua_string, prints_of, write_game

CHARACTERS = 'az"\\/<\0\t\n\x7fé€😀'


def random_text(dice):
    return "".join(dice.choices(CHARACTERS, k=dice.randrange(5)))


def random_value(dice, depth):
    kind = dice.randrange(7 if depth else 5)
    if kind == 5:
        return [random_value(dice, depth - 1) for _ in range(dice.randrange(4))]
    if kind == 6:
        return {random_text(dice): random_value(dice, depth - 1) for _ in range(dice.randrange(4))}
    number = dice.uniform(-1, 1) * 10.0 ** dice.randint(-300, 300)
    return [None, dice.random() < 0.5, dice.randrange(2**63), number, random_text(dice)][kind]


def as_lua(value):
    if isinstance(value, list):
        return "{" + ", ".join(map(as_lua, value)) + "}"
    if isinstance(value, dict):
        fields = ", ".join(f"[{as_lua(key)}] = {as_lua(item)}" for key, item in value.items())
        return "{" + fields + "}" if value else "fray.JSON_EMPTY_OBJECT"
    if isinstance(value, str):
        return lua_string(value)
    return "fray.JSON_NULL" if value is None else json.dumps(value)


def test_random_values_are_read_back_the_same(fray):
    dice = random.Random(1)
    values = [random_value(dice, 4) for _ in range(200)]
    calls = [f"print(fray.to_json({as_lua(value)}):byte(1, -1))" for value in values]
    written = []
    for part in range(0, len(values), 25):  # A tick's prints are limited.
        lines = prints_of(fray, "\n".join(calls[part : part + 25]))
        written += [json.loads(bytes(map(int, line))) for line in lines]
    assert written == values


@cases(
    ("value", "expected"),
    {
        "keys in order": ("{ b = 1, a = { 2.0, -0.5 } }", '{"a":[2,-0.5],"b":1}'),
        "an empty table": ("{ list = {} }", '{"list":[]}'),
        "nil": ("nil", "null"),
        "the least integer": ("math.mininteger", "-9223372036854775808"),
        "bytes that are not text": (r'"a\xffb"', r'"a\ufffdb"'),
    },
)
def test_json_has_one_spelling(fray, value, expected):
    assert prints_of(fray, f"print(fray.to_json({value}))") == [[expected]]


def test_the_constants_survive_a_save(fray):
    init = "state.kept = { fray.JSON_NULL, fray.JSON_EMPTY_OBJECT }"
    game = write_game(fray, init=init, step="print(fray.to_json(state.kept))")
    fray.match(game, "random", "random", "--max-ticks", 0, "--save", "saved")
    assert "[null,{}]" in fray.run("match", game, "random", "random", "--load", "saved").stderr


@pytest.mark.parametrize(
    ("value", "problem"),
    [
        ("{ a = { 1, 0 / 0 } }", "value.a[2]: expected a finite number"),
        ("{ print }", "value[1]: JSON cannot hold a function"),
        ("{ 1, nil, 3 }", "expected a list without gaps"),
        ("{ 1, a = 2 }", "only strings as keys"),
        ("{ [true] = 1, a = 2 }", "only strings as keys"),
        ("{ [{}] = 1 }", "only strings as keys"),
        ("(function(t) t.t = t return t end) {}", "hold itself"),
        ('("x"):rep(5 << 20)', "more than 4 MiB of JSON"),
    ],
)
def test_what_json_cannot_hold_is_blamed(fray, value, problem):
    write_game(fray, init=f"fray.to_json({value}) -- here")
    assert_blamed(fray, "fray.to_json: ", problem)
