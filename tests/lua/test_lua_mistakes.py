"""A mistake gives its file and line, its path, and what was expected or the nearest name."""

import pytest
from snippets import assert_blamed, cases, marked_place, messages, play, source, write_game


@pytest.mark.parametrize(
    ("field", "value", "phrase"),
    [
        ("player_state", '{\n"a: int",\n"b: itn", -- here\n}', "did you mean 'int'"),
        ("player_state", '{ "a: int", "a: bool" } -- here', "'a' is declared twice"),
        ("player_action", '{ "move int" } -- here', "expected ':'"),
        ("player_action", '{ "move: int 5..1" } -- here', "the range is empty"),
        ("player_action", '{ "move: int 0..3 = 7" } -- here', "expected int 0..3, got 7"),
        ("player_action", '{ move = "int" } -- here', "player_action: expected a list"),
        ("player_action", "{ 5 } -- here", "player_action[1]: expected a string, got 5"),
        ("name", '"two words" -- here', "name: expected a letter"),
        ("players", "2 -- here", "players: expected { min = 2, max = 4 }, got 2"),
        ("players", "{ min = 3, max = 2 } -- here", "players.max: expected int 3..64, got 2"),
        ("teams", "3 -- here", "teams: expected int 0..2, got 3"),
        ("tick_rate", '"fast" -- here', "tick_rate: expected a whole number"),
        ("optoins", "{} -- here", "did you mean 'options'"),
        ("capabilities", '{ "comands" } -- here', "did you mean 'commands'"),
        ("colors", '{ "rde" } -- here', "did you mean 'red'"),
        ("types", '{\nWay = fray.enum { "up", "up" }, -- here\n}', "'up' is declared twice"),
        ("types", '{\nNode = { "next: Node" }, -- here\n}', "use 'Node?' or 'Node[]'"),
        ("types", '{\nPoint = {},\nLine = { "to: Piont" }, -- here\n}', "did you mean 'Point'"),
        ("controls", "{ keys = {\nArrowUp = { mvoe = 1 }, -- here\n} }", "did you mean 'move'"),
        ("controls", "{ keys = {\nw = { move = 9 }, -- here\n} }", "controls.keys.w.move"),
    ],
)
def test_a_mistake_in_the_declaration_is_blamed_on_its_line(fray, field, value, phrase):
    write_game(fray, declare={field: value})
    assert_blamed(fray, phrase)


@pytest.mark.parametrize("field", ["name", "players", "player_state", "player_action"])
def test_a_missing_field_is_blamed_on_the_declaration(fray, field):
    write_game(fray, declare={field: None})
    assert f"game.lua:2: {field}: expected" in messages(fray, status=1)


@pytest.mark.parametrize("function", ["init", "observe", "step"])
def test_a_missing_function_is_blamed_on_the_declaration(fray, function):
    write_game(fray, **{function: None})
    assert f"game.lua:2: game.{function}: expected a function" in messages(fray, status=1)


def test_a_file_that_does_not_return_its_game_is_told_to(fray):
    fray.write("sample/game.lua", source().replace("return game", "-- here"))
    assert_blamed(fray, "`return game`")


def test_an_option_that_needs_a_value_says_how_to_give_one(fray):
    write_game(fray, declare={"options": '{ "size: int 5..40" }'})
    assert "--set" in messages(fray, status=2)


@pytest.mark.parametrize(
    ("value", "phrase"),
    [
        ('{ count = "3" }', 'PlayerState.count: expected int, got the string "3"'),
        ("{ count = 1.5 }", "PlayerState.count: expected int, got 1.5"),
        ("{ count = 1 << 31 }", "PlayerState.count: expected int, got 2147483648"),
        ("{ cuont = 1 }", "did you mean 'count'"),
        ("{ units = { {}, { x = 10 } } }", "PlayerState.units[2].x: expected int 0..9, got 10"),
        ('{ units = { { way = "dwon" } } }', "did you mean 'down'"),
        ("{ units = { {}, {}, {} } }", "PlayerState.units: expected"),
        ("{ units = { [0] = {} } }", "a list counts from 1"),
        ("{ rows = { {}, { 1, nil, 3 } } }", "PlayerState.rows[2][2]: expected int, got nil"),
        ('{ name = "\\255" }', "PlayerState.name"),
        ("{ 1 }", "fields are named"),
        ("nil", "got nil"),
    ],
)
def test_a_state_that_breaks_its_declaration_is_blamed_on_its_return(fray, value, phrase):
    declare = {
        "types": '{ Way = fray.enum { "up", "down" }, Unit = { "x: int 0..9", "way: Way" } }',
        "player_state": '{ "count: int", "units: Unit[..2]", "rows: int[][]", "name: string" }',
    }
    observe = f"if seat == 2 and fray.tick() == 1 then\nreturn {value} -- here\nend\nreturn {{}}"
    write_game(fray, declare=declare, observe=observe)
    assert_blamed(fray, "game.observe", phrase)


def test_a_state_that_holds_itself_is_refused(fray):
    declare = {"types": '{ Node = { "next: Node?" } }', "player_state": '{ "next: Node?" }'}
    write_game(
        fray, declare=declare, observe="local node = {} node.next = node\nreturn node -- here"
    )
    assert_blamed(fray, "levels")


