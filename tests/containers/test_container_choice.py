"""Choosing containers, as far as that needs no engine that works."""

import pytest
from engines import script, use_images
from harness import PROGRAM
from sample_bots import python_bot
from sample_games import adder


@pytest.mark.parametrize("command", ["match", "tournament"])
def test_a_missing_engine_stops_the_command_and_names_the_fix(fray, command):
    players = (python_bot(fray, setup="open('ran', 'w')"), "random")
    done = fray.run(command, adder(fray), *players, "--containers", "./podman", status=1)
    assert "cannot find ./podman; install Podman or Docker" in done.stderr
    assert not (fray.folder / "ran").exists()


def test_an_engine_that_does_not_answer_is_quoted(fray):
    engine = script(fray.folder / "docker", "echo 'Is the daemon running?' >&2; exit 1")
    done = fray.run("match", adder(fray), "random", "random", "--containers", engine, status=1)
    assert "version` failed: Is the daemon running?; start the engine" in done.stderr


def test_a_program_that_is_no_engine_is_told_apart(fray):
    done = fray.run("match", adder(fray), "random", "random", "--containers", "true", status=1)
    assert "true does not answer as Podman or Docker would" in done.stderr


def test_the_flag_needs_a_value(fray):
    done = fray.run("doctor", "--containers", "", status=2)
    assert "--containers: expected podman, docker or the path of either" in done.stderr


def test_without_the_flag_the_environment_chooses_nothing(fray):
    fray.environment["FRAY_CONTAINERS"] = "./podman"
    result = fray.match(adder(fray), python_bot(fray), "random", "--sandbox", "--turn-ms", 0)
    assert result["players"][0]["score"] == 6


@pytest.mark.parametrize("name", ["", "--privileged", "base\nRUN true", "two words"])
def test_only_a_name_can_name_an_image(fray, name):
    use_images(fray, python=name)
    done = fray.run("match", adder(fray), python_bot(fray), "random", status=1)
    assert "python.image: expected an image's name" in done.stderr


def test_a_servers_check_of_its_machine_asks_the_chosen_engine(fray):
    fray.environment["FRAY_CONTAINERS"] = "./podman"
    assert "cannot find ./podman" in fray.run("internal", "machine", status=1).stderr


def test_a_server_takes_the_flag_only_for_a_contest(fray):
    flags = ("--data", "data", "--listen", "127.0.0.1:0", "--containers", "podmna")
    assert (
        "--containers needs a --contest" in fray.run("serve", *flags, status=2, timeout=20).stderr
    )


def test_a_ulimit_below_what_a_bot_is_promised_starts_no_container(fray):
    engine = script(fray.folder / "podman", """echo '[{"Id": "any"}]'""")
    match = (PROGRAM, "match", adder(fray), "random", "--containers", engine)
    done = fray.run("--nofile=100", *match, program="prlimit", status=1)
    assert "`ulimit -n` is 100, and a confined bot needs 256" in done.stderr
