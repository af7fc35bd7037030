"""Whole maps: sloppy ones, real ones and saved ones."""

import re

import pytest
from entity_maps import box, entity, map_of
from formats import CUES, read_replay
from harness import json_lines, shared
from map_warnings import HERE, warnings_of, warnings_on
from proving_ground import flags_of, place_of, rest, seats_of, spawn, thing
from toolchains import require_openarena
from worlds import openarena_maps, sample_maps

FAR = box((500, 500, 0), (564, 564, 64))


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
    ((first, *_, last),) = seats_of(json_lines((fray.folder / "trace.jsonl").read_text()))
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
    records = read_replay(fray, "a.replay").records(CUES)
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
