"""A Lua game declares hooks, functions, types and constants of its own."""

from entity_games import thing
from scripted_games import run_game, run_in_halves, write_flat_game
from scripted_maps import write_script
from snippets import assert_blamed, cases, write_game

AUCTION = """{
  types = { Lot = fray.enum { "vase", "clock" } },
  constants = { "RESERVE: int = 5" },
  hooks = { ["bid -- somebody bids"] = { "seat: int", "lot: Lot", "out amount: int 0..99 = 1" } },
  functions = {
    pay = { "seat: int 1..2", "amount: int = 1", "out purse: int", "out word: string?" },
  },
}"""


def test_a_mod_changes_a_game_that_has_no_entities(fray):
    top = """
        game.functions = {}
        function game.functions.pay(state, seat, amount)
          if amount == 13 then error("unlucky", 0) end
          state.purses[seat] = state.purses[seat] + amount
          return state.purses[seat]
        end
    """
    step = """
        local bid = { seat = 1, lot = "clock", amount = fray.tick() > 0 and 3 * fray.tick() or nil }
        print(fray.is_hooked("bid"), fray.hook("bid", bid), bid.amount, state.purses[1])
    """
    write_game(fray, top, {"scripting": AUCTION}, init="state.purses = { 0, 0 }", step=step)
    mod = """
        fray.on_bid(function(bid)
          if bid.amount < fray.RESERVE or bid.lot ~= fray.LOT_CLOCK then return false end
          bid.amount = bid.amount * 12
          print(fray.pay(bid.seat), fray.pay { seat = bid.seat, amount = 10 })
        end)
        print(select(2, pcall(fray.pay, 3)))
        print(select(2, pcall(fray.pay, 1, 13)))
    """
    write_script(fray, "greedy.lua", mod)
    assert run_game(fray).prints == [f"false\ttrue\t{amount}\t0" for amount in (1, 3, 6, 9)]
    modded = run_in_halves(fray, 2, "--mod", "greedy.lua")
    assert modded.prints[0] == "fray.pay: seat: expected int 1..2, got 3"
    assert modded.prints[1].endswith(": unlucky")
    assert modded.prints[2:] == [
        *("true\tfalse\t1\t0", "true\tfalse\t3\t0"),
        *("1\t11\tnil", "true\ttrue\t72\t11"),
        *("12\t22\tnil", "true\ttrue\t9\t22"),
    ]
    (warning,) = modded.warnings
    assert warning.endswith(
        "greedy.lua:2: after this fray.on_bid, amount: expected int 0..99, got 108"
    )
    fray.run("replay", "verify", "whole.replay")


def test_a_tiled_levels_script_and_an_objects_hear_the_games_hook(fray):
    scripting = """{
      hooks = { hit = { "out target: entity", "out push: vector" } },
      functions = { sprout = { "at: vector", "out made: entity" } },
    }"""
    top = """
        game.classes = { crate = {}, bush = {} }
        game.functions = { sprout = function(_, at) return fray.spawn("bush", { origin = at }) end }
    """
    step = """
        local hit = { target = fray.find({ class = "crate" })[fray.tick() + 1], push = { 1, 0 } }
        if fray.hook("hit", hit) then print(hit.target.class, hit.target.x, hit.push[1]) end
    """
    script = """
        fray.on_hit("crate", function(hit)
          hit.push = hit.push * 2
          if hit.target.x == 30 then hit.target = fray.sprout { 99, 0 } end
        end)
    """
    crates = [thing(1, "crate", x=10), thing(2, "crate", {"script": "armour"}, x=20)]
    crates.append(thing(3, "crate", x=30))
    declare = {"scripting": scripting}
    write_flat_game(fray, script, top, objects=crates, declare=declare, step=step, ticks=3)
    write_script(
        fray, "sample/armour.lua", "fray.on_hit(function() print('clang') return false end)"
    )
    assert run_in_halves(fray, 1).prints == ["crate\t10.0\t2.0", "clang", "bush\t99.0\t2.0"]


@cases(
    ("scripting", "init", "phrase"),
    {
        "a type": ('{ hooks = { bid = { "out n: itn" } } } -- here', "", "'int'"),
        "no function": ("{ functions = { pay = {} } } -- here", "", "game.functions.pay"),
        "a hook's name": (AUCTION, 'fray.hook("bide") -- here', "did you mean 'bid'?"),
        "a detail": (AUCTION, 'fray.hook("bid", { amount = 100 }) -- here', "int 0..99, got 100"),
    },
)
def test_a_mistake_in_the_offer_is_the_games(fray, scripting, init, phrase):
    top = "game.functions = { pay = print }" if init else ""
    write_game(fray, top, {"scripting": scripting}, init=init)
    assert_blamed(fray, phrase)
