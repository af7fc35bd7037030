"""Saves, hashes and replays cover entities, with all that scripts put on them."""

from entity_games import thing, write_entity_game, write_level
from manuals import examples
from snippets import cases, messages, play, resume

SWARM = """
game.classes = {
  player = { shape = "circle", size = { 3, 3 }, solid = "box", movetype = "fly" },
  nest = { next_think = 0, think = function(self)
    local hatched = fray.tick()
    local bee = fray.spawn("bee", { origin = self.origin, nest = self, trail = {} })
    bee.velocity = { math.random(-90, 90), math.random(-90, 90) }
    bee.think = function(me)
      me.text = ("%d"):format(fray.tick() - hatched)
      me.trail[#me.trail + 1] = me.origin
      me.next_think = fray.time() + 0.15
      if #me.trail > 5 then me:remove() end
    end
    table.insert(fray.state().bees, bee)
    self.next_think = fray.time() + 0.2
  end },
  bee = { size = { 1, 1 }, solid = "box", movetype = "fly", next_think = 0,
    blocked = function(self, _, trace) self.velocity = -trace.velocity end },
}
function game.client_fields() return { "player.hits" } end
function game.put_in_server(_, player) player.origin = { 15 * player.seat, 15 } end
function game.move(state, player, command)
  player.velocity_y = command.action.move * 10 - 15
  local seen = { class = "bee", point = player.origin, radius = 9, tick = command.seen_tick - 4 }
  player.hits = player.hits + #fray.find(seen)
  fray.set_score(player.seat, player.hits)
  if fray.tick() == 25 then fray.change_level("first.tmj") end
end
"""


def write_swarm(fray):
    write_level(fray, [thing(1, "nest", x=22, y=15)], ["#####", "#   #", "#   #", "#####"])
    entities = '{ level = "first.tmj", fields = { "hits: int" }, spawn_parameters = { "hits" } }'
    observe = """
    local living = 0
    for _, bee in ipairs(state.bees) do living = living + (fray.exists(bee) and #bee.trail or 0) end
    return { count = living }
    """
    write_entity_game(fray, SWARM, entities, ticks=40, init="state.bees = {}", observe=observe)


def test_a_match_that_is_saved_and_loaded_ends_as_one_that_is_not(fray):
    write_swarm(fray)
    whole = play(fray, "--record", "whole.replay")
    assert whole["players"][0]["score"] > 0
    fray.run("replay", "verify", "whole.replay")
    for tick in (18, 33):
        play(fray, "--max-ticks", tick, "--save", "saved")
        assert resume(fray, "saved", "--record", "rest.replay")["hash"] == whole["hash"]
        fray.run("replay", "verify", "rest.replay")


def test_fray_check_passes_an_entity_game(fray):
    write_swarm(fray)
    fray.run("check", "sample", "--matches", 2)


def test_a_replay_verifies_though_the_game_changes_its_players_when_a_savegame_goes_on(fray):
    top = "function game.begin(_, player, restored) player.x = restored and 5 or 1 end"
    write_entity_game(fray, top, step="fray.set_score(1, fray.player(1).x)")
    play(fray, "--max-ticks", 2, "--save", "saved")
    result = resume(fray, "saved", "--record", "rest.replay")
    assert result["players"][0]["score"] == 5
    fray.run("replay", "verify", "rest.replay")


DIFFERENCES = {
    "an engine's field": "imp.opacity = n / 2",
    "a declared field": "imp.health = n",
    "a script's field": "imp.bag = { n }",
    "a closure's upvalue": "imp.think = function() return n end",
    "the history alone": "imp.x = fray.tick() == 1 and n or 0",
    "the server flags": "fray.set_server_flags(n)",
}


@cases("line", DIFFERENCES)
def test_the_hash_covers_each_part_of_the_entities_state(fray, line):
    write_entity_game(
        fray,
        "game.classes = { imp = {} }",
        '{ fields = { "health: int" } }',
        declare={"options": '{ "n: int" }'},
        init='fray.spawn("imp")',
        step=f'local imp, n = fray.find({{ class = "imp" }})[1], fray.options.n\n{line}',
    )
    assert play(fray, "--set", "n=1")["hash"] != play(fray, "--set", "n=2")["hash"]


def test_what_cannot_be_saved_on_an_entity_is_named(fray):
    write_entity_game(fray, init="fray.world().seen = { [{}] = true }")
    assert ".seen cannot be saved or hashed" in messages(fray, status=1)


def test_the_game_in_the_manual_plays_and_passes_the_check(fray):
    fray.write("catch/game.lua", examples("entities.md", "lua")[0])
    result = fray.match("catch", fray.moves("still", [{"run": 0}] * 400), "--max-ticks", 400)
    assert result["players"][0]["score"] > 0
    fray.run("check", "catch", "--matches", 1, "--max-ticks", 60)
