"""What entities do in time and space: thinking, moving, touching, and being found."""

from entity_games import said_by, write_level

CLASSES = """
local function touch(self, other) print(fray.tick(), "touch", self.name, other.name) end
game.classes = {
  box = { solid = "box", size = { 2, 2 }, movetype = "fly" },
  sensor = { solid = "trigger", size = { 2, 2 }, movetype = "fly", touch = touch },
  ball = { solid = "box", size = { 2, 2 }, movetype = "fly", blocked = function(self, other, trace)
    print(fray.tick(), other.class, trace.fraction, self.origin, trace.normal, self.velocity)
  end },
}
local function names(found)
  for i, entity in ipairs(found) do found[i] = entity.name or entity.class end
  return "[" .. table.concat(found, " ") .. "]"
end
"""


def test_thinks_keep_their_own_time_and_do_not_drift(fray):
    init = """
    fray.spawn("box", { next_think = 0.1, think = function(self)
      print(fray.tick(), ("%.2f"):format(fray.time()), self.next_think)
      self.next_think = fray.time() + (fray.tick() < 8 and 0.1 or 0.25)
    end })
    """
    tenths = [f"{tick} 0.{tick}0 nil" for tick in range(1, 9)]
    assert said_by(fray, CLASSES, init=init, ticks=14) == [*tenths, "10 1.05 nil", "13 1.30 nil"]


def test_a_box_stops_against_another_however_fast_and_slides_along_it(fray):
    init = """
    fray.spawn("box", { origin = { 11, 0 }, size = { 0.5, 100 } })
    state.ball = fray.spawn("ball", { velocity = { 390, 40 } })
    """
    said = said_by(fray, CLASSES, init=init, step="print(state.ball.origin)", ticks=2)
    assert said == [
        "0 box 0.25 (9.75, 1.0, 0.0) (-1.0, 0.0, 0.0) (0.0, 40.0, 0.0)",
        "(9.75, 4.0, 0.0)",
        "(9.75, 8.0, 0.0)",
    ]


def test_a_game_bounces_a_box_with_the_velocity_in_the_trace(fray):
    init = """
    fray.spawn("box", { x = 6 })
    state.ball = fray.spawn("ball", { velocity_x = 80, blocked = function(self, _, trace)
      self.velocity = -trace.velocity
    end })
    """
    assert said_by(fray, CLASSES, init=init, step="print(state.ball.x)", ticks=2) == ["0.0", "-8.0"]


def test_a_box_passes_its_owner_and_can_leave_one_that_it_is_inside(fray):
    init = """
    fray.spawn("box")
    state.ball = fray.spawn("ball", { velocity_x = 100, owner = fray.spawn("box", { x = 5 }) })
    """
    assert said_by(fray, CLASSES, init=init, step="print(state.ball.x)", ticks=1) == ["10.0"]


def test_solid_tiles_stop_a_box_which_slides_over_their_seams(fray):
    write_level(fray, rows=["   .#", "#####"])
    init = 'state.ball = fray.spawn("ball", { origin = { 5, 5 }, velocity = { 160, 80 } })'
    said = said_by(fray, CLASSES, entities='{ level = "first.tmj" }', init=init)
    assert said == [
        "0 world 0.5 (13.0, 9.0, 0.0) (0.0, -1.0, 0.0) (160.0, 0.0, 0.0)",
        "2 world 0.125 (39.0, 9.0, 0.0) (-1.0, 0.0, 0.0) (0.0, 0.0, 0.0)",
    ]


def test_a_trigger_hears_of_what_it_passes_and_of_another_once_a_tick(fray):
    init = """
    fray.spawn("box", { name = "rock", x = 4 })
    fray.spawn("sensor", { name = "bullet", velocity_x = 20 })
    fray.spawn("sensor", { name = "a", y = 50, velocity_x = 5 })
    fray.spawn("sensor", { name = "b", y = 50, velocity_x = 5 })
    """
    assert said_by(fray, CLASSES, init=init, ticks=3) == [
        *("0 touch b a", "0 touch a b"),
        *("1 touch bullet rock", "1 touch b a", "1 touch a b"),
        *("2 touch b a", "2 touch a b"),
    ]


