"""What a game may ask of a 3D level: traces, contents and sight, and sums on vectors."""

import math

from entity_games import write_entity_game
from entity_maps import GAP, box, entity, map_of, shown_by, wedge, write_3d_game
from pytest import approx
from snippets import cases, messages

CLASSES = """
game.classes = {
  body = { solid = "box", size = { 20, 20, 20 }, z = 50 },
  door = { solid = "part", movetype = "push" },
  trigger_once = { solid = "trigger", touch = function() end },
}
local function report(from, to, options)
  local trace = fray.trace(from, to, options)
  show(trace.entity and (trace.entity.name or trace.entity.class), trace.end_position.x)
end
"""


def test_a_trace_tells_what_it_met_and_how(fray):
    level = map_of(brushes=[wedge((100, -50, 0), (200, 50, 100))])
    init = """
    local trace = fray.trace({ 0, 0, 50 }, { 200, 0, 50 })
    show(trace.fraction, trace.normal, trace.contents & fray.CONTENTS_SOLID, trace.entity.class)
    report({ 0, 0, 50 }, { 200, 0, 50 }, { mins = { -5, -5, -10 }, maxs = { 5, 5, 10 } })
    report({ 0, 0, 50 }, { 99, 0, 50 })
    for _, to in ipairs { 9, -9 } do
      trace = fray.trace({ 0, 0, -8 }, { 0, 0, to })
      show(trace.starts_inside, trace.stuck, trace.fraction)
    end
    """
    slope, wide, free, leaving, stuck = shown_by(fray, level, CLASSES, init=init)
    half = math.sqrt(0.5)
    assert slope == approx([(150 - GAP / half) / 200, -half, 0, half, 1, "world"], abs=1e-4)
    assert wide == approx(["world", 135 - GAP / half], abs=1e-3)
    assert [free, leaving, stuck] == [["nil", 99], ["true", "false", 1], ["true", "true", 0]]


def test_a_trace_passes_triggers_what_it_ignores_and_what_its_mask_lacks(fray):
    level = map_of(
        entity("trigger_once", box((10, -9, 0), (20, 9, 99))),
        brushes=[box((400, -9, 0), (410, 9, 99), "clip"), box((500, -9, 0), (510, 9, 99))],
    )
    step = """
    local from, to = { 0, 0, 50 }, { 900, 0, 50 }
    local owner = fray.spawn("body", { name = "owner", x = 100 })
    local own = fray.spawn("body", { name = "own", x = 200, owner = owner })
    local other = fray.spawn("body", { name = "other", x = 300 })
    report(from, to)
    report(from, to, { ignore = owner })
    report(from, to, { ignore = own })
    other.x = 700
    report(from, to, { ignore = own })
    report(from, to, { ignore = own, mask = fray.MASK_PLAYER })
    owner:remove()
    report(from, to)
    report(from, to, { mask = fray.CONTENTS_SOLID })
    """
    said = shown_by(fray, level, CLASSES, ticks=1, step=step)
    assert [(name, round(x)) for name, x in said] == [
        ("owner", 90),
        ("other", 290),
        ("other", 290),
        ("world", 500),
        ("world", 400),
        ("own", 190),
        ("world", 500),
    ]


def test_a_trace_into_the_past_meets_bodies_and_doors_as_they_were_shown(fray):
    hinge = box((-1, 199, 49), (1, 201, 51), "origin")
    level = map_of(entity("door", box((-4, 200, 0), (4, 300, 99)), hinge, spin="0 180 0"))
    init = 'fray.spawn("body", { name = "runner", movetype = "fly", velocity_x = 200 })'
    step = """
    if fray.tick() == 9 then
      fray.spawn("body", { name = "new", x = -50 })
      for _, past in ipairs { { tick = 0 }, { tick = 4 }, { tick = 9 }, {} } do
        report({ -99, 0, 50 }, { 900, 0, 50 }, past)
      end
      for _, past in ipairs { { tick = 0 }, { tick = 5 }, {} } do
        report({ 99, 250, 50 }, { -99, 250, 50 }, past)
      end
    end
    """
    said = shown_by(fray, level, CLASSES, ticks=10, init=init, step=step)
    assert [(name, round(x)) for name, x in said] == [
        ("runner", -10),
        ("runner", 30),
        ("runner", 80),
        ("new", -60),
        ("door", 4),
        ("door", round(-50 + 4 * math.sqrt(2))),
        ("nil", -99),
    ]


