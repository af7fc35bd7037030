"""A game may go up to each limit. One past it, the message names the limit."""

import json

from boundaries import Limit, each_side_of, lua_list, match, try_limit
from entity_games import write_entity_game, write_level
from snippets import write_game
from sprite_files import svg

KIB, MIB = 1 << 10, 1 << 20


def declaring(make):
    def prepare(fray, size):
        write_game(fray, declare={"max_ticks": "1", **make(size)})
        return match()

    return prepare


def running(declare=None, write=write_game, top="", **bodies):
    """`N` is the size."""

    def prepare(fray, size):
        write(
            fray,
            f"local N = {size}\n{top}",
            declare={"max_ticks": "1", **(declare or {})},
            **bodies,
        )
        return match()

    return prepare


def with_entities(body, top="", **keywords):
    classes = "game.classes = { thing = {} }\n"
    return running(write=write_entity_game, top=classes + top, init=body, **keywords)


def entities_declaring(make):
    def prepare(fray, size):
        write_entity_game(fray, entities=make(size), ticks=1)
        return match()

    return prepare


def with_actors(make):
    def prepare(fray, size):
        fray.write("sample/actors.json", json.dumps(make(size)))
        write_entity_game(fray, entities='{ actors = { "actors.json" } }', ticks=1)
        return match()

    return prepare


def fields(count, kind="int"):
    return lua_list(f"field{i}: {kind}" for i in range(count))


def table_of(count, member):
    return "{" + ", ".join(f"name{i} = {member}" for i in range(count)) + "}"


def offering(**parts):
    members = ", ".join(f"{name} = {table}" for name, table in parts.items())
    return {"scripting": f"{{ {members} }}"}


def with_functions(fray, count):
    top = f'game.functions = {{}} for i = 0, {count - 1} do game.functions["name" .. i] = print end'
    write_game(fray, top, offering(functions=table_of(count, "{}")))
    return match()


def with_sprites(fray, count):
    for i in range(1, count + 1):
        fray.write(f"sample/{i}.svg", svg('width="4" height="4"'))
    return running(init='for i = 1, N do fray.precache(i .. ".svg") end')(fray, count)


LINK = "a_name_so_long_that_a_path_of_them_fills_a_whole_message"
NESTED = f"local value = {{}} for _ = 2, N do value = {{ {LINK} = value }} end"
CHAIN = {"types": f'{{ Link = {{ "{LINK}: Link?" }} }}', "player_state": f'{{ "{LINK}: Link?" }}'}

DECLARATIONS = {
    "seats": Limit(
        64, declaring(lambda n: {"players": f"{{ min = 2, max = {n} }}"}), "64", cheap=True
    ),
    "tick rate": Limit(1000, declaring(lambda n: {"tick_rate": n}), "..1000", cheap=True),
    "turn time": Limit(3600_000, declaring(lambda n: {"turn_ms": n}), "..3600000", cheap=True),
    "pace": Limit(60_000, declaring(lambda n: {"pace_ms": n}), "..60000", cheap=True),
    "types": Limit(
        256, declaring(lambda n: {"types": table_of(n, fields(1))}), "256 types", cheap=True
    ),
    "fields": Limit(1024, declaring(lambda n: {"player_state": fields(n)}), "to 1024", cheap=True),
    "a game's name": Limit(63, declaring(lambda n: {"name": f'"{"a" * n}"'}), "up to 62"),
    "a type's name": Limit(
        63, declaring(lambda n: {"types": f"{{ {'A' * n} = {fields(1)} }}"}), "62", cheap=True
    ),
    "a field's name": Limit(
        63,
        declaring(lambda n: {"options": lua_list(["a" * n + ": int"])}),
        "may have 63",
        cheap=True,
    ),
    "lists": Limit(4, declaring(lambda n: {"options": fields(1, "int" + "[]" * n)}), "4 deep"),
    "hooks": Limit(53, declaring(lambda n: offering(hooks=table_of(n, "{}"))), "may have 53"),
    "functions": Limit(256, with_functions, "may have 256"),
    "parameters": Limit(
        21, declaring(lambda n: offering(hooks=table_of(1, fields(n)))), "21 parameters"
    ),
    "rewind": Limit(10_000, entities_declaring(lambda n: f"{{ rewind_ms = {n} }}"), "10000"),
    "an entity's data": Limit(
        170, entities_declaring(lambda n: f"{{ fields = {fields(n, 'vector')} }}"), "4096"
    ),
    "actors": Limit(4096, with_actors(lambda n: {f"a{i}": {} for i in range(n)}), "4096"),
    "ancestors": Limit(
        32,
        with_actors(lambda n: {"a0": {}} | {f"a{i + 1}": {"extends": f"a{i}"} for i in range(n)}),
        "than 32",
        cheap=True,
    ),
    "an actor's name": Limit(63, with_actors(lambda n: {"a" * n: {}}), "to 63", cheap=True),
}

