"""`fray backup` and `fray restore`."""

import os
import stat
import tempfile
import zipfile
from pathlib import Path

import pytest
from contesting import sleeping, zipped
from serving import wait_for


def test_a_backup_of_a_running_server_restores_the_whole_contest(fray, hold):
    contest = hold()
    person, _ = contest.field(10, 20, **sleeping(0.1))
    contest.start_round(matches=12)
    wait_for(lambda: contest.round(1)["finished"])
    fray.run("backup", "my backup.zip", "--data", contest.data)
    assert stat.S_IMODE((fray.folder / "my backup.zip").stat().st_mode) == 0o600
    assert (
        "not empty" in fray.run("restore", "my backup.zip", "--data", contest.data, status=1).stderr
    )
    contest.stop()

    fray.run("restore", "my backup.zip", "--data", "new/data")
    restored = hold(data=fray.folder / "new/data")
    assert restored.certificate.read_bytes() == contest.certificate.read_bytes()
    restored.await_round(1)
    assert restored.standings(token=person.token) == [(2, 12, 0, 0), (1, 0, 0, 12)]
    for match in restored.matches("round=1", person.token):
        assert (
            restored.request("GET", f"/api/matches/{match['id']}/replay", person.token).status
            == 200
        )


@pytest.mark.skipif(os.getuid() != 0, reason="only root can restore for another user")
def test_what_root_restores_belongs_to_the_folders_owner(fray, serve):
    fray.run("backup", "only root reads.zip", "--data", serve().data)
    with tempfile.TemporaryDirectory() as folder:  # No other user can reach the test's own.
        os.chown(folder, 65534, 65533)
        fray.run("restore", "only root reads.zip", "--data", folder)
        owners = {(path.stat().st_uid, path.stat().st_gid) for path in Path(folder).rglob("*")}
        assert owners == {(65534, 65533)}


def test_a_backup_that_cannot_be_restored_leaves_nothing(fray, contest):
    fray.run("backup", "good", "--data", contest.data)
    whole = (fray.folder / "good").read_bytes()
    with zipfile.ZipFile(fray.folder / "good") as archive:
        database = archive.read("fray.db")
    later = database[:60] + (999).to_bytes(4, "big") + database[64:]
    for content, words in (
        (whole[: len(whole) // 2], "cut short"),
        (whole[:200] + bytes(50) + whole[250:], "damaged"),
        (zipped({"main.py": ""}), "no fray.db"),
        (zipped({"fray.db": database, "../escaped": ""}), "leads out"),
        (zipped({"fray.db": later}), "a later Fray"),
    ):
        (fray.folder / "bad").write_bytes(content)
        assert words in fray.run("restore", "bad", "--data", "new", status=1).stderr
        assert list((fray.folder / "new").glob("*")) == []
    assert "fray.db" in fray.run("backup", "none", "--data", "new", status=1).stderr
