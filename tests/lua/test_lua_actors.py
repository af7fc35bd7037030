"""Actors: classes of entity that are defined in JSON."""

import json

from entity_games import said_by, thing, write_entity_game, write_level
from snippets import assert_blamed, cases, marked_place, messages, play, resume

ACTORS = """{
  "$comment": "Zoë's monsters",
  "chief": {
    "extends": "goblin",
    "health": 9,
    "gun": { "damage": 5 },
    "loot": ["crown"]
  },
  "goblin": {
    "extends": "enemy",
    "name": "Grüb",
    "size": [2, 4],
    "health": 3,
    "gun": { "damage": 2, "delay": 1.5 },
    "loot": ["coin", "bone"]
  },
  "player": { "health": 100 }
}
"""

TOP = """
    local function show(it)
      print(it.class, it.health, it.bounty, it.gun.damage, it.gun.delay, table.concat(it.loot, "+"))
    end
    game.classes = { enemy = { health = 2, bounty = 7, spawn = show } }
"""


def game(fray, actors=ACTORS, mod="{}", more="", traits='"bounty: int 0..99 = 1"'):
    """Writes the files, and returns the keywords that declare them."""
    (fray.folder / "sample").mkdir(exist_ok=True)
    content = actors if isinstance(actors, bytes) else actors.encode()
    (fray.folder / "sample/actors.json").write_bytes(content)
    fray.write("sample/more actors/Mod.JSON", mod)
    entities = f"""{{
        actors = {{ "actors.json", [[more actors\\Mod.JSON]] }},
        fields = {{ "health: int 0..100" }},
        traits = {{ "gun: Gun", "loot: string[]", {traits}
        }}, {more}
    }}"""
    types = '{ Gun = { "damage: int 1..9 = 1", "delay: float = 0.5" } }'
    return {"top": TOP, "entities": entities, "declare": {"types": types}}


def test_an_actor_inherits_fields_code_and_nested_traits(fray):
    init = """
        for _, name in ipairs { "enemy", "goblin", "chief" } do fray.spawn(name) end
        print(#fray.find { class = "goblin" }, fray.player(1).health)
    """
    assert said_by(fray, init=init, **game(fray)) == [
        "enemy 2 7 1 0.5 ",
        "goblin 3 7 2 1.5 coin+bone",
        "chief 9 7 5 1.5 crown",
        "2 100",
    ]


def test_a_definition_can_be_read_without_spawning_even_by_a_house_bot(fray):
    body = """
        fray.actor("chief").gun.damage = 0
        local chief = fray.actor("chief")
        show(chief)
        print(chief.extends, chief.name, chief.size.y, table.unpack(fray.actors("enemy")))
    """
    expected = ["chief 9 7 5 1.5 crown", "goblin Grüb 4.0 goblin chief"]
    assert said_by(fray, init=body, **game(fray)) == expected
    write_entity_game(fray, house='return { move = fray.actor("goblin").health }', **game(fray))
    assert fray.trace("sample", "house", "house")[0]["actions"][0] == {"move": 3}


def test_a_later_file_is_laid_over_and_null_takes_a_value_back(fray):
    mod = """{
        "goblin": { "gun": { "delay": 3 }, "bounty": 20 },
        "chief": { "health": null, "gun": { "damage": null } },
        "imp": { "extends": "goblin" }
    }"""
    init = 'fray.spawn("chief") fray.spawn("imp")'
    assert said_by(fray, init=init, **game(fray, mod=mod)) == [
        "chief 2 20 1 3.0 crown",
        "imp 3 20 2 3.0 coin+bone",
    ]


def test_one_entity_can_differ_from_its_class(fray):
    init = """
        fray.spawn("goblin", { health = 8, gun = { damage = 9 } }).loot[1] = "mud"
        fray.spawn("goblin")
    """
    assert said_by(fray, init=init, **game(fray)) == [
        "goblin 8 7 9 1.5 coin+bone",
        "goblin 3 7 2 1.5 coin+bone",
    ]


def level_with(fray, **properties):
    write_level(fray, [thing(4, "goblin", properties, point=True)], name="cave.tmj")
    return game(fray, more='level = "cave.tmj"')


def test_a_level_overrides_fields_and_traits(fray):
    keywords = level_with(fray, health=6, bounty=50, gun={"delay": 2}, loot='["key"]')
    assert said_by(fray, **keywords) == ["goblin 6 50 2 2.0 key"]
    fray.run("check", "sample")
    write_entity_game(fray, **level_with(fray, bounty=500))
    assert "cave.tmj: object 4, a goblin: bounty: expected int 0..99" in messages(fray, status=1)


