"""What a bot and its compiler cannot learn of the machine that they run on."""

import pytest
from harness import FREE_OR_CONFINED
from parcels import folder_of, play, python, refusal, told, typescript


def test_a_confined_file_sees_none_of_its_neighbours(fray):
    folder_of(fray, {"one.py": python("len(os.listdir())"), "rival.py": "", "notes.txt": ""})
    assert told(fray, "bot/one.py") == 3
    assert told(fray, "bot/one.py", "--sandbox") == len(["one.py", "fray_bot"])


@FREE_OR_CONFINED
def test_a_bot_inherits_no_secret(fray, flags):
    fray.environment["FRAY_ADMIN_TOKEN"] = "hunter2"
    errors = play(fray, fray.write("a.py", python(setup="print(dict(os.environ))")), *flags).stderr
    assert "FRAY_FD" in errors
    assert "hunter2" not in errors


def test_a_confined_bot_is_told_no_path_of_its_host(fray):
    fray.environment["PYTHONPATH"] = str(fray.folder)
    setup = "print(__file__, os.getcwd(), sys.path, dict(os.environ))"
    errors = play(fray, fray.write("a.py", python(setup=setup)), "--sandbox").stderr
    assert "/bot/a.py /bot " in errors
    assert str(fray.folder.parent) not in errors


def test_a_confined_compiler_cannot_read_the_host(fray):
    fray.write("secret.txt", "42")
    fray.write("a.ts", typescript("+secret", f'import secret from "{fray.folder}/secret.txt";'))
    assert told(fray, "a.ts") == 42
    assert "Could not resolve" in refusal(fray, "a.ts", "--sandbox")


@pytest.mark.parametrize("target", ["secret.txt", "."], ids=["file", "folder"])
def test_a_link_brings_no_host_file_into_the_sandbox(fray, target):
    fray.write("host/secret.txt", "42")
    folder_of(fray, {"main.py": python()})
    (fray.folder / "bot/data").symlink_to(fray.folder / "host" / target)
    assert "bot: data is a link" in refusal(fray, "bot", "--sandbox")
