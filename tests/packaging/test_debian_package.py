"""The .deb as dpkg and lintian see it."""

import pytest
from clean_debian import APT, REPACK
from installing import shell
from toolchains import require_tool

pytestmark = pytest.mark.acceptance

AS_FRAY = "runuser -u fray -- "
START_AND_STOP = AS_FRAY + (
    "sh -c 'fray serve --config /etc/fray/serve.conf --listen 127.0.0.1:0 >/tmp/said 2>&1 & "
    "until grep -q listening /tmp/said; do kill -0 $! || exit; sleep 0.1; done; kill $!; wait $!'"
)


def test_lintian_has_no_error_or_warning(deb):
    shell(require_tool("lintian"), "--allow-root", "--fail-on", "error,warning", deb)


def test_the_manual_page_is_sound_roff(bare):
    page = bare.folder / "usr/share/man/man1/fray.1.gz"
    shown = shell(require_tool("man"), "--warnings", "--local-file", page)
    assert "fray replay export FILE OUT.html" in shown
    assert "warning:" not in shown


def test_it_makes_a_user_and_a_private_folder_and_enables_nothing(bare):
    assert bare.run("getent passwd fray").endswith(":/var/lib/fray:/usr/sbin/nologin\n")
    modes = bare.run("stat -c '%U %a' /var/lib/fray /etc/fray/serve.env /etc/fray/worker.env")
    assert modes.splitlines() == ["fray 700", "root 600", "root 600"]
    assert bare.run("find /etc/systemd -name 'fray*'; dpkg --verify fray") == ""


def test_an_upgrade_keeps_the_settings_and_no_removal_takes_the_data(own, bare):
    debian = own(bare)
    settings, database = debian.folder / "etc/fray", debian.folder / "var/lib/fray/fray.db"
    debian.run("echo 'open-rooms = yes' >>/etc/fray/serve.conf; mkdir -p /var/cache/fray/bots")
    debian.run(START_AND_STOP)
    data = database.read_bytes()

    debian.run(f"{REPACK}{APT} install /srv/later.deb")
    assert debian.run("dpkg-query --show fray").endswith("+1\n")
    assert (settings / "serve.conf").read_text().endswith("open-rooms = yes\n")

    debian.run(f"{APT} remove fray")
    assert debian.run("find /usr -name '*fray*'") == ""
    assert (settings / "serve.conf").exists()

    assert "data is kept in /var/lib/fray" in debian.run(f"{APT} purge fray")
    assert debian.run("find /etc /var/cache -name 'fray*'") == ""
    assert database.read_bytes() == data

    debian.run(f"{APT} install /srv/fray.deb; {START_AND_STOP}")
    assert "ADMIN-" not in (debian.folder / "tmp/said").read_text()  # It knows its old token.
