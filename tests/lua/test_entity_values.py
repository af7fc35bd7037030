"""Entities as Lua values: their fields, their identity, and mistakes with them."""

import pytest
from entity_games import said_by, write_entity_game
from snippets import assert_blamed, cases, messages

FIELDS = """{ fields = {
    "health: int 0..100 = 30", "speed: float = 1.5", "title: string = 'Sir'", "note: string?",
    "angry: bool", "mood: Mood = sad", "aim: vector = 1 2", "target: entity",
} }""".replace("\n", " ")
TYPES = {"types": '{ Mood = fray.enum { "glad", "sad" } }'}
CLASSES = "game.classes = { imp = {} }"


def test_fields_start_from_the_declaration_then_the_class_then_the_instance(fray):
    said = said_by(
        fray,
        'game.classes = { imp = { speed = 2, health = 40, size = { 4, 6 }, cry = "eek" } }',
        entities=FIELDS,
        declare=TYPES,
        init="""
        local imp = fray.spawn("imp", { health = 50, origin = { 1, 2 }, y = 3, bag = { 7 } })
        print(imp.class, imp.health, imp.speed, imp.title, imp.note, imp.angry, imp.mood, imp.aim)
        print(imp.origin, imp.mins, imp.maxs, imp.size, imp.cry, imp.bag[1], imp.unheard_of)
        print(imp.target, imp.next_think, imp.frame, imp.seat, imp.movetype, imp.solid, imp.shape)
        """,
    )
    assert said == [
        "imp 50 2.0 Sir nil false sad (1.0, 2.0, 0.0)",
        "(1.0, 3.0, 0.0) (-2.0, -3.0, 0.0) (2.0, 3.0, 0.0) (4.0, 6.0, 0.0) eek 7 nil",
        "nil nil nil nil none not nil",
    ]


def test_an_entity_is_one_value_and_its_handle_never_means_another(fray):
    said = said_by(
        fray,
        CLASSES
        + """
        function game.start_frame(state)
          local imp = state.first
          if fray.tick() == 0 then
            local same = fray.find({ class = "imp" })[1]
            print(rawequal(same, imp), rawequal(fray.world().target, imp), imp)
            imp:remove()
          elseif fray.tick() == 1 then
            local second = fray.spawn("imp")
            print(second, imp, fray.exists(imp), fray.world().target, second.id == imp.id)
          end
        end
        """,
        entities=FIELDS,
        declare=TYPES,
        init='state.first = fray.spawn("imp") fray.world().target = state.first',
    )
    assert said == ["true true imp @3.1", "imp @3.2 removed entity @3.1 false nil false"]


def test_an_entity_is_gone_even_if_the_game_fails_to_hear_of_it(fray):
    top = CLASSES + ' function game.remove() error("deaf") end'
    init = 'state.imp = fray.spawn("imp", { bag = 1 }) print((pcall(state.imp.remove, state.imp)))'
    step = 'local heir = fray.spawn("imp") print(heir, heir.bag, heir == state.imp)'
    assert said_by(fray, top, init=init, step=step, ticks=1) == ["false", "imp @3.2 nil false"]


def test_a_class_lends_its_methods_and_an_entity_may_have_its_own_think(fray):
    said = said_by(
        fray,
        """
        game.classes = { imp = {
          think = function(self) self:greet("class") end,
          greet = function(self, whose) print(self.name, whose, fray.state().word) end,
        } }
        """,
        init="""
        state.word = "hello"
        local function own(self) self:greet("own") end
        fray.spawn("imp", { name = "a", next_think = 0 })
        fray.spawn("imp", { name = "b", next_think = 0, think = own })
        local mute = fray.spawn("imp", { name = "c", next_think = 0 })
        mute.think = nil
        print(mute.think)
        """,
    )
    assert said == ["nil", "a class hello", "b own hello"]


def test_a_class_extends_another_whatever_their_order(fray):
    top = """game.classes = {
        zombie = { layer = 1, opacity = 0.5, cry = "ugh", spawn = function(it) print(it.cry) end },
        mummy = { extends = "zombie", layer = 2 },
        king = { extends = "mummy", cry = "kneel" },
    }"""
    init = """local king = fray.spawn("king")
        fray.spawn("zombie")
        print(king.layer, king.opacity, #fray.find { class = "zombie" })
        print(#fray.find { class = "mummy" })"""
    assert said_by(fray, top, init=init) == ["kneel", "ugh", "2 0.5 2", "1"]


