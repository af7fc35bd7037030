"""Whole maps: sloppy ones, real ones, saved ones, and the editor's list of their classes."""

import json
import re

import pytest
from entity_maps import box, entity, map_of
from formats import CUES, Replay
from harness import ROOT, shared
from proving_ground import flags_of, place_of, rest, spawn, thing
from toolchains import require_openarena
from worlds import openarena_maps, sample_maps

ARENA = ROOT / "games/arena"
CONFIGURATION = json.loads((ARENA / "trenchbroom/GameConfig.cfg").read_text())
HERE = box((-32, -32, 0), (32, 32, 64))
FAR = box((500, 500, 0), (564, 564, 64))


def warnings_of(fray, *flags, player=None):
    """By default the player rests, and so asks for no graph of the map's ways."""
    player = player or fray.moves("rest.jsonl", rest(60))
    done = fray.run("match", "arena", player, "--max-ticks", 60, *flags)
    return [line.split("warning: ")[1] for line in done.stderr.splitlines() if "warning: " in line]


def warnings_on(fray, *things, flags=(), player=None):
    fray.write("test.map", map_of(spawn(0, 0), *things))
    said = warnings_of(fray, "--set", "map=test.map", *flags, player=player)
    return [line for line in said if "texture" not in line]


def read_definitions():
    """Each class's kind, its heading, and its own keys with their defaults."""
    text = (ARENA / "trenchbroom" / CONFIGURATION["entities"]["definitions"][0]).read_text()
    _, *blocks = re.sub(r"(?m)^//.*", "", text).split("@")
    classes = {}
    for block in blocks:
        kind, heading, name, body = re.fullmatch(
            r'(\w+)Class ([^=]*)= (\w+)(?: : "[^"]+")?\s\[(.*)\]\s*', block, re.DOTALL
        ).groups()
        keys = re.findall(r'(?m)^\t(\w+)\(\w+\) : "[^"]+"(?: : "?([\d.]+)"?)?$', body)
        assert name not in classes
        assert all(base in classes for base in re.findall(r"base\((\w+)\)", heading))
        classes[name] = (kind, heading, dict(keys))
    return {name: each for name, each in classes.items() if each[0] != "Base"}


def read_actors():
    """Those that mappers place, each with what it inherits."""
    actors = {}
    for file in ("items", "map"):
        for name, own in json.loads((ARENA / f"actors/{file}.json").read_text()).items():
            if not re.fullmatch(r"\$.*|item|quake3_.*", name):
                actors[name] = actors.get(own.get("extends"), {}) | own
    return actors


def test_the_editor_has_every_class_with_the_games_defaults_and_models():
    definitions = read_definitions()
    in_code = re.findall(r'"((?:info|team_CTF)_\w+)"', (ARENA / "classes.c").read_text())
    assert len(in_code) > 5
    assert {*read_actors(), *in_code} <= set(definitions)
    for name, actor in read_actors().items():
        _, heading, keys = definitions[name]
        defaults = {key: float(default) for key, default in keys.items() if default}
        assert defaults == {key: actor[key] for key in keys if key in actor}, name
        assert "".join(re.findall(r'model\("(.*)"\)', heading)) == actor.get("model", ""), name


def every_class(**keys):
    definitions = read_definitions()
    del definitions["worldspawn"]
    return [
        entity(name, HERE, **keys) if kind == "Solid" else thing(name, 0, 0, 100, **keys)
        for name, (kind, _, _) in definitions.items()
    ]


def test_the_game_knows_every_class_of_the_editors(fray):
    path = thing("path_corner", 0, 0, 200, targetname="path", target="path")
    assert warnings_on(fray, path, *every_class(target="path")) == []


NUMBERS = ["speed", "wait", "delay", "dmg", "random", "lip", "height", "phase", "count", "t_width"]


@pytest.mark.parametrize(
    "keys",
    [
        dict.fromkeys(NUMBERS, "1e308") | {"movetype": "walk", "next_think": 0, "owner": "all"},
        dict.fromkeys(NUMBERS, -10000) | {"model": "no.mdl", "solid": "mesh", "killtarget": "all"},
        dict.fromkeys(NUMBERS, 0.001) | {"spawnflags": 2047, "leader": "all", "health": 1},
    ],
)
def test_no_keys_abort_a_match_in_which_everything_targets_everything(fray, keys):
    start = thing("trigger_always", 0, 0, wait=0.1, target="all")
    things = every_class(targetname="all", target="all", **keys)
    flags = ("--save", "end.save", "--record", "all.replay")
    warnings_on(fray, start, *things, flags=flags, player="random")
    assert fray.match("arena", "random", "--load", "end.save", "--max-ticks", 63)["ticks"] == 63


