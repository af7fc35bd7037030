"""A bot that hardly thinks, so that a match measures Fray and its SDK."""

import random

from fray_bot import PlayerAction, PlayerState, run


def choose(state: PlayerState) -> PlayerAction:
    column = int(random.random() * 7)
    while state.board[column]:
        column = (column + 1) % 7
    return PlayerAction(column=column)


run(choose)
