"""A script's searches in a crowd, while the game's own call is under way."""

from modded_games import flags_for, script, write
from scripted_games import build_game
from scripted_maps import outcome_of


def test_a_game_finds_what_it_moves_through_a_pointer_that_it_kept_while_a_script_searched(fray):
    searching = """
    fray.on_use(function()
      for _ = 1, 40 do fray.find { point = { 0, 0 } } end
      print("searched")
    end)
    """
    write(fray, "searching", {"mod.lua": script(searching)})
    build_game(fray.folder / "holding", "holding_game.c")
    flags = ("--trust", "--max-ticks", 1, "--json", *flags_for("searching"))
    done = fray.run("match", "./holding", "random", *flags)
    assert "searched" in done.stderr
    assert outcome_of(done).result["players"][0]["score"] == 1