def test_each_mistake_in_a_map_is_named_with_its_line(fray):
    mistakes = {
        "rocket is left out, as only the game makes one": thing("rocket", 0, 0),
        "sensor is left out, as only the game makes one": thing("sensor", 0, 0),
        "func_door is left out, as it has no brushes": thing("func_door", 0, 0),
        "func_button has a target that is nothing's targetname": entity(
            "func_button", FAR, target="typo"
        ),
        "trigger_teleport does nothing, as it has no target": entity("trigger_teleport", HERE),
        "trigger_push does nothing, as its target is not above it": entity(
            "trigger_push", HERE, target="low"
        ),
        "func_train stays where it is, as its target is no path_corner": entity(
            "func_train", FAR, target="low"
        ),
        "trigger_relay sets off too much, so some targets are skipped: do they lead round in a"
        " circle? At most 32 may be used in a chain": thing(
            "trigger_relay", 0, 0, targetname="loop", target="loop"
        ),
    }
    sound = [
        thing("info_notnull", 0, 0, 8, targetname="low"),
        thing("trigger_always", 0, 0, target="loop"),
        thing("target_speaker", 0, 0, targetname="speaker"),
        entity("trigger_once", HERE, target="speaker"),
        *[thing(name, 0, 0) for name in ("monster_ogre", "team_CTF_redflag", "ambient_drip")],
    ]
    said = warnings_on(fray, *mistakes.values(), *sound)
    text = (fray.folder / "test.map").read_text()
    lines = [text[: text.index(each)].count("\n") + 1 for each in mistakes.values()]
    assert [each.split("test.map:")[1] for each in said] == [
        f"{line}: this {complaint}" for line, complaint in zip(lines, mistakes, strict=True)
    ]


def test_delays_that_multiply_are_cut_short(fray):
    relays = [thing("trigger_relay", 0, 0, targetname="a", target="a", delay=0.02)] * 3
    (said,) = warnings_on(fray, thing("trigger_always", 0, 0, target="a"), *relays)
    assert "sets off too much" in said
    assert "At most 256 may be delayed at once" in said


def test_a_savegame_keeps_a_half_open_door_and_a_pending_delay(fray):
    things = [
        spawn(0, 0, 64),
        entity("func_door", HERE, angle=-1, speed=56, wait=-1, targetname="door"),
        entity("trigger_once", box((-8, -8, 64), (8, 8, 80)), target="go"),
        thing("trigger_relay", 0, 0, targetname="go", target="door"),
        thing("trigger_relay", 0, 0, targetname="go", target="give", delay=1),
        thing("target_give", 0, 0, targetname="give", target="armor"),
        thing("item_armor_combat", 0, 0, targetname="armor"),
    ]
    flags = flags_of({"map": fray.write("test.map", map_of(*things)), "act_every": 30})
    player = fray.moves("rest.jsonl", rest(4))
    whole = fray.match("arena", player, "--max-ticks", 90, *flags)
    fray.match("arena", player, "--max-ticks", 30, "--save", "half.save", *flags)
    rest_flags = ("--load", "half.save", "--max-ticks", 90, "--trace", "trace.jsonl")
    assert fray.match("arena", player, *rest_flags)["hash"] == whole["hash"]
    lines = (fray.folder / "trace.jsonl").read_text().splitlines()
    first, *_, last = (json.loads(line)["states"][0] for line in lines)
    assert (place_of(first)[2] - 24, first["armor"]) == pytest.approx((64 + 28, 0), abs=1)
    assert (place_of(last)[2] - 24, last["armor"]) == pytest.approx((64 + 56, 50), abs=0.1)


