"""The package's units under a real systemd, with the kernel's cgroups of version 2."""

import json

import pytest
from clean_debian import REPACK
from contesting import BIDS, bidder, sleeping, zipped
from emulated_machine import TIMEOUT, Machine
from serving import ADMIN, wait_for

pytestmark = pytest.mark.acceptance

QUEUE = "queue = nats://127.0.0.1:4222"
CURL = "curl -sS --fail-with-body --retry 200 --retry-delay 1 --retry-connrefused"

# It takes a while, so that its cgroup can be seen.
BOT = zipped({"main.py": bidder(7, **sleeping(0.5))})


@pytest.fixture
def machine(own, complete):
    debian = own(complete)
    (debian.folder / "srv/bids.lua").write_text(BIDS)
    (debian.folder / "srv/bot.zip").write_bytes(BOT)
    debian.run(REPACK)
    booted = Machine(debian)
    try:
        assert booted.hear() == b"ready\n"
        yield booted
    finally:
        booted.switch_off()


def call(machine, path, flags="", token=ADMIN):
    url = f"http://127.0.0.1:8420/api/{path}"
    return json.loads(machine.run(f"{CURL} -H 'Authorization: Bearer {token}' {flags} {url} 2>&-"))


def show(machine, name, *units):
    return machine.run(f"systemctl show --value -p {name} {' '.join(units)}").split()


def upload_and_watch(machine, unit):
    """Has a new participant's bot tried, and gives the limits of a cgroup below the unit's."""
    (person,) = call(machine, "participants", """-d '{"count":1}'""")
    call(machine, "code", "--data-binary @/srv/bot.zip", person["token"])
    bots = f"/sys/fs/cgroup/system.slice/{unit}.service/fray-*"
    playing = f"grep -qsx 66 {bots}/pids.max && grep -hs '^[0-9]' {bots}/memory.max"
    limits = machine.run(
        f'timeout 120 sh -c "until {playing}; do sleep 0.2; done" || ! journalctl -u {unit}'
    )
    wait_for(lambda: call(machine, "code", "", person["token"])["status"] != "building", TIMEOUT)
    verdict = call(machine, "code", "", person["token"])
    assert verdict["status"] == "ready", verdict["log"]
    return limits.split()


def test_a_server_and_a_worker_confine_bots_and_follow_their_package(machine):
    units = ("fray", "fray-worker")
    limit = str((512 + 64 + 64) << 20)  # A bot's memory, its /tmp, and some for the kernel.
    assert machine.run("systemd-analyze verify --man=no fray.service fray-worker.service") == ""

    machine.run(
        "echo 'contest = /srv/bids.lua' >>/etc/fray/serve.conf;"
        f"echo FRAY_ADMIN_TOKEN={ADMIN} >>/etc/fray/serve.env; systemctl enable --now fray"
    )
    assert limit in upload_and_watch(machine, "fray")

    token = call(machine, "workers", "-X POST")["token"]
    machine.run(
        "systemd-run nats-server --jetstream --addr 127.0.0.1 --store_dir /srv/nats;"
        f"echo '{QUEUE}' | tee -a /etc/fray/serve.conf >>/etc/fray/worker.conf;"
        "echo 'server = http://127.0.0.1:8420' >>/etc/fray/worker.conf;"
        f"echo FRAY_TOKEN={token} >>/etc/fray/worker.env;"
        "systemctl restart fray; systemctl enable --now fray-worker"
    )
    wait_for(lambda: call(machine, "workers")["workers"], TIMEOUT)
    assert limit in upload_and_watch(machine, "fray-worker")

    (crashed,) = show(machine, "MainPID", "fray")
    machine.run(f"kill -KILL {crashed}")
    assert len(call(machine, "participants")) == 2

    before = show(machine, "MainPID", *units)
    machine.run("dpkg --install /srv/later.deb")
    assert show(machine, "ActiveState", *units) == ["active", "active"]
    assert not set(before) & set(show(machine, "MainPID", *units))
    assert len(call(machine, "participants")) == 2

    machine.run("dpkg --purge fray")
    assert show(machine, "ActiveState", *units) == ["inactive", "inactive"]
    assert machine.run("find /etc /var/cache /sys/fs/cgroup -name 'fray*'") == ""
    machine.run("test -s /var/lib/fray/fray.db")
    assert "going on without" not in machine.run("journalctl -u fray -u fray-worker")
