"""Builds small Lua entity games from snippets."""

from snippets import messages, printed, write_game

HOOKS = {
    "client_fields",
    "prepare",
    "remove",
    "start_frame",
    "pre_think",
    "move",
    "post_think",
    "prepare_player",
    "connect",
    "put_in_server",
    "begin",
    "kill",
    "disconnect",
    "shutdown",
}


def write_entity_game(fray, top="", entities="{}", ticks=4, declare=None, **bodies):
    """A game of ten ticks a second, without a `step` unless one is given."""
    declared = {
        "capabilities": '{ "entities" }',
        "tick_rate": "10",
        "max_ticks": str(ticks),
        "entities": entities,
        **(declare or {}),
    }
    return write_game(fray, top, declared, **{"step": None, **bodies})


def said_by(fray, top="", **keywords):
    """What such a game prints, a line of values with spaces between for each call."""
    write_entity_game(fray, top, **keywords)
    return [" ".join(values) for values in printed(messages(fray))]
