"""No process that a bot starts outlives its match, however that ends."""

import signal
from pathlib import Path

import pytest
from sample_bots import PATIENT, eventually, python_bot, start_match
from sample_games import adder

# A plain child, a child in its own session, and a daemon whose parent has gone. All ignore SIGTERM,
# and all end by themselves within a minute, should the test fail.
FAMILY = """
    signal.signal(signal.SIGTERM, signal.SIG_IGN)
    ids = [os.getpid()]
    ids += [subprocess.Popen(["sleep", "60"], start_new_session=own).pid for own in (False, True)]
    daemon = "sleep 60 >/dev/null & echo $!"
    ids += [int(subprocess.check_output(daemon, shell=True, start_new_session=True))]
    with open("ids.part", "w") as file:
        print(*ids, file=file)
    os.rename("ids.part", "ids")
"""


def survivors(fray):
    ids = (fray.folder / "ids").read_text().split()
    assert len(ids) == 4
    return [each for each in ids if Path("/proc", each).exists()]


@pytest.mark.parametrize(
    ("turn", "after", "flags"),
    [
        ("", "", PATIENT),
        ("", "", (*PATIENT, "--reuse", "--matches", 2)),
        ("os._exit(1)", "", PATIENT),
        ("", "time.sleep(60)", PATIENT),
        ("time.sleep(60)", "", ("--turn-ms", 10)),
    ],
    ids=["played", "reused", "crashed", "lingering", "hung"],
)
def test_none_is_left_when_fray_exits(fray, turn, after, flags):
    fray.run("match", adder(fray), python_bot(fray, turn, FAMILY, after), *flags, timeout=50)
    assert survivors(fray) == []


def test_none_is_left_after_an_aborted_match(fray):
    game = adder(fray, "function game.step() error('broken') end")
    fray.run("match", game, python_bot(fray, setup=FAMILY), *PATIENT, status=1)
    assert survivors(fray) == []


@pytest.mark.parametrize("blow", [signal.SIGINT, signal.SIGTERM, signal.SIGKILL], ids=str)
def test_none_is_left_after_fray_is_killed(fray, blow):
    bot = python_bot(fray, "time.sleep(60)", FAMILY)
    with start_match(
        fray, bot, "--turn-ms", 0, preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL)
    ) as process:
        started = eventually((fray.folder / "ids").exists) and len(survivors(fray))
        process.send_signal(blow)
    assert (started, process.returncode) == (4, -blow)
    assert eventually(lambda: survivors(fray) == [])