def test_contents_and_sight_follow_doors_but_sight_passes_water_and_bodies(fray):
    level = map_of(
        entity("door", box((200, -50, 0), (210, 50, 99)), targetname="door"),
        brushes=[box((50, -50, 0), (99, 50, 99), "*lava")],
    )
    step = """
    fray.spawn("body", { x = 60 })
    local eye = { 0, 0, 50 }
    local both = fray.CONTENTS_LAVA | fray.CONTENTS_BODY
    local function sees(z) return fray.can_see(eye, { 150, 0, z }) end
    show(fray.contents_at(eye), fray.contents_at { 60, 0, 50 } == both)
    show(sees(50), sees(0), sees(-1))
    for _ = 1, 2 do
      show(fray.can_see(eye, { 300, 0, 50 }), fray.contents_at { 205, 0, 50 } & fray.CONTENTS_SOLID)
      named("door").z = 100
    end
    """
    assert shown_by(fray, level, CLASSES, ticks=1, step=step) == [
        [0, "true"],
        ["true", "true", "false"],
        ["false", 1],
        ["true", 0],
    ]


def test_vectors_have_products_and_convert_to_and_from_angles(fray):
    init = """
    local first, second = { 1, 2, 3 }, { 4, 5, 6 }
    show(fray.dot(first, second), fray.cross(first, second), fray.unit { 0, 3, 4 })
    show(fray.axes { 0, 90, 0 })
    show(fray.angles_of { 0, 2, 2 }, (fray.axes(fray.angles_of { 2, -3, 6 })) * 7)
    """
    assert shown_by(fray, map_of(), init=init) == [
        approx([32, -3, 6, -3, 0, 0.6, 0.8]),
        [0, 1, 0, -1, 0, 0, 0, 0, 1],
        approx([-45, 90, 0, 2, -3, 6]),
    ]


@cases(
    ("init", "phrase"),
    {
        "a trace": ("fray.trace({ 0, 0 }, { 1, 1 })", "trace needs a 3D level"),
        "a fall": ('fray.spawn("body", { movetype = "toss" })', "movetype needs a 3D level"),
    },
)
def test_a_trace_or_a_fall_without_a_3d_level_is_a_mistake(fray, init, phrase):
    write_entity_game(fray, CLASSES, init=init)
    assert phrase in messages(fray, status=1)


RAMP = "v 100 50 0\nv 0 100 50\nv 50 0 100\nf 1 2 3\n"  # It slants through its middle.
STATUES = """
game.classes.statue = { solid = "mesh", model = "ramp.obj" }
function game.start_frame()
  if fray.tick() == 2 then fray.precache("ramp.obj", { mesh = true }) end
end
"""


def test_a_mesh_is_a_box_with_one_warning_until_it_is_precached(fray):
    fray.write("sample/ramp.obj", RAMP)
    init = 'state.statue = fray.spawn("statue") fray.spawn("statue", { x = -500 })'
    step = """
    local statue = state.statue
    local middle = (statue.mins + statue.maxs) / 2
    local trace = fray.trace(middle + { 0, 0, 500 }, middle - { 0, 0, 500 })
    show(statue.size.z, trace.end_position.z - statue.mins.z)
    """
    said = shown_by(fray, map_of(), CLASSES + STATUES, ticks=3, init=init, step=step)
    assert said == [approx([100, top], abs=0.25) for top in (100, 100, 50)]
    warning = "a statue is traced as a box, as ramp.obj is not precached as a mesh"
    assert messages(fray).count(warning) == 1


WIDE_TRIANGLE = "v -99 0 -99\nv 99 0 -99\nv 0 0 99\nf 1 2 3\n"
ROOF = 'game.classes = { roof = { solid = "mesh", model = "wide.obj", size = { 2, 2, 2 } } }'


def test_a_mesh_is_met_as_soon_as_it_is_precached(fray):
    fray.write("sample/wide.obj", WIDE_TRIANGLE)
    step = """
    show(fray.trace({ 20, 0, 90 }, { 20, 0, -9 }).end_position.z)
    fray.precache("wide.obj", { mesh = true })
    show(fray.trace({ 20, 0, 90 }, { 20, 0, -9 }).end_position.z)
    """
    init = 'fray.spawn("roof", { z = 50 })'
    heights = shown_by(fray, map_of(), ROOF, ticks=1, init=init, step=step)
    assert [round(z) for (z,) in heights] == [0, 50]


def test_a_loaded_match_meets_the_meshes_that_were_precached_before_the_save(fray):
    fray.write("sample/wide.obj", WIDE_TRIANGLE)
    init = 'fray.precache("wide.obj", { mesh = true }) fray.spawn("roof", { z = 50 })'
    step = 'show(fray.trace({ 20, 0, 90 }, { 20, 0, -9 }).entity.class .. " is met")'
    write_3d_game(fray, map_of(), ROOF, ticks=3, init=init, step=step)
    messages(fray, "--max-ticks", 2, "--save", "a.save")
    loaded = fray.run("match", "sample", "random", "random", "--load", "a.save")
    assert "roof is met" in loaded.stderr


def test_a_replay_verifies_with_a_model_that_is_named_in_another_case(fray):
    fray.write("sample/wide.obj", WIDE_TRIANGLE)
    assert shown_by(fray, map_of(), init='show(fray.model("Wide.obj").missing)') == [["false"]]
    fray.run("replay", "verify", "match.replay")