CALLS = {
    "JSON's text": Limit(4 * MIB, running(init='fray.parse_json((" "):rep(N - 1) .. 1)'), "4 MiB"),
    "written JSON's depth": Limit(64, running(init=NESTED + " fray.to_json(value)"), "64 "),
    "read JSON's depth": Limit(
        2048, running(init='fray.parse_json(("["):rep(N) .. ("]"):rep(N))'), "limit of 2048"
    ),
    "a range": Limit(1 << 22, running(init="table.move({}, 1, N, 2)"), "4194304"),
    "a tick's prints": Limit(16 * KIB, running(step='print(("x"):rep(N - 1))'), "16 KiB", status=0),
    "a message's depth": Limit(
        32, running(CHAIN, observe=NESTED + " return value"), "32 levels", cheap=True
    ),
    "a message's values": Limit(
        MIB - 1,
        running(
            {"player_state": '{ "all: int[]" }'},
            observe="local all = {} for i = 1, N do all[i] = 0 end return { all = all }",
        ),
        "1048576",
    ),
    "a message's text": Limit(
        16 * MIB,
        running(
            {"player_state": '{ "all: string" }'},
            observe='return { all = ("xxxx"):rep(N // 4) .. ("x"):rep(N % 4) }',
        ),
        "16 MiB",
    ),
    "items": Limit(65536, running(render="for _ = 1, N do scene:draw {} end"), "65536 items"),
    "a scene's number": Limit(
        2_000_000,
        running(render="scene:draw { position = { N, 0 } }"),
        "2000000, got 2000001",
        cheap=True,
    ),
    "a sent name": Limit(256, running(step='fray.send(nil, ("x"):rep(N))'), "256 bytes"),
    "pitch": Limit(16, running(step='fray.sound { name = "a.wav", pitch = N }'), "to 16"),
    "particles": Limit(
        1024, running(step="fray.particles { position = { 0, 0, 0 }, count = N }"), "1024"
    ),
    "their life": Limit(
        30, running(step="fray.particles { position = { 0, 0, 0 }, life = N }"), "to 30"
    ),
    "assets": Limit(4096, with_sprites, "4096 assets", status=0),
    "timers": Limit(16384, running(init="for _ = 1, N do fray.after(9, print) end"), "16384"),
    "listeners": Limit(4096, running(init='for _ = 1, N do fray.listen("a", print) end'), "4096"),
    "listeners that come and go": Limit(
        4096,
        running(
            init='for _ = 2, N do fray.listen("a", print) end '
            'for _ = 1, 9000 do fray.cancel(fray.listen("a", print)) end'
        ),
        "4096 listeners",
    ),
    "a wait": Limit(
        1_000_000, running(init="fray.after(N, print)"), "1000000 seconds, got 1000001"
    ),
    "steps": Limit(
        256,
        running(init="local all = {} for i = 1, N do all[i] = print end fray.sequence(all)"),
        "256 steps",
    ),
    "an event's name": Limit(63, running(init='fray.emit(("x"):rep(N))'), "63 bytes"),
    "events within events": Limit(
        32,
        running(
            top='local function again(_, n) if n < N then fray.emit("a", n + 1) end end '
            "game.listeners = { a = again }",
            init='fray.emit("a", 1)',
        ),
        "32 other",
    ),
    "entities": Limit(16384, with_entities('for _ = 4, N do fray.spawn("thing") end'), "16384"),
    "a coordinate": Limit(1_000_000, with_entities('fray.spawn("thing").x = N'), "1000000"),
    "a field's text": Limit(
        4096, with_entities('fray.spawn("thing").name = ("x"):rep(N)'), "at most 4096", cheap=True
    ),
}


