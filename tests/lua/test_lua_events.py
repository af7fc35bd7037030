"""The event bus, and the engine's own events on it."""

from snippets import assert_blamed, cases, messages, printed, prints_of, write_game


def test_listeners_hear_at_once_the_declared_first_then_in_the_order_added(fray):
    top = "game.listeners = { hit = function(state, data) print('declared', data == state) end }"
    body = """
        fray.listen("hit", function() print("first") fray.emit("cry", 7) end)
        fray.listen("cry", function(_, data) print("within", data) end)
        fray.listen("hit", function(_, data) print("second", data == state) end)
        fray.emit("hit", state)
        fray.emit("unheard")
        print("done")
    """
    assert prints_of(fray, body, top) == [
        ["declared", "true"],
        ["first"],
        ["within", "7"],
        ["second", "true"],
        ["done"],
    ]


def test_a_listener_added_or_cancelled_during_an_event_does_not_hear_it(fray):
    body = """
        state.once = fray.listen("hit", function()
          fray.cancel(state.once)
          fray.cancel(state.doomed)
          for _ = 1, 300 do fray.cancel(fray.listen("hit", error)) end
          fray.listen("hit", function(_, data) print("new", data) end)
        end)
        state.doomed = fray.listen("hit", error)
        fray.listen("hit", function(_, data) print("old", data) end)
        fray.emit("hit", 1)
        fray.emit("hit", 2)
    """
    assert prints_of(fray, body) == [["old", "1"], ["old", "2"], ["new", "2"]]


@cases(
    ("top", "init", "phrase"),
    {
        "endless": (
            "game.listeners = { echo = function() fray.emit('echo') end } -- here",
            "fray.emit('echo')",
            "'echo' is within 32 other events",
        ),
        "in a listener": (
            "game.listeners = { hit = function() error('ouch') end } -- here",
            "fray.emit('hit')",
            "ouch",
        ),
        "the engine's": ("", "fray.emit('phase') -- here", "only the engine emits 'phase'"),
        "no name": ("", "fray.listen('', print) -- here", "name of 1 to 63 bytes"),
        "too many": (
            "",
            "for _ = 0, 4096 do fray.listen('a', print) end -- here",
            "4096 listeners",
        ),
        "no function": ("game.listeners = { hit = 1 } -- here", "", "hit: expected a function"),
        "before the match": ("fray.listen('hit', print) -- here", "", "use game.listeners"),
    },
)
def test_a_mistake_is_blamed_on_its_line(fray, top, init, phrase):
    write_game(fray, top, init=init)
    assert_blamed(fray, phrase)


def test_a_game_hears_the_same_phases_on_the_command_line_and_in_a_room(fray, serve):
    top = """
        local function note(state, word)
          table.insert(state, word)
          print(table.concat(state, " "))
        end
        game.listeners = { phase = function(state, data)
          note(state, data.phase)
          if data.phase == "finished" then fray.finish(nil, table.concat(state, " ")) end
        end }
    """
    write_game(
        fray, top, init="note(state, 'init')", join="note(state, seat)", step="fray.finish()"
    )
    heard = "init loading waiting_for_load spawning 1 2 running finished"
    assert printed(messages(fray))[-1] == [heard]

    server = serve("--games", fray.folder)
    match = server.create("sample", ["random", "random"])
    assert server.wait_until_ended(match["id"])["result"]["reason"] == heard


def test_among_many_listeners_an_event_reaches_its_own_in_order_while_old_ones_are_swept(fray):
    body = """
        local heard, tickets = {}, {}
        for i = 1, 1500 do
          tickets[i] = fray.listen("event" .. i % 600, function()
            table.insert(heard, i)
            fray.cancel(tickets[i])
            for _ = 1, 3000 do fray.cancel(fray.listen("passing", print)) end
          end)
        end
        fray.emit("event7")
        fray.emit("event7")
        fray.emit("event599")
        print(table.unpack(heard))
    """
    assert prints_of(fray, body) == [["7", "607", "1207", "599", "1199"]]
