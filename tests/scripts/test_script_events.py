"""Events cross between scripts and their game, whether it is in Lua or in C."""

from entity_games import thing
from scripted_games import build_game, run_game, write_flat_game
from scripted_maps import write_script


def test_events_cross_between_scripts_and_the_game_as_copies(fray):
    script = """
        local data = { count = 1, share = 1.0, list = { "a", { b = true } } }
        data.at = fray.vector(1, 2)
        fray.listen("news", function(_, own) print("same", own == data) end)
        fray.listen("reply", function(_, who) print("reply", who == fray.player(2)) end)
        fray.on_start(function()
          data.who, data.by = fray.player(1), { [fray.player(2)] = "second" }
          fray.emit("news", data)
          print("kept", data.count)
          local loop = {}
          loop[1] = loop
          for _, wrong in ipairs { { list = { print } }, setmetatable({}, {}), loop } do
            print(select(2, pcall(fray.emit, "odd", wrong)))
          end
          fray.emit("unheard", print)
        end)
    """
    listener = """function(_, news)
        local second = news.by[fray.player(2)]
        print(news.count, news.share, news.list[2].b, news.at * 2, news.who.seat, second)
        news.count = 2
    end"""
    top = f"game.listeners = {{ news = {listener} }} game.classes = {{ crate = {{}} }}"
    step = "if fray.tick() == 0 then fray.emit('reply', fray.player(2)) fray.emit('odd', print) end"
    write_flat_game(fray, script, top, objects=[thing(1, "crate", {"script": "crate"})], step=step)
    write_script(
        fray, "sample/crate.lua", f"fray.listen('news', {listener}) fray.listen('odd', error)"
    )
    outcome = run_game(fray)
    heard = "1\t1.0\ttrue\t(2.0, 4.0, 0.0)\t1\tsecond"
    refusal = "fray.emit: 'odd' cannot reach a listener in another script: data"
    assert outcome.prints == [
        *(heard, "same\ttrue", heard, "kept\t1"),
        f"{refusal}.list[1]: it is a function",
        f"{refusal}: it has a metatable",
        f"{refusal}{'[1]' * 16}: it may have 4096 values, 64 KiB of text and 16 levels; "
        "does a table hold itself?",
        "reply\ttrue",
    ]
    assert outcome.warnings == [f"{refusal}: it is a function"]


def test_a_native_game_hears_the_flat_details_of_an_event_and_is_heard(fray):
    build_game(fray.folder / "sample", "listening_game.c")
    mod = """
        fray.listen("answer", function(_, answer) print(answer.count, answer.entity) end)
        fray.emit("news", {
          at = fray.vector(1, 2), count = 3, word = "hi", entity = fray.player(2),
          deep = { 1 }, deed = print, broken = "\\255", endless = math.huge,
        })
        fray.emit("news", 5)
    """
    write_script(fray, "crier.lua", mod)
    assert run_game(fray, "--trust", "--mod", "crier.lua").prints == [
        *("at: y 2", "count: int 3", "word: text hi", "7\tplayer @2.1"),
        *("value: int 5", "7\tnil"),
    ]
