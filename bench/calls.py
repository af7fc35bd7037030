"""What a gRPC turn costs a server, in microseconds of CPU. The client is grpcio."""

import json
import queue
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from pathlib import Path

import servers
from servers import Server

TALLY = Path(__file__).with_name("tally.lua")
TALLY_TURNS = 1000
ECHOED = bytes(200)
DRAWN_COLUMNS = "010101101010232323323232454545545454666666"  # They fill the board, and none wins.

Metadata = list[tuple[str, str]]


def action(number: int) -> bytes:
    return bytes([0x08, number])


class Client:
    """One connection. Messages stay bytes, as only the server is measured."""

    def __init__(self, server: Server, game: str) -> None:
        import grpc

        self.service = f"/fray.{game}.Game"
        options = [("grpc.enable_http_proxy", 0), ("grpc.use_local_subchannel_pool", 1)]
        self.channel = grpc.insecure_channel(f"{servers.HOST}:{server.port}", options)

    def call(self, messages: Sequence[bytes], metadata: Metadata) -> None:
        self.channel.unary_unary(f"{self.service}/Join")(b"", metadata=metadata)
        act = self.channel.unary_unary(f"{self.service}/DoAction")
        for message in messages:
            act(message, metadata=metadata)

    def stream(self, messages: Sequence[bytes], metadata: Metadata, asked: bool = True) -> None:
        """Each message waits for the answer to the last. An echo, unlike a game, asks nothing."""
        outbox: queue.SimpleQueue[bytes | None] = queue.SimpleQueue()
        play = self.channel.stream_stream(f"{self.service}/Play")
        turns = play(iter(outbox.get, None), metadata=metadata)
        if asked:
            next(turns)
        for message in messages:
            outbox.put(message)
            next(turns)
        outbox.put(None)
        list(turns)


def bearer(token: str) -> Metadata:
    return [("authorization", f"Bearer {token}")]


def cost(server: Server, play: Callable[[], None], times: int, turns_each: int) -> float:
    play()  # The connection and the worker are there from then on.
    before = server.cpu_seconds()
    for _ in range(times):
        play()
    return (server.cpu_seconds() - before) / (times * turns_each) * 1e6


def check_played(server: Server, ticks: int) -> None:
    for match in json.loads(server.fetch("/api/matches")):
        result = match["result"]
        if result["ticks"] != ticks or any(player["missed"] for player in result["players"]):
            raise RuntimeError(f"a match was not played as planned: {result}")


def echo_cost(turns: int, streamed: bool) -> float:
    with servers.echo() as server:
        client = Client(server, "tally")
        speak = partial(client.stream, asked=False) if streamed else client.call
        metadata = bearer("SEAT-" + "x" * 45)
        play = partial(speak, [ECHOED] * TALLY_TURNS, metadata)
        return cost(server, play, turns // TALLY_TURNS, TALLY_TURNS)


def tally_cost(turns: int, streamed: bool) -> float:
    with servers.fray("--games", TALLY) as server:
        client = Client(server, "tally")
        speak = client.stream if streamed else client.call

        def play() -> None:
            (seat,) = server.create(game="tally", seats=["remote"], max_ticks=TALLY_TURNS)["seats"]
            speak([action(1)] * TALLY_TURNS, bearer(seat["token"]))

        figure = cost(server, play, turns // TALLY_TURNS, TALLY_TURNS)
        check_played(server, TALLY_TURNS)
        return figure


def connect4_cost(turns: int) -> float:
    """Between two bots that make unary calls."""
    moves = [action(int(column)) for column in DRAWN_COLUMNS]
    with servers.fray() as server, ThreadPoolExecutor(2) as pool:
        clients = [Client(server, "connect4") for _ in range(2)]

        def play() -> None:
            seats = server.create(game="connect4", seats=["remote", "remote"])["seats"]
            tokens = [bearer(seat["token"]) for seat in seats]
            list(pool.map(Client.call, clients, (moves[::2], moves[1::2]), tokens))

        figure = cost(server, play, turns // len(moves), len(moves))
        check_played(server, len(moves))
        return figure
