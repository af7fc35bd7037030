"""Entities from data: a level's objects, actors, and going from level to level."""

import json

from entity_games import Reference, said_by, thing, write_entity_game, write_level
from snippets import cases, messages

ENTITIES = """{ level = "first.tmj", actors = { "actors.json" }, spawn_parameters = { "title" },
  fields = { "health: int 0..100 = 1", "target: entity", "title: string", "aim: vector" } }
""".replace("\n", " ")

CLASSES = """
game.classes = { enemy = { health = 10, size = { 4, 4 }, spawn = function(self)
  print(self.class, self.name, self.health, self.origin, self.size, self.target, self.aim.y)
end } }
"""

ACTORS = {
    "goblin": {"extends": "enemy", "health": 20, "aim": [0, 1]},
    "chief": {"extends": "goblin", "size": [8, 8]},
}


def write_actors(fray, actors=ACTORS):
    fray.write("sample/actors.json", json.dumps(actors, indent=1))


def test_objects_become_entities_and_their_properties_override_the_class(fray):
    write_actors(fray)
    objects = [
        thing(1, "enemy", {"target": Reference(4)}, x=10, y=20, width=6, height=2, name="guard"),
        thing(2, "", x=1),
        thing(3, "chief", x=5, y=5, point=True),
        thing(4, "goblin", {"health": 33, "aim": "3, 4"}, point=True),
    ]
    write_level(fray, objects, properties={"title": "Cellar", "music": "none"})
    step = """
    print(fray.world().title, #fray.find({ class = "goblin" }), #fray.find({ class = "enemy" }))
    """
    assert said_by(fray, CLASSES, entities=ENTITIES, step=step, ticks=1) == [
        "enemy guard 10 (13.0, 21.0, 0.0) (6.0, 2.0, 0.0) goblin @5.1 0.0",
        "chief nil 20 (5.0, 5.0, 0.0) (8.0, 8.0, 0.0) nil 1.0",
        "goblin nil 33 (0.0, 0.0, 0.0) (4.0, 4.0, 0.0) nil 4.0",
        "Cellar 2 3",
    ]


def test_an_unknown_class_is_left_out_with_one_warning(fray):
    write_actors(fray)
    write_level(fray, [thing(1, "gobblin"), thing(2, "gobblin")])
    (warning,) = said_by(fray, CLASSES, entities=ENTITIES)
    assert "first.tmj" in warning
    assert "no class 'gobblin'; did you mean 'goblin'?" in warning


PROPERTIES = {
    "unknown": ({"helth": 3}, "no field 'helth'; did you mean 'health'?"),
    "out of range": ({"health": 300}, "health: expected int 0..100, got 300"),
    "no vector": ({"aim": "north"}, "aim: expected two or three numbers"),
    "no entity": ({"target": Reference(9)}, "target: object 9 is no entity"),
}


@cases("properties, phrase", PROPERTIES)
def test_a_wrong_property_is_refused_with_its_object(fray, properties, phrase):
    write_actors(fray)
    write_level(fray, [thing(7, "goblin", properties)])
    write_entity_game(fray, CLASSES, ENTITIES)
    said = messages(fray, status=1)
    assert "first.tmj: object 7, a goblin: " in said
    assert phrase in said


def test_a_wrong_value_of_an_actor_is_refused_with_its_line_when_the_game_loads(fray):
    write_actors(fray, {"goblin": {"extends": "enemy", "health": -1}})
    write_entity_game(fray, CLASSES, ENTITIES)
    said = messages(fray, status=1)
    assert said.startswith("fray: actors.json:4: goblin.health: expected int 0..100, got -1")


def test_the_map_option_picks_the_first_level(fray):
    write_level(fray, name="other.tmj")
    write_entity_game(
        fray,
        entities='{ level = "first.tmj" }',
        declare={"options": '{ "map: string" }'},
        init="print(match.level)",
    )
    assert "other.tmj" in messages(fray, "--set", "map=other.tmj")


def test_only_the_flags_and_spawn_parameters_reach_the_next_level(fray):
    write_actors(fray)
    write_level(fray, [thing(1, "goblin")])
    write_level(fray, name="second.tmj")
    top = """
    local hidden = 0
    game.classes = { enemy = {} }
    game.listeners = { ping = function() print("heard") end }
    function game.start_frame(state)
      local player = fray.player(1)
      print(state.level, hidden, player.title, player.health, player.bag, #fray.find())
      fray.emit("ping")
      if fray.tick() == 0 then
        hidden, player.title, player.health, player.bag = 1, "Dame", 50, {}
        fray.after(0.1, function() print("too late") end)
        fray.set_score(1, 4)
        fray.set_server_flags(6)
        fray.change_level("second.tmj")
      end
    end
    """
    init = "state.level = match.level .. match.server_flags"
    assert said_by(fray, top, entities=ENTITIES, init=init, ticks=2) == [
        *("first.tmj0 0  1 nil 4", "heard"),
        *("second.tmj6 0 Dame 1 nil 3", "heard"),
    ]
    assert "verified" in fray.run("replay", "verify", "match.replay").stdout
    assert fray.match("sample", "random", "random")["players"][0]["score"] == 4