def test_a_new_sequence_starts_the_animation_anew_and_the_same_one_does_not(fray):
    top = """
    function game.start_frame()
      local world = fray.world()
      world.sequence = fray.tick() < 2 and "idle" or "walk"
      print(world.since)
    end
    """
    assert said_by(fray, top) == ["0", "0", "2", "2"]


def test_vectors_have_arithmetic(fray):
    init = """
    local v = fray.vector(3, 4)
    print(v.length, v + { 1, 1, 1 }, -v, 2 * v, v / 2, v - v == fray.vector(0, 0), v == {})
    """
    assert said_by(fray, init=init) == [
        "5.0 (4.0, 5.0, 1.0) (-3.0, -4.0, 0.0) (6.0, 8.0, 0.0) (1.5, 2.0, 0.0) true false"
    ]


def test_texts_stay_right_while_old_ones_are_cleared_out(fray):
    top = """
    game.classes = { imp = { name = "plain" } }
    function game.start_frame(state)
      assert(state.kept.name == "kept" and state.plain.name == "plain")
      assert(fray.tick() == 0 or fray.world().text == ("x"):rep(300) .. fray.tick() - 1)
      fray.world().text = ("x"):rep(300) .. fray.tick()
      if fray.tick() == 49 then print("sound") end
    end
    """
    init = 'state.kept, state.plain = fray.spawn("imp", { name = "kept" }), fray.spawn("imp")'
    assert said_by(fray, top, init=init, ticks=50) == ["sound"]


MISTAKES = {
    "reading a removed one": ("imp:remove() print(imp.bag)", "read 'bag' of an entity that has"),
    "setting a removed one": ("imp:remove() imp.x = 1", "set 'x' of an entity that has been"),
    "pointing at a removed one": ("imp:remove() fray.world().target = imp", "has been removed"),
    "an unknown class": ('fray.spawn("imps")', "no class 'imps'; did you mean 'imp'?"),
    "a second player": ('fray.spawn("player")', "only the engine makes a player"),
    "removing a player": ("fray.player(1):remove()", "cannot remove a player"),
    "a range": ("imp.health = 101", "health: expected int 0..100, got 101"),
    "a type": ('imp.speed = "fast"', "speed: expected float"),
    "an enum": ('imp.movetype = "flys"', "did you mean 'fly'?"),
    "no number": ("imp.origin = { 0 / 0, 1 }", "origin: expected numbers from -1000000"),
    "a colour": ('imp.color = "redd"', "did you mean 'red'?"),
    "a fixed field": ('imp.class = "imp"', "class cannot be changed"),
    "a part of a vector": ("imp.origin.x = 1", "a vector is a copy"),
    "another engine's spelling": ("imp.nextthink = 1", "did you mean 'next_think'?"),
    "an item's word": ('fray.spawn("imp", { position = { 1, 2 } })', "did you mean 'origin'?"),
    "no function": ("imp.think = 3", "think: expected a function or nil, got 3"),
    "a dot": ("imp.remove()", "entity:remove: expected an entity, got nil"),
    "a search's key": ('fray.find({ clas = "imp" })', "did you mean 'class'?"),
    "a search's field": ('fray.find({ field = "helth", value = 1 })', "did you mean 'health'?"),
    "a missing level": ('fray.change_level("gone.tmj")', "gone.tmj"),
    "too many": ('while true do fray.spawn("imp") end', "a match may have 16384 entities"),
}


@cases("line, phrase", MISTAKES)
def test_a_mistake_with_an_entity_is_blamed_on_its_line(fray, line, phrase):
    init = f'local imp = fray.spawn("imp", {{ bag = 1 }})\n{line} -- here'
    write_entity_game(fray, CLASSES, FIELDS, declare=TYPES, init=init)
    assert_blamed(fray, phrase)


def test_a_mistake_in_a_spawn_function_names_its_line_and_its_caller(fray):
    top = """
    game.classes = { imp = { spawn = function(self)
      self.x = self.unset + 1 -- here
    end } }
    """
    write_entity_game(fray, top, init='fray.spawn("imp")')
    assert_blamed(fray, "attempt to perform arithmetic", "called from game.lua:")


def test_entities_that_spawn_each_other_without_end_abort_the_match(fray):
    top = 'game.classes = { imp = { spawn = function() fray.spawn("imp") end } }'
    write_entity_game(fray, top, init='fray.spawn("imp")')
    assert "stack overflow" in messages(fray, status=1)