@cases(
    ("old", "new", "line", "message"),
    {
        "a cycle": ('"enemy"', '"chief"', 4, "chief extends itself: chief -> goblin -> chief"),
        "no parent": ('"enemy"', '"enemmy"', 10, "no actor or class; did you mean 'enemy'?"),
        "two parents": ('"enemy"', '["enemy"]', 10, "goblin.extends: expected the name of one"),
        "a key twice": ('"health": 3', '"health": 3, "health": 4', 13, "duplicate object key"),
        "an actor twice": ('"player"', '"chief"', 17, "duplicate object key near '\"chief\"'"),
        "a trailing comma": ('"bone"]', '"bone"],', 16, "not JSON"),
        "no field": ('"health": 3', '"helth": 3', 13, "'helth'; did you mean 'health'?"),
        "no trait": ('"loot": ["coin"', '"lot": ["coin"', 15, "did you mean 'loot'?"),
        "no nested trait": ('"delay"', '\n"dely"', 15, "did you mean 'delay'?"),
        "a field's type": ('"health": 3', '"health": "3"', 13, "goblin.health: expected int"),
        "a vector": ("[2, 4]", "[2]", 12, "goblin.size: expected"),
        "a trait's range": (
            '"damage": 5',
            '"damage": 50',
            6,
            "chief.gun.damage: expected int 1..9",
        ),
        "a list's item": ('"bone"', "4", 15, "goblin.loot[1]: expected string"),
        "no definition": ('{ "health": 100 }', "100", 17, "player: expected an actor's definition"),
        "a class's parent": ('"health": 100', '"extends": "enemy"', 17, "cannot extend another"),
        "no object": (ACTORS, "[]", 1, "expected an object with a key for each actor"),
    },
)
def test_a_mistake_in_a_file_is_found_at_load_with_its_line(fray, old, new, line, message):
    write_entity_game(fray, **game(fray, ACTORS.replace(old, new)))
    said = messages(fray, status=1)
    assert said.startswith(f"fray: actors.json:{line}: "), said
    assert message in said


def test_heirs_cannot_multiply_a_large_definition_without_bound(fray):
    heirs = {f"heir{number}": {"extends": "hoard"} for number in range(200)}
    write_entity_game(fray, **game(fray, json.dumps({"hoard": {"loot": ["x" * 50_000]}, **heirs})))
    assert "each with what it inherits, may have 8 MiB" in messages(fray, status=1)


def test_a_mistake_is_blamed_on_the_file_that_made_it(fray):
    write_entity_game(fray, **game(fray, mod='{\n"goblin": {\n"health": -1}}'))
    assert "more actors/Mod.JSON:3: goblin.health: expected" in messages(fray, status=1)


@cases(
    ("init", "phrase"),
    {
        "no class": ("fray.actor('gobin')", "did you mean 'goblin'?"),
        "no trait": ("fray.spawn('goblin', { gun = { damge = 1 } })", "did you mean 'damage'?"),
        "a range": ("fray.spawn('goblin', { bounty = 100 })", "goblin.bounty: expected int 0..99"),
    },
)
def test_a_mistake_in_lua_is_blamed_on_its_line(fray, init, phrase):
    write_entity_game(fray, init=f"{init} -- here", **game(fray))
    assert_blamed(fray, phrase)


def test_a_trait_cannot_have_the_name_of_a_field(fray):
    write_entity_game(fray, **game(fray, traits='"origin: int" -- here'))
    assert f"{marked_place(fray)} in entities.traits" in messages(fray, status=1)


STEP = 'fray.set_score(1, #fray.spawn("chief").name + fray.actor("goblin").health)'


@cases("encoding", {name: name for name in ("utf-8-sig", "utf-16")})
def test_a_file_as_windows_saves_it_verifies_the_clean_files_replay(fray, encoding):
    write_entity_game(fray, step=STEP, **game(fray))
    clean = play(fray, "--record", "match.replay")
    game(fray, ACTORS.replace("\n", "\r\n").encode(encoding))
    assert play(fray) == clean
    assert "is verified" in fray.run("replay", "verify", "match.replay").stdout


def test_actors_are_rules_which_a_replay_hashes_and_a_savegame_carries(fray):
    write_entity_game(fray, step=STEP, **game(fray))
    straight = play(fray, "--record", "match.replay")
    play(fray, "--max-ticks", 2, "--save", "match.save")
    game(fray, ACTORS.replace('"health": 3', '"health": 4'))
    assert play(fray) != straight
    assert "actors.json" in fray.run("replay", "verify", "match.replay", status=1).stderr
    assert resume(fray, "match.save") == straight


def test_a_server_does_not_hand_out_actors(fray, serve):
    fray.write("sample/dot.svg", '<svg xmlns="http://www.w3.org/2000/svg"/>')
    write_entity_game(fray, render='scene:draw { id = "a", asset = "dot.svg" }', **game(fray))
    server = serve("--games", fray.folder)
    match = server.create("sample", ["random", "random"])
    assert server.wait_until_ended(match["id"])["status"] == "finished"
    root = f"/assets/{server.get('/api/games/sample')['version']}/"
    assert server.request("GET", root + "dot.svg").status == 200
    assert server.request("GET", root + "actors.json").status == 404
