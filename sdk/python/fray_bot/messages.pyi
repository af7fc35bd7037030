# What the runtime needs from the `messages.py` that is generated for each game.

from ._records import Record

__all__ = ["PlayerAction", "PlayerState"]

GAME_NAME: str
SCHEMA_FINGERPRINT: str

class PlayerState(Record): ...
class PlayerAction(Record): ...

def _read_PlayerState(data: bytes, at: int) -> tuple[PlayerState, int]: ...  # noqa: N802
def _write_PlayerAction(value: object) -> bytes: ...  # noqa: N802
