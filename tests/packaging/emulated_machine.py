"""Boots a clean Debian under systemd, in QEMU's emulation and with no network."""

import base64
import platform
import select
import subprocess

import pytest
from clean_debian import APT
from installing import shell
from toolchains import require_tool

TIMEOUT = 300

# Runs each line from the second serial port, and answers with its status and what it printed.
AGENT = """\
exec <>/dev/ttyS1 >&0
stty raw -echo
echo ready
while read -r script; do
    sh -ec "$(echo "$script" | base64 -d)" </dev/null >/run/printed 2>&1
    echo "$? $(base64 -w0 /run/printed)"
done
"""
AGENT_UNIT = "[Service]\nExecStart=sh /agent.sh\n"

# This kernel can read an NVMe disk without modules, so it is only unpacked.
EQUIP = f"""
{APT} install systemd dbus curl nats-server
kernel=$(apt-cache depends linux-image-cloud-amd64 | sed -n 's/.*Depends: //p')
apt-get -qq download "$kernel"
dpkg-deb --fsys-tarfile "$kernel"_*.deb | tar -x -O --wildcards './boot/vmlinuz*' >/vmlinuz
rm -r "$kernel"_*.deb /var/lib/apt/lists /var/cache/apt
"""
BOOT = (
    "root=/dev/nvme0n1 rw console=ttyS0 quiet init=/lib/systemd/systemd systemd.unit=agent.service"
)


class Machine:
    """While it computes, its clock counts instructions, so no bot is late for being emulated."""

    def __init__(self, debian):
        if platform.machine() != "x86_64":
            pytest.skip("the emulated machine is an x86-64")
        debian.run(EQUIP)
        (debian.folder / "agent.sh").write_text(AGENT)
        (debian.folder / "etc/systemd/system/agent.service").write_text(AGENT_UNIT)
        self.disk, self.console = (debian.folder.with_name(name) for name in ("disk", "console"))
        shell("/sbin/mke2fs", "-q", "-t", "ext4", "-d", debian.folder, self.disk, "3G")
        self.process = subprocess.Popen(
            [
                *(require_tool("qemu-system-x86_64"), "-nodefaults", "-display", "none"),
                *("-accel", "tcg", "-icount", "shift=0", "-m", "2G", "-no-reboot"),
                *("-kernel", debian.folder / "vmlinuz", "-append", BOOT),
                *("-drive", f"file={self.disk},format=raw,if=none,id=disk,cache=unsafe"),
                *("-device", "nvme,drive=disk,serial=0"),
                *("-serial", f"file:{self.console}", "-serial", "stdio"),
            ],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
        )

    def hear(self):
        ready, _, _ = select.select([self.process.stdout], [], [], TIMEOUT)
        line = self.process.stdout.readline() if ready else b""
        assert line, self.console.read_text(errors="replace")
        return line

    def run(self, script):
        """What a script prints, which must succeed."""
        self.process.stdin.write(base64.b64encode(script.encode()) + b"\n")
        self.process.stdin.flush()
        status, _, printed = self.hear().partition(b" ")
        text = base64.b64decode(printed).decode()
        assert status == b"0", text
        return text

    def switch_off(self):
        self.process.kill()
        self.process.communicate()
        self.disk.unlink()
