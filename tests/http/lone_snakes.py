"""A snake that has only to go up, and what becomes of its server's replies."""

from bot_traces import traced_actions
from http_bots import PATIENT, lone_snake

UP = b'{"move": "up"}'
HEAD = b"HTTP/1.1 200 OK\r\nContent-Length: %d\r\n\r\n"


def play(fray, url, ticks, *flags):
    """A lone snake's moves, with None for a miss, and what Fray said."""
    flags = ("--max-ticks", ticks, "--trace", "trace.jsonl", *lone_snake(), *PATIENT, *flags)
    said = fray.run("match", "snake", url, *flags).stderr
    return [action and action["direction"] for action in traced_actions(fray)], said
