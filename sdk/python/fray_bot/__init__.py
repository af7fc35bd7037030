"""Plays a Fray game. The game's own classes are in `messages`, and can be imported from here.

Either give `run` a function from a `PlayerState` to a `PlayerAction`, or keep the loop yourself:

    client = connect()
    state = client.state
    while not client.done:
        state = client.do_action(choose(state))
"""

import os as _os
import sys as _sys

# Python finds a copy of this package beside the bot first, but that one is for editors and may be
# stale. The one that fits the game is at the front of the PYTHONPATH that Fray sets.
_supplied = _os.path.join(_os.environ.get("PYTHONPATH", "").split(_os.pathsep)[0], "fray_bot")
if "FRAY_FD" in _os.environ and _os.path.isfile(_os.path.join(_supplied, "messages.py")):
    __path__ = [_os.path.abspath(_supplied)]

if _sys.flags.no_site:  # As in Fray's sandbox, where a bot may still count on exit() and quit().
    import site as _site

    _site.setquit()

# ruff: noqa: E402
from ._client import Client as Client
from ._client import Result as Result
from ._client import connect as connect
from ._client import current_client as current_client
from ._client import run as run
from .messages import *  # noqa: F403

if "FRAY_FD" in _os.environ and _os.isatty(0) and _sys.breakpointhook is _sys.__breakpointhook__:
    from ._debugger import stop_at_breakpoint as _stop_at_breakpoint

    _sys.breakpointhook = _stop_at_breakpoint