def test_messages_reach_their_readers_and_parts_are_heard(fray):
    things = [
        *[spawn(0, 0, 64), spawn(500, 0)],
        entity("func_door", HERE, angle=-1, speed=560, message="Shut", targetname="door"),
        entity("trigger_secret", box((-8, -8, 64), (8, 8, 80)), target="go", delay=0.1),
        thing("trigger_counter", 0, 0, count=3, targetname="go"),
        thing("target_print", 0, 0, targetname="go", message="Yours", spawnflags=4),
        thing("target_print", 0, 0, targetname="go", message='To \\"all\\"'),
        thing("trigger_relay", 0, 0, targetname="go", target="door"),
    ]
    flags = ("--set", "map=" + fray.write("test.map", map_of(*things)), "--record", "a.replay")
    players = [fray.moves("rest.jsonl", rest(10))] * 2
    states = fray.trace("arena", *players, "--max-ticks", 30, *flags)[0]["states"]
    finder, other = sorted((1, 2), key=lambda seat: states[seat - 1]["origin"]["x"])
    records = Replay((fray.folder / "a.replay").read_bytes()).records(CUES)
    cues = [cue for record in records for cue in record.value]
    lines = [(seat, text) for _, seat, name, text in cues if name == "message"]
    assert [text for seat, text in lines if seat == finder] == [
        "Shut",
        "You have found a secret",
        "2 more to go",
        "Yours",
        'To "all"',
    ]
    assert [text for seat, text in lines if seat == other] == ['To "all"']
    sounds = [name for kind, _, name, _ in cues if kind == "sound" and "door" in name]
    assert sounds == ["sounds/door_start.wav", "sounds/door_stop.wav"]


def cell(x):
    """Three walls that cannot be jumped, with the opening to the south."""
    sides = [(x - 64, 128, x - 48, 256), (x + 48, 128, x + 64, 256), (x - 64, 256, x + 64, 272)]
    return [box((x0, y0, 0), (x1, y1, 128)) for x0, y0, x1, y1 in sides]


def test_bots_are_told_which_ways_lead_on(fray):
    def shut(class_name, x, **keys):
        return entity(class_name, box((x - 48, 128, 0), (x + 48, 144, 128)), angle=-1, **keys)

    def mat(class_name, x, y, **keys):
        return entity(class_name, box((x - 32, y - 32, 0), (x + 32, y + 32, 16)), **keys)

    cells = range(-400, 401, 160)
    things = [
        spawn(0, 0),
        *[thing("ammo_slugs", x, 200) for x in cells],
        shut("func_door", -400),
        shut("func_door", -240, targetname="remote"),
        *[
            shut("func_door", -80, targetname="near"),
            mat("trigger_multiple", -80, 90, target="near"),
        ],
        shut("func_wall", 80),
        entity("trigger_hurt", box((192, 128, 0), (288, 256, 128)), dmg=999),
        *[shut("func_wall", 400), mat("trigger_teleport", 400, 0, target="in")],
        thing("info_teleport_destination", 400, 165, 0, targetname="in"),
        entity("trigger_teleport", box((352, 250, 0), (448, 256, 16)), target="out"),
        thing("info_teleport_destination", 200, 0, 0, targetname="out"),
        *[thing("ammo_slugs", x, -300, 224) for x in (-300, 300)],
        entity("func_plat", box((-364, -200, 184), (-236, -104, 200)), height=192),
        mat("trigger_push", 300, -50, target="apex"),
        thing("target_position", 300, -200, 300, targetname="apex"),
    ]
    towers = [box((x - 64, -400, 0), (x + 64, -200, 200)) for x in (-300, 300)]
    floor = box((-480, -416, -16), (480, 288, 0))
    world = entity("worldspawn", floor, *towers, *(wall for x in cells for wall in cell(x)))
    flags = flags_of({"map": fray.write("test.map", "".join([world, *things])), "report": "true"})
    log = fray.run("match", "arena", "house", "--max-ticks", 1, *flags).stderr
    assert re.findall(r"unreachable: ammo_slugs at (\S+)", log) == ["-240", "80", "240"]


@pytest.mark.acceptance
def test_real_maps_start_with_no_warning_but_for_their_own_mistakes(fray):
    sets = {require_openarena(): openarena_maps(), shared("samples/librequake"): sample_maps()}
    said = [
        warning
        for folder, names in sets.items()
        for name in names
        for warning in warnings_of(fray, "--mount", folder, "--set", f"map={name}")
    ]
    assert said == [
        f"maps/ce1m7.bsp, entity {number}: this {name} has a target that is nothing's targetname"
        for number, name in [(27, "func_door"), (28, "func_door"), (32, "trigger_changelevel")]
    ]
