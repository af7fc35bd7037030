"""Machines on one switch, each in a network namespace, with cables that can be pulled.

A namespace has no name. It lasts as long as its processes, and the first of those ends with the
test, so nothing stays behind. Nothing is added to the network of the machine that runs the test.
"""

import contextlib
import os
import socket
import subprocess
import sys
from pathlib import Path

from contesting import Contest
from serving import TIMEOUT
from toolchains import give_up

# A socket belongs to the namespace in which it was made, whoever uses it.
KEEPER = """
import socket
line = socket.socket(fileno=0)
while line.recv(1):
    with socket.socket() as made:
        socket.send_fds(line, [b"."], [made.fileno()])
"""

IS_ROOT = os.geteuid() == 0


class Namespace:
    """`maker` is the command that makes it, and `prefix` one that runs another in it."""

    def __init__(self, maker):
        self.line, theirs = socket.socketpair()
        with theirs:
            self.keeper = subprocess.Popen(
                [*maker, sys.executable, "-S", "-c", KEEPER], stdin=theirs
            )
        self.make_socket().close()
        self.identity = os.readlink(f"/proc/{self.keeper.pid}/ns/net")
        self.prefix = self.as_root = ["nsenter", f"--target={self.keeper.pid}", "--net"]
        if not IS_ROOT:  # Fray must not take itself for root, as it could become no other user.
            self.as_root = [*self.as_root, "--user", "--preserve-credentials"]
            own = f"--map-user={os.geteuid()}", f"--map-group={os.getegid()}"
            self.prefix = [*self.as_root, "unshare", *own]

    def close(self):
        self.line.close()
        self.keeper.wait(TIMEOUT)

    def make_socket(self):
        self.line.send(b".")
        return socket.socket(fileno=socket.recv_fds(self.line, 1, 1)[1][0])

    def ip(self, *commands):
        script = "\n".join(commands)
        subprocess.run([*self.as_root, "ip", "-batch", "-"], input=script, text=True, check=True)


class Machine(Namespace):
    def __init__(self, switch, number):
        super().__init__([*switch.as_root, "unshare", "--net"])
        self.switch, self.port, self.address = switch, f"port{number}", f"192.0.2.{number}"
        switch.ip(f"link add {self.port} up type veth peer name eth0 netns {self.keeper.pid}")
        self.ip("link set lo up", f"address add {self.address}/24 dev eth0", "link set eth0 up")
        self.reconnect()

    def cut_off(self):
        """Its link stays up, so packets are lost without a word to either end."""
        self.switch.ip(f"link set {self.port} nomaster")

    def reconnect(self):
        self.switch.ip(f"link set {self.port} master switch")


class Network:
    def __init__(self):
        maker = ["unshare", "--net"] + ([] if IS_ROOT else ["--map-root-user"])
        trial = "ip link add type bridge && ip link add type veth"
        try:
            subprocess.run([*maker, "sh", "-c", trial], capture_output=True, check=True)
        except (OSError, subprocess.CalledProcessError):
            give_up("this machine cannot make a network namespace with a bridge and a veth")
        self.switch = Namespace(maker)
        self.machines = []
        self.switch.ip("link add switch up type bridge")

    def __enter__(self):
        return self

    def __exit__(self, *_):
        for namespace in *self.machines, self.switch:
            namespace.close()

    def add_machine(self):
        self.machines.append(Machine(self.switch, len(self.machines) + 1))
        return self.machines[-1]


class DistantContest(Contest):
    """On a machine of the network, at whose keyboard its admin sits."""

    PORT = 8420

    def __init__(self, fray, machine, *flags, **keywords):
        listen = ["--listen", f"0.0.0.0:{self.PORT}"]
        super().__init__(fray, *listen, *flags, prefix=machine.prefix, **keywords)
        self.machine, self.host = machine, "127.0.0.1"
        self.url = f"https://{machine.address}:{self.PORT}"

    def connect(self, tls=False):
        connection = super().connect(tls)
        made = self.machine.make_socket()
        made.settimeout(TIMEOUT)
        made.connect((self.host, self.port))
        connection.sock = self.tls_context().wrap_socket(made) if tls else made
        return connection


def processes_of(machine, folder):
    """The commands that run on it, or that name the folder, as a sandbox's do."""
    found = []
    for process in Path("/proc").glob("[0-9]*"):
        with contextlib.suppress(OSError):  # It has ended, or is another user's.
            command = (process / "cmdline").read_text(errors="replace").replace("\0", " ")
            is_there = os.readlink(process / "ns/net") == machine.identity
            if (is_there or str(folder) in command) and process.name != str(machine.keeper.pid):
                found.append(command)
    return found
