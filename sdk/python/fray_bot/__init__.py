"""Plays a Fray game. The game's own classes are in `messages`, and can be imported from here.

Either give `run` a function from a `PlayerState` to a `PlayerAction`, or keep the loop yourself:

    client = connect()
    state = client.state
    while not client.done:
        state = client.do_action(choose(state))
"""

from ._client import Client as Client
from ._client import Result as Result
from ._client import connect as connect
from ._client import current_client as current_client
from ._client import run as run
from .messages import *  # noqa: F403