def scripted(body):
    def prepare(fray, size):
        write_level(fray)
        write_entity_game(fray, entities='{ level = "first.tmj" }', ticks=12)
        fray.write("sample/first.lua", f'local fray, N = require("fray"), {size}\n{body}')
        return match()

    return prepare


def with_mods(name_for):
    def prepare(fray, size):
        write_entity_game(fray, ticks=1)
        return match(*(f"--mod={fray.write(f'{name}.lua', '')}" for name in name_for(size)))

    return prepare


def attaching(fray, count):
    scripts = [{"name": "script", "type": "string", "value": f"s{i}.lua"} for i in range(count)]
    things = [{"id": 1 + i, "type": "thing", "properties": [key]} for i, key in enumerate(scripts)]
    for key in scripts:
        fray.write(f"sample/{key['value']}", "")
    write_level(fray, things)
    write_entity_game(fray, "game.classes = { thing = {} }", '{ level = "first.tmj" }', ticks=1)
    return match()


def with_long_script(fray, size):
    command = scripted("")(fray, size)
    fray.write("sample/first.lua", "-" * size)
    return command


def requiring(fray, count):
    for i in range(2, count + 1):
        fray.write(f"sample/part{i}.lua", "")
    return scripted('for i = 2, N do require("part" .. i) end')(fray, count)


def extending(fray, count):
    write_game(fray)
    for i in range(1, count + 1):
        base = f"../game{i - 1}" if i > 1 else "../sample"
        fray.write(
            f"game{i}/game.json",
            json.dumps({"name": f"game{i}", "author": "Tests", "version": "1", "extends": base}),
        )
    return ["match", f"game{count}", "random", "random"]


SCRIPTS = {
    "mods": Limit(
        16, with_mods(lambda n: [f"mod{i}" for i in range(n)]), "16 mods", status=2, cheap=True
    ),
    "a mod's name": Limit(63, with_mods(lambda n: ["m" * n]), "63 bytes", status=2),
    "games beneath": Limit(7, extending, "7 others"),
    "scripts": Limit(32, attaching, "32 scripts", status=0),
    "a script's size": Limit(MIB, with_long_script, "1024 KiB", status=0),
    "a script's files": Limit(1024, requiring, "1024", status=0),
    "bindings": Limit(1024, scripted("for _ = 1, N do fray.on_stop(type) end"), "1024", status=0),
    "classes": Limit(256, scripted('for i = 1, N do fray.class("c" .. i, {}) end'), "256", 0),
    "mistakes": Limit(
        9,
        scripted("fray.on_tick(function() if fray.tick() < N then error('no') end end)"),
        "failed 10 times",
        status=0,
    ),
    "hooks within hooks": Limit(
        16,
        scripted(
            'local depth = 1 fray.class("a", { use = function(self) depth = depth + 1 '
            "if depth < N then fray.use(self) end end }) "
            'fray.on_start(function() fray.use(fray.spawn("a")) end)'
        ),
        "16 others",
        status=0,
    ),
    "a script's assets": Limit(
        512, scripted('for i = 1, N do fray.precache(i .. ".wav") end'), "name 512", status=0
    ),
}


@each_side_of(DECLARATIONS | CALLS | SCRIPTS)
def test_a_game_is_refused_only_past_a_limit_and_is_told_which(fray, limit, past):
    try_limit(fray, limit, past)