def test_a_function_that_only_looks_cannot_change_an_entity(fray):
    write_entity_game(fray, observe="fray.player(seat).x = 1 -- here")
    assert_blamed(fray, "an entity cannot be changed from observe")


def test_a_house_bot_cannot_see_the_entities(fray):
    write_entity_game(fray, house="fray.find()")
    assert "fray.find cannot be called from house" in messages(fray, player="house")


def test_the_game_hears_of_its_own_failure(fray):
    top = """
    function game.start_frame() error("broken") end
    function game.shutdown(_, reason) print("shutdown", reason) end
    """
    write_entity_game(fray, top)
    assert "shutdown\tfailed" in messages(fray, status=1)


DECLARATIONS = {
    "a list": ({"entities": '{ fields = { "bag: int[]" } } -- here'}, "", "expected bool, int"),
    "a taken name": ({"entities": '{ fields = { "layer: int" } } -- here'}, "", "'layer' already"),
    "no default": ({"entities": '{ fields = { "a: int 1..3" } } -- here'}, "", "give it a default"),
    "a setting": ({"entities": "{ feilds = {} } -- here"}, "", "did you mean 'fields'?"),
    "a parameter": ({"entities": '{ spawn_parameters = { "owner" } } -- here'}, "", "outlast"),
    "no capability": ({"capabilities": None, "entities": "{} -- here"}, "", "needs capabilities"),
    "a class's value": ({}, 'game.classes = { imp = { solid = "yes" } } -- here', "no value 'yes'"),
    "no such parent": ({}, 'game.classes = { imp = { extends = "elf" } } -- here', "extends 'elf'"),
    "a circle": ({}, 'game.classes = { imp = { extends = "imp" } } -- here', "in a circle"),
    "a built-in parent": ({}, 'game.classes = { imp = { extends = "world" } } -- here', "extended"),
    "a call's name": ({}, "function game.pre_thnik() end -- here", "did you mean 'pre_think'?"),
    "a client's field": (
        {},
        'function game.client_fields() return { "player.colour" } end -- here',
        "did you mean 'color'?",
    ),
}


@cases("declare, top, phrase", DECLARATIONS)
def test_a_wrong_declaration_is_blamed_on_its_line(fray, declare, top, phrase):
    write_entity_game(fray, top, declare=declare)
    assert_blamed(fray, phrase)


def test_a_file_that_is_required_late_cannot_use_an_entity(fray):
    fray.write("sample/late.lua", "return imp.x -- here")
    write_entity_game(fray, CLASSES, init='imp = fray.spawn("imp") require("late")')
    assert_blamed(fray, "an entity needs a match", name="late.lua")


def test_reading_a_vector_runs_none_of_the_games_lua(fray):
    init = """
        local imp = fray.spawn("imp", { origin = { 3, 4 } })
        print(#fray.find { class = "imp", point = imp })
        local query = { class = ("x"):rep(1e3):rep(1e2) }
        query.point = setmetatable({}, { __index = function()
          query.class = nil
          for _ = 1, 20 do local _ = ("y"):rep(1e3):rep(1e2) end
          return 1
        end })
        print(select(2, pcall(fray.find, query)))
    """
    assert said_by(fray, CLASSES, init=init) == ["1", "point[1]: expected a number, got nil"]


def test_a_declaration_that_changes_itself_while_it_is_read_does_no_harm(fray):
    top = """
        game.classes = { [("z"):rep(1e3):rep(1e2)] = {} }
        game.classes.imp = setmetatable({}, { __index = function()
          rawset(game.classes, ("z"):rep(1e3):rep(1e2), nil)
          for _ = 1, 20 do local _ = ("y"):rep(1e3):rep(1e2) end
        end })
    """
    assert said_by(fray, top, init='print(fray.spawn("imp").class)') == ["imp"]


@pytest.mark.acceptance
def test_what_the_engine_takes_for_a_game_in_one_tick_is_bounded(fray):
    entities = """{ traits = { "motto: string = ''" } }"""
    init = """
        local motto = ("x"):rep(1e3):rep(1e3)
        for _ = 1, 400 do fray.spawn("imp", { motto = motto }):remove() end -- here
    """
    write_entity_game(fray, CLASSES, entities, init=init)
    assert_blamed(fray, "64 MiB of memory")
