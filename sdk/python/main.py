"""A bot for GAME_NAME. To play it, from this folder: fray match GAME_NAME . house
On a server: set SERVER_NAME and FRAY_TOKEN, and run this file with a Python that has grpcio.

MESSAGES
"""

from fray_bot import PlayerAction, PlayerState, run


def choose(state: PlayerState) -> PlayerAction:
    # Your strategy goes here. Whatever you print is kept with its tick: try print(state).
    return PlayerAction()


run(choose)
