"""A way to a port of loopback, which a test can cut or mute."""

import contextlib
import socket
import threading


class Relay:
    """Passes connections on to a port, and notes the first byte of each."""

    def __init__(self, port):
        self.listener = socket.create_server(("127.0.0.1", 0))
        self.port = self.listener.getsockname()[1]
        self.first_bytes = []
        self.links = []
        self.muted = []
        threading.Thread(target=self.accept, args=[port], daemon=True).start()

    def accept(self, port):
        with contextlib.suppress(OSError):
            while True:
                near, _ = self.listener.accept()
                self.first_bytes.append(near.recv(1, socket.MSG_PEEK))
                far = socket.create_connection(("127.0.0.1", port))
                self.links += [near, far]
                for ends in (near, far), (far, near):
                    threading.Thread(target=self.pump, args=ends, daemon=True).start()

    def pump(self, source, target):
        with contextlib.suppress(OSError):
            while data := source.recv(1 << 16):
                if source not in self.muted:
                    target.sendall(data)
            target.shutdown(socket.SHUT_WR)

    def mute(self):
        """The connections so far stay open, and carry nothing."""
        self.muted += self.links

    def cut(self):
        links, self.links = self.links, []
        for link in links:
            with link, contextlib.suppress(OSError):
                link.shutdown(socket.SHUT_RDWR)

    def close(self):
        with self.listener:
            self.listener.shutdown(socket.SHUT_RDWR)
        self.cut()