def test_what_a_script_puts_in_a_trigger_touches_it_once(fray):
    init = 'state.rock = fray.spawn("box", { name = "rock", x = 9 }) fray.spawn("sensor")'
    step = "if fray.tick() == 1 then state.rock.x = 1 end"
    assert said_by(fray, CLASSES, init=init, step=step, ticks=5) == ["2 touch nil rock"]


def test_entities_are_found_by_class_field_and_place_in_a_fixed_order(fray):
    step = """
    local a = fray.spawn("box", { name = "a", origin = { 10, 0 }, layer = 2 })
    fray.spawn("ball", { name = "b", origin = { 14, 5 }, owner = a })
    fray.spawn("box", { name = "c", origin = { 30, 0 }, layer = 2, solid = "not" })
    for _, search in ipairs({
      {},
      { class = "box" },
      { field = "layer", value = 2 },
      { field = "owner", value = a },
      { field = "solid", value = "box" },
      { field = "origin", value = { 30, 0 } },
      { class = "box", field = "name", value = "b" },
      { point = { 11, 1 } },
      { point = { 10, 0 }, radius = 4.99 },
      { point = { 10, 0 }, radius = 5 },
      { box = { { 12, -9 }, { 29, 9 } } },
    }) do print(names(fray.find(search))) end
    """
    assert " ".join(said_by(fray, CLASSES, step=step, ticks=1)) == (
        "[world player player a b c] [a c] [a c] [b] [a b] [c] [] [a] [a] [a b] [b c]"
    )


REWOUND = """
state.runner = fray.spawn("box", { name = "runner", y = 50, velocity_x = 100 })
state.doomed = fray.spawn("box", { name = "doomed", y = 50, x = 250, solid = "not" })
"""


def test_a_search_sees_entities_where_they_were_shown_within_the_bound(fray):
    step = """
    local function at(x, tick) return names(fray.find({ point = { x, 50 }, tick = tick })) end
    if fray.tick() == 26 then
      state.doomed:remove()
    elseif fray.tick() == 27 then
      fray.spawn("box", { name = "heir", y = 50, x = 250, solid = "not" })
    elseif fray.tick() == 30 then
      print(at(250, 25), at(250, 27), at(250, 28), at(310, nil), at(300, 30))
      print(at(200, 20), at(200, 3), at(30, 3), at(200, -1), at(300, 99))
      print(state.runner:origin_at(22), fray.find({ point = { 250, 50 } })[1]:origin_at(22))
    end
    """
    assert said_by(fray, CLASSES, init=REWOUND, step=step, ticks=31) == [
        "[runner] [] [heir] [runner] [runner]",
        "[runner] [runner] [] [runner] [runner]",
        "(220.0, 50.0, 0.0) nil",
    ]


def test_a_game_sets_how_far_it_rewinds(fray):
    step = "if fray.tick() == 9 then print(state.runner:origin_at(0).x) end"
    for bound, expected in ((300, "60.0"), (0, "90.0")):
        entities = f"{{ rewind_ms = {bound} }}"
        said = said_by(fray, CLASSES, entities=entities, init=REWOUND, step=step, ticks=10)
        assert said == [expected]


def test_a_box_that_has_shrunk_is_rewound_to_its_old_size(fray):
    step = """
    if fray.tick() == 1 then state.doomed.size = { 0, 0 } end
    local function count(tick) return #fray.find({ point = { 251, 50 }, tick = tick }) end
    print(count(1), count(2))
    """
    assert said_by(fray, CLASSES, init=REWOUND, step=step)[-1] == "1 0"


def test_a_timer_ends_with_its_owner(fray):
    init = """
    state.box = fray.spawn("box")
    fray.every(0.1, function() print(fray.tick()) end, state.box)
    """
    step = "if fray.tick() == 2 then state.box:remove() end"
    assert said_by(fray, CLASSES, init=init, step=step, ticks=6) == ["1", "2"]
