"""What Fray is compared with. Each gives a rate, and leaves its own start-up out of it."""

import os
import random
import socket
import statistics
import subprocess
import tempfile
import time
import warnings
from pathlib import Path

QUESTION_SIZE, ANSWER_SIZE = 200, 4


def pettingzoo_moves(matches: int) -> float:
    """Moves a second of Connect Four, each drawn from the action mask."""
    os.environ["PYGAME_HIDE_SUPPORT_PROMPT"] = "1"
    with warnings.catch_warnings(action="ignore"):
        from pettingzoo.classic import connect_four_v3

        game = connect_four_v3.env()
    moves = 0
    start = time.perf_counter()
    for _ in range(matches):
        game.reset()
        for _ in game.agent_iter():
            observation, _, terminated, truncated, _ = game.last()
            if terminated or truncated:
                break
            game.step(random.choice(observation["action_mask"].nonzero()[0]))
            moves += 1
    return moves / (time.perf_counter() - start)


def open_spiel_moves(matches: int) -> float:
    """Moves a second of Connect Four in random playouts that never leave C++.

    A tree search of one simulation does nothing but run the playouts, from the empty board. It does
    not count their moves, so the mean length comes from other random matches, which are not timed.
    """
    import pyspiel

    game = pyspiel.load_game("connect_four")

    def random_match_length() -> int:
        state = game.new_initial_state()
        while not state.is_terminal():
            state.apply_action(random.choice(state.legal_actions()))
        return len(state.history())

    moves = matches * statistics.fmean(random_match_length() for _ in range(5000))
    search = pyspiel.MCTSBot(
        game,
        pyspiel.RandomRolloutEvaluator(n_rollouts=matches, seed=1),
        uct_c=2,
        max_simulations=1,
        max_memory_mb=100,
        solve=False,
        seed=1,
        verbose=False,
    )
    start = time.perf_counter()
    search.mcts_search(game.new_initial_state())
    return moves / (time.perf_counter() - start)


def answer_until_closed(link: socket.socket) -> None:
    answer = bytes(ANSWER_SIZE)
    while link.recv(QUESTION_SIZE):
        link.send(answer)


def ping_pong_turns(turns: int) -> float:
    """Round trips a second between two Python processes, over a socket pair, with no encoding."""
    near, far = socket.socketpair()
    child = os.fork()
    if child == 0:
        near.close()
        answer_until_closed(far)
        os._exit(0)
    far.close()

    question = bytes(QUESTION_SIZE)
    with near:
        start = time.perf_counter()
        for _ in range(turns):
            near.send(question)
            near.recv(ANSWER_SIZE)
        seconds = time.perf_counter() - start
    os.waitpid(child, 0)
    return turns / seconds


def node_ping_pong_turns(turns: int) -> float:
    """The same between a C program and a Node one that uses readSync."""
    here = Path(__file__).parent
    with tempfile.TemporaryDirectory() as folder:
        program = Path(folder, "ping_pong")
        subprocess.run(["cc", "-O2", "-o", program, here / "ping_pong.c"], check=True)
        return float(subprocess.check_output([program, str(turns), "node", here / "pong.mjs"]))