@pytest.mark.parametrize(
    ("place", "statement", "phrase"),
    [
        ("top", "local = 1", "near '='"),
        ("top", "function game.rendr() end", "did you mean 'render'"),
        ("top", "function game:render(state, scene) end", "dot"),
        ("top", "game.render = 5", "game.render: expected a function, got 5"),
        ("top", "math.random()", "math.random needs a match"),
        ("top", "local _ = fray.options.size", "fray.options needs a match"),
        ("legal", "return { {}, { move = 9 } }", "actions[2].move: expected int 0..3, got 9"),
        ("legal", "return { { mvoe = 1 } }", "did you mean 'move'"),
        ("legal", "return { move = 1 }", "expected PlayerAction[]"),
        ("legal", "return { 1 }", "actions[1]: expected PlayerAction, got 1"),
        ("waiting_for", "return { 1, 3 }", "seats[2]: expected int 1..2, got 3"),
        ("waiting_for", "return 1", "expected int[] 1..2, got 1"),
        ("waiting_for", "return { [2] = true }", "a list counts from 1"),
        ("render", "scene:draw { postion = { 1, 2 } }", "did you mean 'position'"),
        ("render", "scene:draw { position = { 1 } }", "position[2]: expected a number, got nil"),
        ("render", "scene:draw { position = { 0 / 0, 1 } }", "position: expected a number"),
        ("render", "scene:draw { layer = 1.5 }", "layer: expected a whole number, got 1.5"),
        ("render", 'scene:draw { shape = "cirle" }', "did you mean 'circle'"),
        ("render", 'scene:draw { shape = "line" }', "a line needs points"),
        ("render", 'scene:draw { color = "bleu" }', "did you mean 'blue'"),
        ("render", 'scene:draw { color = "#12" }', '"#rrggbb"'),
        ("render", 'scene:draw { text = "a", shape = "rect" }', "only one of"),
        ("render", "scene:draw { action = { move = 9 } }", "action.move: expected int 0..3"),
        ("render", 'for _ = 1, 2 do scene:draw { id = "a" } end', "two items have the id 'a'"),
        ("render", "while true do scene:draw {} end", "a scene may have"),
        ("render", "scene.draw {}", "scene:draw"),
        ("render", "scene:drow {}", "did you mean 'draw'"),
        ("render", "scene:grid(0, 1)", "a size above 0"),
        ("render", "fray.finish()", "cannot be called from render"),
        ("observe", "fray.set_score(1, 1)", "cannot be called from observe"),
        ("step", "fray.finish({ 1 })", "scores[2]: expected a number for each of the 2 seats"),
        ("step", "fray.finish({ 1, 2, 3 })", "each of the 2 seats, got more"),
        ("step", 'fray.finish("won")', "scores: expected a table"),
        ("step", "fray.finish({ 1, 0 / 0 })", "seat 2's score: expected a finite number"),
        ("step", "fray.set_score(3, 1)", "expected a seat from 1 to 2, got 3"),
        ("step", "fray.finsh()", "did you mean 'finish'"),
        ("step", "local _ = fray.options.szie", "did you mean 'size'"),
        ("step", 'fray.parse_json("{")', "not JSON"),
        ("step", "math.random(2, 1)", "interval is empty"),
        ("step", 'error("bare", 0)', "bare"),
        ("step", "error({})", "a table value"),
        ("step", "error(setmetatable({}, { __tostring = function() return 'odd' end }))", "odd"),
    ],
)
def test_a_mistake_in_the_code_is_blamed_on_its_line(fray, place, statement, phrase):
    write_game(fray, declare={"options": '{ "size: int = 3" }'}, **{place: f"{statement} -- here"})
    assert_blamed(fray, phrase)


def test_an_error_lists_its_callers(fray):
    fray.write("sample/helper.lua", "return function(unit)\nreturn unit.x\nend")
    write_game(fray, 'local helper = require("helper")', step="helper(nil) -- here")
    said = messages(fray, status=1)
    assert "helper.lua:2: attempt to index a nil value (local 'unit')" in said
    assert f"called from {marked_place(fray)[:-1]}\n" in said


def test_an_error_in_the_house_bot_is_a_miss_with_its_place(fray):
    write_game(fray, house='assert(fray.tick() ~= 1, "confused") -- here\nreturn {}')
    assert f"missed its turn: {marked_place(fray)} confused" in messages(fray, player="house")
    assert [player["missed"] for player in play(fray, player="house")["players"]] == [1, 1]


ENCODINGS = {
    "CRLF": lambda text: text.replace("\n", "\r\n").encode(),
    "BOM": lambda text: text.encode("utf-8-sig"),
    "UTF-16 LE": lambda text: ("\ufeff" + text.replace("\n", "\r\n")).encode("utf-16-le"),
    "UTF-16 without a mark": lambda text: text.encode("utf-16-le"),
    "UTF-16 BE": lambda text: ("\ufeff" + text).encode("utf-16-be"),
}


@cases("encode", ENCODINGS)
def test_a_files_encoding_changes_neither_the_hash_nor_the_lines(fray, encode):
    path = fray.folder / write_game(fray, init="state.text, state.f = [[é\n🐍]], function() end")
    path /= "game.lua"
    plain = play(fray)
    path.write_bytes(encode(path.read_text()))
    assert play(fray) == plain

    for mistake in ({"step": "error('x') -- here"}, {"declare": {"teams": "9 -- here"}}):
        write_game(fray, **mistake)
        place = marked_place(fray)
        path.write_bytes(encode(path.read_text()))
        assert place in messages(fray, status=1)
