"""Connections between a browser and its server that can be cut, or are slow."""

import contextlib
import queue
import socket
import threading
import time

ROUND_TRIP_SECONDS = 0.2


class Cable:
    """Passes connections on to a server on loopback, unless it is unplugged."""

    def __init__(self, server):
        self.plugged = True
        self._address = (server.host, server.port)
        self._ends = []
        self._listener = socket.create_server(("127.0.0.1", 0))
        self.url = f"http://127.0.0.1:{self._listener.getsockname()[1]}"
        threading.Thread(target=self._accept, daemon=True).start()

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self._ends.append(self._listener)
        self.unplug()

    def unplug(self):
        self.plugged = False
        while self._ends:
            with contextlib.suppress(OSError), self._ends.pop() as end:
                end.shutdown(socket.SHUT_RDWR)

    def _accept(self):
        with contextlib.suppress(OSError):
            while near := self._listener.accept()[0]:
                if not self.plugged:
                    near.close()
                    continue
                far = socket.create_connection(self._address)
                self._ends += [near, far]
                for ends in (near, far), (far, near):
                    threading.Thread(target=self._carry, args=ends, daemon=True).start()

    @staticmethod
    def _carry(source, sink):
        with contextlib.suppress(OSError):
            while data := source.recv(65536):
                sink.sendall(data)
            sink.shutdown(socket.SHUT_WR)


class SlowCable(Cable):
    """Delays all that passes, by half of the round trip each way."""

    @staticmethod
    def _carry(source, sink):
        late = queue.SimpleQueue()

        def deliver():
            with contextlib.suppress(OSError):
                for due, data in iter(late.get, None):
                    time.sleep(max(0, due - time.monotonic()))
                    sink.sendall(data)

        threading.Thread(target=deliver, daemon=True).start()
        with contextlib.suppress(OSError):
            while data := source.recv(65536):
                late.put((time.monotonic() + ROUND_TRIP_SECONDS / 2, data))
        late.put(None)
